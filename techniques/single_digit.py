"""Single-digit patterns: two houses, each of which must hold the digit, and cannot both hold it nearby.

A link is a house in which the digit has two places. If one end of a link sees one end of another, one of the
two far ends holds the digit, so a cell that sees both does not. An empty rectangle puts a box whose places
lie on one row and one column in the place of the second link. Nothing is assumed but the rules.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from verifier.vocabulary import Layout, State, Step, Technique, lowest, members, technique

from .templates import digit_in_houses, open_houses

Link = tuple[int, int, int]
"""A house, the near one of its two places, and the far one."""

Pattern = tuple[str, int, int]
"""A name, the set of cells that lose the digit, and the set of houses that show it."""


def _turbots(layout: Layout, places: int, links: list[Link]) -> Iterator[Pattern]:
    peers, size = layout.peers, layout.size
    kites = defaultdict(list)
    for (house, near, far), (other, other_near, other_far) in combinations(links, 2):
        if not (peers[near] >> other_near & 1 and (victims := places & peers[far] & peers[other_far])):
            continue
        if len({near, far, other_near, other_far}) < 4:
            continue
        houses = 1 << house | 1 << other
        yield "turbot-fish", victims, houses
        if other in layout.rows and near % size == other_near % size:
            yield "skyscraper", victims, houses
        elif other in layout.columns:
            if house in layout.columns and near // size == other_near // size:
                yield "skyscraper", victims, houses
            elif (
                house in layout.rows
                and layout.houses_of[near][2:3] == layout.houses_of[other_near][2:3] != ()
            ):
                yield "two-string-kite", victims, houses
                kites[1 << near | 1 << other_near].append((victims, houses))
    for twins in kites.values():
        yield from _duals("dual-two-string-kite", twins)


def _empty_rectangles(layout: Layout, places: int, links: list[Link]) -> Iterator[Pattern]:
    cells, houses_of = layout.house_cells, layout.houses_of
    boxes = [(box, spots) for box in layout.boxes if (spots := places & cells[box]).bit_count() > 1]
    crosses = defaultdict(list)
    for line, near, far in links:
        if line >= layout.columns.stop:
            break
        along, across = (0, 1) if line in layout.rows else (1, 0)
        arm, ends = houses_of[near][across], 1 << near | 1 << far
        for box, spots in boxes:
            if spots & cells[arm] and (rest := spots & ~cells[arm]) and not spots & ends:
                other_arm = houses_of[lowest(rest)][along]
                victim = places & cells[other_arm] & cells[houses_of[far][across]] & ~spots
                if victim and other_arm != line and not rest & ~cells[other_arm]:
                    yield "empty-rectangle", victim, 1 << box | 1 << line
                    crosses[box, 1 << arm | 1 << other_arm].append((victim, 1 << box | 1 << line))
    for twins in crosses.values():
        yield from _duals("dual-empty-rectangle", twins)


def _duals(name: str, twins: list[tuple[int, int]]) -> Iterator[Pattern]:
    for (victims, houses), (more, other_houses) in combinations(twins, 2):
        if victims != more:
            yield name, victims | more, houses | other_houses


@lru_cache(maxsize=1 << 10)
def _patterns(layout: Layout, places: int) -> list[Pattern]:
    links: list[Link] = []
    for house, spots in open_houses(layout, places).items():
        if spots.bit_count() == 2:
            first, second = members(spots)
            links += (house, first, second), (house, second, first)
    return [*_turbots(layout, places, links), *_empty_rectangles(layout, places, links)]


def _steps(state: State, name: str) -> Iterator[Step]:
    layout, found = state.layout, set()
    for digit, places in enumerate(state.places):
        for kind, victims, houses in _patterns(layout, places):
            if kind == name and (lost := layout.at(victims, digit)) not in found:
                found.add(lost)
                yield Step(lost, 0, digit_in_houses(layout, digit, houses))


def _pattern(name: str, code: str, rank: int, most_premises: int, argument: str) -> Technique:
    return technique(
        name,
        family="single-digit",
        codes=code,
        rank=rank,
        default=not name.startswith("dual"),
        most_premises=most_premises,
        argument=argument,
    )(lambda state: _steps(state, name))


_FAR_ENDS = " So one of the two other places holds the digit, and a cell that sees both does not."

TECHNIQUES = [
    _pattern(
        "skyscraper",
        "0400",
        400,
        2,
        "A digit has two places in each of two parallel lines, and one of each lies on the same crossing line."
        + _FAR_ENDS,
    ),
    _pattern(
        "two-string-kite",
        "0401",
        410,
        2,
        "A digit has two places in a row and two in a column, and one of each lies in the same box."
        + _FAR_ENDS,
    ),
    _pattern(
        "turbot-fish",
        "0403",
        420,
        2,
        "A digit has two places in each of two houses, and one of the first sees one of the second."
        + _FAR_ENDS,
    ),
    _pattern(
        "empty-rectangle",
        "0402",
        430,
        2,
        "A digit's places in a box lie on one row and one column. A line elsewhere has two places, one of them"
        " on that row or column. Either the other place holds the digit, or the box has it on its other arm,"
        " so the cell in line with both does not.",
    ),
    _pattern(
        "dual-two-string-kite",
        "0404",
        440,
        4,
        "Two cells of a box each have just one other place of a digit in their row, and one in their column."
        " That makes two 2-String Kites, and each removes the digit from the cell that sees both its ends.",
    ),
    _pattern(
        "dual-empty-rectangle",
        "0405",
        450,
        3,
        "A digit's places in a box lie on one row and one column, and two different lines with two places each"
        " make an Empty Rectangle with it. Both eliminations hold.",
    ),
]
