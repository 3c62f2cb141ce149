"""The states that a hunt makes are fair to a solver, and its planted faults are what they claim to be."""

from random import Random

import pytest

from benchmarks.planted.faults import FAULTS
from verifier.checker import Checker, witness
from verifier.formats.record import read_state, write_state
from verifier.generator import Kind
from verifier.hunting.edits import singles
from verifier.hunting.starts import Starts
from verifier.hunting.states import Maker


def maker(kind):
    return Maker(Starts(kind), Checker(), Random(1), fresh=False)


@pytest.mark.parametrize(
    "kind",
    [
        Kind(),
        Kind(4),
        Kind(6, (3, 2)),
        Kind(5),
        Kind(jigsaw=True),
        Kind(windows=True),
        Kind(pencilmarks=True),
    ],
)
def test_each_state_has_its_solution_and_survives_its_record(kind):
    make = maker(kind)
    for made in (position for _ in range(25) for position in make.make(make.kind())):
        for state, solution in (made, make.changed(made)):
            witness.check_solution(state.layout, state.candidates, solution)
            assert read_state(write_state(state)) == state
            assert not state.stale and not state.candidates & ~state.allowed
            assert kind.pencilmarks or "puzzle_candidates" not in write_state(state)


def test_thinning_keeps_the_one_solution_and_makes_no_single():
    make, checker = maker(Kind()), Checker()
    for state, solution in (position for _ in range(10) for position in make.thinned()):
        assert checker.solutions(state.layout, state.allowed) == (solution,)
        assert not singles(state)


def test_no_step_of_a_sound_finder_applies_to_a_blend():
    make = maker(Kind())
    finders = {fault.find for fault in FAULTS if not fault.find.__module__.endswith("uniqueness")}
    blends = [position.state for _ in range(3) for position in make.blended()]
    assert any(state.open_cells for state in blends)
    assert not [step for state in blends for find in finders for step in find(state, "")]
