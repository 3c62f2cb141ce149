"""Almost locked sets (ALS): N open cells of one house that have N + 1 candidate digits between them.

The cells take N different digits, so the set lacks exactly one of its digits and holds all the others.
That assumes nothing but the cells' candidates, which are the premises of every step that uses the set.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from verifier.vocabulary import Layout, State, members, per_state


class Group(NamedTuple):
    """One digit of an ALS."""

    digit: int
    cells: int
    """The cells of the ALS that have it as a candidate."""
    seers: int
    """The cells of the grid that see all of those, whatever their own candidates are."""


class Als(NamedTuple):
    cells: int
    digits: int
    groups: tuple[Group, ...]
    """One for each of its digits, in rising order."""


def most_als_cells(size: int) -> int:
    """The size of the largest ALS that is looked for: any up to 9x9, and five cells on larger grids."""
    return size - 1 if size <= 9 else 5


@per_state
def almost_locked_sets(state: State) -> tuple[Als, ...]:
    """Every ALS once, smallest first. A cell with one candidate counts as solved and is in none."""
    layout, options = state.layout, state.options
    found: dict[int, Als] = {}
    for house in layout.houses:
        found |= _in_house(layout, house, tuple([options[cell] for cell in house]))
    return tuple([found[cells] for cells in sorted(found, key=int.bit_count)])


def subsets(cells: Sequence[int], options: Sequence[int], most_digits: int) -> list[tuple[int, int]]:
    """The sets of these cells, the empty one first, that have no more than so many digits; with those digits.

    `options` runs beside `cells`. Cells with fewer than two candidates are passed over.
    """
    found = [(0, 0)]
    for cell, own in zip(cells, options, strict=True):
        if own & own - 1:
            bit = 1 << cell
            found += [
                (chosen | bit, digits | own)
                for chosen, digits in found
                if (digits | own).bit_count() <= most_digits
            ]
    return found


@lru_cache(maxsize=1 << 9)
def _in_house(layout: Layout, house: tuple[int, ...], options: tuple[int, ...]) -> dict[int, Als]:
    places = [0] * (layout.size + 1)
    for cell, digits in zip(house, options, strict=True):
        for digit in members(digits):
            places[digit] |= 1 << cell
    return {
        cells: Als(cells, digits, tuple([_group(layout, d, places[d] & cells) for d in members(digits)]))
        for cells, digits in subsets(house, options, most_als_cells(layout.size) + 1)
        if digits.bit_count() == cells.bit_count() + 1
    }


@lru_cache(maxsize=1 << 14)
def _group(layout: Layout, digit: int, cells: int) -> Group:
    return Group(digit, cells, layout.seen_by(cells))
