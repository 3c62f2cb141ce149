"""A step: what a technique concludes, and the premises that it says force it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import index
from typing import NamedTuple

from .bits import set_of, union
from .layout import Layout

Deadly = tuple[tuple[int, int], ...]
"""A deadly pattern: pairs of a cell and a set of digits."""


class Step(NamedTuple):
    """A step only names its premises. The checker reads what they hold from the state."""

    eliminations: int = 0
    placements: int = 0
    premises: int = 0
    assumes_unique: bool = False
    deadly: Deadly | None = None
    chain: tuple[int, ...] = ()
    """For pictures only: sets of candidates, joined by strong and weak links in turn, strong first."""
    hall: bool = False
    """Whether it rests on Hall's Inequality, which CP-SAT then confirms as well."""
    technique: str = ""

    @staticmethod
    def of(
        layout: Layout,
        *,
        eliminate: Iterable[tuple[int, int]] = (),
        place: Iterable[tuple[int, int]] = (),
        cells: Iterable[int] = (),
        digits_in_houses: Iterable[tuple[int, int]] = (),
        deadly: Mapping[int, Iterable[int]] | None = None,
    ) -> Step:
        """A step from plain (cell, digit) and (digit, house) pairs. A deadly pattern declares uniqueness."""

        def candidates(pairs: Iterable[tuple[int, int]]) -> int:
            return set_of(layout.candidate(cell(c), digit(d)) for c, d in pairs)

        def cell(number: int) -> int:
            return _among(layout.cells, "cell", number)

        def digit(number: int) -> int:
            return _among(layout.digits, "digit", number)

        houses = range(len(layout.houses))
        premises = set_of(map(cell, cells)) | union(
            layout.digit_in(digit(d), _among(houses, "house", house)) for d, house in digits_in_houses
        )
        pattern = None
        if deadly is not None:
            pattern = tuple((cell(c), set_of(map(digit, digits))) for c, digits in deadly.items())
        return Step(candidates(eliminate), candidates(place), premises, deadly is not None, pattern)


def _among(valid: range, kind: str, number: int) -> int:
    if number not in valid:
        raise ValueError(f"{kind} {number!r} is not between {valid[0]} and {valid[-1]}")
    return index(number)
