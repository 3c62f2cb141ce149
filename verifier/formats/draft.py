"""A grid as a reader found it, before its layout is settled, and the symbols that grids are written in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import isqrt
from string import ascii_uppercase

from verifier.vocabulary import MAX_SIZE, InputError, Layout, State, Step

from .record import SYMBOLS

BLANKS = ".0-_*?·"
USUAL_SIZES = (4, 6, 9, 12, 16, 25)
Box = tuple[int, int]


@dataclass
class Draft:
    """The lines after a grid can still give it regions or extra houses."""

    size: int
    givens: Sequence[int] | None = None
    values: Sequence[int] | None = None
    marks: int | None = None
    """The candidates that were written out."""
    marked: int = -1
    """The cells that `marks` speaks of. The others have all that the values allow."""
    deleted: int = 0
    pencilmark_puzzle: bool = False
    box: Box | None = None
    regions: Sequence[object] | None = None
    houses: list[list[int]] = field(default_factory=list)
    id: str = ""
    step: Step | None = None

    def state(self, box: Box | None = None) -> State:
        layout = Layout.of(self.size, box or self.box, self.regions, self.houses)
        if self.pencilmark_puzzle:
            return State.of(layout, puzzle_candidates=self.marks)
        state = State.of(layout, self.givens, self.values)
        if self.marks is None and not self.deleted:
            return state
        written = 0 if self.marks is None else layout.within(self.marked & state.open_cells)
        candidates = state.candidates & ~written | (self.marks or 0) & written
        candidates &= ~(self.deleted & layout.within(state.open_cells))
        return State(layout, candidates, state.filled, state.givens, state.puzzle)


def side(cells: int) -> int:
    """The size of the grid with this many cells."""
    size = isqrt(cells)
    if size * size != cells:
        nearest = min(USUAL_SIZES, key=lambda n: abs(n * n - cells))
        if abs(cells - 729) < 40:
            raise InputError(f"{cells} characters, the pencilmarks of a 9x9 grid take 729")
        if cells < (MAX_SIZE + 1) ** 2:
            raise InputError(f"{cells} cells, a {nearest}x{nearest} grid has {nearest * nearest}")
        raise InputError(f"{cells} cells, the limit is a {MAX_SIZE}x{MAX_SIZE} grid")
    if size > MAX_SIZE:
        raise InputError(f"the grid is {size}x{size}, the limit is {MAX_SIZE}x{MAX_SIZE}")
    return size


def digits_of(text: str, size: int, alphabet: str | None) -> list[int]:
    """A digit per character of a grid, 0 for a blank."""
    table = digit_table(symbols_for(text, size, alphabet))
    try:
        return [table[symbol] for symbol in text]
    except KeyError:
        strays = [symbol for symbol in text if symbol not in table]
    if len(set(strays)) == 1 and all(map(table.get, set(text) - set(strays))) and _may_be_blank(strays[0]):
        return [table.get(symbol, 0) for symbol in text]
    row, column = divmod(text.index(strays[0]), size)
    raise InputError(
        f"{strays[0]!r} at r{row + 1}c{column + 1} is neither a blank nor a digit of a {size}x{size} grid"
    )


def _may_be_blank(symbol: str) -> bool:
    return symbol in "xXoO" or not symbol.isalnum()


def symbols_for(text: str, size: int, alphabet: str | None) -> str:
    """The symbols of the digits 1 to n in a grid that is written with this text."""
    if alphabet is not None:
        symbols = spell_out(alphabet)
        if len(symbols) != size:
            raise InputError(f"--alphabet has {len(symbols)} symbols, but the grid is {size}x{size}")
        return symbols
    if size > 9:
        used = set(text.upper())
        if used.isdisjoint("123456789") and not used.isdisjoint(ascii_uppercase[size - 9 : size]):
            return ascii_uppercase[:size]
        if size == 16 and "0" in used and "G" not in used and used != {"0"}:
            raise InputError(
                "this 16x16 grid has 0 and no G, so 0 may be a digit or a blank: "
                "give --alphabet 0-9A-F or --alphabet 1-9A-G"
            )
    return SYMBOLS[:size]


@lru_cache(maxsize=32)
def digit_table(symbols: str) -> dict[str, int]:
    digits = {case: d for d, symbol in enumerate(symbols, 1) for case in (symbol, symbol.lower())}
    return dict.fromkeys(BLANKS, 0) | digits


@lru_cache(maxsize=8)
def spell_out(alphabet: str) -> str:
    """The symbols in "1-9A-G" or "ABCD". A leading 0 stands for the last digit, so that 1 stays 1."""
    symbols = re.sub(
        r"(\w)-(\w)",
        lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))),
        re.sub(r"[\s,]", "", alphabet.upper()),
    )
    if not symbols.isalnum() or len(set(symbols)) < len(symbols):
        raise InputError(f"--alphabet {alphabet!r} must name each digit once, such as 1-9A-G, 0-9A-F or A-P")
    return symbols[1:] + "0" if symbols[0] == "0" else symbols
