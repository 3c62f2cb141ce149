"""The CNF engine: one incremental solver per layout, with each query passed as assumptions.

Variable v is candidate v - 1. The clauses say that a grid has exactly one candidate from each scope.
"""

import signal
from collections.abc import Iterator, Sequence
from itertools import combinations, compress

import pysolvers
from pysat.solvers import Minisat22

from verifier.vocabulary import Layout, each

from .verdicts import OutOfBudget

Clause = Sequence[int]

_MOST_SELECTORS = 500
_BINARY = bytes.maketrans(b"01", b"\0\1")


def rules(layout: Layout) -> Iterator[Clause]:
    """The rules of a layout on an empty grid."""
    for scope in layout.scopes:
        variables = [candidate + 1 for candidate in each(scope)]
        yield variables
        yield from combinations([-variable for variable in variables], 2)


def solve(solver: Minisat22, assumptions: list[int], conflicts: int) -> bool:
    """Ask a python-sat solver within a budget, turning its own report of Ctrl-C into Python's."""
    solver.conf_budget(conflicts)
    try:
        answer: bool | None = solver.solve_limited(assumptions)
    except pysolvers.error:
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        raise KeyboardInterrupt from None
    if answer is None:
        raise OutOfBudget(f"SAT gave no answer in {conflicts:,} conflicts")
    return answer


class SatEngine:
    name = "sat"

    def __init__(self, layout: Layout, conflicts: int):
        self._layout, self._conflicts = layout, conflicts
        self._variables = layout.area * layout.size
        self._denials = list(range(-1, -self._variables - 1, -1))
        self._renew()

    def find(self, excluded: int, escape: int | None = None) -> int | None:
        """A grid with no candidate from `excluded` and, if `escape` is given, at least one from that."""
        return self._first(excluded, [[]], escape)

    def refute(self, excluded: int, eliminations: int, placements: int, escape: int | None) -> int | None:
        """Such a grid that also contradicts a conclusion. Each conclusion is a query of its own."""
        negations = [[candidate + 1] for candidate in each(eliminations)]
        negations += [[-candidate - 1] for candidate in each(placements)]
        return self._first(excluded, negations, escape)

    def _first(self, excluded: int, queries: list[list[int]], escape: int | None) -> int | None:
        """What a warm solver has learnt can lead it astray, so a new one gets the whole budget after it."""
        try:
            try:
                return self._ask(excluded, queries, escape, self._conflicts // 10 + 1)
            except OutOfBudget:
                self._renew()
            return self._ask(excluded, queries, escape, self._conflicts)
        except KeyboardInterrupt:
            self._renew()  # An interrupted solver crashes when it is used again.
            raise

    def _ask(self, excluded: int, queries: list[list[int]], escape: int | None, conflicts: int) -> int | None:
        assumed = self._deny(excluded)
        if escape is not None:
            assumed.append(self._guard([-literal for literal in self._deny(escape)]))
        for query in queries:
            if solve(self._solver, assumed + query, conflicts):
                model = self._solver.get_model()[: self._variables]
                return sum([1 << literal for literal in model if literal > 0]) >> 1
        return None

    def _deny(self, candidates: int) -> list[int]:
        if candidates.bit_count() * 16 < self._variables:
            return [-candidate - 1 for candidate in each(candidates)]
        return list(compress(self._denials, bin(candidates)[:1:-1].encode().translate(_BINARY)))

    def _guard(self, clause: list[int]) -> int:
        """Add a clause that binds only while the returned selector is assumed, and retire the last one."""
        if self._selector - self._variables >= _MOST_SELECTORS:
            self._renew()
        if self._selector > self._variables:
            self._solver.add_clause([-self._selector])
        self._selector += 1
        self._solver.add_clause([-self._selector, *clause])
        return self._selector

    def _renew(self) -> None:
        self._solver = Minisat22(bootstrap_with=rules(self._layout))
        self._selector = self._variables
