"""Reads partial squares: records, rows of numbers, and the puzzle forms that all commands read."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

from verifier.formats import record
from verifier.formats.draft import Box, spell_out
from verifier.formats.entry import Problem
from verifier.formats.oneline import drafts_in, is_small_puzzle
from verifier.formats.opening import files_in, lines_of, open_text
from verifier.formats.reader import read_text
from verifier.vocabulary import InputError, Layout, State

from .blocks import blocks_in, cut
from .rows import drawn_box, numbers_in, runs_in
from .square import MAX_RECTANGLE, Square, check_size

_JSON = re.compile(r"""\s*\[?\s*\{""")
_LAYOUT_LINE = re.compile(r"(?i)\s*(box\s*[:=]\s*\d+x\d+\s*$|house\s*[:=]\s*r\d|regions\s*[:=]\s*\S{16})")

Found = Iterator["Given | Problem"]


class Given(NamedTuple):
    """A square as it was given."""

    id: str
    where: str
    square: Square
    symbols: str | None = None
    """The characters for 1 to n, if it was one line of them. None for rows of numbers."""

    def written(self, square: Square) -> str | list[list[int]]:
        """A full square, written as this one was."""
        return square.rows if self.symbols is None else "".join(self.symbols[v - 1] for v in square.values)

    def drawn(self, square: Square) -> str:
        """A full square as rows of text, in this one's symbols."""
        width = len(str(square.layout.size))
        if self.symbols is None:
            return "\n".join(" ".join(f"{value:{width}}" for value in row) for row in square.rows)
        return "\n".join(" ".join(self.symbols[value - 1] for value in row) for row in square.rows)


@dataclass(frozen=True)
class Shape:
    """What the caller knows of the squares. A layout that a file states for itself comes first."""

    size: int | None = None
    box: Box | None = None
    regions: Sequence[Any] | None = None
    latin: bool = False

    def __post_init__(self) -> None:
        if bool(self.box) + bool(self.regions) + self.latin > 1:
            raise InputError("give only one of --box, --regions and --latin")
        if self.order is not None:
            self.layout(self.order)

    @property
    def order(self) -> int | None:
        if self.size is None and self.box:
            return self.box[0] * self.box[1]
        return isqrt(len(self.regions)) if self.size is None and self.regions else self.size

    def layout(
        self,
        size: int,
        box: Sequence[int] | None = None,
        regions: Sequence[Any] | None = None,
        extra: Iterable[Iterable[int]] = (),
    ) -> Layout:
        check_size(size)
        if self.size not in (None, size):
            raise InputError(f"the grid is {size}x{size}, but --size is {self.size}")
        if box is None and regions is None:
            box, regions = (1, size) if self.latin else self.box, self.regions
        return Layout.of(size, box, regions, extra)


def read_regions(text: str) -> list[Any]:
    """A label for each cell, from characters or from words with anything between them."""
    words = re.findall(r"\w+", re.sub(r"(?m)^\s*#.*", "", text))
    labels = words if len(set(words)) ** 2 == len(words) > 1 else list("".join(words))
    if not labels or isqrt(len(labels)) ** 2 != len(labels):
        raise InputError(f"the regions have {len(labels)} labels; an n x n grid needs n², such as 81")
    return [int(label) for label in labels] if all(re.fullmatch("[0-9]{1,9}", x) for x in labels) else labels


def read_squares(source: str | Path, shape: Shape | None = None, alphabet: str | None = None) -> Found:
    """The squares of a file, a folder or `-`, with a Problem for each that cannot be read."""
    shape, empty = shape or Shape(), True
    for path in files_in(source):
        name = "standard input" if path == "-" else path
        try:
            for item in _file(path, name, shape, alphabet):
                empty = False
                yield item
        except (OSError, EOFError, zlib.error, InputError) as error:
            empty = False
            yield Problem(name, getattr(error, "strerror", None) or str(error))
    if empty:
        yield Problem("standard input" if source == "-" else str(source), "it holds no square")


def _file(path: str, name: str, shape: Shape, alphabet: str | None) -> Found:
    with open_text(path) as stream:
        lines = [
            "" if line.lstrip().startswith(("# ", "// ", "```")) else line for _, line in lines_of(stream)
        ]
    if any(map(_JSON.match, lines)):
        return _records(name, lines, shape)
    if any(_is_puzzle_form(line, shape, alphabet) for line in lines):
        return _puzzles(name, lines, shape, alphabet)
    if lines[:1] == ["["]:  # Indented JSON has a line for each cell.
        lines = ["".join(map(str.strip, lines))]
    return _rows(name, lines, shape, alphabet)


def _records(name: str, lines: list[str], shape: Shape) -> Found:
    """One JSON value in all, which may be a list, or else one on each line."""
    try:
        whole = _json("\n".join(lines))
    except InputError:
        whole = None
    if isinstance(whole, list):
        items = [(f"{name} record {number}", fields) for number, fields in enumerate(whole, 1)]
    elif whole:
        items = [(name, whole)]
    else:
        items = [(f"{name} line {number}", line) for number, line in enumerate(lines, 1) if line.strip()]
    for where, fields in items:
        try:
            yield _record(_json(fields) if whole is None else fields, where, shape)
        except InputError as error:
            yield Problem(where, str(error))


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON: {error}") from None


def _record(fields: object, where: str, shape: Shape) -> Given:
    if not isinstance(fields, dict):
        raise InputError("a record must be a JSON object")
    stated = record.read_layout(fields, MAX_RECTANGLE)
    if any(fields.get(key) for key in ("candidates", "puzzle_candidates")):
        _refuse_pencilmarks(record.read_state(fields))
    grids = {key: fields[key] for key in ("givens", "values") if fields.get(key)}
    if not grids:
        raise InputError("the record has no clues: give givens")
    givens, *values = (record.read_grid(grid, stated.size, key) for key, grid in grids.items())
    if values and any(given not in (0, value) for given, value in zip(givens, values[0], strict=True)):
        raise InputError("the values lack a given")
    layout = shape.layout(stated.size, fields.get("box"), stated.regions, stated.extra)
    in_one_line = isinstance(next(iter(grids.values())), str) and layout.size <= len(record.SYMBOLS)
    id = where if fields.get("id") in (None, "") else str(fields["id"])
    square = Square(layout, tuple(values[0] if values else givens))
    return Given(id, where, square, record.SYMBOLS if in_one_line else None)


def _is_puzzle_form(line: str, shape: Shape, alphabet: str | None) -> bool:
    """Whether it has a whole grid in one word, or gives the layout of the grid above."""
    if _LAYOUT_LINE.match(line):
        return True
    if not re.search(r"[^\s,;|+=-]{16}|[-0-9]{16}", line) or not re.search(r"\w|\.{16}", line):
        return False
    if is_small_puzzle(line.strip()):
        return shape.order != len(line.strip())
    try:
        return bool(drafts_in(line, alphabet))
    except InputError:
        return True


def _puzzles(name: str, lines: list[str], shape: Shape, alphabet: str | None) -> Found:
    named = spell_out(alphabet) if alphabet else ""
    for entry in read_text("\n".join(lines), alphabet=alphabet, box=shape.box, name=name):
        if isinstance(entry, Problem):
            yield entry
            continue
        try:
            _refuse_pencilmarks(entry.state)
            stated = entry.state.layout
            box = None if stated.box == Layout.of(stated.size).box else stated.box
            layout = shape.layout(stated.size, box, stated.regions, stated.extra)
            symbols = named if len(named) == stated.size else record.SYMBOLS
            yield Given(entry.id, entry.where, Square(layout, tuple(entry.state.values)), symbols)
        except InputError as error:
            yield Problem(entry.where, str(error))


def _refuse_pencilmarks(state: State) -> None:
    layout = state.layout
    if state.candidates != layout.allowed_by(layout.pack(state.values)):
        raise InputError("it has pencilmarks, but a partial square has only clues")


def _rows(name: str, lines: list[str], shape: Shape, alphabet: str | None) -> Found:
    for run in runs_in(lines):
        for block in blocks_in(run, shape.order):
            where = f"{name} line {block[0].line}"
            try:
                grids = cut(block, shape.order)
            except InputError as error:
                yield Problem(where, str(error))
                continue
            for grid in grids:
                where = f"{name} line {grid[0].line}"
                try:
                    rows = numbers_in(grid, shape.order, alphabet)
                    size = shape.order or len(rows)
                    drawn = None if shape.box or shape.regions or shape.latin else drawn_box(grid, size)
                    yield Given(where, where, Square.of(rows, shape.layout(size, drawn)))
                except InputError as error:
                    yield Problem(where, str(error))
