"""The adapters, with the solvers of the `peers` extra. Each test skips where its solver is not installed."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from verifier import hunt, verify_corpus

ADAPTERS = Path(__file__).parents[2] / "examples" / "adapters"


def adapter(package):
    if not find_spec(package):
        pytest.skip(f"{package} is not installed")
    return shlex.join([sys.executable, str(ADAPTERS / f"{package}_adapter.py")])


def test_hunt_refutes_dokusans_xy_wing():
    tally = hunt(solver=adapter("dokusan"), states=100, jobs=1)
    assert [result["technique"] for result in tally.failures] == ["XY Wing"]


@pytest.mark.parametrize("package", ["dedoku", "hodoku"])
def test_the_steps_of_the_others_hold(package):
    tally = verify_corpus(solver=adapter(package), limit=1, jobs=1)
    assert (tally.exit_code, tally.solved) == (0, 1)
