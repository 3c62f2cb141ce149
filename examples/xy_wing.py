"""A technique in Python. Audit it with `verify-corpus --plugin xy_wing.py`."""

from collections.abc import Iterator
from itertools import combinations

from verifier import State, Step


def xy_wing(state: State) -> Iterator[Step]:
    """A pivot {x, y} sees wings {x, z} and {y, z}. One wing is z, so a cell that sees both is not."""
    layout = state.layout
    pairs = {cell: set(state.digits_at(cell)) for cell in layout.cells if len(state.digits_at(cell)) == 2}
    for pivot, digits in pairs.items():
        wings = [cell for cell in pairs if layout.sees(pivot, cell) and len(pairs[cell] & digits) == 1]
        for left, right in combinations(wings, 2):
            if pairs[left] ^ pairs[right] != digits:
                continue
            (z,) = pairs[left] & pairs[right]
            victims = [
                (cell, z)
                for cell in layout.cells
                if z in state.digits_at(cell) and layout.sees(cell, left) and layout.sees(cell, right)
            ]
            if victims:
                yield Step.of(layout, eliminate=victims, cells=[pivot, left, right])
