"""`complete` and `hall` as a user runs them."""

import json
import os
import signal
import threading

import pytest
from ortools.sat.python import cp_model

from tests import support
from verifier.completion import Square, complete
from verifier.vocabulary import Layout


def run(*arguments, text=""):
    done = support.run(*arguments, input=text)
    return done.returncode, done.stdout, done.stderr


def test_a_solution_is_written_as_the_givens_were():
    text = '{"id": "line", "givens": "1..."}\n{"id": "rows", "givens": [[0, 1], [0, 0]]}\n'
    code, output, _ = run("complete", "-", "--json", text=text)
    assert code == 0
    assert [json.loads(line)["solution"] for line in output.splitlines()] == ["1221", [[2, 1], [1, 2]]]


def test_a_no_comes_before_unreadable_input():
    code, output, errors = run("hall", "-", "--json", "--size", "4", text="12/9.\n12/.3\n12../..3.")
    assert (code, errors) == (1, "error: standard input line 1: line 1 has 9, but the grid is 4x4\n")
    holds, fails = map(json.loads, output.splitlines())
    assert (holds["hall"], holds["cells"]) == (True, None)
    assert (fails["hall"], fails["cells"]) == (False, ["r1c3", "r1c4"])
    assert fails["independence"] == {"1": 0, "2": 0, "3": 0, "4": 1}


def test_undecided_is_3_and_a_wrong_call_is_2():
    code, output, _ = run("complete", "-", "--size", "36", "--seconds", "0.001", "--json", text="1 .\n. 2")
    assert (code, json.loads(output)["completable"]) == (3, None)
    assert run("hall")[0] == 2


def test_an_empty_partition_needs_no_file():
    code, output, _ = run("complete", "--regions", "12/21")
    assert (code, output.splitlines()[0]) == (1, "empty square (2x2 square with regions): no completion")


def test_ctrl_c_stops_a_solve_that_would_not_end(monkeypatch):
    """No Latin square is orthogonal to the cyclic one of an even order, but search cannot show it."""
    solve = cp_model.CpSolver.solve

    def interrupted(*arguments):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        return solve(*arguments)

    monkeypatch.setattr(cp_model.CpSolver, "solve", interrupted)
    layout = Layout.of(14, regions=[sum(divmod(cell, 14)) % 14 for cell in range(14 * 14)])
    with pytest.raises(KeyboardInterrupt):
        complete(Square.of([], layout), seconds=300)
