"""A rule on a symbolic state: is there any state, with the pattern anywhere in it, where it fails?

Every "proved" and every "redundant" is an unsatisfiable answer from `_ask`.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from verifier.checker import OutOfBudget, Settings, sat
from verifier.vocabulary import Layout

from . import claims, lemmas
from .facts import Fact
from .formula import Formula
from .scope import describe
from .sets import Candidates, Cells, Digits, Set
from .statement import Rule
from .symmetry import breaking_clauses
from .world import World

CONFLICTS_BEFORE_LEMMAS = 10_000
"""A proof without lemmas is SAT's alone, and can be certified in full."""


class Theory:
    def __init__(self, rule: Rule, layout: Layout, settings: Settings):
        self.rule, self.settings = rule, settings
        world = self._world = World(layout)
        pattern = self.pattern = rule.on(world)
        self.lemmas: list[lemmas.Lemma] = []
        """Those that the formula has been given."""
        self.ordinary = False
        """Whether only puzzles made of givens are asked about, and no pencilmark puzzles."""

        self._offence = claims.is_broken(pattern)
        if pattern._deadly is not None:
            self._offence &= ~claims.has_twin(pattern, pattern._deadly)

        formula = self._formula = Formula(world.circuit)
        for clause in sat.rules(layout):
            formula.add([world.solution[v - 1] if v > 0 else -world.solution[-v - 1] for v in clause])
        for clause in (*world.axioms(), *breaking_clauses(world, self._row())):
            formula.add(clause)
        for bound in pattern._bounds:
            formula.add([bound._literal])

    def holds(self, dropped: str | None = None) -> bool:
        """Whether the conditions, less this one, force the conclusion. Raises OutOfBudget."""
        purpose = f"rule {self.rule.name}" + (f", without the condition {dropped!r}" if dropped else "")
        return not self._ask([*self._conditions(dropped), self._offence], purpose)

    def offending_grids(self, dropped: str | None) -> Iterator[int]:
        """Solutions that break the rule in some state, and that the swap does not excuse."""
        return self._grids([*self._conditions(dropped), self._offence])

    def example_grids(self) -> Iterator[int]:
        """Solutions of states in which the rule has something to conclude. A vacuous rule has none."""
        pattern = self.pattern
        if pattern._link:
            return self._grids(self._conditions(None))
        useful = pattern._eliminations & Candidates(self._world, self._world.candidates) | pattern._placements
        return self._grids([*self._conditions(None), useful.exists])

    def _row(self) -> list[Set]:
        """What symmetry puts in order. Counting is far easier when the counted digits come sorted."""
        world = self._world
        counted = [lemmas.held(s).digits if isinstance(s, Cells) else s for s in lemmas.hard_counts(world)]
        chosen = [choice.chosen for choice in sorted(self.pattern._choices, key=lambda c: c.size is None)]
        return [*chosen, *(s for s in counted if isinstance(s, Digits)), Candidates(world, world.solution)]

    def _conditions(self, dropped: str | None) -> list[Fact]:
        kept = [fact for name, fact in self.pattern._conditions.items() if name != dropped]
        return [*kept, claims.is_ordinary(self.pattern)] if self.ordinary else kept

    def _grids(self, facts: Sequence[Fact]) -> Iterator[int]:
        others = Fact(self._world.circuit, self._world.circuit.variable())
        while self._ask([*facts, others]):
            yield self._formula.read(self._world.solution)
            found = [true for true in self._world.solution if self._formula.value(true)]
            self._formula.add([-others._literal, *(-true for true in found)])

    def _ask(self, facts: Collection[Fact], purpose: str = "") -> bool:
        formula, conflicts = self._formula, self.settings.conflicts
        assumptions = [fact._literal for fact in facts]
        hurried = not self.lemmas and bool(self._instances)
        try:
            possible = formula.solve(
                assumptions, min(conflicts, CONFLICTS_BEFORE_LEMMAS) if hurried else conflicts
            )
        except OutOfBudget:
            if not hurried:
                raise
            self._add_lemmas()
            return self._ask(facts, purpose)
        if not possible and purpose and (certifier := self.settings.on_proof):
            clauses = [*formula.clauses, *([literal] for literal in assumptions)]
            where = describe(self._world.layout)
            taken = ["symmetry-breaking clauses", *(f"the lemma: {lemma.statement}" for lemma in self.lemmas)]
            notes = "".join(f"\ntaken as given here: {words}" for words in taken)
            certifier.certify(f"{purpose}\non {where}{notes}", clauses, self._world.circuit.names)
            for lemma in self.lemmas:
                certifier.not_certified(f"lemma: {lemma.statement}\non {where}")
        return possible

    @cached_property
    def _instances(self) -> list[tuple[lemmas.Lemma, Fact]]:
        return list(lemmas.instances(self.pattern))

    def _add_lemmas(self) -> None:
        needed = list(dict.fromkeys(lemma for lemma, _ in self._instances))
        for lemma in needed:
            lemma.prove(self._world.layout, self.settings.conflicts)
        self.lemmas = needed
        for _, fact in self._instances:
            self._formula.add([fact._literal])
