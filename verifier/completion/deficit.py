"""Searches a graph for vertices that violate Hall's Inequality, or proves that there are none.

The *deficit* of a set of vertices is its size less the sum, over the colours, of the independence number
of those that list the colour. With x marking the set, that is sum(x) - sum(a) for the least a such that
a[colour] >= x(I) for each independent set I that lists the colour. Such a pair (colour, I) is a *cut*.
Cuts are added as they are needed: first to a linear programme, then, if that leaves a gap, to CP-SAT.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ortools.linear_solver import pywraplp
from ortools.sat.python import cp_model

from verifier.vocabulary import each, set_of

from .budget import Budget
from .graph import Graph
from .independent import extended, heaviest, largest

Cut = tuple[int, int]

_SCALE = 1 << 20
"""Fractions are rounded to this many parts, for use as weights."""
_LONGEST_LP = 1.5
"""Seconds for one linear programme, during which Ctrl-C is not heard. After that, CP-SAT takes over."""
_MOST_SHRUNK = 100


class DeficitSearch:
    def __init__(self, graph: Graph, budget: Budget):
        self._graph, self._budget = graph, budget
        self._cuts: dict[Cut, None] = {}
        self._largest: dict[int, int] = {}

    def violator(self) -> list[int]:
        """Vertices that violate Hall's Inequality, or none if Hall's Condition holds."""
        point = self._relax()
        if point is None:
            return []
        levels = sorted(set(point) - {0})
        rounded = (set_of(v for v, share in enumerate(point) if share >= level) for level in levels)
        return each(self._shrink(next(filter(self._violates, rounded), 0) or self._search()))

    def _violates(self, vertices: int) -> bool:
        """Whether the set has a deficit. The independent sets that this finds are kept as cuts."""
        total = 0
        for colour, listing in self._graph.listing.items():
            some = listing & vertices
            if some not in self._largest:
                self._largest[some] = largest(self._graph, some, self._budget)
            self._cuts[colour, extended(self._graph, self._largest[some], listing)] = None
            total += self._largest[some].bit_count()
        return total < vertices.bit_count()

    def _shrink(self, vertices: int) -> int:
        """Drop vertices while a deficit remains, so that a person can check what is left."""
        if vertices.bit_count() <= _MOST_SHRUNK:
            for vertex in each(vertices):
                if self._violates(vertices ^ 1 << vertex):
                    vertices ^= 1 << vertex
        return vertices

    def _relax(self) -> list[int] | None:
        """The fractional set with the greatest deficit, or None once every deficit is proved below 1."""
        graph, solver = self._graph, pywraplp.Solver.CreateSolver("GLOP")
        x = [solver.NumVar(0, 1, "") for _ in graph.vertices]
        a = {colour: solver.NumVar(0, solver.infinity(), "") for colour in graph.listing}
        solver.Maximize(solver.Sum(x) - solver.Sum(a.values()))
        rows: dict[Cut, pywraplp.Constraint] = {}
        point = [_SCALE] * len(x)
        solver.SetTimeLimit(ceil(min(self._budget.left(), _LONGEST_LP) * 1000))
        while solver.Solve() == solver.OPTIMAL:
            if solver.Objective().Value() < 1 and bounds_deficit_below_one(
                graph, [(cut, row.dual_value()) for cut, row in rows.items()]
            ):
                return None
            point = [round(variable.solution_value() * _SCALE) for variable in x]
            support = set_of(vertex for vertex in graph.vertices if point[vertex] > 0)
            fresh = []
            for colour, listing in graph.listing.items():
                found = heaviest(graph, listing & support, point, self._budget)
                cut = colour, extended(graph, found, listing)
                weight = sum(point[vertex] for vertex in each(found))
                if cut not in rows and weight > (a[colour].solution_value() + 1e-4) * _SCALE:
                    fresh.append(cut)
            if not fresh:
                break
            for cut in fresh:
                self._cuts[cut] = None
                rows[cut] = solver.Constraint(-solver.infinity(), 0)
                rows[cut].SetCoefficient(a[cut[0]], -1)
                for vertex in each(cut[1]):
                    rows[cut].SetCoefficient(x[vertex], 1)
        return point

    def _search(self) -> int:
        """Have CP-SAT propose sets that the cuts so far allow a deficit, until one has it or none is left."""
        graph, model = self._graph, cp_model.CpModel()
        x = [model.new_bool_var("") for _ in graph.vertices]
        a = {colour: model.new_int_var(0, len(x), "") for colour in graph.listing}
        model.add(sum(x) - sum(a.values()) >= 1)
        added = 0
        while True:
            for colour, independent in list(self._cuts)[added:]:
                model.add(sum(x[vertex] for vertex in each(independent)) <= a[colour])
            added = len(self._cuts)
            solver = self._budget.solve(model, linearization_level=2)
            if solver is None:
                return 0
            proposed = set_of(vertex for vertex in graph.vertices if solver.value(x[vertex]))
            if self._violates(proposed):
                return proposed


def bounds_deficit_below_one(graph: Graph, duals: Sequence[tuple[Cut, float]]) -> bool:
    """Whether these weights on cuts prove Hall's Condition, in exact arithmetic.

    Scale each colour's weights to a total of at most 1. Its independence number in any set is then at least
    the weighted mean of the cuts' shares of that set. So no deficit exceeds what the weighted cuts leave
    uncovered of the vertices, and a deficit is a whole number.
    """
    weighted = [(colour, each(members), Fraction(dual)) for (colour, members), dual in duals if dual > 0]
    totals = dict.fromkeys(graph.listing, Fraction())
    for colour, _, weight in weighted:
        totals[colour] += weight
    covered = [Fraction()] * len(graph.lists)
    for colour, vertices, weight in weighted:
        members = set_of(vertices)
        if members & ~graph.listing[colour] or any(graph.around(v) & members != 1 << v for v in vertices):
            return False
        for vertex in vertices:
            covered[vertex] += weight / totals[colour]
    return sum(1 - share for share in covered if share < 1) < 1
