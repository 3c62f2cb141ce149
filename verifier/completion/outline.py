"""Completes a rectangle that meets the criterion, in polynomial time.

An *outline square* merges the empty rows of each band into one, and the empty columns of each stack.
We deal symbols to its cells so that each box and each filled line has every symbol once, then split
the merged lines again (the paper's Theorem 5). Here the outline is an ordinary grid in which a symbol
may stand anywhere within its merged cell.
"""

import numpy as np

from verifier.checker import InternalError

from .criterion import corner_lists
from .matching import Flags, Ints, colour_equitably, match
from .rectangle import Rectangle


def construct(rectangle: Rectangle) -> list[int]:
    """A symbol for each cell of the square."""
    grid = rectangle.grid.copy()
    views = ((rectangle, grid), (rectangle.transposed, grid.T))
    if rectangle.has_corner:
        _fill_arms(rectangle, grid)
    for view, lines in views:
        _fill_side_boxes(view, lines)
        _fill_rows(view, lines)
    _fill_boxes(rectangle, grid)
    for view, lines in views:
        _split_rows(view, lines, merged_columns=view is rectangle)
    values = np.empty(grid.size, dtype=np.int64)
    values[rectangle.cells] = grid
    return [int(symbol) for symbol in values]


def _fill_arms(rectangle: Rectangle, grid: Ints) -> None:
    """Fill the corner's arms so that each takes the symbols forced into it.

    By Mendelsohn and Dulmage, conditions 4 and 5 give a matching that covers both the arms and those
    symbols. It is found as one of the whole box, whose other cells refuse the forced symbols.
    """
    other = rectangle.transposed
    spare = rectangle.box_lacks(rectangle.short_rows.start) & ~rectangle.forced & ~other.forced
    others = (rectangle.reach - rectangle.s) * (other.reach - other.s)
    symbols = _matched(np.concatenate([corner_lists(rectangle), np.tile(spare, (others, 1))]))
    first = len(rectangle.arm[0])
    grid[rectangle.arm[:2]] = symbols[:first]
    grid.T[other.arm[:2]] = symbols[first:-others]


def _fill_side_boxes(view: Rectangle, grid: Ints) -> None:
    for top in view.full_bands:
        rows, columns, lists = view.side(top)
        grid[rows, columns] = _matched(lists)


def _fill_rows(view: Rectangle, grid: Ints) -> None:
    """Deal what the filled rows of each band still lack to its empty boxes, no symbol twice to a box."""
    for top in range(0, view.r, view.p):
        band = grid[top : min(top + view.p, view.r)]
        rows, symbols = np.nonzero([view.lacking(row) for row in band])
        boxes = colour_equitably(rows, symbols, view.empty_boxes)
        band[:, view.reach :] = symbols[np.lexsort((boxes, rows))].reshape(len(band), -1)


def _fill_boxes(rectangle: Rectangle, grid: Ints) -> None:
    """What is still empty in a box is one cell of the outline. It takes the symbols that the box lacks."""
    for top in range(0, rectangle.n, rectangle.p):
        for left in range(0, rectangle.n, rectangle.q):
            box = grid[top : top + rectangle.p, left : left + rectangle.q]
            box[box == 0] = np.flatnonzero(rectangle.lacking(box))


def _split_rows(view: Rectangle, grid: Ints, *, merged_columns: bool) -> None:
    """Share out each merged row among its rows, with every symbol staying in its cell of the outline."""
    columns = np.arange(view.n)
    if merged_columns:
        columns[view.s :] = np.maximum(view.s, columns[view.s :] // view.q * view.q)
    for top in range(view.short_rows.start, view.n, view.p):
        band = grid[max(top, view.r) : top + view.p]
        symbols, places = band.flatten(), np.tile(columns, len(band))
        rows = colour_equitably(places, symbols, len(band))
        band[:] = symbols[np.lexsort((places, rows))].reshape(band.shape)


def _matched(lists: Flags) -> Ints:
    symbols, crowded = match(lists)
    if crowded:
        raise InternalError("a rectangle meets the criterion, but one of its boxes cannot be filled")
    return symbols
