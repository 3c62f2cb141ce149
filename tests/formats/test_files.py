"""Files, folders and gzip, and files that cannot be read."""

import gzip
import io
from itertools import islice

import pytest

from tests.formats.samples import PUZZLE, STATE
from verifier.formats.entry import Problem
from verifier.formats.reader import read


def test_a_folder_is_read_in_order_without_its_hidden_files(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/b.sdm.gz").write_bytes(gzip.compress(f"\ufeff{PUZZLE}\r\n".encode()))
    (tmp_path / "a.txt").write_bytes(f"Müller's set\n{PUZZLE}".encode("latin-1"))
    (tmp_path / "README").write_text("Some puzzles.")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert [(entry.where, entry.state) for entry in read([tmp_path])] == [
        (f"{tmp_path}/a.txt line 2", STATE),
        (f"{tmp_path}/deep/b.sdm.gz line 1", STATE),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing", None, "No such file"),
        ("empty", b"", "no puzzle"),
        ("binary", bytes(range(256)) * 9, "not UTF-8"),
        ("wide", PUZZLE.encode("utf-16"), "not UTF-8"),
        ("plain.gz", PUZZLE.encode(), "Not a gzipped file"),
        ("cut.gz", gzip.compress(PUZZLE.encode())[:30], "ended before"),
    ],
)
def test_a_bad_file_is_one_problem(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    (tmp_path / "good").write_text(PUZZLE)
    problem, entry = read([tmp_path / name, tmp_path / "good"])
    assert isinstance(problem, Problem)
    assert cause in problem.cause
    assert entry.state == STATE


@pytest.mark.parametrize("unit", [f"{PUZZLE}\n", "1...\n..2.\n....\n...3\n"])
def test_endless_input_streams(monkeypatch, unit):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[: len(unit)] = unit.encode()
            return len(unit)

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert [entry.state.values[0] for entry in islice(read(["-"]), 3)] == [int(unit[0])] * 3
