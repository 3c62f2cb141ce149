"""Counting digits where two houses cross in two cells or more, as a line and a box do.

Sue de Coq finds cells that have only as many ways to take a digit as there are cells, so that every way is
used. Almost Locked Candidates finds digits of which the crossing must take one and cannot take two.
Nothing is assumed but the rules. On grids past 9x9 each part of a pattern has at most six digits.
"""

from collections.abc import Iterator
from functools import lru_cache

from verifier.vocabulary import Layout, State, Step, members, technique, union

from .als_links import distinct
from .locked_sets import House, almost_locked_sets, houses_of, most_als_cells, subsets


@technique("sue-de-coq", family="als", codes="1101", rank=1000, most_premises=lambda size: 2 * size - 2)
def sue_de_coq(state: State) -> Iterator[Step]:
    """Some cells where a line and a box cross have at least two more digits than cells. One wing of further
    cells in the line and one in the box share none of those digits, and bring the cells up to the number of
    digits, where a digit that is in both wings counts twice. So every digit is used: those of a wing go from
    the rest of its house, and those of the crossing alone go from both houses."""
    return distinct(state, _sue_de_coqs(state))


def _sue_de_coqs(state: State) -> Iterator[Step]:
    layout, read, houses = state.layout, state.options.__getitem__, houses_of(state)
    for line, box, crossing in _crossings(layout):
        cells = members(crossing & state.open_cells)
        if len(cells) < 2:
            continue
        for core, digits, surplus in _cores(layout, cells, tuple(map(read, cells))):
            for box_gain, box_cells, box_digits in _wings(houses[box], core, digits, surplus):
                taken = box_digits & digits
                for gain, line_cells, line_digits in _wings(houses[line], core, digits, surplus):
                    if gain + box_gain == surplus and not (line_digits & taken or line_cells & box_cells):
                        victims = _rest(state, line, core | line_cells, line_digits | digits ^ taken)
                        victims |= _rest(state, box, core | box_cells, box_digits | digits & ~line_digits)
                        yield Step(victims, 0, core | line_cells | box_cells)


@lru_cache(maxsize=1 << 10)
def _cores(layout: Layout, cells: tuple[int, ...], options: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """The sets of cells of a crossing that have two or more surplus digits, with their digits and surplus."""
    return [
        (core, digits, surplus)
        for core, digits in subsets(cells, options, most_als_cells(layout.size) + 1)
        if core & core - 1 and (surplus := digits.bit_count() - core.bit_count()) >= 2
    ]


def _wings(house: House, core: int, wanted: int, surplus: int) -> list[tuple[int, int, int]]:
    """The sets of a house's other cells that must take part of a core's surplus: how much, cells, digits."""
    if core not in house.wings:
        foreign = ~wanted
        house.wings[core] = [
            (gain, cells, digits)
            for cells, digits, size in house.tight
            if not cells & core and 0 < (gain := size - (digits & foreign).bit_count()) < surplus
        ]
    return house.wings[core]


@technique(
    "almost-locked-candidates",
    family="als",
    rank=1040,
    default=False,
    most_premises=lambda size: 2 * most_als_cells(size) + 1,
)
def almost_locked_candidates(state: State) -> Iterator[Step]:
    """Two houses cross. Outside the crossing, one has an almost locked set of N cells, and the other has just
    N cells for that set's N + 1 digits. The crossing must take one of the digits and has no room for two. So
    the digits go from the rest of the first house, and the N cells of the second take no other digit."""
    return distinct(state, _almost_locked_candidates(state))


def _almost_locked_candidates(state: State) -> Iterator[Step]:
    layout = state.layout
    crossed: list[list[tuple[int, int]]] = [[] for _ in layout.houses]
    for line, box, crossing in _crossings(layout):
        crossed[line].append((box, crossing))
        crossed[box].append((line, crossing))
    for als in almost_locked_sets(state):
        digits = members(als.digits)
        for home in layout.houses_of[members(als.cells)[0]]:
            if als.cells & ~layout.house_cells[home]:
                continue
            for other, crossing in crossed[home]:
                places = [state.places[digit] & layout.house_cells[other] for digit in digits]
                hidden = union(places) & ~crossing
                if all(places) and hidden.bit_count() == len(digits) - 1 and not als.cells & crossing:
                    victims = _rest(state, home, als.cells | crossing, als.digits)
                    victims |= _rest(state, other, ~hidden, layout.all_digits ^ als.digits)
                    yield Step(victims, 0, als.cells | union(layout.digit_in(d, other) for d in digits))


def _rest(state: State, house: int, kept: int, digits: int) -> int:
    """The candidates of these digits in a house, outside the cells that keep them."""
    layout, victims = state.layout, 0
    cells = layout.house_cells[house] & ~kept
    for digit in members(digits):
        victims |= layout.at(state.places[digit] & cells, digit)
    return victims


@lru_cache(maxsize=8)
def _crossings(layout: Layout) -> list[tuple[int, int, int]]:
    """The pairs of houses that share several cells, with those cells. The second is never a row or column."""
    houses = layout.house_cells
    return [
        (line, box, crossing)
        for box in range(layout.columns.stop, len(houses))
        for line in range(box)
        if (crossing := houses[line] & houses[box]).bit_count() > 1
    ]
