"""Two almost locked sets with a restricted common digit x, which at most one of them can hold.

One of the two lacks x, and so holds all its other digits: a cell that sees every z of both loses z.
With two restricted digits each set lacks one and holds the other, so both digits are in the pair, and each
set holds all the rest of its own. Nothing is assumed but the rules.
"""

from collections.abc import Iterator
from typing import NamedTuple

from verifier.vocabulary import State, Step, each, per_state, technique

from .als_links import distinct, web_of
from .locked_sets import most_als_cells


def _two_sets(size: int) -> int:
    return 2 * most_als_cells(size)


@technique("als-xz-double", family="als", codes="0901", rank=1020, most_premises=_two_sets)
def als_xz_double(state: State) -> Iterator[Step]:
    """Two almost locked sets share two digits, neither of which can be in both. Each set lacks just one
    digit, so each holds one of the two and all its other digits. Any of those other digits goes from the
    cells that see all its places in its set, and each shared digit from the cells that see all its places
    in both."""
    web, found, (links, _, doubles) = web_of(state), {0}, _partners(state)
    layout = state.layout
    planes = [0, *(layout.at(layout.all_cells, digit) for digit in layout.digits)]
    for first, seconds in doubles:
        for second in each(seconds):
            one, other, shared = web.reach[first], web.reach[second], 0
            for group in web.parts[first]:
                if links[group] >> second & 1:
                    shared |= planes[web.groups[group].digit]
            victims = one & other | (one | other) & ~shared
            if victims not in found:
                found.add(victims)
                yield Step(victims, 0, web.sets[first].cells | web.sets[second].cells)


@technique("als-xz", family="als", codes="0901", rank=1030, most_premises=_two_sets)
def als_xz(state: State) -> Iterator[Step]:
    """Two almost locked sets share a digit x that cannot be in both. The set that lacks x holds all its
    other digits. So for any other digit z of both, a cell that sees every z in the two sets is not z."""
    web, found = web_of(state), {0}
    sets = web.sets
    for first, seconds, reach in _partners(state).pincers:
        for second in each(seconds):
            victims = reach & web.reach[second]
            if victims not in found:
                found.add(victims)
                yield Step(victims, 0, sets[first].cells | sets[second].cells)


@technique("wxyz-wing", family="wings", codes="0802", rank=1010, most_premises=4)
def wxyz_wing(state: State) -> Iterator[Step]:
    """Four cells, not all in one house, have four digits between them, and each digit but z is in cells that
    all see each other. Those three digits fill three cells at most, so a cell that sees every z is not z."""
    return distinct(state, _wings(state))


def _wings(state: State) -> Iterator[Step]:
    web, layout = web_of(state), state.layout
    for first, seconds, reach in _partners(state).pincers:
        one = web.sets[first]
        if one.cells.bit_count() > 3:
            return
        for second in each(seconds):
            other = web.sets[second]
            if one.cells.bit_count() + other.cells.bit_count() > 4:
                break
            cells = one.cells | other.cells
            is_quad = cells.bit_count() == (one.digits | other.digits).bit_count() == 4
            if is_quad and all(cells & ~house for house in layout.house_cells):
                yield Step(reach & web.reach[second], 0, cells)


class _Partners(NamedTuple):
    links: list[int]
    """By group: the sets that are linked to it."""
    pincers: list[tuple[int, int, int]]
    """A set, some earlier sets linked to it, and those of its victims that fall if common to both."""
    doubles: list[tuple[int, int]]
    """A set, and the earlier sets that have two links with it."""


@per_state
def _partners(state: State) -> _Partners:
    web = web_of(state)
    links, allies = web.relations(web.sets_seen)
    unlinked_allies = [allied & ~linked for linked, allied in zip(links, allies, strict=True)]
    found = _Partners(links, [], [])
    for als, parts in enumerate(web.parts):
        once = twice = useful = 0
        for group in parts:
            linked = links[group]
            twice |= once & linked
            once |= linked
            useful |= unlinked_allies[group]
        earlier = (1 << als) - 1
        if single := (once ^ twice) & useful & earlier:
            for group in parts:
                if seconds := links[group] & single:
                    found.pincers.append((als, seconds, web.reach[als] ^ web.victims[group]))
        if double := twice & earlier:
            found.pincers.append((als, double, web.reach[als]))
            found.doubles.append((als, double))
    return found
