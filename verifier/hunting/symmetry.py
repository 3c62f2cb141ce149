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
        _permuted(state.candidates, candidates),
        _permuted(state.filled, cells),
        _permuted(state.givens, cells),
        _permuted(state.allowed, candidates),
    )
    return Position(moved, _permuted(position.solution, candidates))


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


def _permuted(bits: int, order: list[int]) -> int:
    return int("".join(itemgetter(*order)(format(bits, f"0{len(order)}b")[::-1]))[::-1], 2)
