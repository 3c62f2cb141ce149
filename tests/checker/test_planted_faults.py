"""One faulty technique of each kind that real solvers have shipped. Each names its premises honestly."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from tests.support import corpus
from verifier.checker import Checker
from verifier.vocabulary import Step, each, members, set_of

CHECKER = Checker()


def marks(state, *sizes):
    return {c: set(state.digits_at(c)) for c in state.layout.cells if len(state.digits_at(c)) in sizes}


def victims(state, digit, cells):
    layout = state.layout
    return [
        (c, digit)
        for c in layout.cells
        if digit in state.digits_at(c) and all(layout.sees(c, o) for o in cells)
    ]


def rectangles(state, allowed):
    n, pairs = state.layout.size, marks(state, 2)
    for corner, digits in pairs.items():
        for beside in (c for c in pairs if c != corner and c // n == corner // n and pairs[c] == digits):
            for below in (c for c in pairs if c != corner and c % n == corner % n and pairs[c] == digits):
                cells = [corner, beside, below, below - corner + beside]
                gone = [(cells[3], d) for d in digits if d in state.digits_at(cells[3])]
                if allowed(cells):
                    yield Step.of(
                        state.layout, eliminate=gone, cells=cells[:3], deadly=dict.fromkeys(cells, digits)
                    )


def rectangle_over_any_boxes(state):
    return rectangles(state, lambda cells: True)


def rectangle_by_classic_boxes_on_any_layout(state):
    if state.layout.size == 9:
        yield from rectangles(state, lambda cells: len({(c // 27, c % 9 // 3) for c in cells}) == 2)


def bug_without_the_count(state, singles=False):
    pairs, triples = marks(state, 2), marks(state, 3)
    if len(triples) == 1 and not marks(state, *range(4, 10)) and bool(marks(state, 1)) == singles:
        ((cell, digits),) = triples.items()
        for extra in (d for d in digits if len(state.cells_for(d, cell // 9)) == 3):
            pattern = pairs | {cell: digits - {extra}}
            yield Step.of(state.layout, place=[(cell, extra)], cells=pattern, deadly=pattern)


def bug_with_singles_open(state):
    return bug_without_the_count(state, singles=True)


def skyscraper_with_a_third_place(state):
    layout, n = state.layout, state.layout.size
    for digit in layout.digits:
        for first, second in permutations(layout.rows, 2):
            one, other = state.cells_for(digit, first), state.cells_for(digit, second)
            if (len(one), len(other)) == (2, 3) and one[0] % n == other[0] % n:
                houses = [(digit, first), (digit, second)]
                yield Step.of(
                    layout, eliminate=victims(state, digit, [one[1], other[1]]), digits_in_houses=houses
                )


def pair_whose_cells_see_themselves(state):
    pairs = marks(state, 2)
    for a, b in combinations(pairs, 2):
        if pairs[a] == pairs[b] and state.layout.sees(a, b):
            yield Step.of(state.layout, eliminate=[(a, min(pairs[a]))], cells=[a, b])


def ring_that_locks_its_linking_digit(state):
    """Two cells {x, y, z} and a cell {x, y}: x is in one of them, but not always in the first two."""
    pairs, sets = marks(state, 2), marks(state, 2, 3)
    for a, b in combinations(sets, 2):
        for c in pairs.keys() - {a, b} if state.layout.sees(a, b) and len(sets[a] | sets[b]) == 3 else ():
            holders = {d: [cell for cell in (a, b) if d in sets[cell]] for d in pairs[c]}
            if all(cells and all(state.layout.sees(c, cell) for cell in cells) for cells in holders.values()):
                digit = min(pairs[c])
                gone = [victim for victim in victims(state, digit, holders[digit]) if victim[0] != c]
                yield Step.of(state.layout, eliminate=gone, cells=[a, b, c])


def xy_wing_with_the_first_cell_as_pivot(state):
    pairs, sees = marks(state, 2), state.layout.sees
    for a, b, c in combinations(pairs, 3):
        if pairs[a] ^ pairs[b] == pairs[c] and sees(a, b) + sees(a, c) + sees(b, c) == 2:
            (z,) = pairs[b] & pairs[c]
            yield Step.of(state.layout, eliminate=victims(state, z, [b, c]), cells=[a, b, c])


def wxyz_wing_with_unrestricted_digits(state):
    pairs = marks(state, 2)
    for pivot, digits in marks(state, 3, 4).items():
        for wings in combinations([c for c in pairs if state.layout.sees(c, pivot)], 3):
            if len(digits.union(*(pairs[c] for c in wings))) == 4:
                for z in digits:
                    holders = [pivot, *(c for c in wings if z in pairs[c])]
                    yield Step.of(state.layout, eliminate=victims(state, z, holders), cells=[pivot, *wings])


def states(variants):
    """Puzzles of the corpus, with one or two false candidates left in most cells."""
    random = Random(1)
    pool = [
        s
        for _, s in corpus("puzzles")
        if s.layout.size == 9 and bool(s.layout.regions or s.layout.extra) == variants
    ]
    for _ in range(3000):
        state = random.choice(pool)
        solution, counts = (
            CHECKER.solution(state),
            random.choice([[1, 2, 2], [1] * 30 + [2], [0, *[1] * 30, 2]]),
        )
        for cell in members(state.open_cells):
            false = each(state.candidates & ~solution & state.layout.within(1 << cell))
            state = state.after(
                Step(set_of(random.sample(false, max(0, len(false) - random.choice(counts)))))
            )
        yield state


@pytest.mark.parametrize(
    ("fault", "variants"),
    [
        (rectangle_over_any_boxes, False),
        (rectangle_by_classic_boxes_on_any_layout, True),
        (bug_without_the_count, False),
        (bug_with_singles_open, False),
        (skyscraper_with_a_third_place, False),
        (pair_whose_cells_see_themselves, False),
        (ring_that_locks_its_linking_digit, False),
        (xy_wing_with_the_first_cell_as_pivot, False),
        (wxyz_wing_with_unrestricted_digits, False),
    ],
)
def test_the_fault_is_caught_also_where_its_conclusion_is_true(fault, variants):
    seen = Counter()
    for state in states(variants):
        seen.update(
            CHECKER.check(state, step).verdict
            for step in fault(state)
            if step.eliminations or step.placements
        )
        if {"refuted", "unjustified"} <= seen.keys():
            return
    pytest.fail(f"only {seen}")
