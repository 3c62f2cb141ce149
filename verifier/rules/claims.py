"""What a rule claims of a solution, and the step by which the claim can be seen."""

from typing import NamedTuple

from .facts import Fact, every
from .pattern import Pattern
from .sets import Candidates, Cells


def is_broken(pattern: Pattern) -> Fact:
    """The solution contradicts the rule's conclusion."""
    solution = _solution(pattern)
    if pattern._link:
        strong, first, second = pattern._link
        return solution.avoids(first | second) if strong else solution.meets(first) & solution.meets(second)
    return contradicts(solution, pattern._eliminations, pattern._placements)


def contradicts(solution: Candidates, eliminations: Candidates, placements: Candidates) -> Fact:
    return solution.meets(eliminations) | ~(placements <= solution)


def twin_of(deadly: Candidates) -> Candidates:
    """The solution after the swap: each cell of the pattern takes its other digit."""
    solution = Candidates(deadly._world, deadly._world.solution)
    return solution.within(~deadly.cells) | deadly - solution


def has_twin(pattern: Pattern, deadly: Candidates) -> Fact:
    """The swap turns the solution into a second solution of the same puzzle."""
    twin = twin_of(deadly)
    is_grid = every(twin._count(scope) == 1 for scope in pattern._world.scopes)
    return is_grid & (twin <= pattern.allowed) & (twin != _solution(pattern))


def is_ordinary(pattern: Pattern) -> Fact:
    """The puzzle allows all that its givens do: it is no pencilmark puzzle."""
    return pattern.allowed == left_by(pattern, pattern.givens)


def left_by(pattern: Pattern, cells: Cells) -> Candidates:
    """What survives once these cells are filled in from the solution."""
    return ~_solution(pattern).within(cells).rivals


class Showing(NamedTuple):
    """A step that rests on the rule."""

    eliminations: Candidates
    placements: Candidates
    setting: tuple[Fact, ...] = ()
    chain: tuple[Candidates, ...] = ()


def showing(pattern: Pattern) -> Showing:
    """The rule's own step or, for a link, a short chain that uses it. This adds choices to the pattern."""
    if not pattern._link:
        return Showing(pattern._eliminations, pattern._placements)
    strong, first, second = pattern._link
    target = pattern.digit("lost digit").at(pattern.cell("target"))
    if strong:
        third = pattern.digit("next digit").at(pattern.cell("next cell"))
        last, joined = _other_side(pattern, third)
        chain, setting = (first, second, third, last), [second <= third.rivals, joined]
    else:
        (start, opened), (last, joined) = _other_side(pattern, first), _other_side(pattern, second)
        chain, setting = (start, first, second, last), [opened, joined, first.exists, second.exists]
    setting.append((chain[0] | last) <= target.rivals)
    pattern.typically(every(node.exists for node in chain))
    return Showing(target, pattern._placements, tuple(setting), chain)


def _other_side(pattern: Pattern, node: Candidates) -> tuple[Candidates, Fact]:
    """The rest of some premise that the node lies in, which is strongly linked to it."""
    cells, houses, digit = pattern.cells("cell"), pattern.houses("house"), pattern.digit("digit")
    premise = cells.candidates | digit.at(digit.places(houses))
    return premise - node, (cells.size + houses.size == 1) & (node <= premise)


def _solution(pattern: Pattern) -> Candidates:
    return Candidates(pattern._world, pattern._world.solution)
