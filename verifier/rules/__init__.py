"""The rule language. `verifier.rules.proving` proves what is written in it; see docs/rules.md."""

from .facts import Fact, Number, every
from .pattern import Pattern
from .sets import Candidates, Cells, Digits, Houses
from .statement import Rule, rule, rules_in

__all__ = [
    "Candidates",
    "Cells",
    "Digits",
    "Fact",
    "Houses",
    "Number",
    "Pattern",
    "Rule",
    "every",
    "rule",
    "rules_in",
]
