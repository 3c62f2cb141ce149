"""How the almost locked sets of a state bear on candidates and on each other.

A *group* is one digit of an ALS, with the cells that have it. It is true if one of them holds the digit.
An ALS has exactly one false group. A true group rules out its *victims*: the candidates of its digit that
see all its cells. Two groups are *linked* if each consists of victims of the other, so that they are not both
true; their digit is then a restricted common digit of their sets. Sets may overlap, but linked groups
cannot, since no cell sees itself.

Sets and groups are numbered, smallest set first, so that "all sets linked to this group" is one integer.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from verifier.vocabulary import State, Step, members, per_state

from .links import is_pattern
from .locked_sets import Als, Group, almost_locked_sets


class Web:
    """The groups that have victims, and the sets that have two such groups. No others can be of use."""

    def __init__(self, state: State):
        self.state = state
        self.sets: list[Als] = []
        self.groups: list[Group] = []
        self.victims: list[int] = []
        """By group: the set of candidates that it rules out."""
        self.owners: list[int] = []
        """By group: the sets that it belongs to."""
        self.parts: list[list[int]] = []
        """By set: its groups."""
        self.reach: list[int] = []
        """By set: the victims of all its groups."""

        places, area, victims, owners = state.places, state.layout.area, self.victims, self.owners
        numbers: dict[Group, int] = {}
        for als in almost_locked_sets(state):
            useful = [group for group in als.groups if group.seers & places[group.digit]]
            if len(useful) < 2:
                continue
            parts, reach, bit = [], 0, 1 << len(self.sets)
            for group in useful:
                number = numbers.get(group)
                if number is None:
                    number = numbers[group] = len(victims)
                    victims.append((group.seers & places[group.digit]) << (group.digit - 1) * area)
                    owners.append(bit)
                else:
                    owners[number] |= bit
                parts.append(number)
                reach |= victims[number]
            self.sets.append(als)
            self.parts.append(parts)
            self.reach.append(reach)
        self.groups += numbers

    def seen_from(self, labels: Sequence[int]) -> list[list[int]]:
        """By digit and cell: the union of the labels of the groups that have this candidate as a victim."""
        places = self.state.places
        seen = [[0] * self.state.layout.area for _ in places]
        for (digit, _, seers), label in zip(self.groups, labels, strict=True):
            by_cell = seen[digit]
            for cell in members(seers & places[digit]):
                by_cell[cell] |= label
        return seen

    def relations(self, seen: list[list[int]]) -> Iterator[tuple[int, int]]:
        """By group: the labels of the groups that are linked to it, and of those that share a victim."""
        places = self.state.places
        for digit, cells, seers in self.groups:
            by_cell, linked, allied = seen[digit], -1, 0
            for cell in members(cells):
                linked &= by_cell[cell]
            for cell in members(seers & places[digit]):
                allied |= by_cell[cell]
            yield linked, allied

    @cached_property
    def sets_seen(self) -> list[list[int]]:
        """By digit and cell: the sets that would lose this digit if the cell held it."""
        return self.seen_from(self.owners)

    @cached_property
    def mates(self) -> list[int]:
        """By group: the groups that are true if it is false, which are the others of its sets."""
        mates = [0] * len(self.groups)
        for parts in self.parts:
            whole = 0
            for group in parts:
                whole |= 1 << group
            for group in parts:
                mates[group] |= whole
        return [found ^ 1 << group for group, found in enumerate(mates)]

    @cached_property
    def conflicts(self) -> list[list[int]]:
        """By digit and cell: the candidates that, together with this one, would take two digits from a set."""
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
    """For each set of eliminations, the first step whose pattern is within the bound, and not the whole state."""
    found, most = {0}, most_pattern_cells(state.layout.size)
    for step in steps:
        cells = step.premises
        if step.eliminations not in found and cells.bit_count() <= most and is_pattern(state, cells):
            found.add(step.eliminations)
            yield step
