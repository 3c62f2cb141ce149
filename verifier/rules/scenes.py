"""Builds the states that show a rule at work: its example, its counterexample and its near misses.

Nothing here is trusted, since the checker judges every step that comes out. The job is to make the state
look like one that a solver meets. With the solution fixed, SAT picks the pattern, the givens and the
candidates. Each wish is kept unless it gets in the way, and the least important goes first.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from pysat.solvers import Minisat22

from verifier.checker import OutOfBudget
from verifier.checker.sat import rules, solve
from verifier.vocabulary import Layout, State, Step, each, set_of, union

from . import claims
from .circuit import TRUE
from .facts import Fact, every
from .formula import Formula
from .sets import Candidates, Cells, Digits, Set
from .statement import Rule
from .world import World

CONFLICTS = 5_000
"""For one query. Running out only costs a wish."""
MOST_REPAIRS = 100
"""How many second solutions to rule out, before giving up on a puzzle with one."""


class Scene(NamedTuple):
    state: State
    step: Step
    quiet: bool
    """Whether no single is open."""
    ordinary: bool
    """Whether the puzzle is made of givens, and is no pencilmark puzzle."""
    typical: bool
    """Whether it looks as the rule says that it typically does."""
    choices: dict[str, list[str]]


class Stage:
    """The scenes of one rule that have one solution grid. With `ordinary`, none is on a pencilmark puzzle."""

    def __init__(self, rule: Rule, layout: Layout, grid: int, ordinary: bool):
        self._layout, self._grid = layout, grid
        world = self._world = World(layout, grid=grid)
        pattern = self._pattern = rule.on(world)
        self._named = list(pattern._choices)
        shown = self._shown = claims.showing(pattern)
        self._premises = tuple(world.premises)
        self._solution, marks = Candidates(world, world.solution), Candidates(world, world.candidates)
        self._open = marks.within(pattern.open_cells)
        self._fresh = claims.left_by(pattern, ~pattern.open_cells)
        self._ordinary = claims.is_ordinary(pattern)._literal
        self._unique = world.circuit.variable()
        self._quiet = self._no_single()._literal
        self._basics = [
            self._ordinary,
            (marks <= self._fresh)._literal,
            ((shown.eliminations | shown.placements).cells <= pattern.open_cells)._literal,
        ]
        self._wishes = [
            *self._basics,
            self._quiet,
            *(fact._literal for fact in pattern._typical),
            self._premises_open(),
            *self._choices_differ(),
            (pattern.givens == ~pattern.open_cells)._literal,
        ]
        # A second solution that is close to the first says most about where a given is needed.
        self._others = Minisat22(bootstrap_with=[*rules(layout), [-true - 1 for true in each(grid)]])
        self._others.set_phases([true + 1 for true in each(grid)])
        formula = self._formula = Formula(world.circuit, Minisat22)
        for clause in (*world.axioms(), *([fact._literal] for fact in (*pattern._bounds, *shown.setting))):
            formula.add(clause)
        if ordinary:
            formula.add([self._ordinary])
        for part in (shown.eliminations, shown.placements, *shown.chain, self._fresh, pattern._deadly):
            formula.define(() if part is None else part._members)
        formula.define([*self._premises, *self._wishes])
        formula.solver.set_phases([*world.givens, *world.filled, *world.candidates])
        for other in _two_digit_swaps(layout, grid):
            self._rule_out(other)

    def example(self) -> Scene | None:
        shown = self._shown
        useful = (shown.eliminations | shown.placements).meets(self._open)
        return self._find([*self._pattern._conditions.values(), useful])

    def failure(self, dropped: str | None) -> Scene | None:
        """A state with every condition but this one, whose solution contradicts the step."""
        kept = [fact for name, fact in self._pattern._conditions.items() if name != dropped]
        return self._find([*kept, claims.contradicts(self._solution, *self._shown[:2])])

    def _find(self, facts: Sequence[Fact]) -> Scene | None:
        needs_unique = self._pattern._deadly is not None
        required = [fact._literal for fact in facts] + [self._unique] * needs_unique
        kept = list(required)
        if self._possible(kept + self._wishes):
            kept += self._wishes
        elif not self._possible(kept):
            return None
        else:
            for wish in self._wishes:
                if self._formula.value(wish) or self._possible([*kept, wish]):
                    kept.append(wish)
        if self._make_unique([*kept, self._unique]):
            kept.append(self._unique)
        elif needs_unique:
            plainer = ([*required, *self._basics, *more] for more in ([self._quiet], []))
            fewer = ([literal for literal in kept if literal in allowed] for allowed in plainer)
            if not (kept := next(filter(self._make_unique, fewer), [])):
                return None
        elif not self._possible(kept):
            return None
        self._restore_candidates(kept)
        return self._read()

    def _possible(self, assumptions: list[int]) -> bool:
        """Whether a model was found. If not, the last one can still be read."""
        try:
            return self._formula.solve(assumptions, CONFLICTS)
        except OutOfBudget:
            return False

    def _make_unique(self, assumptions: list[int]) -> bool:
        """Rule out second solutions until the puzzle has none. Givens stay for as long as they can."""
        marks = len(self._world.allowed)
        givens: list[int] = []
        for _ in range(MOST_REPAIRS):
            if not self._possible(assumptions + givens):
                if not givens:
                    break
                blamed = self._formula.core().intersection(givens) or set(givens)
                givens = [given for given in givens if given not in blamed]
                continue
            givens = [given for given in self._world.givens if self._formula.value(given)]
            banned = self._layout.all_candidates & ~self._formula.read(self._world.allowed)
            try:
                if not solve(self._others, [-candidate - 1 for candidate in each(banned)], CONFLICTS):
                    return True
            except OutOfBudget:
                break
            self._rule_out(set_of(v - 1 for v in self._others.get_model()[:marks] if v > 0))
        return False

    def _rule_out(self, other: int) -> None:
        """A puzzle with one solution lacks a candidate of each other grid, and with givens, it has one."""
        world, new = self._world, other & ~self._grid
        self._formula.add([-self._unique, *(-world.allowed[candidate] for candidate in each(new))])
        givens = [world.givens[cell] for cell in each(self._layout.cells_of(new))]
        self._formula.add([-self._unique, -self._ordinary, *givens])

    def _restore_candidates(self, assumptions: list[int]) -> None:
        """Keep the puzzle and the pattern, and put back each candidate that the rule can live with."""
        formula, world = self._formula, self._world
        chosen = [member for choice in self._pattern._choices for member in choice.chosen._members]
        kept = [
            v if formula.value(v) else -v for v in (*world.givens, *world.filled, *world.allowed, *chosen)
        ]
        kept += [mark for mark in world.candidates if formula.value(mark)]
        possible = formula.read(self._fresh._members) & formula.read(world.allowed)
        for mark in [world.candidates[candidate] for candidate in each(possible)]:
            if not formula.value(mark):
                self._possible([mark, *assumptions, *kept])
            if formula.value(mark):
                kept.append(mark)

    def _read(self) -> Scene:
        read, world, layout, shown = self._formula.read, self._world, self._layout, self._shown
        state = State(
            layout, read(world.candidates), read(world.filled), read(world.givens), read(world.allowed)
        )
        deadly = None
        if self._pattern._deadly is not None:
            marks = read(self._pattern._deadly._members)
            deadly = tuple(
                (cell, set_of(layout.split(mark)[1] for mark in each(marks & layout.scopes[cell])))
                for cell in each(layout.cells_of(marks))
            )
        chain = tuple(read(node._members) for node in shown.chain)
        step = Step(
            read(shown.eliminations._members) & state.candidates,
            read(shown.placements._members) & ~state.placed,
            read(self._premises),
            deadly is not None,
            deadly,
            chain if all(chain) else (),
        )
        choices = {c.name: [c.member_name(i) for i in each(read(c.chosen._members))] for c in self._named}
        value = self._formula.value
        typical = all(value(fact._literal) for fact in self._pattern._typical)
        return Scene(state, step, value(self._quiet), value(self._ordinary), typical, choices)

    def _in_solution(self) -> Iterator[tuple[list[int], int]]:
        """By premise: its false candidates, and whether its true one is filled in."""
        world, area = self._world, self._layout.area
        for scope in world.scopes:
            true = next(candidate for candidate in scope if world.solution[candidate] == TRUE)
            yield [world.candidates[c] for c in scope if c != true], world.filled[true % area]

    def _no_single(self) -> Fact:
        circuit = self._world.circuit
        return Fact(
            circuit, circuit.all([circuit.any([*false, filled]) for false, filled in self._in_solution()])
        )

    def _premises_open(self) -> int:
        circuit, pairs = self._world.circuit, zip(self._premises, self._in_solution(), strict=True)
        return circuit.all([-circuit.both(premise, filled) for premise, (_, filled) in pairs])

    def _choices_differ(self) -> Iterator[int]:
        for kind in (Cells, Digits):
            sets: list[Set] = [
                choice.chosen for choice in self._named if type(choice.chosen) is kind and choice.size == 1
            ]
            if len(sets) > 1:
                yield every(first.avoids(second) for first, second in combinations(sets, 2))._literal


def random_grid(layout: Layout, seed: str) -> int | None:
    """Some full grid, the same for the same seed. Raises OutOfBudget."""
    marks = range(1, layout.area * layout.size + 1)
    wanted = Random(seed).sample(marks, layout.area)
    with Minisat22(bootstrap_with=rules(layout)) as solver:
        while not solve(solver, wanted, 10 * CONFLICTS):
            if not (core := solver.get_core()):
                return None
            wanted = [mark for mark in wanted if mark not in core[: 1 + len(core) // 2]]
        return set_of(mark - 1 for mark in solver.get_model() if mark > 0)


def _two_digit_swaps(layout: Layout, grid: int) -> Iterator[int]:
    """The grids that differ from this one by two digits changing places in some of their cells."""
    values = layout.unpack(grid)
    for first, second in combinations(layout.digits, 2):
        both = left = set_of(cell for cell in layout.cells if values[cell] in (first, second))
        while left:
            cycle, grown = 0, left & -left
            while grown != cycle:
                cycle, grown = grown, both & union([grown, *(layout.peers[cell] for cell in each(grown))])
            left &= ~cycle
            yield grid ^ layout.at(cycle, first) ^ layout.at(cycle, second)
