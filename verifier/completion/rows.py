"""Rows of numbers, as people type them and spreadsheets save them: from lines to cells, and to symbols."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verifier.formats.draft import BLANKS, Box, digits_of
from verifier.vocabulary import MAX_SIZE, InputError

from .square import MAX_RECTANGLE

TOO_WIDE = f"a row has more than {MAX_RECTANGLE} cells, the limit is {MAX_RECTANGLE}x{MAX_RECTANGLE}"
SAY_SIZE = "for a rectangle in a larger square, give --size or --box"

_BLANK_WORDS = {"", "..", "x", "na", "n/a", "#n/a", "nan", "none", "null", *BLANKS}
_NUMBER = re.compile(r"[0-9]{1,9}([.,]0+)?|[0-9](\.[0-9]+)?[eE]\+0?[0-9]")
_RUN = re.compile(
    rf"(?![0-9]+x[0-9]+$)[0-9A-PxX{re.escape(BLANKS)}]+|[0-9a-p{re.escape(BLANKS)}]{{10,}}|[a-p]"
)
_WORD = re.compile(r"[^\W\d]{2}|#")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./]20[0-9]{2}")
_RULE = re.compile(r"(?=.*(--|==|\+))(?=.*[^- ])[-=+*|:.'\s]+")
_SLASHED = re.compile(r"[0-9A-P. ]+(/[0-9A-P. ]+)+")
_WIDEST = MAX_SIZE**2
"""The most cells on a line, which may be a row or a small square."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    """No cell at all for an empty line."""
    delimited: bool = False
    """Whether a blank can be an empty field."""
    stacks: int = 0
    """The number of equal parts that bars cut it into."""


def runs_in(lines: Iterable[str]) -> Iterator[list[Row]]:
    """The rows between one title and the next. `12/34` is a run by itself."""
    run: list[Row] = []
    for number, line in enumerate(lines, 1):
        line = re.sub(r"\s#\s.*", "", line).replace("\xa0", " ").strip(" ")
        if _RULE.fullmatch(line):
            continue
        several = re.split(r"/|\],?\s*\[", line) if _SLASHED.fullmatch(line) or "]" in line else [line]
        rows = [row for text in several if (row := _row(text, number))] if not _DATE.fullmatch(line) else []
        if any(len(row.cells) > _WIDEST for row in rows):
            yield run
            raise InputError(f"line {number}: {TOO_WIDE}; the rest of the file was not read")
        if len(rows) == 1:
            run += rows
        else:
            yield from (run, rows)
            run = []
    yield run


def _row(line: str, number: int) -> Row | None:
    """None for a title: a line with words and few cells, or the letters above a sheet's columns."""
    row = _split(re.sub(r"\]+\s*,?|\[", " ", line).strip(" "), number)
    written = [cell for cell in row.cells if cell][:30]
    known = [cell for cell in written if number_in(cell) is not None or _RUN.fullmatch(cell)]
    is_heading = 2 < len(written) < 10 and "ABCDEFGHI".startswith("".join(written))
    has_word = bool(written) and (not known or any(_WORD.search(cell) for cell in written))
    return None if (has_word and len(known) * 2 <= len(written)) or is_heading else row


def _split(line: str, number: int) -> Row:
    if delimiter := next((mark for mark in ";\t," if mark in line), None):
        try:
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"line {number} is not a line of CSV: {error}") from None
        return Row(number, [field.strip() for field in fields], delimited=True)
    parts = [part.split() for part in line.removeprefix("|").removesuffix("|").split("|")]
    if line and [] in parts and max(map(len, parts)) < 2:  # A table with a bar beside every cell.
        return Row(number, ["".join(part) for part in parts], delimited=True)
    parts = [part for part in parts if part]
    sizes = {len(part) if len(part) > 1 else len(part[0]) for part in parts}
    return Row(number, [cell for part in parts for cell in part], stacks=len(parts) * (len(sizes) == 1))


def number_in(cell: str) -> int | None:
    """The symbol in a cell, 0 for a blank, and None for anything else."""
    if cell.lower() in _BLANK_WORDS:
        return 0
    if _NUMBER.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    return None


def drawn_box(grid: Sequence[Row], size: int) -> Box | None:
    """The box that bars draw in rows of full length."""
    stacks, *others = {row.stacks if len(row.cells) == size else 0 for row in grid}
    return (stacks, size // stacks) if 1 < stacks < size and size % stacks == 0 and not others else None


def numbers_in(grid: Sequence[Row], size: int | None, alphabet: str | None) -> list[list[int]]:
    n = size or len(grid)
    cells = [cell or "." for row in grid for cell in row.cells]
    if (
        9 < n <= MAX_SIZE
        and max(map(len, cells)) == 1
        and (alphabet or re.search("[A-Pa-p]", "".join(cells)))
    ):
        digits = iter(digits_of("".join(cells), n, alphabet))
        return [[next(digits) for _ in row.cells] for row in grid]
    numbers = []
    for row in grid:
        values = [number_in(cell) for cell in row.cells]
        for cell, value in zip(row.cells, values, strict=True):
            if value is None:
                raise InputError(f"line {row.line} has {cell[:20]!r}, which is neither a number nor a blank")
            if value > n:
                hint = "" if size else f"; {SAY_SIZE}"
                raise InputError(f"line {row.line} has {value}, but the grid is {n}x{n}{hint}")
        numbers.append([value or 0 for value in values])
    return numbers
