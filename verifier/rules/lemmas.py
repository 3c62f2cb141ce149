"""The counting lemmas. Clause learning is exponential on them and linear reasoning is not.

A lemma is a fact of the rule language with its hypothesis inside it. CP-SAT proves it for a set that is
entirely free, and the same function then states it of a rule's own sets. So it cannot be misapplied.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verifier.vocabulary import Layout, each

from .circuit import FALSE, AtMost, count
from .claims import twin_of
from .facts import Fact, Number, every
from .pattern import Pattern
from .sets import Candidates, Cells, Digits, Houses, Set
from .world import World

FEW = 3
"""SAT counts this far with no help."""


class Lemma(NamedTuple):
    statement: str
    prove: Callable[[Layout, int], None]
    """Raises OutOfBudget, or InternalError if the lemma is false."""


def hard_counts(world: World) -> list[Set]:
    """The sets whose size is compared with another size, or with more than a few."""
    terms = {
        term
        for node in world.circuit.nodes
        if isinstance(node, AtMost) and min(node.left.most, node.right.most) > FEW
        for term in node.left.terms + node.right.terms
    }
    return [counted for members, counted in world.counted.items() if terms & set(count(members).terms)]


def instances(pattern: Pattern) -> Iterator[tuple[Lemma, Fact]]:
    """What the lemmas say of the sets that a rule counts, of its single digits and of its deadly pattern."""
    world = pattern._world
    digits = [c.chosen for c in pattern._choices if isinstance(c.chosen, Digits) and c.size == 1]
    for counted in hard_counts(world):
        if isinstance(counted, Cells):
            yield DISTINCT, _distinct(counted)
        elif isinstance(counted, Houses):
            for digit in digits:
                yield ONE_EACH, _one_each(counted, Candidates(world, world.solution).of(digit).cells)
    if pattern._deadly is not None:
        for house in range(len(world.layout.houses)):
            yield SWAP, _swaps(pattern._deadly, house)


def held(cells: Cells) -> Candidates:
    """What the solution has in these cells."""
    return Candidates(cells._world, cells._world.solution).within(cells)


def _distinct(cells: Cells) -> Fact:
    return cells.in_one_house.implies(cells.size == held(cells).digits.size)


@lru_cache(8)
def _prove_distinct(layout: Layout, conflicts: int) -> None:
    """Cells that lie in one house are a subset of some house, so there is one case for each."""
    from .derivation import Derivation

    world = World(layout)
    solution = Candidates(world, world.solution)
    for house, inside in enumerate(layout.house_cells):
        cells = Cells(world, [world.circuit.variable() if inside >> c & 1 else FALSE for c in layout.cells])
        inner = held(cells)
        _, by_digit = _scopes(world, house)
        steps = [inner._count(world.scopes[cell]) == cells._count([cell]) for cell in layout.houses[house]]
        steps += [inner._count(scope) == inner.digits._count([d]) for d, scope in enumerate(by_digit)]
        proof = Derivation([_once_each(solution, house)], conflicts)
        proof.by_cases(*steps)
        proof.by_counting(_distinct(cells))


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
def _prove_one_each(layout: Layout, conflicts: int) -> None:
    from .derivation import Derivation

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
    proof = Derivation([_once_per_house(spots)], conflicts)
    proof.by_cases(*steps)
    proof.by_counting(*bounds, _one_each(houses, spots))


def _scopes(world: World, house: int) -> tuple[list[list[int]], list[list[int]]]:
    """The candidates of a house, by cell and by digit."""
    layout = world.layout
    by_digit = [each(layout.at(layout.house_cells[house], digit)) for digit in layout.digits]
    return [world.scopes[cell] for cell in layout.houses[house]], by_digit


def _once_each(marks: Candidates, house: int) -> Fact:
    return every(marks._count(scope) == 1 for scopes in _scopes(marks._world, house) for scope in scopes)


def _keeps_to(deadly: Candidates, house: int) -> Fact:
    by_cell, by_digit = _scopes(deadly._world, house)
    outside = held(deadly.cells) - deadly
    paired = ((deadly._count(scope) <= 0) | (deadly._count(scope) == 2) for scope in by_cell + by_digit)
    return every([*paired, *(~outside._fact(true) for true in outside._meeting(by_cell))])


def _swaps(deadly: Candidates, house: int) -> Fact:
    return _keeps_to(deadly, house).implies(_once_each(twin_of(deadly), house))


@lru_cache(8)
def _prove_swaps(layout: Layout, conflicts: int) -> None:
    """The lemma speaks of one house alone, and any house is n cells, so the first stands for all.

    The pattern has as many digits in the house as cells, so none of its digits lies outside those cells.
    """
    from .derivation import Derivation

    world = World(layout)
    solution, deadly = Candidates(world, world.solution), Candidates(world, world.candidates)
    inner, (by_cell, by_digit) = held(deadly.cells), _scopes(world, 0)
    cells = Cells(world, deadly._meeting(by_cell))
    used, inside = Digits(world, deadly._meeting(by_digit)), Digits(world, inner._meeting(by_digit))
    steps = [inside <= used]
    for marks, times, digits in ((deadly, 2, used), (inner, 1, inside)):
        steps += [marks._count(scope) == cells._count([i] * times) for i, scope in enumerate(by_cell)]
        steps += [marks._count(scope) == digits._count([i] * times) for i, scope in enumerate(by_digit)]
    proof = Derivation([_once_each(solution, 0), _keeps_to(deadly, 0)], conflicts)
    proof.by_cases(*steps)
    proof.by_counting(inside.size >= used.size, used <= inside)
    twin = twin_of(deadly)
    proof.by_cases(*(twin._count(scope) == 1 for scope in by_cell + by_digit), _swaps(deadly, 0))


DISTINCT = Lemma("N cells of one house hold N different digits", _prove_distinct)
ONE_EACH = Lemma(
    "N houses hold a digit in N cells, or in fewer exactly when two of them share one of those cells",
    _prove_one_each,
)
SWAP = Lemma(
    "a house that keeps to a pattern of two digits a cell and two cells a digit is whole after the swap",
    _prove_swaps,
)
