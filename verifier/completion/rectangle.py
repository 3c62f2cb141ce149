"""Clues that fill a rectangle, moved to the top left corner by a symmetry of the layout.

The letters are the paper's: r rows and s columns are filled, and a box has p rows and q columns.
The *short rows* are the filled rows of a band that is not filled to its foot; *short columns* likewise.
Where there are both, they meet in the *corner* box. Its empty cells in the short rows are one *arm*,
and those in the short columns the other. Everything is written for rows: `transposed` gives the columns.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .matching import Flags, Ints
from .square import Square


@dataclass(frozen=True, eq=False)
class Rectangle:
    grid: Ints
    """The symbol at each row and column, or 0."""
    cells: Ints
    """The cell of the square at each row and column."""
    r: int
    s: int
    p: int
    q: int
    line: str = "row"
    """What a row of this view is in the square."""

    @staticmethod
    def of(square: Square) -> Rectangle | None:
        """The square's rectangle, if its clues are one, with at most one short band and one short stack."""
        layout = square.layout
        if layout.regions or layout.extra:
            return None
        grid = np.reshape(square.values, (layout.size, layout.size))
        p, q = layout.box
        (rows, r), (columns, s) = _filled_first(grid, p), _filled_first(grid.T, q)
        moved = grid[np.ix_(rows, columns)]
        if not moved[:r, :s].all():
            return None
        return Rectangle(moved, rows[:, None] * layout.size + columns, r, s, p, q)

    @cached_property
    def transposed(self) -> Rectangle:
        return Rectangle(self.grid.T, self.cells.T, self.s, self.r, self.q, self.p, "column")

    @property
    def n(self) -> int:
        return len(self.grid)

    @property
    def short_rows(self) -> slice:
        return slice(self.r - self.r % self.p, self.r)

    @property
    def reach(self) -> int:
        """The number of columns in the stacks that hold clues."""
        return self.s + -self.s % self.q

    @property
    def empty_boxes(self) -> int:
        """How many boxes of each band lie to the right of the clues."""
        return (self.n - self.s) // self.q

    @property
    def has_corner(self) -> bool:
        return bool(self.r % self.p and self.s % self.q)

    @cached_property
    def row_lacks(self) -> Flags:
        """By row and symbol: whether the symbol is missing from it. Symbol 0 never is."""
        return np.array([self.lacking(row) for row in self.grid])

    def lacking(self, symbols: Ints) -> Flags:
        """By symbol: whether it is missing from these."""
        missing = np.ones(self.n + 1, dtype=bool)
        missing[symbols] = missing[0] = False
        return missing

    @cached_property
    def demand(self) -> Ints:
        """By symbol: how many short rows lack it."""
        return np.asarray(self.row_lacks[self.short_rows].sum(axis=0))

    @cached_property
    def forced(self) -> Flags:
        """By symbol: whether the short rows lack it more often than their empty boxes can supply it."""
        return self.demand > self.empty_boxes

    def side(self, top: int) -> tuple[Ints, Ints, Flags]:
        """The empty cells in the filled rows of the band's partly filled box: rows, columns and lists.

        In the short band these are an arm of the corner.
        """
        places = np.mgrid[top : min(top + self.p, self.r), self.s : self.reach]
        rows, columns = places[0].ravel(), places[1].ravel()
        return rows, columns, self.row_lacks[rows] & self.box_lacks(top)

    def box_lacks(self, top: int) -> Flags:
        """By symbol: whether it is missing from the band's last box with clues."""
        return self.lacking(self.grid[top : top + self.p, self.reach - self.q : self.reach])

    @property
    def full_bands(self) -> range:
        """The top rows of the bands whose rows are all filled."""
        return range(0, self.short_rows.start, self.p)

    @cached_property
    def arm(self) -> tuple[Ints, Ints, Flags]:
        return self.side(self.short_rows.start)


def _filled_first(grid: Ints, height: int) -> tuple[Ints, int]:
    """An order of the rows with the fullest band first and its filled rows first; and how many are filled."""
    filled = np.count_nonzero(grid, axis=1) > 0
    bands = np.arange(len(filled)) // height
    return np.lexsort((~filled, bands, -filled.reshape(-1, height).sum(axis=1)[bands])), int(filled.sum())
