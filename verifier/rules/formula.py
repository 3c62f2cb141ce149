"""The one door from circuits to SAT. Only the nodes that a query mentions become clauses.

Each node's clauses make its variable equal to it, so they define and never constrain. Counts are totalizers.
"""

from collections.abc import Iterable, Sequence

from pysat.solvers import Cadical195

from verifier.checker.sat import solve

from .circuit import FALSE, TRUE, AtMost, Circuit, Literals, Sum

Terms = tuple[Literals, ...]

_MOST_CONFLICTS = 2**31 - 1
"""CaDiCaL keeps only 32 bits of its budget."""


class Formula:
    def __init__(self, circuit: Circuit, solver: type[Cadical195] = Cadical195):
        self.circuit = circuit
        self.solver = solver()
        self.clauses: list[Sequence[int]] = [[TRUE]]
        self._loaded = 0
        self._defined = {TRUE}
        self._counters: dict[tuple[Terms, int], int] = {}
        self._model: list[int] = []

    def add(self, clause: Sequence[int]) -> None:
        self.define(clause)
        self.clauses.append(clause)

    def solve(self, assumptions: Sequence[int], conflicts: int) -> bool:
        """Raises OutOfBudget. After a yes, `value` reads the model; after a no, `core` says why."""
        self.define(assumptions)
        for clause in self.clauses[self._loaded :]:
            self.solver.add_clause(clause)
        self._loaded = len(self.clauses)
        if not solve(self.solver, list(dict.fromkeys(assumptions)), min(conflicts, _MOST_CONFLICTS)):
            return False
        self._model = self.solver.get_model()
        return True

    def core(self) -> set[int]:
        return set(self.solver.get_core() or ())

    def value(self, literal: int) -> bool:
        """In the last model. The literal must be a free variable, or have been defined before."""
        return (abs(literal) <= len(self._model) and self._model[abs(literal) - 1] > 0) == (literal > 0)

    def read(self, literals: Iterable[int]) -> int:
        """The set of the positions of the true literals."""
        return sum([1 << index for index, literal in enumerate(literals) if self.value(literal)])

    def define(self, literals: Iterable[int]) -> None:
        waiting = list(literals)
        while waiting:
            number = abs(waiting.pop())
            if number in self._defined:
                continue
            self._defined.add(number)
            node = self.circuit.nodes[number]
            if node is None:
                continue
            inputs = self._comparison(node) if isinstance(node, AtMost) else node
            self.clauses += [(-number, literal) for literal in inputs]
            self.clauses.append([number, *[-literal for literal in inputs]])
            waiting += inputs

    def _comparison(self, node: AtMost) -> Literals:
        """Literals that are all true when the right side reaches each level that the left side does."""
        left, right = node
        levels = range(max(left.constant, right.constant + 1), min(left.most, right.most + 1) + 1)
        return tuple(-self.circuit.both(self._reaches(left, k), -self._reaches(right, k)) for k in levels)

    def _reaches(self, total: Sum, level: int) -> int:
        return self._at_least(total.terms, level - total.constant)

    def _at_least(self, terms: Terms, level: int) -> int:
        size = sum(map(len, terms))
        if not 0 < level <= size:
            return TRUE if level <= 0 else FALSE
        if size == 1:
            self.define(terms[0])
            return terms[0][0]
        if (terms, level) in self._counters:
            return self._counters[terms, level]
        if len(terms) > 1:
            first, second = terms[:1], terms[1:]
        else:
            first, second = (terms[0][: size // 2],), (terms[0][size // 2 :],)
        reached = self._counters[terms, level] = self.circuit.variable()
        firsts, seconds = ([self._at_least(half, k) for k in range(level + 1)] for half in (first, second))
        clauses = [[reached, -firsts[k], -seconds[level - k]] for k in range(level + 1)]
        clauses += [[-reached, firsts[k + 1], seconds[level - k]] for k in range(level)]
        clauses.append([-reached, self._at_least(terms, level - 1)])
        self.clauses += [clause for clause in clauses if TRUE not in clause]
        return reached
