"""When a filled rectangle can be completed: Ryser's condition, and what replaces the paper's Theorem 3.

docs/completion.md states the five conditions. Each is necessary, because where it fails it gives cells
that violate Hall's Inequality. Together they are what `outline.construct` needs.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verifier.vocabulary import Layout

from .matching import Flags, Ints, match
from .rectangle import Rectangle
from .wording import cell_names, counted, named, shortage


class Obstacle(NamedTuple):
    condition: int
    reason: str
    cells: list[int]
    """Cells of the square that violate Hall's Inequality."""


def obstacle_in(rectangle: Rectangle, layout: Layout) -> Obstacle | None:
    """The first of the five conditions that fails. The clues must not clash."""
    return next(_obstacles(rectangle, layout), None)


def _obstacles(rectangle: Rectangle, layout: Layout) -> Iterator[Obstacle]:
    views = (rectangle, rectangle.transposed)
    for view in views:
        yield from _side_boxes(view, layout)
    for view in views:
        yield from _supply(view, layout)
    if rectangle.has_corner:
        yield from _forced_twice(rectangle)
        for view in views:
            yield from _forced_fit(view, layout)
        yield from _arms(rectangle, layout)


def _side_boxes(view: Rectangle, layout: Layout) -> Iterator[Obstacle]:
    """1. The empty cells of each partly filled box, but the corner, can take distinct symbols."""
    for top in view.full_bands:
        rows, columns, lists = view.side(top)
        if crowded := match(lists).crowded:
            cells = view.cells[rows, columns][crowded].tolist()
            yield Obstacle(1, shortage(layout, cells, _listed(lists[crowded])), cells)


def _supply(view: Rectangle, layout: Layout) -> Iterator[Obstacle]:
    """2. No symbol is missing from more short rows than their band has boxes to give it."""
    supply = view.empty_boxes + (view.box_lacks(view.short_rows.start) & view.has_corner)
    for symbol in _symbols(view.demand > supply):
        if 1 in layout.box:
            reason = (
                f"Ryser's condition fails: symbol {symbol} occurs "
                f"{counted(int((view.grid == symbol).sum()), 'time')}, "
                f"and needs r + s - n = {view.r + view.s - view.n}"
            )
        else:
            boxes = f"only {counted(supply[symbol], 'box')}" if supply[symbol] else "no box"
            reason = (
                f"symbol {symbol} is missing from {_lacking(view, symbol)}, but {boxes} there can take it"
            )
        yield Obstacle(2, reason, _short_cells(view))


def _forced_twice(rectangle: Rectangle) -> Iterator[Obstacle]:
    """3. No symbol is forced into both arms of the corner."""
    other = rectangle.transposed
    for symbol in _symbols(rectangle.forced & other.forced):
        reason = (
            f"symbol {symbol} is forced into one box twice: "
            f"by {_lacking(rectangle, symbol)}, and by {_lacking(other, symbol)}"
        )
        yield Obstacle(3, reason, _short_cells(rectangle) + _short_cells(other))


def _forced_fit(view: Rectangle, layout: Layout) -> Iterator[Obstacle]:
    """4. The symbols that are forced into an arm find distinct cells there."""
    rows, columns, lists = view.arm
    forced = np.flatnonzero(view.forced)
    if crowded := match(lists.T[forced]).crowded:
        places = lists[:, forced[crowded]].any(axis=1)
        reason = (
            f"{named('symbol', forced[crowded].tolist())} must go in one box to complete their {view.line}s, "
            f"and fit only {cell_names(layout, view.cells[rows, columns][places].tolist())} there"
        )
        yield Obstacle(4, reason, view.cells[np.unique(rows[places]), view.reach :].ravel().tolist())


def _arms(rectangle: Rectangle, layout: Layout) -> Iterator[Obstacle]:
    """5. The cells of both arms can take distinct symbols, leaving each arm those forced into it."""
    views = (rectangle, rectangle.transposed)
    arms = np.concatenate([view.cells[view.arm[:2]] for view in views])
    lists = corner_lists(rectangle)
    if crowded := match(lists).crowded:
        reason = shortage(layout, arms[crowded].tolist(), _listed(lists[crowded]))
        if any(view.forced.any() for view in views):
            forced = named("symbol", _symbols(views[0].forced | views[1].forced))
            reason += f", as that box must keep {forced} for the rows or columns that have no other place"
        cells: list[int] = []
        for view in views:
            for line in view.cells[view.short_rows, view.s :]:
                meets = np.isin(line, arms[crowded]).any()
                cells += (line[: view.reach - view.s] if meets else line).tolist()
        yield Obstacle(5, reason, cells)


def corner_lists(rectangle: Rectangle) -> Flags:
    """The lists of the cells of both arms, each without the symbols forced into the other."""
    other = rectangle.transposed
    return np.concatenate([rectangle.arm[2] & ~other.forced, other.arm[2] & ~rectangle.forced])


def _short_cells(view: Rectangle) -> list[int]:
    cells: list[int] = view.cells[view.short_rows, view.s :].ravel().tolist()
    return cells


def _lacking(view: Rectangle, symbol: int) -> str:
    """The short rows that lack the symbol, as the square numbers them."""
    cells: Ints = view.cells[view.short_rows, 0][view.row_lacks[view.short_rows, symbol]]
    lines = cells // view.n if view.line == "row" else cells % view.n
    return named(view.line, sorted((lines + 1).tolist()))


def _listed(lists: Flags) -> list[int]:
    return _symbols(np.count_nonzero(lists, axis=0) > 0)


def _symbols(flags: Flags) -> list[int]:
    symbols: list[int] = np.flatnonzero(flags).tolist()
    return symbols
