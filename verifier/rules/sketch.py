"""What a rule's function says at this moment, as a value that can be compared.

The function runs long after it was written, when a variable that it reads may have another value. Whatever
that changes in the rule shows in its circuit, which is quickly built on a small grid.
"""

from collections.abc import Callable

from verifier.vocabulary import Layout

from .circuit import AtMost, Circuit, Sum
from .pattern import Pattern
from .world import World

_SMALL = Layout.of(4, extra=[range(0, 16, 5)])
"""It has a house of every kind."""


class _Verbatim(Circuit):
    """Keeps every comparison. On a small grid, "five digits" and "six digits" would both be just false."""

    def at_most(self, left: Sum, right: Sum) -> int:
        return self._node(AtMost(left, right))


def sketch(pattern_on: Callable[[World], Pattern]) -> object:
    world = World(_SMALL, circuit=_Verbatim())
    pattern = pattern_on(world)
    strong, *sides = pattern._link or (None,)
    conclusions = (pattern._eliminations, pattern._placements, pattern._deadly, *sides)
    return (
        (world.circuit.nodes, world.circuit.names, world.reads_puzzle),
        [bound._literal for bound in pattern._bounds],
        {name: fact._literal for name, fact in pattern._conditions.items()},
        [None if part is None else part._members for part in conclusions],
        strong,
    )
