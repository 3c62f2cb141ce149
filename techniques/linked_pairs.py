"""Finds the pairs of almost locked sets that have a restricted common digit and a victim.

A step leaves most cells as they were, and a pair of untouched sets can only lose victims. So the search goes
on from the state before, if this one follows from it, and looks only at the pairs that have a new set.
That saves time and nothing else: the pairs and their order depend on the state alone.
"""

from collections import deque
from typing import NamedTuple

from verifier.vocabulary import Layout, State, each, members, per_state, set_of

from .locked_sets import Als, almost_locked_sets

_MOST_NUMBERED = 1 << 11
"""With more sets than this, most of them gone, a fresh start is quicker."""


class Pair(NamedTuple):
    one: Als
    other: Als
    common: int
    """The candidates that see all places of their digit in both sets, apart from that of a single link."""
    locked: int
    """With two links: the candidates that see all places of some other digit in either set."""
    link: int
    """The restricted common digit, or 0 if there are two."""


class _Index:
    """The sets of a run of states, each with fewer candidates than the last, numbered as they turn up."""

    def __init__(self, layout: Layout):
        self.layout, self.candidates = layout, layout.all_candidates
        self.planes = [0, *(layout.at(layout.all_cells, digit) for digit in layout.digits)]
        """By digit: all its candidates."""
        self.numbers: dict[int, int] = {}
        """By the cells of a set of the latest state: its number."""
        self.reach: list[int] = []
        """By set: the candidates that see all its places for their digit."""
        self.seen = [[0] * layout.area for _ in self.planes]
        """By digit and cell: the sets that have this candidate in their reach."""
        self.pairs: list[tuple[int, int, int, int, int]] = []
        """As `Pair`, with numbers for sets."""

    def leads_to(self, state: State) -> bool:
        follows = state.layout is self.layout and not state.open & ~self.candidates
        return follows and len(self.reach) <= _MOST_NUMBERED

    def move_to(self, state: State) -> list[Pair]:
        sets, left = almost_locked_sets(state), state.open
        changed = self.layout.cells_of(self.candidates ^ left)
        self.candidates = left
        self.numbers = {
            cells: number
            for cells, _ in sets
            if not cells & changed and (number := self.numbers.get(cells)) is not None
        }
        present = set_of(self.numbers.values())
        for als in sets:
            if als.cells not in self.numbers:
                present |= self._add(als, state.places, present)

        ranks = {self.numbers[als.cells]: rank for rank, als in enumerate(sets)}
        self.pairs = [
            (one, other, common & left, locked & left, link)
            for one, other, common, locked, link in self.pairs
            if one in ranks and other in ranks and (common | locked) & left
        ]
        ranked = sorted(
            (max(ranks[one], ranks[other]), not link, link, min(ranks[one], ranks[other]), common, locked)
            for one, other, common, locked, link in self.pairs
        )
        return [
            Pair(sets[one], sets[other], common, locked, link)
            for one, _, link, other, common, locked in ranked
        ]

    def _add(self, als: Als, places: tuple[int, ...], present: int) -> int:
        """Number a set and pair it with those present. Returns the set that holds just its number."""
        seen_by, area, reaches = self.layout.seen_by, self.layout.area, self.reach
        number = self.numbers[als.cells] = len(reaches)
        bit, links = 1 << number, []
        reach = once = twice = allies = 0
        for digit in members(als.digits):
            cells = als.cells & places[digit]
            if victims := seen_by(cells) & places[digit]:
                reach |= victims << (digit - 1) * area
                seen, linked, allied = self.seen[digit], present, 0
                for cell in members(cells):
                    linked &= seen[cell]
                for cell in members(victims):
                    allied |= seen[cell]
                    seen[cell] |= bit
                if linked:
                    links.append((digit, linked))
                    twice |= once & linked
                    once |= linked
                    allied &= ~linked
                allies |= allied
        reaches.append(reach)

        if singles := (once ^ twice) & allies:
            for digit, linked in links:
                for other in each(linked & singles):
                    self.pairs.append((number, other, reach & reaches[other] & ~self.planes[digit], 0, digit))
        for other in each(twice):
            locked = reach | reaches[other]
            for digit, linked in links:
                if linked >> other & 1:
                    locked &= ~self.planes[digit]
            self.pairs.append((number, other, reach & reaches[other], locked, 0))
        return bit


_latest: deque[_Index] = deque(maxlen=1)
"""An index is taken out while it changes, so that one left half done is never used again."""


@per_state
def linked_pairs(state: State) -> list[Pair]:
    """The pairs that rule something out, in the order of their larger set, which is `one`."""
    index = _latest.pop() if _latest else None
    if index is None or not index.leads_to(state):
        index = _Index(state.layout)
    pairs = index.move_to(state)
    _latest.append(index)
    return pairs
