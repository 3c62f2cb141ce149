"""A technique with a fault, to see one caught: `verify-corpus --plugin careless_x_wing.py`."""

from collections.abc import Iterator
from itertools import permutations

from verifier import State, Step


def careless_x_wing(state: State) -> Iterator[Step]:
    """A digit lies in the same two columns in two rows, so it leaves the rest of those columns."""
    layout, n = state.layout, state.layout.size
    for digit in layout.digits:
        columns = {row: {cell % n for cell in state.cells_for(digit, row)} for row in layout.rows}
        for first, second in permutations(layout.rows, 2):
            # The fault: `<=` lets the second row have a third place.
            if len(columns[first]) == 2 and columns[first] <= columns[second] and len(columns[second]) <= 3:
                victims = [
                    (cell, digit)
                    for column in columns[first]
                    for cell in state.cells_for(digit, layout.columns[column])
                    if cell // n not in (first, second)
                ]
                if victims:
                    yield Step.of(
                        layout, eliminate=victims, digits_in_houses=[(digit, first), (digit, second)]
                    )
