"""Patterns drawn on an otherwise empty grid, and the proved steps that a technique makes there."""

import re

from techniques import TECHNIQUES
from verifier.checker import Checker
from verifier.vocabulary import Layout, State, each, set_of

CHECKER = Checker()
BY_NAME = {technique.name: technique for technique in TECHNIQUES}
CLASSIC = Layout.of(9)


def cells(text, layout=CLASSIC):
    """The set of cells written like `r1c23 r45c6`."""
    return set_of(
        (int(row) - 1) * layout.size + int(column) - 1
        for rows, columns in re.findall(r"r(\d+)c(\d+)", text)
        for row in rows
        for column in columns
    )


def drawn(premises, layout=CLASSIC):
    """A state from premises like {"r1c1": "12", "5r3": "r3c12"}. All else is possible."""
    numbers = {layout.premise_name(premise): premise for premise in range(len(layout.scopes))}
    candidates = layout.all_candidates
    for name, kept in premises.items():
        if name.startswith("r"):
            keep = sum(layout.at(layout.all_cells, int(digit)) for digit in kept)
        else:
            keep = layout.within(cells(kept, layout))
        candidates &= keep | ~layout.scopes[numbers[name]]
    return State(layout, candidates)


def without(digits, text, layout=CLASSIC):
    """The set of these digits' candidates in these cells."""
    return sum(layout.at(cells(text, layout), int(digit)) for digit in digits)


def steps(name, state):
    """The technique's steps, each of which must be proved."""
    found = list(BY_NAME[name](state))
    assert [CHECKER.check(state, step).verdict for step in found] == ["proved"] * len(found)
    return found


def found(name, state):
    """Its steps as pairs of eliminations and the names of the premises."""
    return [
        (step.eliminations, {state.layout.premise_name(premise) for premise in each(step.premises)})
        for step in steps(name, state)
    ]
