"""Guesses whether a wrong step is only sound reasoning from uniqueness, applied where there is none.

Such a step is contradicted only by solutions that fill its deadly pattern, and so have a twin close by.
The guess decides which suspicions are followed up first. It never decides a verdict.
"""

from verifier.vocabulary import Step, each, members, union

from .edits import Position

LARGEST_SWAP = 8


def has_twin(position: Position, step: Step) -> bool:
    """Whether the solution can swap two digits in a few cells, at a wrong conclusion or in sight of it."""
    state, layout = position.state, position.state.layout
    for candidate in each(position.wrong_in(step)):
        cell, digit = layout.split(candidate)
        roof = layout.peers[cell] & state.places[digit]
        if _swaps(position, cell, layout.all_digits):
            return True
        for other in members(roof):
            if any((cells & roof).bit_count() > 1 for cells in _swaps(position, other, state.options[other])):
                return True
    return False


def _swaps(position: Position, cell: int, digits: int) -> list[int]:
    """The small sets of cells, with this one, in which its digit and one of these can change places."""
    state, solution = position
    layout, found = state.layout, []
    _, own = layout.split((solution & layout.scopes[cell]).bit_length() - 1)
    for other in members(digits & ~(1 << own)):
        both = layout.cells_of(
            solution & (layout.at(layout.all_cells, own) | layout.at(layout.all_cells, other))
        )
        cells, before = 1 << cell, 0
        while cells != before and cells.bit_count() <= LARGEST_SWAP:
            before = cells
            cells |= both & union(layout.peers[member] for member in members(cells))
        if cells == before and not (layout.at(cells, own) | layout.at(cells, other)) & ~state.allowed:
            found.append(cells)
    return found
