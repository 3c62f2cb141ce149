"""Lets the solver skip positions that mirror one it has seen. Each symmetry is first checked on the layout.

Write a rule's choices, then the solution, as one row of bits. A symmetry turns a counterexample into a
counterexample, so if there is any, there is one whose row is the greatest of all. The clauses here ask only
that no single symmetry makes the row greater, which that one satisfies.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from verifier.vocabulary import Layout, set_of

from .sets import Cells, Digits, Houses, Set
from .world import World

MOST_BITS = 60
"""Comparing only the start of the row asks for less, so it is safe."""


class Symmetry(NamedTuple):
    """Where each cell, house and digit (from 0) goes."""

    cells: Sequence[int]
    houses: Sequence[int]
    digits: Sequence[int]

    def on(self, chosen: Set) -> Sequence[int]:
        for kind, images in zip((Cells, Houses, Digits), self, strict=True):
            if isinstance(chosen, kind):
                return images
        return [digit * len(self.cells) + cell for digit in self.digits for cell in self.cells]


def symmetries(layout: Layout, kinds: Collection[frozenset[int]]) -> Iterator[Symmetry]:
    """The usual moves that take houses to houses, and each of these kinds of house to itself."""
    digits, houses = range(layout.size), range(len(layout.houses))
    numbers = {cells: house for house, cells in enumerate(layout.house_cells)}
    for cells in _moves(layout):
        images = [numbers.get(set_of(cells[cell] for cell in house), -1) for house in layout.houses]
        if sorted(images) == list(houses) and all(
            {images[house] for house in kind} == kind for kind in kinds
        ):
            yield Symmetry(cells, images, digits)
    for swap in _swaps(layout.size, 1):
        yield Symmetry(layout.cells, houses, swap)


def _moves(layout: Layout) -> Iterator[list[int]]:
    """Swaps of neighbouring lines, bands and stacks, the two mirrors, and the transpose."""
    size, (height, width) = layout.size, layout.box
    same = range(size)

    def orders(span: int) -> list[Sequence[int]]:
        return [*_swaps(size, 1), *(_swaps(size, span) if span > 1 else ()), same[::-1]]

    for rows, columns in [*product(orders(height), [same]), *product([same], orders(width))]:
        yield [row * size + column for row in rows for column in columns]
    yield [column * size + row for row in same for column in same]


def _swaps(size: int, span: int) -> Iterator[list[int]]:
    """Each exchange of two neighbouring runs of `span` numbers."""
    for start in range(0, size - span, span):
        middle, end = start + span, start + 2 * span
        yield [*range(start), *range(middle, end), *range(start, middle), *range(end, size)]


def breaking_clauses(world: World, row: Sequence[Set]) -> Iterator[Sequence[int]]:
    for symmetry in symmetries(world.layout, world.kinds):
        moved = (
            (chosen._members[index], chosen._members[image])
            for chosen in row
            for index, image in enumerate(symmetry.on(chosen))
            if index < image  # Each move is its own inverse, so the second bit of a pair decides nothing.
        )
        tied: list[int] = []
        for bit, image in islice(moved, MOST_BITS):
            yield [*tied, bit, -image]
            still = world.circuit.variable()
            yield [*tied, bit, still]
            yield [*tied, -image, still]
            tied = [-still]
