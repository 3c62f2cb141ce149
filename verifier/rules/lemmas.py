"""The counting lemmas. Clause learning is exponential on them and linear reasoning is not.

A lemma is a fact of the rule language with its hypothesis inside it. CP-SAT proves it for a set that is
entirely free, and the same function then states it of a rule's own sets. So it cannot be misapplied.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verifier.vocabulary import Layout, each

from .circuit import FALSE, count
from .facts import Fact, Number, every
from .sets import Candidates, Cells, Digits, Houses
from .world import World


class Lemma(NamedTuple):
    statement: str
    prove: Callable[[Layout, float], None]
    """Raises OutOfBudget, or InternalError if the lemma is false."""


def instances(world: World, digits: Sequence[Digits]) -> Iterator[tuple[Lemma, Fact]]:
    """What the lemmas say of each set that a rule has counted, and of each of its single digits."""
    for counted in list(world.counted.values()):
        if isinstance(counted, Cells):
            yield DISTINCT, _distinct(counted)
        elif isinstance(counted, Houses):
            for digit in digits:
                yield ONE_EACH, _one_each(counted, Candidates(world, world.solution).of(digit).cells)


def _held(cells: Cells) -> Candidates:
    return Candidates(cells._world, cells._world.solution).within(cells)


def _distinct(cells: Cells) -> Fact:
    return cells.in_one_house.implies(cells.size == _held(cells).digits.size)


@lru_cache(8)
def _prove_distinct(layout: Layout, effort: float) -> None:
    """Cells that lie in one house are a subset of some house, so there is one case for each."""
    from .linear import derive

    world = World(layout)
    solution = Candidates(world, world.solution)
    for house, inside in enumerate(layout.house_cells):
        cells = Cells(world, [world.circuit.variable() if inside >> c & 1 else FALSE for c in layout.cells])
        held = _held(cells)
        by_cell = {cell: each(layout.scopes[cell]) for cell in layout.houses[house]}
        by_digit = [each(layout.at(inside, digit)) for digit in layout.digits]
        rules = [solution._count(scope) == 1 for scope in (*by_cell.values(), *by_digit)]
        steps = [held._count(scope) == cells._count([cell]) for cell, scope in by_cell.items()]
        steps += [held._count(scope) == held.digits._count([d]) for d, scope in enumerate(by_digit)]
        derive(rules, [every(steps), _distinct(cells)], effort)


def _once_per_house(spots: Cells) -> Fact:
    return every([spots._count(house) == 1 for house in spots._layout.houses])


def _rows_reached(houses: Houses, spots: Cells) -> Number:
    """There is one spot to a row, so counting rows counts spots, and SAT does that far more easily."""
    return (spots & houses.cells).houses._count(houses._layout.rows)


def _one_each(houses: Houses, spots: Cells) -> Fact:
    reached, shared = _rows_reached(houses, spots), spots.meets(houses.overlap)
    return _once_per_house(spots).implies(
        shared & (reached < houses.size) | ~shared & (reached == houses.size)
    )


@lru_cache(8)
def _prove_one_each(layout: Layout, effort: float) -> None:
    from .linear import derive

    world = World(layout)
    circuit = world.circuit
    houses = Houses(world, [circuit.variable() for _ in layout.houses])
    spots = Cells(world, [circuit.variable() for _ in layout.cells])
    once, twice = spots & houses.cells, spots & houses.overlap
    most = max(map(len, layout.houses_of))

    def pairs(some_cells: Sequence[int], some_houses: Sequence[int]) -> Number:
        chosen = [(spots._members[c], houses._members[h]) for c in some_cells for h in some_houses]
        return Number(circuit, count(circuit.both(*pair) for pair in chosen))

    steps = [pairs(cells, [house]) == houses._count([house]) for house, cells in enumerate(layout.houses)]
    steps += [once._count(layout.houses[row]) == once.houses._count([row]) for row in layout.rows]
    for cell, around in enumerate(layout.houses_of):
        steps.append(once._count([cell]) + twice._count([cell]) <= pairs([cell], around))
        steps.append(once._count([cell]) + twice._count([cell] * most) >= pairs([cell], around))
    reached = _rows_reached(houses, spots)
    bounds = [
        reached + twice.size <= houses.size,
        reached + twice._count([*layout.cells] * most) >= houses.size,
    ]
    derive([_once_per_house(spots)], [every(steps), *bounds, _one_each(houses, spots)], effort)


DISTINCT = Lemma("N cells of one house hold N different digits", _prove_distinct)
ONE_EACH = Lemma(
    "N houses hold a digit in N cells, or in fewer exactly when two of them share one of those cells",
    _prove_one_each,
)
