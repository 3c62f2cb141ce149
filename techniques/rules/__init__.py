"""The built-in rules: each technique's argument, stated so that `prove` can show it for every state.

A rule is as general as its argument, so it often covers more than its finder looks for. `typically` narrows
the example and the near misses to what a finder would see, and has no part in the proof.
"""

from verifier.rules import Rule, rules_in

from . import als, fish, links, single_digit, subsets, uniqueness, wings

RULES: list[Rule] = [
    found
    for module in (subsets, fish, single_digit, wings, als, links, uniqueness)
    for found in rules_in(module)
]
