from itertools import islice

import pytest

from verifier import InputError
from verifier.checker import Checker
from verifier.formats.record import read_state, write_briefly
from verifier.generator import Kind, puzzles

KINDS = [
    Kind(),
    Kind(4),
    Kind(6, (3, 2)),
    Kind(7),
    Kind(jigsaw=True, diagonals=True),
    Kind(windows=True),
    Kind(pencilmarks=True),
    Kind(12, jigsaw=True),
    Kind(16),
]


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_have_one_solution_and_follow_the_seed(kind):
    first, second = islice(puzzles(kind, 3), 2)
    assert first == next(puzzles(kind, 3)) != second
    assert first != next(puzzles(kind, 4))
    assert len(Checker().solutions(first.layout, first.candidates)) == 1
    assert first.open_cells.bit_count() > first.layout.area / 3
    assert (first.layout.regions is not None) == kind.jigsaw
    assert read_state(write_briefly(first)) == first


@pytest.mark.parametrize("kind", [Kind(3), Kind(26), Kind(9, (2, 4)), Kind(7, windows=True)])
def test_what_cannot_be_made_is_refused(kind):
    with pytest.raises(InputError):
        next(puzzles(kind))
