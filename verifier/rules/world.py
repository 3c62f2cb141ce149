"""A state and one of its solutions, as literals: free variables, or constants where they are known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from verifier.vocabulary import Layout, State, each

from .circuit import FALSE, TRUE, Circuit, Literals

if TYPE_CHECKING:
    from .sets import Set


def constants(bits: int, length: int) -> Literals:
    return tuple(TRUE if bits >> index & 1 else FALSE for index in range(length))


class World:
    def __init__(
        self,
        layout: Layout,
        *,
        grid: int | None = None,
        state: State | None = None,
        circuit: Circuit | None = None,
    ):
        self.layout, self.circuit = layout, circuit or Circuit()
        marks, cells = layout.area * layout.size, layout.area

        def part(known: int | None, length: int, name: Callable[[int], str], meaning: str) -> Literals:
            if known is not None:
                return constants(known, length)
            return tuple(self.circuit.variable(meaning.format(name(index))) for index in range(length))

        self.solution = part(grid, marks, layout.candidate_name, "the solution has {}")
        self.candidates = part(
            state.candidates if state else None, marks, layout.candidate_name, "{} is a candidate"
        )
        self.allowed = part(
            state.allowed if state else None, marks, layout.candidate_name, "the puzzle allows {}"
        )
        self.filled = part(state.filled if state else None, cells, layout.cell_name, "{} is filled in")
        self.givens = part(state.givens if state else None, cells, layout.cell_name, "{} is a given")

        self.scopes = [each(scope) for scope in layout.scopes]
        self.premises = [FALSE] * len(layout.scopes)
        """By premise: whether some word has read what the state holds there."""
        self.counted: dict[Literals, Set] = {}
        """The sets whose size was asked for, which the lemmas may speak of."""
        self.kinds: set[frozenset[int]] = set()
        """The kinds of house that were named, which a symmetry must keep apart."""
        self.reads_solution = self.reads_puzzle = False

    def read(self, first: int, premises: Iterable[int]) -> None:
        for premise, literal in enumerate(premises, first):
            self.premises[premise] = -self.circuit.both(-self.premises[premise], -literal)

    def axioms(self) -> Iterator[Sequence[int]]:
        """Clauses that tie every state to each of its solutions.

        A rule that speaks of the puzzle is about states that have only candidates that the puzzle allows.
        """
        solution, area = self.solution, self.layout.area
        for index, (true, candidate) in enumerate(zip(solution, self.candidates, strict=True)):
            yield -true, candidate
            yield -self.filled[index % area], -candidate, true
            if self.reads_puzzle:
                yield -candidate, self.allowed[index]
                yield -self.givens[index % area], -self.allowed[index], true
        for given, filled in zip(self.givens, self.filled, strict=True):
            yield -given, filled
