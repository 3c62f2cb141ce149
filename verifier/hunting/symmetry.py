"""Random symmetries. They keep a pattern, and change the order in which code meets its cells and digits."""

from operator import itemgetter
from random import Random

from verifier.vocabulary import Layout, State

from .edits import Position


def shuffled(position: Position, random: Random) -> Position:
    """With its digits renamed and, where the layout has only plain boxes, its lines moved."""
    state, layout = position.state, position.state.layout
    cells = _cell_order(layout, random)
    planes = random.sample(range(0, layout.size * layout.area, layout.area), layout.size)
    candidates = [plane + cell for plane in planes for cell in cells]
    moved = State(
        layout,
        *_permuted(candidates, state.candidates),
        *_permuted(cells, state.filled, state.givens),
        *_permuted(candidates, state.allowed),
    )
    solution, *others = _permuted(candidates, position.solution, *position.others)
    return Position(moved, solution, tuple(others))


def _cell_order(layout: Layout, random: Random) -> list[int]:
    if layout.regions or layout.extra:
        return list(layout.cells)
    size, (height, width) = layout.size, layout.box
    rows, columns = (
        [
            start + line
            for start in random.sample(range(0, size, span), size // span)
            for line in random.sample(range(span), span)
        ]
        for span in (height, width)
    )
    if (height == width or not layout.boxes) and random.random() < 0.5:
        return [row * size + column for column in columns for row in rows]
    return [row * size + column for row in rows for column in columns]


def _permuted(order: list[int], *sets: int) -> list[int]:
    pick = itemgetter(*order)
    return [int("".join(pick(format(bits, f"0{len(order)}b")[::-1]))[::-1], 2) for bits in sets]
