"""Finds the squares in a run of rows, among labels, margins and gaps. Where two readings fit, it says so."""

import re
from collections.abc import Sequence
from itertools import chain, groupby
from math import isqrt

from verifier.vocabulary import InputError

from .rows import SAY_SIZE, TOO_WIDE, Row, number_in
from .square import MAX_RECTANGLE
from .wording import counted

_GAPS = "the empty rows may be gaps or rows of blanks: delete the gaps, or write 0 for blanks"


def blocks_in(run: Sequence[Row], size: int | None) -> list[list[Row]]:
    """Empty lines part one block from the next, unless they only space out its rows or its bands."""
    rows = _spelled_out(_without_margins(_without_dashes(run)), size)
    parts = [list(part) for filled, part in groupby(rows, lambda row: bool(row.cells)) if filled]
    blocks = []
    for width, group in groupby(parts, lambda part: len(part[0].cells)):
        alike = list(group)
        heights, n = set(map(len, alike)), size or width
        whole = width == n and sum(map(len, alike)) % n == 0 and (len(heights) == 1 or not size)
        blocks += [list(chain(*alike))] if whole or heights == {1} else alike
    return blocks


def cut(block: list[Row], size: int | None) -> list[list[Row]]:
    """The squares in a block. Without a size, they are as high as the block is wide."""
    width = max(len(row.cells) for row in block)
    side, first = size or isqrt(width), block[0]
    on_one_line = len(block) == 1 and side > 1 and width == side * side
    if on_one_line and all((number_in(cell) or 0) <= side for cell in first.cells):
        return [[first._replace(cells=first.cells[top : top + side]) for top in range(0, width, side)]]
    if width > MAX_RECTANGLE + 1:
        raise InputError(TOO_WIDE)
    return _windows(_even(_without_labels(block), size), size)


def _without_dashes(rows: Sequence[Row]) -> list[Row]:
    """A run of dashes is a rule, unless rows of its length write their blanks so."""
    texts = [" ".join(row.cells) for row in rows]
    dashed = {len(text) for text in texts if "-" in text and text.strip("- ")}
    return [
        row
        for row, text in zip(rows, texts, strict=True)
        if "--" not in text or text.strip("- ") or len(text) in dashed
    ]


def _without_margins(rows: list[Row]) -> list[Row]:
    """Where blanks are written out, empty fields round the grids are margins and not cells."""
    used = [index for row in rows for index, cell in enumerate(row.cells) if cell]
    if not any(cell and number_in(cell) == 0 for row in rows for cell in row.cells):
        return rows
    inner = [row._replace(cells=_trimmed(row.cells[min(used) :], 0)) for row in rows]
    widths = {len(row.cells) for row in inner if row.cells}
    return inner if len(widths) == 1 and all(all(row.cells) for row in inner) else rows


def _trimmed(cells: list[str], width: int) -> list[str]:
    """Without the empty fields at the end, beyond this width."""
    return cells[: max([width, *(index + 1 for index, cell in enumerate(cells) if cell)])]


def _spelled_out(rows: list[Row], size: int | None) -> list[Row]:
    """Split cells that were run together, as in `12.4` or `146 5.8 .3.`, unless all can be numbers."""
    cells = [cell for row in rows for cell in row.cells]
    if not cells or min(map(len, cells)) < 2 or any(row.delimited for row in rows):
        return rows
    width = max(len(row.cells) for row in rows)
    large = (size or width) > 9
    number = r"[0-9]{1,3}\.0|.*[eE]\+.*|" + (r"[0-9]{2,3}|\.\." if large else r"0[0-9]")
    if (large or width > 1) and all(re.fullmatch(number, cell) for cell in cells):
        return rows
    return [row._replace(cells=list("".join(row.cells))) for row in rows]


def _without_labels(block: list[Row]) -> list[Row]:
    """Drop the numbers from 0 that data frames put above the columns and before the rows."""
    borders = (block[0].cells[1:], [row.cells[0] for row in block[1:]])

    def count_from(first: int) -> bool:
        return all(border == [str(first + index) for index in range(len(border))] for border in borders)

    if block[0].cells[0] or min(map(len, borders)) < 2:
        return block
    if count_from(1):
        raise InputError("the first row and column may be labels: delete them, or write 0 in their corner")
    return [row._replace(cells=row.cells[1:]) for row in block[1:]] if count_from(0) else block


def _even(block: list[Row], size: int | None) -> list[Row]:
    """Rows of one length. Only a spreadsheet may leave off the blanks at the end of a row."""
    if size and all(row.delimited for row in block):
        return [row._replace(cells=_trimmed(row.cells, size)) for row in block]
    for row in block:
        if len(row.cells) != len(block[0].cells):
            raise InputError(
                f"line {row.line} has {counted(len(row.cells), 'cell')}, and line {block[0].line} has "
                f"{len(block[0].cells)}: write . or 0 for each blank"
            )
    return block


def _windows(block: list[Row], size: int | None) -> list[list[Row]]:
    """Cut a block into squares. A row of empty fields may be a row of blanks, or a gap between squares."""
    width = max(len(row.cells) for row in block)
    n = size or width
    if len(block) == n:
        return [block]
    filled = [index for index, row in enumerate(block) if any(row.cells)]
    if size and len(block) < n:
        return [_rectangle(block, filled, full_width=width == n)] if filled else []
    readings = []
    for gap in range(4):
        for lead in range(min(filled, default=-1) + 1):
            tops = range(lead, filled[-1] + 1, n + gap)
            if tops[-1] + n <= len(block) and all((index - lead) % (n + gap) < n for index in filled):
                if (lead, tops[-1] + n) == (0, len(block)):
                    return [block[top : top + n] for top in tops]
                readings.append(tuple(tops))
    if len(set(readings)) == 1:
        return [block[top : top + n] for top in readings[0]]
    if readings:
        raise InputError(_GAPS)
    shape = f"{counted(len(block), 'row')} of {counted(width, 'cell')}"
    if size:
        raise InputError(f"a {n}x{n} grid cannot hold {shape}")
    trailing = "" if any(row.cells[-1] for row in block) else "a separator ends every line: delete it, or "
    raise InputError(f"no square has {shape}; {trailing}{SAY_SIZE}")


def _rectangle(block: list[Row], filled: list[int], *, full_width: bool) -> list[Row]:
    """Fewer rows than the square has. Empty ones above a filled rectangle are a gap, as after a title."""
    rows = block[filled[0] : filled[-1] + 1]
    has_blanks = not all(all(row.cells) for row in rows)
    if (filled[0] and has_blanks) or (len(rows) > len(filled) and not full_width):
        raise InputError(_GAPS)
    return rows
