"""How the almost locked sets of a state bear on candidates and on each other.

A *group* is one digit of an ALS, with the cells that have it. It is true if one of them holds the digit.
An ALS has exactly one false group. A true group rules out its *victims*: the candidates of its digit that
see all its cells. Two groups are *linked* if each consists of victims of the other, so that they are not both
true; their digit is then a restricted common digit of their sets. Sets may overlap, but linked groups
cannot, since no cell sees itself.

Sets and groups are numbered, smallest set first, so that "all sets linked to this group" is one integer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count

from verifier.vocabulary import State, Step, members, per_state

from .links import is_pattern
from .locked_sets import Group, almost_locked_sets


class Web:
    def __init__(self, state: State):
        self.state, self.sets = state, almost_locked_sets(state)
        numbers: defaultdict[Group, int] = defaultdict(count().__next__)
        self.parts = [list(map(numbers.__getitem__, als.groups)) for als in self.sets]
        """By set: its groups."""
        self.groups = list(numbers)

        places, area = state.places, state.layout.area
        self.victims = [(seers & places[digit]) << (digit - 1) * area for digit, _, seers in numbers]
        """By group: the set of candidates that it rules out."""
        self.victim_cells = [members(seers & places[digit]) for digit, _, seers in numbers]
        self.owners = [0] * len(numbers)
        """By group: the sets that it belongs to."""
        self.reach: list[int] = []
        """By set: the victims of all its groups."""
        victims, owners = self.victims, self.owners
        for als, parts in enumerate(self.parts):
            reach, bit = 0, 1 << als
            for group in parts:
                owners[group] |= bit
                reach |= victims[group]
            self.reach.append(reach)

    def seen_from(self, labels: Sequence[int]) -> list[list[int]]:
        """By digit and cell: the union of the labels of the groups that have this candidate as a victim."""
        seen = [[0] * self.state.layout.area for _ in self.state.places]
        for group, cells, label in zip(self.groups, self.victim_cells, labels, strict=True):
            by_cell = seen[group.digit]
            for cell in cells:
                by_cell[cell] |= label
        return seen

    def relations(self, seen: list[list[int]]) -> tuple[list[int], list[int]]:
        """By group: the labels of the groups that are linked to it, and of those that share a victim."""
        links, allies = [], []
        for (digit, cells, _), victim_cells in zip(self.groups, self.victim_cells, strict=True):
            by_cell, linked, allied = seen[digit], -1, 0
            for cell in members(cells):
                linked &= by_cell[cell]
            for cell in victim_cells:
                allied |= by_cell[cell]
            links.append(linked)
            allies.append(allied)
        return links, allies

    @cached_property
    def sets_seen(self) -> list[list[int]]:
        """By digit and cell: the sets that would lose this digit if the cell held it."""
        return self.seen_from(self.owners)

    @cached_property
    def conflicts(self) -> list[list[int]]:
        """By digit and cell: the candidates that, with this one, would take two digits from a set."""
        beside = [0] * len(self.groups)
        for parts, reach in zip(self.parts, self.reach, strict=True):
            for group in parts:
                beside[group] |= reach ^ self.victims[group]
        return self.seen_from(beside)

    def between(self, candidate: int, other: int) -> int:
        """The sets from which two candidates of different digits would take those digits."""
        split = self.state.layout.split
        (cell, digit), (other_cell, other_digit) = split(candidate), split(other)
        return self.sets_seen[digit][cell] & self.sets_seen[other_digit][other_cell]


@per_state
def web_of(state: State) -> Web:
    return Web(state)


def most_pattern_cells(size: int) -> int:
    """The bound on patterns of many sets."""
    return 3 * size


def distinct(state: State, steps: Iterable[Step]) -> Iterator[Step]:
    """For each set of eliminations, the first step that is within the bound and not the whole state."""
    found, most = {0}, most_pattern_cells(state.layout.size)
    for step in steps:
        cells = step.premises
        if step.eliminations not in found and cells.bit_count() <= most and is_pattern(state, cells):
            found.add(step.eliminations)
            yield step
