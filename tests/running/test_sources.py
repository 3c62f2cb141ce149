"""Other people's functions and programs, behaving and misbehaving."""

import os
import shlex
import shutil
import sys
import time

import pytest

from tests.support import EXAMPLES
from verifier import InputError, Step, verify_corpus
from verifier.formats.record import read_state


def raises(state):
    raise KeyError("pivot")


def exits(state):
    sys.exit(0)


def dies(state):
    os._exit(0)


def hangs(state):
    time.sleep(60)


def returns_rubbish(state):
    return ["r1c1<>1"]


def leaves_the_grid(state):
    yield Step(1 << 729)


def concludes_nothing(state):
    yield {"premises": ["r1c1"]}


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (raises, "KeyError: 'pivot'"),
        (exits, "SystemExit"),
        (dies, "exited with status 0"),
        (hangs, "no answer in 0.5 s"),
        (returns_rubbish, "neither a Step nor a dictionary"),
        (leaves_the_grid, "malformed step"),
        (concludes_nothing, "no conclusion"),
    ],
)
def test_a_broken_function_is_reported_with_its_state_and_the_run_goes_on(function, reason):
    tally = verify_corpus(plugins=[function], limit=2, timeout=0.5 if function is hangs else 30)
    assert (tally.exit_code, tally.solved) == (1, 2)
    failure = tally.failures[0]
    assert (failure["technique"], failure["verdict"]) == (function.__name__, "crashed")
    assert reason in failure["reason"]
    assert read_state(failure).open_cells


def program(code):
    return shlex.join([sys.executable, "-u", "-c", f"import sys, time\nfor line in sys.stdin: {code}"])


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("sys.exit(7)", "exited with status 7"),
        ("time.sleep(60)", "no answer"),
        ("print('thinking...')", "'thinking...'"),
        ("print('[]')", "'[]'"),
        ("sys.stdout.buffer.write(b'\\xff\\xfe\\n')", "where one line"),
        ("""print('{"steps": [{"technique": "x", "eliminations": ["r0c1<>1"]}]}')""", "not a cell"),
    ],
)
def test_a_broken_program_is_reported_and_the_run_goes_on(code, reason):
    tally = verify_corpus(solver=program(code), limit=2, timeout=0.5 if "sleep" in code else 30)
    assert (tally.exit_code, tally.solved) == (1, 2)
    assert reason in tally.failures[0]["reason"]


def test_a_program_that_finds_nothing_is_no_pass():
    assert verify_corpus(solver=program("""print('{"steps": []}')"""), limit=1).exit_code == 3


@pytest.mark.parametrize("command", ["no-such-solver --fast", "", "'unclosed"])
def test_a_command_that_cannot_start_says_so(command):
    with pytest.raises(InputError, match="solver command"):
        verify_corpus(solver=command, limit=1)


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js")
def test_the_javascript_example_is_proved_and_can_be_narrowed():
    command = shlex.join(["node", str(EXAMPLES / "solver.js")])
    tally = verify_corpus(solver=command, limit=15)
    assert (tally.exit_code, list(tally.fired)) == (0, ["naked pair", "naked single"])
    assert tally.verdicts["proved"] == tally.verdicts.total()
    assert list(verify_corpus(solver=command, techniques=["naked-pair"], limit=15).fired) == ["naked-pair"]


def test_a_plugin_may_share_a_name_with_our_modules_and_print(tmp_path, capfd):
    path = tmp_path / "techniques.py"
    path.write_text(
        f"print('loading')\n{(EXAMPLES / 'xy_wing.py').read_text()}\ndef _helper(state): print('x')\n"
    )
    tally = verify_corpus(plugins=[path], limit=30)
    assert (tally.exit_code, list(tally.fired)) == (0, ["xy_wing"])
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("text", ["def (", "import no_such_module", "raise SystemExit", "x = 1"])
def test_a_plugin_that_cannot_be_used_says_why(tmp_path, text):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=r"mine\.py"):
        verify_corpus(plugins=[tmp_path / "mine.py"])
