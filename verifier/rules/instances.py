"""Is a step an instance of a rule? This ties a finder's code to the rule that was proved.

The state is known, so SAT only has to find the rule's choices, within the premises that the step names.
"""

from pysat.solvers import Minisat22

from verifier.checker import Settings
from verifier.vocabulary import State, Step, each

from .formula import Formula
from .sets import Candidates
from .statement import Rule
from .world import World, constants


class Instances:
    """The instances of a rule in one state. Each question may raise OutOfBudget."""

    def __init__(self, rule: Rule, state: State):
        self._world = world = World(state.layout, state=state)
        self._pattern = pattern = rule.on(world)
        if world.reads_solution:
            raise ValueError(f"rule {rule.name} speaks of the solution, so a state has no instances of it")
        self._formula = Formula(world.circuit, Minisat22)
        for fact in (*pattern._bounds, *pattern._conditions.values()):
            self._formula.add([fact._literal])

    def covered(self, step: Step) -> Step:
        """Those conclusions of the step that some instance gives, with the step's deadly pattern if any."""
        pattern, layout = self._pattern, self._world.layout
        if (pattern._deadly is not None) != step.assumes_unique:
            return Step()
        same = []
        if pattern._deadly is not None:
            marks = sum(layout.at(1 << cell, d) for cell, digits in step.deadly or () for d in each(digits))
            same.append((pattern._deadly == self._known(marks))._literal)

        def among(wanted: int, concluded: Candidates) -> int:
            return sum(
                1 << c for c in each(wanted) if self._exists([concluded._members[c], *same], step.premises)
            )

        return Step(
            among(step.eliminations, pattern._eliminations), among(step.placements, pattern._placements)
        )

    def links(self, strong: bool, first: int, second: int, premises: int) -> bool:
        """Whether some instance concludes this link between two sets of candidates."""
        link = self._pattern._link
        if link is None or link[0] != strong:
            return False
        sides = (link[1] == self._known(first)) & (link[2] == self._known(second))
        return self._exists([sides._literal], premises)

    def _known(self, candidates: int) -> Candidates:
        return Candidates(self._world, constants(candidates, len(self._world.candidates)))

    def _exists(self, literals: list[int], premises: int) -> bool:
        unread = [-read for premise, read in enumerate(self._world.premises) if not premises >> premise & 1]
        return self._formula.solve([*literals, *unread], Settings.conflicts)
