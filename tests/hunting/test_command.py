"""The command: what it finds is saved, reported, and replayed by `check`."""

import json

from tests.support import EXAMPLES, run


def test_a_counterexample_is_saved_for_check_and_reported(tmp_path):
    plugin = EXAMPLES / "careless_x_wing.py"
    done = run("hunt", "--plugin", plugin, "--json", "--junit", "hunt.xml", "--jobs", 1, cwd=tmp_path)
    (failure,) = json.loads(done.stdout)["failures"]
    assert done.returncode == 1
    assert "<failure" in (tmp_path / "hunt.xml").read_text()
    replayed = run("check", "counterexamples.jsonl", "--json", cwd=tmp_path)
    assert json.loads(replayed.stdout)["verdict"] == failure["verdict"]


def test_a_file_that_cannot_be_saved_hides_no_fault(tmp_path):
    done = run("hunt", "--plugin", EXAMPLES / "careless_x_wing.py", "--save", tmp_path / "no/x", "--jobs", 1)
    assert done.returncode == 1
    assert "cannot be saved" in done.stderr and "FAILED: careless_x_wing" in done.stdout
