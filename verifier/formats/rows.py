"""Tells a row of a grid from a title or a rule line, and splits it into cells."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from verifier.vocabulary import MAX_SIZE

from .draft import BLANKS
from .oneline import fields
from .record import SYMBOLS

_BARS = re.compile(r"[|!│┃║]")
_SHEET_ERROR = re.compile(r"#[A-Z/0]{3,5}!")
_TOKEN = re.compile(r"""[^\s|!│┃║,;/:"\[\]]+""")
_RULE = re.compile(r"""[-+.:'`*=_~|!,;"\s─-╿]*""")
_HEADER = re.compile(r"\W*c1\W+c2\W+c3(\W+c\d+)+\W*", re.IGNORECASE)
MARKED_CELL = re.compile(
    r"([A-Za-z]{0,3}|[^\w(){}.]{1,2}[A-Za-z]{0,2}|[A-Za-z]{1,2}[*#@%^])([-+0-9(){}]+)[^\d.]{0,2}"
)
"""Markers, then digits with the signs among them."""
LARGE_CELL = re.compile(r"(\*?)([-0-9A-Z(){}]+)", re.IGNORECASE)
"""The same above 9x9, where letters are digits."""
_NO_BLANKS = str.maketrans("", "", BLANKS)


class Row(NamedTuple):
    number: int
    cells: list[str]
    box_width: int = 0
    """The number of cells between two bars, if that is the same all along."""
    doubtful: bool = False
    """Whether it may be a rule line, and not a row of blanks."""


def row_in(number: int, line: str) -> Row | None:
    """The row that this line is, if it is one. A grid that has lost its line breaks is one long row."""
    bare = re.sub(r"^\s*[\[({]+(?=\d\s*,|\")|(?<=[\d\"])[\])}]+,?\s*$", "", line) if "," in line else line
    if re.search(r"[,;]|\t\t|^\t|\t$", bare) and not _BARS.search(_SHEET_ERROR.sub("", bare)):
        cells = [re.sub(r"(?<=\d)\.0$", "", field.strip(" '")) or "." for field in fields(bare)]
        if re.search(r"[^\W\d]{3}", cells[0]) and set(cells[1:]) == {"."}:
            return None  # A title in a spreadsheet.
        if len(cells) >= 4 and sum(len(cell) <= 2 for cell in cells) >= len(cells) - 1:
            empty = set(bare) <= set(',;\t" ')
            return Row(number, cells, doubtful=empty)
    if _HEADER.fullmatch(line):
        return None
    if _RULE.fullmatch(line):
        cells = list("".join(_TOKEN.findall(line)))
        blank = len(set(cells)) == 1 and cells[0] in BLANKS and 4 <= len(cells) <= MAX_SIZE
        return Row(number, cells, doubtful=cells[0] != ".") if blank else None

    parts = [tokens for part in _BARS.split(bare) if (tokens := _TOKEN.findall(part))]
    if len(parts) > 2 and len(parts[0]) == 1 and re.fullmatch(r"[rR]\d+|\w", parts[0][0]):
        widths = {len(part) if len(part) > 1 else len(part[0]) for part in parts[1:]}
        if len(widths) == 1 and widths != {1}:
            del parts[0]  # The row's label.
    if sum(map(len, parts)) > MAX_SIZE:
        parts = [[token for token in part if len(token) < 3 or not _RULE.fullmatch(token)] for part in parts]
    tokens = [token for part in parts for token in part]
    if not _are_cells(tokens):
        parts = [list("".join(part)) for part in parts]
        if not _are_symbols("".join(tokens), tokens):
            return None
    widths = {len(part) for part in parts}
    box_width = widths.pop() if len(widths) == 1 < len(parts) else 0
    return Row(number, [cell for part in parts for cell in part], box_width)


def _are_cells(tokens: Sequence[str]) -> bool:
    """Whether each token is a cell, give or take a slip."""
    count = len(tokens)
    if count < 4:
        return False
    text = "".join(tokens)
    if count < 9 and len(text) == count * len(tokens[0]) <= MAX_SIZE and len(text) > count:
        in_range = set(re.findall(r"[\w.]", text)) <= set(SYMBOLS[:count])
        if not in_range and _are_symbols(text, tokens):
            return False
    large = 9 < count <= MAX_SIZE and not re.search("[a-z]{2}", text)
    odd = sum(
        len(t) > 1 and not MARKED_CELL.fullmatch(t) and not (large and LARGE_CELL.fullmatch(t))
        for t in tokens
    )
    return odd * 8 <= count and sum(t.isalpha() and t.islower() for t in tokens if len(t) > 1) == 0


def _are_symbols(text: str, tokens: Sequence[str]) -> bool:
    """Whether each character is a cell, give or take a slip. A row of region letters counts."""
    length = len(text)
    if length < 4 or (len({len(token) for token in tokens}) > 2):
        return False
    if length > MAX_SIZE:
        return len(tokens) >= 6 and isqrt(length) ** 2 == length and set(text) <= set(BLANKS + SYMBOLS)
    if text.isalpha() and ord(max(text.upper())) - ord("A") < length:
        return len(tokens) == 1 and length >= 6 and bool(re.search(r"(.)\1", text))
    is_word = re.search("[a-z]{3}[h-z]|[h-z][a-z]{3}", text)
    if length > 9 and not is_word and len(set(map(len, tokens))) == 1:
        return text.translate(_NO_BLANKS).isalnum()
    return len(re.sub(r"[0-9xX]", "", text.translate(_NO_BLANKS))) * 8 <= length
