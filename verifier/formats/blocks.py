"""Grids written a row to a line: .sdk, .sdx, .ss, spreadsheets, and the forums' pencilmark grids."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from verifier.vocabulary import MAX_SIZE, InputError, Layout, Step, set_of

from .draft import BLANKS, USUAL_SIZES, Box, Draft, digit_table, digits_of, side, symbols_for
from .oneline import is_small_puzzle
from .rows import LARGE_CELL, MARKED_CELL, Row

_LONGEST_RUN = 2_000
_SHORTEST_PUZZLE = 15
"""A 4x4 puzzle on one line, with a cell missing."""


class Block(NamedTuple):
    """Rows that belong together. They may turn out to be no grid."""

    rows: Sequence[Row]

    def text(self) -> str | None:
        """A square block with one symbol a cell, as one line."""
        text = "".join(cell for row in self.rows for cell in row.cells)
        square = all(len(row.cells) == len(self.rows) for row in self.rows)
        return text if square and len(text) == len(self.rows) ** 2 else None

    def draft(self, alphabet: str | None) -> Draft:
        size = _usual_width(self.rows)
        cells = [cell for row in self.rows for cell in row.cells]
        for row in self.rows:
            if len(row.cells) != size:
                raise InputError(f"line {row.number} has {len(row.cells)} cells, the other rows have {size}")
        size = side(size if len(self.rows) == 1 and size >= _SHORTEST_PUZZLE else size * size)
        box = self._box(size)
        numbers = size > 9 and all(c in BLANKS or (c.isdecimal() and int(c[:3]) <= size) for c in cells)
        plain = all(len(cell) == 1 for cell in cells)
        band = not (plain or numbers) and len(self.rows) == Layout.of(size, box).box[0] > 1
        if len(cells) != size * size and not band:
            raise InputError(f"{len(self.rows)} rows of {size} cells, a {size}x{size} grid has {size} rows")
        if plain:
            return Draft(size, digits_of("".join(cells), size, alphabet), box=box)
        if numbers:
            return Draft(size, [0 if cell in BLANKS else int(cell) for cell in cells], box=box)
        draft = _pencilmarks(cells, size, alphabet)
        draft.box = box
        return draft

    def _box(self, size: int) -> Box | None:
        """The box that the bars draw, if they stand alike in every row."""
        width, *others = {row.box_width for row in self.rows if row.box_width} or {0}
        return (size // width, width) if 1 < width < size and size % width == 0 and not others else None


def _pencilmarks(cells: Sequence[str], size: int, alphabet: str | None) -> Draft:
    """A single digit is a solved cell. Only .sdx, by its `u`, tells the placed ones from the givens."""
    area = size * size
    table = digit_table(symbols_for("".join(cells), size, alphabet))
    values, givens = [0] * area, [0] * area
    marks = marked = eliminations = 0
    for cell, token in enumerate(cells):
        if len(token) == 1 and token in BLANKS and not table[token]:
            continue
        match = (MARKED_CELL if size <= 9 else LARGE_CELL).fullmatch(token)
        digits = [table.get(symbol, 0) for symbol in (match[2] if match else "?") if symbol not in "-+(){}"]
        if not match or not all(digits) or not (digits or "{" in token):
            name = f"r{cell // size + 1}c{cell % size + 1}"
            raise InputError(f"{token[:30]!r} at {name} is not a set of digits of a {size}x{size} grid")
        if len(digits) == 1 and "{" not in token:
            values[cell] = digits[0]
            givens[cell] = 0 if match[1] == "u" else digits[0]
        marked |= 1 << cell
        marks |= set_of((digit - 1) * area + cell for digit in digits)
        for gone in re.findall(r"(?<=[^-])-(\w+)", match[2]):
            eliminations |= set_of((table[symbol] - 1) * area + cell for symbol in gone)
    sdx = givens != values
    step = Step(eliminations) if eliminations else None
    return Draft(size, givens if sdx else None, values, marks, marked, step=step)


class Gatherer:
    """Collects a run of rows, and cuts it into blocks. Blank lines matter only where the count is off."""

    def __init__(self) -> None:
        self._paragraphs: list[list[Row]] = [[]]
        self._rows = self._certain = 0

    def __bool__(self) -> bool:
        return bool(self._rows)

    def add(self, row: Row) -> list[Block]:
        """A long run is cut short between two grids, so that memory stays bounded."""
        self._paragraphs[-1].append(row)
        self._rows += 1
        self._certain += not row.doubtful
        between_grids = self._certain % len(row.cells) == 0
        return self.flush() if self._rows >= _LONGEST_RUN * (1 if between_grids else 2) else []

    def gap(self) -> None:
        if self._paragraphs[-1]:
            self._paragraphs.append([])

    def flush(self) -> list[Block]:
        paragraphs, self._paragraphs = self._paragraphs, [[]]
        self._rows = self._certain = 0
        used = {cell for rows in paragraphs for row in rows if not row.doubtful for cell in row.cells}
        paragraphs = [kept for rows in paragraphs if (kept := _without_rules(rows, used))]
        return [block for _, run in groupby(paragraphs, _usual_width) for block in _cut(list(run))]


def _without_rules(rows: list[Row], used: set[str]) -> list[Row]:
    """A line of dashes is a row of blanks only where dashes are the blanks, and a row is missing."""
    certain = [row for row in rows if not row.doubtful]
    if not certain or len(certain) % (width := _usual_width(certain)) == 0:
        return certain
    return [row for row in rows if not row.doubtful or (len(row.cells) == width and row.cells[0] in used)]


def _usual_width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]


def _cut(paragraphs: list[list[Row]]) -> Iterator[Block]:
    rows = [row for paragraph in paragraphs for row in paragraph]
    size = _usual_width(rows)
    one_over = size - 1 in USUAL_SIZES and len(rows) % size and len(rows) % (size - 1) == 0
    if one_over and all(row.cells[-1] == "." for row in rows):
        # Each row ends in a separator.
        yield from _cut([[row._replace(cells=row.cells[:-1]) for row in rows]])
        return
    small = sum(is_small_puzzle("".join(row.cells)) for row in rows)
    one_each = small == len(rows) or (small * 2 >= len(rows) and len(rows) % size)
    if one_each or (size > MAX_SIZE and len(rows) != size) or (isqrt(size) ** 2 == size > MAX_SIZE):
        yield from (Block([row]) for row in rows)
        return
    paragraphs = [_without_headings(paragraph, size) for paragraph in paragraphs]
    rows = [row for paragraph in paragraphs for row in paragraph]
    loose: list[Row] = []
    for paragraph in [rows] if len(rows) % size == 0 else paragraphs:
        if len(paragraph) % size == 0 or len(loose) % size == 0:
            yield from _chunks(loose, size)
            loose = []
        loose += paragraph
    yield from _chunks(loose, size)


def _without_headings(rows: list[Row], size: int) -> list[Row]:
    """Above a whole grid there may be its number, or the names of its columns."""
    names = ([str(number) for number in range(1, size + 1)], [chr(ord("A") + i) for i in range(size)])
    kept: list[Row] = []
    for index, row in enumerate(rows):
        if len(kept) % size == 0 and index + size < len(rows):
            apart = len(rows) % size or row.box_width != rows[index + 1].box_width
            if len(row.cells) < size - 1 or (row.cells in names and apart):
                continue
        kept.append(row)
    return kept


def _chunks(rows: Sequence[Row], size: int) -> Iterator[Block]:
    """A short row that stands alone is a title, such as a year or a count."""
    if len(rows) > 1 or (rows and (size >= _SHORTEST_PUZZLE or (size == 9 and "." in rows[0].cells))):
        yield from (Block(rows[start : start + size]) for start in range(0, len(rows), size))
