"""The words of the rule language: sets of cells, digits, houses and candidates. Each is defined here, once.

One cell is a set of size one, and likewise a digit or a house. No word names a particular cell, digit or
house, so whatever a rule says of one position it says of every symmetric one. The prover relies on that.

The words that read the state note which premises they read, and those are the premises of the rule's steps.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NoReturn, Self

from verifier.vocabulary import each

from .circuit import FALSE, TRUE, Literals, count
from .facts import Fact, Number, RuleError, every, expect
from .world import World


class Set:
    """Combine sets of one kind with | & - and ~, and compare them with <= == and !=."""

    noun = "a set"

    def __init__(self, world: World, literals: Iterable[int]):
        self._world, self._circuit, self._layout = world, world.circuit, world.layout
        self._members: Literals = tuple(literals)

    def _pairs(self, other: object, user: str) -> zip[tuple[int, int]]:
        return zip(self._members, expect(type(self), other, user)._members, strict=True)

    def _fact(self, literal: int) -> Fact:
        return Fact(self._circuit, literal)

    def _meeting(self, groups: Iterable[Iterable[int]]) -> list[int]:
        """By group of positions: whether one of them is a member."""
        literals = self._members
        return [self._circuit.any([literals[index] for index in group]) for group in groups]

    def _count(self, group: Iterable[int]) -> Number:
        return Number(self._circuit, count(self._members[index] for index in group))

    def __and__(self, other: Self) -> Self:
        return type(self)(self._world, [self._circuit.both(a, b) for a, b in self._pairs(other, "&")])

    def __or__(self, other: Self) -> Self:
        return type(self)(self._world, [-self._circuit.both(-a, -b) for a, b in self._pairs(other, "|")])

    def __sub__(self, other: Self) -> Self:
        return self & ~expect(type(self), other, "-")

    def __invert__(self) -> Self:
        return type(self)(self._world, [-member for member in self._members])

    def __le__(self, other: Self) -> Fact:
        return self.avoids(~expect(type(self), other, "<="))

    def __ge__(self, other: Self) -> Fact:
        return expect(type(self), other, ">=") <= self

    def __eq__(self, other: object) -> Fact:  # type: ignore[override]
        same = expect(type(self), other, "==")
        return (self <= same) & (same <= self)

    def __ne__(self, other: object) -> Fact:  # type: ignore[override]
        return ~(self == other)

    @property
    def exists(self) -> Fact:
        """It has a member."""
        return self._fact(self._circuit.any(self._members))

    def meets(self, other: Self) -> Fact:
        """They share a member."""
        return (self & expect(type(self), other, "meets")).exists

    def avoids(self, other: Self) -> Fact:
        """They share no member."""
        return ~self.meets(expect(type(self), other, "avoids"))

    @property
    def size(self) -> Number:
        self._world.counted[self._members] = self
        return self._count(range(len(self._members)))

    def __bool__(self) -> NoReturn:
        raise RuleError("a set has no value yet: write cells.exists, and & | ~ in place of and, or, not")

    def __iter__(self) -> NoReturn:
        raise RuleError("a set has no members yet: compare it with <= or meets, and count it with .size")

    __len__ = __iter__


class Cells(Set):
    noun = "cells"

    @cached_property
    def peers(self) -> Cells:
        """The cells that see every one of these. No cell sees itself."""
        layout = self._layout
        return ~Cells(self._world, self._meeting(each(layout.all_cells & ~seen) for seen in layout.peers))

    def sees(self, other: Cells) -> Fact:
        """Each of these cells sees each of those."""
        if expect(Cells, other, "sees")._members == self._members and not set(self._members) <= {TRUE, FALSE}:
            raise RuleError("no cell sees itself, so only no cells see themselves: use in_one_house")
        return other <= self.peers

    @cached_property
    def houses(self) -> Houses:
        """The houses that hold one of these cells."""
        return Houses(self._world, self._meeting(self._layout.houses))

    @cached_property
    def in_one_house(self) -> Fact:
        """Some house holds all of these cells."""
        outsides = (each(self._layout.all_cells & ~house) for house in self._layout.house_cells)
        return self._fact(-self._circuit.all(self._meeting(outsides)))

    @cached_property
    def in_pairs(self) -> Fact:
        """Every house holds none of these cells, or exactly two."""
        sizes = map(self._count, self._layout.houses)
        return every((size <= 0) | (size == 2) for size in sizes)

    @cached_property
    def candidates(self) -> Candidates:
        """What the state has in these cells. A filled cell has just its digit."""
        self._world.read(0, self._members)
        return Candidates(self._world, self._world.candidates).within(self)

    @property
    def options(self) -> Digits:
        """The digits that are candidates in one of these cells."""
        return self.candidates.digits

    def having(self, digits: Digits) -> Cells:
        """Those of these cells that have one of these digits as a candidate."""
        return self.candidates.of(expect(Digits, digits, "having")).cells


class Digits(Set):
    noun = "digits"

    def at(self, cells: Cells) -> Candidates:
        """Each of these digits in each of these cells, whether or not the state has it."""
        both, spots = self._circuit.both, expect(Cells, cells, "at")._members
        return Candidates(self._world, [both(digit, cell) for digit in self._members for cell in spots])

    def places(self, houses: Houses) -> Cells:
        """The cells of these houses that have one of these digits as a candidate, or filled in."""
        both, chosen = self._circuit.both, expect(Houses, houses, "places")._members
        self._world.read(
            self._layout.area, [both(digit, house) for digit in self._members for house in chosen]
        )
        return Candidates(self._world, self._world.candidates).of(self).cells & houses.cells


class Houses(Set):
    noun = "houses"

    @cached_property
    def cells(self) -> Cells:
        """The cells that lie in one of these houses."""
        return Cells(self._world, self._meeting(self._layout.houses_of))

    @cached_property
    def overlap(self) -> Cells:
        """The cells that lie in two or more of these houses."""
        return Cells(self._world, [(self._count(houses) >= 2)._literal for houses in self._layout.houses_of])


class Candidates(Set):
    """Pairs of a digit and a cell."""

    noun = "candidates"

    @cached_property
    def _planes(self) -> list[Cells]:
        area, marks = self._layout.area, self._members
        return [Cells(self._world, marks[start : start + area]) for start in range(0, len(marks), area)]

    @property
    def _stacks(self) -> list[Sequence[int]]:
        return [range(cell, len(self._members), self._layout.area) for cell in self._layout.cells]

    @cached_property
    def cells(self) -> Cells:
        return Cells(self._world, self._meeting(self._stacks))

    @cached_property
    def digits(self) -> Digits:
        return Digits(self._world, [plane.exists._literal for plane in self._planes])

    def within(self, cells: Cells) -> Candidates:
        """Those in these cells."""
        return self & Candidates(self._world, expect(Cells, cells, "within")._members * self._layout.size)

    def of(self, digits: Digits) -> Candidates:
        """Those of these digits."""
        chosen = expect(Digits, digits, "of")._members
        return self & Candidates(self._world, [digit for digit in chosen for _ in self._layout.cells])

    def cells_with(self, number: int) -> Cells:
        """The cells that hold exactly this many of these candidates."""
        return Cells(self._world, [(self._count(stack) == number)._literal for stack in self._stacks])

    @cached_property
    def in_pairs(self) -> Fact:
        """In every house, each digit is among these candidates twice or not at all."""
        return every(plane.in_pairs for plane in self._planes)

    @cached_property
    def rivals(self) -> Candidates:
        """What one of these rules out: its cell's other digits, and its digit in the cells that it sees."""
        return Candidates(self._world, self._meeting(map(each, self._layout.rivals)))

    @property
    def is_true(self) -> Fact:
        """The solution has one of these. This is the word for joining links: a finder cannot see it."""
        self._world.reads_solution = True
        return self.meets(Candidates(self._world, self._world.solution))
