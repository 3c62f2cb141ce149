"""What a rule is handed: it chooses sets, names its conditions, and concludes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from .circuit import FALSE
from .facts import Fact, RuleError, expect
from .sets import Candidates, Cells, Digits, Houses, Set
from .world import World, constants

S = TypeVar("S", bound=Set)


class Choice(NamedTuple):
    name: str
    chosen: Set
    size: int | None
    words: str
    """What it ranges over, for the scope."""
    member_name: Callable[[int], str]


class Pattern:
    def __init__(self, world: World):
        self._world, self._layout = world, world.layout
        self._choices: list[Choice] = []
        self._bounds: list[Fact] = []
        self._conditions: dict[str, Fact] = {}
        self._typical: list[Fact] = []
        self._eliminations = self._placements = Candidates(world, [FALSE] * len(world.solution))
        self._makes_steps = False
        self._deadly: Candidates | None = None
        self._link: tuple[bool, Candidates, Candidates] | None = None
        """Whether it is strong, and its two sides."""

    # Choices. A rule is proved for every way to make them, and two choices may be equal or overlap.

    def cell(self, name: str) -> Cells:
        return self.cells(name, 1)

    def cells(self, name: str, size: int | None = None) -> Cells:
        return self._choose(Cells, name, size, "cell", self._layout.area)

    def digit(self, name: str) -> Digits:
        return self.digits(name, 1)

    def digits(self, name: str, size: int | None = None) -> Digits:
        return self._choose(Digits, name, size, "digit", self._layout.size)

    def house(self, name: str, kind: str = "house") -> Houses:
        return self.houses(name, 1, kind)

    def houses(self, name: str, size: int | None = None, kind: str = "house") -> Houses:
        """Houses of a kind: "house", "line", "row", "column" or "box". A jigsaw's regions are its boxes."""
        return self._choose(Houses, name, size, kind, len(self._layout.houses), self._kind(kind))

    def candidates(self, name: str, size: int | None = None) -> Candidates:
        """Pairs of a digit and a cell, whether or not the state has them."""
        return self._choose(Candidates, name, size, "candidate", len(self._world.solution))

    # The grid and the state

    def all(self, kind: str) -> Houses:
        """Every house of a kind."""
        houses = sum(1 << house for house in self._kind(kind))
        return Houses(self._world, constants(houses, len(self._layout.houses)))

    @property
    def open_cells(self) -> Cells:
        """The cells that are not filled in."""
        return ~Cells(self._world, self._world.filled)

    @property
    def givens(self) -> Cells:
        return Cells(self._world, self._world.givens)

    @property
    def allowed(self) -> Candidates:
        """What the puzzle allowed at the start, before any step."""
        self._world.reads_puzzle = True
        return Candidates(self._world, self._world.allowed)

    # Conditions

    def require(self, name: str, fact: Fact) -> None:
        """A condition of the rule. Each is dropped in turn, to find a near miss."""
        if not isinstance(name, str) or not name.strip():
            raise RuleError('a condition needs a name first, as in require("the target sees both", ...)')
        if name in self._conditions:
            raise RuleError(f"two conditions are called {name!r}")
        self._conditions[name] = expect(Fact, fact, "require")

    def typically(self, *facts: Fact) -> None:
        """What the example and the near misses should look like, where they can. The proof ignores it."""
        self._typical += [expect(Fact, fact, "typically") for fact in facts]

    # Conclusions

    def eliminate(self, candidates: Candidates) -> None:
        self._makes_steps = True
        self._eliminations |= expect(Candidates, candidates, "eliminate")

    def place(self, candidates: Candidates) -> None:
        self._makes_steps = True
        self._placements |= expect(Candidates, candidates, "place")

    def strong_link(self, first: Candidates, second: Candidates) -> None:
        """Conclude that the solution has a candidate of one side at least."""
        self._conclude_link(True, first, second)

    def weak_link(self, first: Candidates, second: Candidates) -> None:
        """Conclude that the solution has no candidate of one side at least."""
        self._conclude_link(False, first, second)

    def assume_unique(self, deadly: Candidates) -> None:
        """Assume one solution. `deadly` has two digits in each of its cells, and the swap exchanges them."""
        if self._deadly is not None:
            raise RuleError("a rule has one deadly pattern")
        self._world.reads_puzzle = True
        self._deadly = expect(Candidates, deadly, "assume_unique")

    def _conclude_link(self, strong: bool, first: Candidates, second: Candidates) -> None:
        if self._link:
            raise RuleError("a rule concludes one link")
        self._link = strong, expect(Candidates, first, "a link"), expect(Candidates, second, "a link")

    def _kind(self, kind: str) -> frozenset[int]:
        layout = self._layout
        kinds: dict[str, Iterable[int]] = {
            "house": range(len(layout.houses)),
            "line": (*layout.rows, *layout.columns),
            "row": layout.rows,
            "column": layout.columns,
            "box": layout.boxes,
        }
        if kind not in kinds:
            raise RuleError(f"{kind!r} is no kind of house: choose from {', '.join(kinds)}")
        self._world.kinds.add(frozenset(kinds[kind]))
        return frozenset(kinds[kind])

    def _choose(
        self,
        kind: Callable[[World, Iterable[int]], S],
        name: str,
        size: int | None,
        noun: str,
        length: int,
        among: frozenset[int] | None = None,
    ) -> S:
        if not isinstance(name, str):
            raise RuleError('a choice needs a name first, as in cells("wings", 2)')
        if size is not None and (type(size) is not int or size < 0):
            raise RuleError(f"the size of {name!r} must be a whole number, not {size!r}")
        layout, variable = self._layout, self._world.circuit.variable
        namers: dict[str, Callable[[int], str]] = {
            "cell": layout.cell_name,
            "digit": lambda index: str(index + 1),
            "candidate": layout.candidate_name,
        }
        member = namers.get(noun, layout.house_name)
        chosen = kind(
            self._world,
            [
                variable(f"{name} has {member(i)}") if among is None or i in among else FALSE
                for i in range(length)
            ],
        )
        if size is not None:
            self._bounds.append((chosen._count(range(length)) if size == 1 else chosen.size) == size)
        plural = noun + ("es" if noun == "box" else "s")
        words = f"any {noun}" if size == 1 else f"any {'number of' if size is None else size} {plural}"
        self._choices.append(Choice(name, chosen, size, words, member))
        return chosen
