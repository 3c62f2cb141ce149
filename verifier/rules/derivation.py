"""Proves a lemma in steps. Importing OR-Tools takes most of a second, so import this only when needed."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ortools.sat.python import cp_model
from pysat.solvers import Minisat22

from verifier.checker import InternalError
from verifier.checker.cpsat import feasible, solver_for
from verifier.checker.engines import CONFLICTS_PER_CPSAT_SECOND

from .circuit import AtMost, Sum
from .facts import Fact
from .formula import Formula


class Derivation:
    """Each step is proved from the hypotheses and the steps before it, or raises OutOfBudget."""

    def __init__(self, hypotheses: Sequence[Fact], conflicts: int):
        self._known, self._conflicts = list(hypotheses), conflicts

    def by_cases(self, *steps: Fact) -> None:
        """For steps that each concern a few cells: SAT."""
        formula = Formula(self._known[0]._circuit, Minisat22)
        for fact in self._known:
            formula.add([fact._literal])
        for step in steps:
            self._accept(step, formula.solve([-step._literal], self._conflicts))

    def by_counting(self, *steps: Fact) -> None:
        """For steps that add up the earlier ones: CP-SAT, which takes counts as linear constraints."""
        for step in steps:
            self._accept(step, _possible([*self._known, ~step], self._conflicts / CONFLICTS_PER_CPSAT_SECOND))

    def _accept(self, step: Fact, refuted: bool) -> None:
        if refuted:
            raise InternalError("a step of a counting lemma has a counterexample")
        self._known.append(step)


def _possible(facts: Sequence[Fact], effort: float) -> bool:
    model, nodes = cp_model.CpModel(), facts[0]._circuit.nodes

    def total(side: Sum) -> cp_model.LinearExpr:
        return (
            cp_model.LinearExpr.sum([literal(each) for term in side.terms for each in term]) + side.constant
        )

    def literal(number: int) -> Any:
        return variable(number) if number > 0 else ~variable(-number)

    @cache
    def variable(number: int) -> cp_model.IntVar:
        node, true = nodes[number], model.new_bool_var("")
        if isinstance(node, AtMost):
            model.add(total(node.left) <= total(node.right)).only_enforce_if(true)
            model.add(total(node.left) > total(node.right)).only_enforce_if(~true)
        elif node is not None:
            model.add_bool_and([literal(each) for each in node]).only_enforce_if(true)
            model.add_bool_or([true, *[literal(-each) for each in node]])
        return true

    model.add_bool_and([literal(fact._literal) for fact in facts])
    solver = solver_for(effort)
    solver.parameters.linearization_level = 2
    solver.parameters.symmetry_level = 0
    solver.parameters.cp_model_probing_level = 0
    return feasible(solver, model)
