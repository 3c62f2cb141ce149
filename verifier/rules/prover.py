"""The verdict on one rule, with its example and its near misses.

Only the theory can say that a rule holds, and only the checker can say that a scene is what it should be.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

from verifier.checker import SOUND, Checker, InternalError, OutOfBudget, Settings
from verifier.formats.record import Record, write_result
from verifier.vocabulary import Layout

from .scenes import Scene, Stage, random_grid
from .scope import scope
from .statement import Rule
from .theory import Theory

RANDOM_GRIDS = 3
DERIVED_GRIDS = 5
"""Random grids give the most natural scenes. Where they give none, the theory supplies grids that might."""


def prove_rule(rule: Rule, layout: Layout, settings: Settings, near_misses: bool = True) -> Record:
    """A line of `prove`."""
    return _Proof(rule, layout, settings).run(near_misses)


class _Proof:
    def __init__(self, rule: Rule, layout: Layout, settings: Settings):
        self.rule, self.layout = rule, layout
        self.theory = Theory(rule, layout, settings)
        self.checker = Checker()
        self.stage = cache(lambda grid: Stage(rule, layout, grid, self.theory.ordinary))
        self.random_grid = cache(lambda number: random_grid(layout, f"{rule.name} {number}"))
        pattern = self.theory.pattern
        self.line: Record = {
            "rule": rule.name,
            "verdict": "unknown",
            "reason": "",
            "statement": rule.statement,
            "scope": "",
            "techniques": list(rule.techniques),
            "assumes_unique": pattern._deadly is not None,
            "engines": ["sat"],
            "lemmas": [],
            "conditions": list(pattern._conditions),
            "example": None,
            "counterexample": None,
            "near_misses": [],
            "redundant": [],
            "undecided": [],
        }

    def run(self, near_misses: bool) -> Record:
        line, theory = self.line, self.theory
        try:
            line["verdict"], line["reason"] = self._verdict()
        except OutOfBudget as spent:
            line["reason"] = str(spent)
        if line["verdict"] == "proved" and near_misses:
            for condition in line["conditions"]:
                self._drop(condition)
        line["scope"] = scope(theory.pattern, theory.ordinary)
        line["lemmas"] = [lemma.statement for lemma in theory.lemmas]
        line["engines"] += ["cpsat"] * bool(theory.lemmas)
        return line

    def _verdict(self) -> tuple[str, str]:
        theory = self.theory
        holds = theory.holds()
        if not holds and theory.pattern._world.reads_puzzle:
            theory.ordinary = True
            holds = theory.holds()
        if not holds:
            self.line["counterexample"] = failure = self._failure(None, theory.offending_grids(None))
            if failure:
                return "refuted", failure["reason"]
            if self.line["assumes_unique"]:
                return "unknown", "the swap does not prove it, but no puzzle with one solution refutes it yet"
            return "unknown", "it fails on some state, but no step was found that shows it"

        scene = self._best(Stage.example, theory.example_grids(), lambda s: (s.ordinary, s.typical, s.quiet))
        if scene is None:
            if next(theory.example_grids(), None) is None:
                return "unknown", "it is vacuous: no state meets its conditions and has something to conclude"
            return "unknown", "it may be vacuous: no example was found"
        example = self._judged(scene, "example")
        # Conditions on the solution can be true by luck, so then the premises must force the example.
        peeks = theory.pattern._world.reads_solution
        if example["verdict"] not in (["proved"] if peeks else SOUND):
            if example["verdict"] == "refuted" and not peeks:
                raise InternalError(f"rule {self.rule.name} was proved, but the checker refutes its example")
            return "unknown", f"its example is not proved: {example['reason']}"
        self.line["example"] = example | {"typical": scene.typical}
        if self.line["assumes_unique"]:
            return "proved", "the swap turns any solution that contradicts it into a second solution"
        return "proved", "no state that meets its conditions has a solution that contradicts it"

    def _drop(self, condition: str) -> None:
        line, theory = self.line, self.theory
        try:
            if theory.holds(condition):
                line["redundant"].append(condition)
                return
            miss = self._failure(condition, theory.offending_grids(condition))
        except OutOfBudget:
            miss = None
        if miss:
            line["near_misses"].append(miss | {"dropped": condition})
        else:
            line["undecided"].append(condition)

    def _failure(self, dropped: str | None, grids: Iterable[int]) -> Record | None:
        scene = self._best(lambda stage: stage.failure(dropped), grids, lambda s: (s.ordinary, s.quiet))
        if scene is None:
            return None
        result = self._judged(scene, f"without: {dropped}" if dropped else "counterexample")
        if result["verdict"] == "unknown":
            return None
        if result["verdict"] != "refuted":
            raise InternalError(f"{result['id']} should be refuted, but is {result['verdict']}")
        return result

    def _best(
        self,
        find: Callable[[Stage], Scene | None],
        derived: Iterable[int],
        merits: Callable[[Scene], tuple[bool, ...]],
    ) -> Scene | None:
        """The first scene with all these merits or, failing that, the best by the earlier ones."""
        found = []
        for scene in filter(None, map(find, map(self.stage, self._random_grids()))):
            if all(merits(scene)):
                return scene
            found.append(scene)
        if found:
            return max(found, key=merits)
        return next(filter(None, map(find, map(self.stage, islice(derived, DERIVED_GRIDS)))), None)

    def _random_grids(self) -> Iterator[int]:
        return filter(None, map(self.random_grid, range(RANDOM_GRIDS)))

    def _judged(self, scene: Scene, role: str) -> Record:
        step = scene.step._replace(technique=self.rule.name)
        judgement = self.checker.check(scene.state, step)
        result = write_result(scene.state, step, judgement, f"{self.rule.name}, {role}")
        return result | {"rule": self.rule.name, "choices": scene.choices, "single_open": not scene.quiet}
