"""The audit's verdicts, its report, and whether its exhaustive families miss anything."""

import random
from itertools import combinations, permutations, product

from tests.support import ROOT
from verifier.completion import Square
from verifier.completion.audit import REPORT_NAME, audit_paper, families
from verifier.completion.audit.families import boxed, with_clues
from verifier.completion.audit.findings import completable

ORDERS = [order for order in permutations(range(4)) if order[0] // 2 == order[1] // 2]


def test_the_report_in_the_repository_is_what_a_run_writes(tmp_path):
    findings = audit_paper(tmp_path)
    assert [finding.statement for finding in findings if finding.counterexample] == [
        "Theorem 3 as printed, if",
        "Theorem 3 as printed, only if",
        "Theorem 3 repaired, if",
        "Proof of Theorem 3'",
        "Section 5.1, its question",
        "The same for Latin squares (not claimed)",
        "The same for partitions (not claimed)",
        "Problem 2, its dead cell",
        "Problem 2",
        "Problem 3",
    ]
    assert (tmp_path / REPORT_NAME).read_bytes() == (ROOT / "reports" / REPORT_NAME).read_bytes()


def canonical(square):
    """The least image of a (2,2) square under the moves of lines, with symbols named as they are met."""
    images = []
    for rows, columns in product(ORDERS, repeat=2):
        names = {0: 0}
        moved = (square.values[row * 4 + column] for row in rows for column in columns)
        images.append([names.setdefault(symbol, len(names)) for symbol in moved])
    return tuple(min(images))


def test_few_clues_meet_every_orbit():
    layout = boxed(2, 2)
    squares = (
        with_clues(layout, dict(zip((0, *cells), (1, *symbols), strict=True)))
        for cells in combinations(range(1, 16), 2)
        for symbols in product((1, 2, 3), repeat=2)
    )
    expected = {canonical(square) for square in squares if not square.clashes()}
    assert set(map(canonical, families.all_with_few_clues(layout, 3))) == expected


def test_two_boxes_meet_every_orbit():
    layout = boxed(2, 2)
    squares = (
        with_clues(
            layout, dict(zip(layout.houses[8] + layout.houses[box], (1, 2, 3, 4, *symbols), strict=True))
        )
        for box in (9, 10, 11)
        for symbols in permutations(layout.digits)
    )
    expected = {canonical(square) for square in squares if not square.clashes()}
    assert set(map(canonical, families.all_with_two_boxes(layout))) == expected


def test_random_barely_incompletable_squares_are_all_listed():
    layout, rng = boxed(2, 2), random.Random(0)
    listed, met = set(map(canonical, families.all_barely_incompletable_4x4())), set()
    for _ in range(1500):
        values = [0] * 16
        for cell in rng.sample(layout.cells, 16):
            square = Square(layout, tuple(values))
            if not completable(square):
                break
            values[cell] = rng.choice([d for d in layout.digits if square.list_of(cell) >> d & 1])
        else:
            continue
        for cell in rng.sample(layout.cells, 16):
            fewer = [*values[:cell], 0, *values[cell + 1 :]]
            values = values if completable(Square(layout, tuple(fewer))) else fewer
        met.add(canonical(Square(layout, tuple(values))))
    assert met <= listed and len(met) > len(listed) / 2
