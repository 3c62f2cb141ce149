"""On 4x4 grids every verdict can be read off the list of all grids. The checker has to agree."""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from verifier.checker import Checker, Settings, deadly
from verifier.vocabulary import Layout, State, Step, set_of

LAYOUTS = {
    "boxes": Layout.of(4),
    "latin": Layout.of(4, (1, 4)),
    "jigsaw": Layout.of(4, regions="1114122432243334"),
    "corners": Layout.of(4, extra=[[0, 3, 12, 15]]),
}
DIGITS = (1, 2, 3, 4)


def all_grids(layout):
    grids = [()]
    for _ in range(4):
        grids = [
            grid + row
            for grid in grids
            for row in permutations(DIGITS)
            if all(row[c] not in grid[c::4] for c in range(4))
        ]
    return [grid for grid in grids if all(len({grid[c] for c in house}) == 4 for house in layout.houses)]


def is_deadly(layout, pattern):
    cells = list(pattern)
    signatures = Counter()
    for digits in product(*pattern.values()):
        inside = [[d for c, d in zip(cells, digits, strict=True) if c in house] for house in layout.houses]
        if all(len(set(held)) == len(held) for held in inside):
            signatures[tuple(map(frozenset, inside))] += 1
    return bool(signatures) and min(signatures.values()) > 1


def expected(layout, grids, puzzle, marks, claim, cells, places, pattern):
    def within(allowed):
        return [grid for grid in grids if all(grid[c] in allowed[c] for c in range(16))]

    def wrong(grid):
        kind, cell, digit = claim
        return (grid[cell] == digit) == (kind == "eliminate")

    def meets(grid):
        named = [*cells, *(c for d, house in places for c in layout.houses[house] if grid[c] == d)]
        escapes = not pattern or any(grid[c] not in digits for c, digits in pattern.items())
        return escapes and all(grid[c] in marks[c] for c in named)

    if not within(marks) or (pattern and len(within(puzzle)) > 1):
        return "inapplicable"
    if any(map(wrong, within(marks))):
        return "refuted"
    if pattern and not (is_deadly(layout, pattern) and all(set(d) <= puzzle[c] for c, d in pattern.items())):
        return "unjustified"
    if not (cells or places):
        return "holds"
    return "unjustified" if any(meets(grid) and wrong(grid) for grid in grids) else "proved"


def random_pattern(random):
    rows, columns = random.sample(range(4), 2), random.sample(range(4), random.choice([2, 2, 2, 3]))
    digits = random.sample(DIGITS, random.choice([2, len(columns)]))
    return {row * 4 + column: digits for row in rows for column in columns}


@pytest.mark.parametrize(("engine", "trials"), [("sat", 1500), ("both", 250)])
@pytest.mark.parametrize("name", LAYOUTS)
def test_verdicts_agree_with_the_list_of_all_grids(name, engine, trials):
    layout, random, checker = LAYOUTS[name], Random(name), Checker(Settings(engine))
    grids, seen = all_grids(layout), Counter()

    def as_set(marks):
        return set_of(layout.candidate(cell, digit) for cell in range(16) for digit in marks[cell])

    for _ in range(trials):
        grid, density = random.choice(grids), random.uniform(0.1, 0.7)
        pattern = random_pattern(random) if random.random() < 0.4 else None
        puzzle = [{d for d in DIGITS if d == grid[c] or random.random() < density} for c in range(16)]
        for cell, digits in (pattern or {}).items():
            puzzle[cell] |= set(digits) if random.random() < 0.95 else set()
        marks = [{d for d in allowed if random.random() < 0.97} for allowed in puzzle]
        claim = (
            random.choice(["eliminate", "eliminate", "place"]),
            random.randrange(16),
            random.choice(DIGITS),
        )
        cells = random.sample(range(16), random.choice([0, 2, 4, 6]))
        places = [
            (random.choice(DIGITS), random.randrange(len(layout.houses))) for _ in range(len(cells) // 2)
        ]

        state = State.of(layout, candidates=as_set(marks), puzzle_candidates=as_set(puzzle))
        step = Step.of(
            layout, cells=cells, digits_in_houses=places, deadly=pattern, **{claim[0]: [claim[1:]]}
        )
        verdict = checker.check(state, step).verdict
        assert verdict == expected(layout, grids, puzzle, marks, claim, cells, places, pattern)
        seen[verdict] += 1
    assert set(seen) == {"proved", "holds", "inapplicable", "unjustified", "refuted"}


@pytest.mark.parametrize("name", LAYOUTS)
def test_deadliness_agrees_with_trying_every_filling(name):
    layout, random, seen = LAYOUTS[name], Random(name), Counter()
    for _ in range(400):
        pattern = random_pattern(random)
        if random.random() < 0.5:
            pattern[random.randrange(16)] = random.sample(DIGITS, random.choice([2, 3]))
        found = deadly.flaw(layout, tuple((cell, set_of(d)) for cell, d in pattern.items()), 1000) is None
        two_by_two = all(
            len(digits) == 2 and sum(d in pattern.get(c, ()) for c in layout.houses[house]) == 2
            for cell, digits in pattern.items()
            for house in layout.houses_of[cell]
            for d in digits
        )
        assert found == (two_by_two or is_deadly(layout, pattern))
        seen[found] += 1
    assert seen[True] and seen[False]
