"""States that hold only the candidates of a few solutions.

Every candidate of a blend is in some solution, so every step on it is wrong: luck plays no part, and no sound
step hides a faulty one. A blend is also crowded with the pairs and links that patterns are made of.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_
from random import Random

from verifier.checker import Checker
from verifier.vocabulary import Layout, State, each, union

from .edits import Position, some
from .twins import swappable, swapped

SOLUTIONS_FOUND = 10
BLENDS_AT_ONCE = 12


def of_a_loose_puzzle(layout: Layout, grid: int, checker: Checker, random: Random) -> Iterator[Position]:
    """Blends of the solutions of a puzzle with a few clues too few, at times with none of some digits."""
    absent = random.choice([0, 0, 2, 3])
    clues = some(grid, round(layout.area * (random.uniform(0.3, 0.4) + 0.05 * absent)), random)
    clues &= ~union(layout.at(layout.all_cells, digit) for digit in random.sample(layout.digits, absent))
    allowed, found, used = layout.allowed_by(clues), [grid], grid
    for _ in range(SOLUTIONS_FOUND):
        for candidate in each(some(allowed & ~used or allowed & ~grid, 1, random)):
            if solution := checker.solution(State(layout, allowed & ~layout.rivals[candidate])):
                found.append(solution)
                used |= solution
            else:
                allowed ^= 1 << candidate
    for _ in range(BLENDS_AT_ONCE):
        solutions = random.sample(found, min(random.choice([3, 3, 4, 4, 5, 7]), len(found)))
        if random.random() < 0.3:
            del solutions[2:]
            for _ in range(random.randint(1, 2)):
                solutions.append(_a_small_swap(layout, random.choice(solutions), random))
        yield _blend(layout, solutions, random)


def of_swaps(layout: Layout, grid: int, random: Random) -> Iterator[Position]:
    """Blends of grids that differ by swaps of two digits: full of rectangles and loops, deadly or not."""
    for _ in range(BLENDS_AT_ONCE):
        digits = random.sample(layout.digits, random.randint(min(4, layout.size), layout.size))
        solutions = [grid]
        for _ in range(random.randint(2, len(digits) * 2 // 3 + 1)):
            solutions.append(_a_swap(layout, random.choice(solutions), digits, random))
        grid = solutions[-1]
        yield _blend(layout, solutions, random)


def _a_swap(layout: Layout, grid: int, digits: Sequence[int], random: Random) -> int:
    a, b = random.sample(digits, 2)
    cell = random.choice(each(layout.cells_of(grid & layout.at(layout.all_cells, a))))
    return swapped(layout, grid, swappable(layout, grid, cell, a, b), a, b)


def _a_small_swap(layout: Layout, grid: int, random: Random) -> int:
    tries = (_a_swap(layout, grid, layout.digits, random) for _ in range(4))
    return min(tries, key=lambda other: (other ^ grid).bit_count())


def _blend(layout: Layout, solutions: list[int], random: Random) -> Position:
    """The cells on which they agree are filled: half the time all as givens, and otherwise half of them."""
    placed = reduce(and_, solutions)
    filled = layout.cells_of(placed)
    givens = filled if random.random() < 0.5 else filled & random.getrandbits(layout.area)
    state = State(layout, union(solutions), filled, givens, layout.allowed_by(placed & layout.within(givens)))
    return Position(state, solutions[0], tuple(solutions[1:]))
