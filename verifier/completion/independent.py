"""Heaviest independent sets: branch and bound for the many small cases, CP-SAT for the rest."""

from collections.abc import Sequence

from verifier.vocabulary import each, lowest, set_of

from .budget import Budget
from .graph import Graph

_MOST_BRANCHES = 100
_MOST_VERTICES = 200
"""Among more vertices than this, only the greedy set and its bound are tried before CP-SAT."""


def largest(graph: Graph, vertices: int, budget: Budget) -> int:
    """A largest independent set among these vertices. Its size is their independence number."""
    return heaviest(graph, vertices, [1] * len(graph.lists), budget)


def heaviest(graph: Graph, vertices: int, weights: Sequence[int], budget: Budget) -> int:
    """An independent set among these vertices with the greatest total weight."""
    budget.left()
    best = extended(graph, 0, vertices)
    record = sum(weights[vertex] for vertex in each(best))
    branches = [(0, 0, vertices)]
    for _ in range(_MOST_BRANCHES if vertices.bit_count() <= _MOST_VERTICES else 1):
        chosen, weight, rest = branches.pop()
        if weight > record:
            best, record = chosen, weight
        if weight + _bound(graph, rest, weights) > record:
            vertex = max(each(rest), key=weights.__getitem__)
            branches.append((chosen, weight, rest ^ 1 << vertex))
            branches.append((chosen | 1 << vertex, weight + weights[vertex], rest & ~graph.around(vertex)))
        if not branches:
            return best
    return _by_cp_sat(graph, vertices, weights, budget)


def extended(graph: Graph, chosen: int, vertices: int) -> int:
    """An independent set with as many more of these vertices as a greedy choice can add."""
    for vertex in each(chosen):
        vertices &= ~graph.around(vertex)
    while vertices:
        vertex = lowest(vertices)
        chosen |= 1 << vertex
        vertices &= ~graph.around(vertex)
    return chosen


def _bound(graph: Graph, vertices: int, weights: Sequence[int]) -> int:
    """Cover the vertices with cliques. An independent set has at most the heaviest vertex of each."""
    total = 0
    while vertices:
        part = max([clique & vertices for clique in graph.cliques_of[lowest(vertices)]], key=int.bit_count)
        total += max([weights[vertex] for vertex in each(part)])
        vertices ^= part
    return total


def _by_cp_sat(graph: Graph, vertices: int, weights: Sequence[int], budget: Budget) -> int:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    chosen = {vertex: model.new_bool_var("") for vertex in each(vertices)}
    for clique in graph.cliques:
        model.add_at_most_one(chosen[vertex] for vertex in clique if vertex in chosen)
    model.maximize(sum(weights[vertex] * variable for vertex, variable in chosen.items()))
    solver = budget.solve(model, linearization_level=2, symmetry_level=0, cp_model_presolve=False)
    assert solver is not None, "the empty set is independent"
    return set_of(vertex for vertex, variable in chosen.items() if solver.value(variable))
