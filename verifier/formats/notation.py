"""Cells and conclusions as players write them: `r12c3<>45`, `r1c2=3`, `-7r2c4`."""

import re

from verifier.vocabulary import InputError, Layout, Step, each, members, set_of

_GROUP = r"(?:r\d+c\d+|b\d+p\d+|[a-j]\d+)"
CELLS = rf"{_GROUP}(?:\s*[,|]\s*{_GROUP}){{0,700}}"
_SUFFIXED = rf"(?P<cells>{CELLS})\s*(?P<sign><>|!=|≠|#|=|-)\s*(?P<digits>\d+(?:\s*[,/]\s*\d+(?![\dr]))*)"
_PREFIXED = rf"(?P<sign>[-+])\s*\(?(?P<digits>\d+(?:,\d+)*)\)?\s*(?P<cells>{CELLS})"
_FORMS = [re.compile(rf"{form}(?:\s*(?:[,;&.]|and)\s*|\s+|$)") for form in (_SUFFIXED, _PREFIXED)]


def tidy(text: str) -> str:
    """Lower case, with the dashes that editors put in turned back into minus signs."""
    return re.sub("[\u2010-\u2015\u2212]", "-", text.strip().lower())


def read_conclusions(text: str, layout: Layout) -> Step:
    text, position = tidy(text), 0
    eliminations = placements = 0
    if not text:
        raise InputError("the step has no conclusion")
    while position < len(text):
        match = _FORMS[text[position] in "-+"].match(text, position)
        if not match:
            raise InputError(
                f"{text[position:][:40]!r} is not a conclusion, such as r1c2<>3, -3r1c2 or r1c2=3"
            )
        cells, digits = read_cells(match["cells"], layout), read_numbers(match["digits"], layout, "digit")
        candidates = set_of(layout.candidate(cell, digit) for cell in each(cells) for digit in digits)
        if match["sign"] not in ("=", "+"):
            eliminations |= candidates
        elif len(digits) == 1:
            placements |= candidates
        else:
            raise InputError(f"{match[0].strip(' ,;')!r} places more than one digit in a cell")
        position = match.end()
    return Step(eliminations, placements)


def read_cells(text: str, layout: Layout) -> int:
    """`r12c3` is two cells, `b5p1` is the first cell of box 5, and `g4` is r7c4."""
    cells = 0
    for group in re.findall(_GROUP, text):
        first, _, second = re.sub("[cp]", " ", group[1:]).partition(" ")
        if not second:
            first, second = str(min("abcdefghij".index(group[0]) + 1, 9)), first
        houses = layout.boxes if "p" in group else layout.rows
        if not houses:
            raise InputError(f"{group!r} names a box, and this grid has none")
        for house in read_numbers(first, layout, "box" if "p" in group else "row"):
            places = read_numbers(second, layout, "place" if "p" in group else "column")
            cells |= set_of(layout.houses[houses[house - 1]][place - 1] for place in places)
    return cells


def read_numbers(text: str, layout: Layout, kind: str) -> list[int]:
    """Up to 9x9 each figure is a number of its own. On larger grids numbers are decimal."""
    found = re.findall(r"\d" if layout.size <= 9 else r"\d{1,4}", text)
    for number in map(int, found):
        if number not in layout.digits:
            raise InputError(f"a {layout.size}x{layout.size} grid has no {kind} {number}")
    return list(dict.fromkeys(map(int, found)))


def cells_name(cells: int, layout: Layout) -> str:
    return ",".join(map(layout.cell_name, members(cells)))
