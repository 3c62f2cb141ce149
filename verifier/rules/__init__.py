"""The rule language. `verifier.rules.proving` proves what is written in it; see docs/rules.md."""

from .facts import Fact, Number, every
from .pattern import Pattern
from .rule import Rule, rule, rules_in
from .sets import Candidates, Cells, Digits, Houses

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
