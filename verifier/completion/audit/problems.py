"""The paper's open questions (its section 5), and the constructions that it gives with them."""

from collections.abc import Iterator
from itertools import chain
from math import isqrt

from verifier.formats.record import read_grid
from verifier.vocabulary import Layout

from ..square import Square
from . import families
from .families import boxed, with_clues
from .findings import Family, Finding, completable, examine, hall_decides, shapes

_HALL_MISSES = {
    "latin": ("2..5....12.123.4.32....4.", boxed(1, 5)),
    "sudoku": ("62.3...41.2...25..153.6........1..5.", boxed(2, 3)),
    "gerechte": ("." * 25, Layout.of(5, regions="2222532445334553445131111")),
    "orthogonal": (
        "54.....3.....7.....12....36....25....47....61....",
        Layout.of(7, regions=[sum(divmod(cell, 7)) % 7 for cell in range(49)]),
    ),
}
"""Squares that are stated to satisfy Hall's Condition and have no completion. Each run checks them."""


def problems() -> Iterator[Finding]:
    yield from _section_5_1()
    yield from _problem_1()
    yield from _problem_2()
    yield from _problem_3()


def _section_5_1() -> Iterator[Finding]:
    yield examine(
        "Section 5.1, its question at order 4",
        "Hall's Condition decides every partial (2,2) square.",
        hall_decides,
        Family(
            "exhaustive: each square that needs all its clues to be incompletable",
            families.all_barely_incompletable_4x4(),
        ),
    )
    yield examine(
        "Section 5.1, its question",
        "Hall's Condition decides every partial Sudoku square. The paper asks for squares where it does not.",
        hall_decides,
        _stated("sudoku", "(2,3)"),
    )
    yield examine(
        "The same for Latin squares (not claimed)",
        "It decides every partial Latin square. The paper says that it does not.",
        hall_decides,
        _stated("latin", "order 5"),
    )
    yield examine(
        "The same for partitions (not claimed)",
        "It decides whether an empty partition has a design.",
        hall_decides,
        _stated("gerechte", "order 5"),
    )


def _problem_1() -> Iterator[Finding]:
    drawn = [boxed(p, q) for p in range(1, 5) for q in range(max(p, 2), 5)]
    yield examine(
        "Problem 1, construction",
        "The p + q - 1 clues of Figures 8 and 9 cannot be completed.",
        lambda square: not completable(square) and _clues(square) == sum(square.layout.box) - 1,
        Family("exhaustive: p ≤ q ≤ 4", map(fewest_clues, drawn)),
    )
    layouts = [boxed(1, 4), boxed(1, 5), boxed(2, 2), boxed(2, 3), boxed(2, 4), boxed(3, 3)]
    squares = (families.all_with_few_clues(layout, sum(layout.box) - 2) for layout in layouts)
    yield examine(
        "Problem 1",
        "Fewer than p + q - 1 clues can always be completed.",
        completable,
        Family(f"exhaustive: p + q - 2 clues at {shapes(layouts)}", chain(*squares)),
    )


def _problem_2() -> Iterator[Finding]:
    drawn = [(k, i) for k in range(2, 5) for i in range(2, k + 1)]
    built = Family("exhaustive: 2 ≤ i ≤ k ≤ 4", [fewest_boxes(k, i) for k, i in drawn])
    yield examine(
        "Problem 2, construction",
        "The k full boxes of Figure 10 cannot be completed.",
        lambda square: not completable(square) and _clues(square) == square.layout.box[0] ** 3,
        built,
    )
    yield examine(
        "Problem 2, its dead cell",
        "No symbol is left there for the cell (1, ik).",
        lambda square: not square.list_of(square.values.index(0) + isqrt(square.layout.size) - 1),
        built,
    )
    yield examine(
        "Problem 2",
        "Fewer than n = pq full boxes can always be completed.",
        completable,
        Family("Figure 10 with k boxes, for k ≤ 4", built.squares),
        Family("sampled: three boxes at (2,3)", families.sampled_with_boxes(boxed(2, 3), 3, 300)),
    )
    yield examine(
        "Problem 2, the true least",
        "One full box always completes at (2,2), and two do at (2,3) and (3,3). So the least is 2, 3 and 3.",
        completable,
        Family("exhaustive: one box at (2,2)", [Square.of([[1, 2], [3, 4]], boxed(2, 2))]),
        Family("exhaustive: two boxes at (2,3)", families.all_with_two_boxes(boxed(2, 3))),
        Family("exhaustive: two boxes at (3,3)", families.all_with_two_boxes(boxed(3, 3))),
    )


def _problem_3() -> Iterator[Finding]:
    claim = "Hall's Condition decides an orthogonal design in which each part is full or empty"
    orders = (Family(f"exhaustive: order {n}", families.all_with_full_parts(n)) for n in (3, 4, 5))
    yield examine("Problem 3 up to order 5", f"{claim}, for n ≤ 5.", hall_decides, *orders)
    yield examine(
        "Problem 3",
        f"{claim}.",
        lambda square: hall_decides(square) or not _is_of_problem_3(square),
        _stated("orthogonal", "two full parts at order 7"),
    )


def fewest_clues(layout: Layout) -> Square:
    """Figure 9: a box has 1 to q in its top row, and q + 1 is kept out of its other rows. Or Figure 8."""
    (p, q), size = layout.box, layout.size
    if p == 1:
        return Square.of([range(1, size), [*[0] * (size - 1), size]], layout)
    return Square.of([range(1, q + 1), *([*[0] * (row * q), q + 1] for row in range(1, p))], layout)


def fewest_boxes(k: int, i: int) -> Square:
    """Figure 10: M(1) to M(i-1) along the top, then M(i) to M(k), transposed, down the next stack."""
    layout = boxed(k, k)
    clues: dict[int, int] = {}
    for turn in range(k):
        matrix = [[(row + turn) % k * k + column + 1 for column in range(k)] for row in range(k)]
        box = turn if turn < i - 1 else (turn - i + 2) * k + i - 1
        symbols = chain(*(matrix if turn < i - 1 else zip(*matrix, strict=True)))
        clues |= dict(zip(layout.houses[layout.boxes[box]], symbols, strict=True))
    return with_clues(layout, clues)


def _stated(kind: str, extent: str) -> Family:
    givens, layout = _HALL_MISSES[kind]
    return Family(f"one example: {extent}", [Square(layout, tuple(read_grid(givens, layout.size)))])


def _clues(square: Square) -> int:
    """The number of clues, which must not clash for a construction to count."""
    return 0 if square.clashes() else square.layout.area - len(square.empty_cells)


def _is_of_problem_3(square: Square) -> bool:
    """Whether its parts are transversals, have a design, and are each full or empty."""
    layout = square.layout
    parts = [layout.houses[part] for part in layout.boxes]
    return (
        not Square(boxed(1, layout.size), tuple(part + 1 for part in layout.regions or ())).clashes()
        and completable(with_clues(layout, {}))
        and all(len({square.values[cell] > 0 for cell in part}) == 1 for part in parts)
    )
