"""Templates: a template of a digit is a choice of places that puts it once in every house that lacks it.

The solution uses one template of each digit. So a place in no template is false, and a place in all of them
is true. That is all that can be said from one digit alone, so every fish aims at a place in no template.
Nothing is assumed but the rules.
"""

from collections.abc import Iterator
from functools import lru_cache

from verifier.vocabulary import Layout, State, Step, lowest, members, technique, union

_TRIES = 5_000
"""Cells to try in the search for one template."""


@technique("template-set", family="templates", codes="1201", rank=1290, most_premises=lambda n: 4 * n)
def template_set(state: State) -> Iterator[Step]:
    """Every way to put a digit once in each house that lacks it uses these cells, so they hold it.
    The search tries at most 5,000 cells for each place, and uses at most n extra houses."""
    layout = state.layout
    for digit, places in enumerate(state.places):
        possible = places & ~unused_places(layout, places)[0]
        rows = [possible & layout.house_cells[row] for row in layout.rows]
        if certain := union(spots for spots in rows if spots.bit_count() == 1):
            yield Step(0, layout.at(certain, digit), _premises(state, digit))


@technique("template-delete", family="templates", codes="1202", rank=1291, most_premises=lambda n: 4 * n)
def template_delete(state: State) -> Iterator[Step]:
    """No way to put a digit once in each house that lacks it uses these cells, so they do not hold it.
    The search tries at most 5,000 cells for each place, and uses at most n extra houses."""
    for digit, places in enumerate(state.places):
        if unused := unused_places(state.layout, places)[0]:
            yield Step(state.layout.at(unused, digit), 0, _premises(state, digit))


def open_houses(layout: Layout, places: int) -> dict[int, int]:
    """By house that lacks the digit: its places there. Extra houses after the first n are left out."""
    houses = layout.house_cells[: 4 * layout.size]
    return {house: places & cells for house, cells in enumerate(houses) if places & cells}


@lru_cache(maxsize=1 << 10)
def unused_places(layout: Layout, places: int) -> tuple[int, int]:
    """The places that are in no template, and those for which the search gave up."""
    houses, peers = list(open_houses(layout, places).values()), layout.peers
    unused = undecided = tries = 0

    def template(cell: int, lacking: list[int]) -> int:
        """A template through this cell for these houses, or 0. It favours places that no other has used."""
        nonlocal tries
        tries -= 1
        chosen, allowed = 1 << cell, ~peers[cell]
        lacking = [spots & allowed for spots in lacking if not spots & chosen]
        if not lacking:
            return chosen
        fewest = min(lacking, key=int.bit_count)
        for following in members(fewest & pending) + members(fewest & ~pending):
            if tries > 0 and (rest := template(following, lacking)):
                return chosen | rest
        return 0

    pending = places
    while pending:
        cell, tries = lowest(pending), _TRIES
        found = template(cell, houses)
        if not found and tries > 0:
            unused |= 1 << cell
        elif not found:
            undecided |= 1 << cell
        pending &= ~(found | 1 << cell)
    return unused, undecided


def _premises(state: State, digit: int) -> int:
    layout = state.layout
    return union(layout.digit_in(digit, house) for house in open_houses(layout, state.places[digit]))
