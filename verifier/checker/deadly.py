"""Is a pattern deadly? It is when each way to fill it has a twin with the same digits in every house.

A solution that filled such a pattern would turn into a second solution by swapping in the twin.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from pysat.solvers import Minisat22

from verifier.vocabulary import Deadly, Layout, State, lowest, members, set_of

from .sat import Clause, solve
from .verdicts import OutOfBudget

MOST_FILLINGS = 5_000


def forbidden(state: State, pattern: Deadly) -> str | None:
    """Why the puzzle would not let the twin be swapped in, if it would not."""
    layout = state.layout
    for cell, _ in pattern:
        if state.givens >> cell & 1:
            return f"{layout.cell_name(cell)} is a given"
    if missing := _candidates(layout, pattern) & ~state.allowed:
        return f"the puzzle does not allow {layout.candidate_name(lowest(missing))}"
    return None


def escape(layout: Layout, pattern: Deadly) -> int:
    """The candidates by which some cell of the pattern takes another digit."""
    return layout.within(set_of(cell for cell, _ in pattern)) & ~_candidates(layout, pattern)


def flaw(layout: Layout, pattern: Deadly, conflicts: int) -> str | None:
    """Why the pattern is not deadly under this layout, or None if it is."""
    if not pattern:
        return "it has no cell"
    if len(dict(pattern)) < len(pattern):
        return "it names a cell twice"
    for cell, digits in pattern:
        if digits.bit_count() < 2:
            return f"{layout.cell_name(cell)} has fewer than two digits"
    if all(digits.bit_count() == 2 for _, digits in pattern):
        counts = Counter(
            (house, digit)
            for cell, digits in pattern
            for house in layout.houses_of[cell]
            for digit in members(digits)
        )
        if set(counts.values()) == {2}:
            return None  # Every cell can take its other digit at once.
    return _filling_without_twin(layout, pattern, conflicts)


def filling_clauses(layout: Layout, pattern: Deadly) -> list[Clause]:
    """Each cell takes one of its digits, and peers differ. Variable v is entry v - 1 of `choices`."""
    numbered = list(enumerate(choices(pattern), 1))
    clauses: list[Clause] = [
        [number for number, choice in numbered if choice[0] == cell] for cell, _ in pattern
    ]
    return clauses + [
        [-first, -second]
        for (first, (cell, digit)), (second, (other_cell, other_digit)) in combinations(numbered, 2)
        if cell == other_cell or (digit == other_digit and layout.sees(cell, other_cell))
    ]


def choices(pattern: Deadly) -> list[tuple[int, int]]:
    return [(cell, digit) for cell, digits in pattern for digit in members(digits)]


def twins(layout: Layout, pattern: Deadly, conflicts: int) -> Iterator[tuple[list[int], list[int] | None]]:
    """Each filling and a twin, or None if it has none, as the true variables of `filling_clauses`."""
    meanings, clauses = dict(enumerate(choices(pattern), 1)), filling_clauses(layout, pattern)

    def chosen(solver: Minisat22) -> list[int]:
        return [literal for literal in solver.get_model() if literal in meanings]

    with Minisat22(bootstrap_with=clauses) as fillings, Minisat22(bootstrap_with=clauses) as others:
        for selector in range(len(meanings) + 1, len(meanings) + 1 + MOST_FILLINGS):
            if not solve(fillings, [], conflicts):
                return
            filling = chosen(fillings)
            present = {
                (h, digit)
                for cell, digit in map(meanings.__getitem__, filling)
                for h in layout.houses_of[cell]
            }
            same_digits = [
                -number
                for number, (cell, digit) in meanings.items()
                if any((house, digit) not in present for house in layout.houses_of[cell])
            ]
            different = [-number for number in filling]
            others.add_clause([-selector, *different])
            yield filling, chosen(others) if solve(others, [selector, *same_digits], conflicts) else None
            others.add_clause([-selector])
            fillings.add_clause(different)
    raise OutOfBudget(f"the deadly pattern has {MOST_FILLINGS:,} fillings or more")


def filling_name(layout: Layout, pattern: Deadly, filling: list[int]) -> str:
    meanings = choices(pattern)
    return " ".join(
        f"{layout.cell_name(cell)}={digit}" for cell, digit in sorted(meanings[v - 1] for v in filling)
    )


def _filling_without_twin(layout: Layout, pattern: Deadly, conflicts: int) -> str | None:
    filled = False
    for filling, twin in twins(layout, pattern, conflicts):
        if twin is None:
            words = filling_name(layout, pattern, filling)
            return f"the filling {words} has no twin with the same digits in every house"
        filled = True
    return None if filled else "it cannot be filled at all"


def _candidates(layout: Layout, pattern: Deadly) -> int:
    return set_of(layout.candidate(cell, digit) for cell, digit in choices(pattern))
