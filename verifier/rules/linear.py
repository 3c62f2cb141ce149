"""Proves facts with CP-SAT, which takes comparisons of counts as linear constraints."""

from collections.abc import Sequence
from functools import cache

from ortools.sat.python import cp_model

from verifier.checker import InternalError
from verifier.checker.cpsat import feasible, solver_for

from .circuit import AtMost, Sum
from .facts import Fact


def derive(hypotheses: Sequence[Fact], steps: Sequence[Fact], effort: float) -> None:
    """Prove each step from the hypotheses and the steps before it. Raises OutOfBudget."""
    known = list(hypotheses)
    for step in steps:
        if _possible([*known, ~step], effort):
            raise InternalError("CP-SAT found a counterexample to a counting lemma")
        known.append(step)


def _possible(facts: Sequence[Fact], effort: float) -> bool:
    model, nodes = cp_model.CpModel(), facts[0]._circuit.nodes

    def total(side: Sum) -> cp_model.LinearExpr:
        return (
            cp_model.LinearExpr.sum([literal(each) for term in side.terms for each in term]) + side.constant
        )

    def literal(number: int) -> cp_model.IntVar | cp_model.NotBooleanVariable:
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
