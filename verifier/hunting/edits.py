"""Changes to a state that keep one known solution a solution."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import NamedTuple

from verifier.vocabulary import Layout, State, Step, each, set_of


def singles(state: State) -> int:
    """The set of candidates that are naked or hidden singles."""
    layout = state.layout
    once = twice = hidden = 0
    for digit, places in enumerate(state.places):
        if places:
            twice |= once & places
            once |= places
            for house in layout.house_cells:
                if (places & house).bit_count() == 1:
                    hidden |= layout.at(places & house, digit)
    return hidden | state.candidates & layout.within(once & ~twice)


def some(items: int, count: int, random: Random) -> int:
    """A random subset of this size, or the whole set if it is smaller."""
    return set_of(random.sample(each(items), min(count, items.bit_count())))


class Position(NamedTuple):
    """A state whose puzzle is known, and one of its solutions."""

    state: State
    solution: int
    others: tuple[int, ...] = ()
    """More solutions, where they are at hand. Changes to the position drop them."""

    @property
    def false(self) -> int:
        """The set of candidates that the solution does not use."""
        return self.state.candidates & ~self.solution

    @property
    def removed(self) -> int:
        """The set of candidates that the puzzle and the filled cells allow, but that are gone."""
        state = self.state
        return state.allowed & state.layout.allowed_by(state.placed) & ~state.candidates

    def wrong_in(self, step: Step) -> int:
        """The set of a step's conclusions that the solution contradicts."""
        return step.eliminations & self.solution | step.placements & ~self.solution

    def contradicts(self, step: Step) -> bool:
        return bool(self.wrong_in(step))

    def without(self, candidates: int) -> Position:
        """Less those of these candidates that are false."""
        return Position(self.state.after(Step(candidates & ~self.solution)), self.solution)

    def filled(self, cells: int) -> Position:
        placements = self.solution & self.state.layout.within(cells)
        return Position(self.state.after(Step(0, placements)), self.solution)

    def after(self, step: Step) -> Position:
        """With the part of a step applied that agrees with the solution."""
        true = Step(step.eliminations & ~self.solution, step.placements & self.solution)
        return Position(self.state.after(true), self.solution)

    def settled(self) -> Position:
        """With singles applied until none is left."""
        state = self.state
        while found := singles(state):
            state = state.after(Step(0, found))
        return Position(state, self.solution)

    def given(self, cells: int) -> Position:
        """With these cells as givens too."""
        state = self.filled(cells & self.state.open_cells).state
        return self._rebuilt(state.candidates, state.filled, state.givens | cells)

    def reopened(self, cells: int = 0, restore: int = -1) -> Position:
        """With these cells emptied, givens too, and those of `restore` back that see no filled digit."""
        state, layout = self.state, self.state.layout
        filled = state.filled & ~cells
        allowed = layout.allowed_by(self.solution & layout.within(filled))
        return self._rebuilt(state.candidates | restore & allowed, filled, state.givens & ~cells)

    def thinned(self, among: int, share: float, random: Random) -> Position:
        """Less about this share of the false candidates in `among`, sparing any whose loss makes a single."""
        scopes, left = _scopes_of(self.state.layout), self.state.candidates
        order = each(self.false & among)
        for candidate in random.sample(order, round(share * len(order))):
            for scope in scopes[candidate]:
                if (left & scope).bit_count() == 2:
                    break
            else:
                left ^= 1 << candidate
        return self.without(~left & self.false)

    def _rebuilt(self, candidates: int, filled: int, givens: int) -> Position:
        """A pencilmark puzzle goes on banning what it banned, unless that is among the candidates."""
        state, layout = self.state, self.state.layout
        before, now = (layout.allowed_by(self.solution & layout.within(g)) for g in (state.givens, givens))
        puzzle = now & ~(before & ~state.allowed) | candidates
        return Position(State(layout, candidates, filled, givens, puzzle), self.solution)


@lru_cache(maxsize=8)
def _scopes_of(layout: Layout) -> list[tuple[int, ...]]:
    """By candidate: the scopes of its cell, and of its digit in each of its houses."""
    return [
        (layout.scopes[cell], *(layout.at(layout.house_cells[h], digit) for h in layout.houses_of[cell]))
        for digit in layout.digits
        for cell in layout.cells
    ]
