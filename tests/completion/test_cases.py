"""Partial squares whose answers were computed by a program written apart from this one."""

import pytest

from tests.support import ROOT, records
from verifier.completion import complete, hall, read_squares

CASES = ROOT / "tests/data/completion.jsonl"
EXPECTED = {case["id"]: case["expect"] for case in records(CASES)}
SQUARES = {given.id: given.square for given in read_squares(CASES)}


@pytest.mark.parametrize("id", EXPECTED)
def test_each_case_gets_its_answers(id):
    completion, condition = complete(SQUARES[id]), hall(SQUARES[id])
    assert {"completable": completion.completable, "hall": condition.holds} == EXPECTED[id]
    assert (completion.solution is not None) == completion.completable
    assert (sum(condition.independence.values()) < len(condition.cells)) == (not condition.holds)


@pytest.mark.parametrize(
    ("id", "reason"),
    [
        ("t1-3-bad", "Ryser's condition fails: symbol 3 occurs 0 times, and needs r + s - n = 1"),
        ("t3-4x4-smallest", "symbol 4 is forced into one box twice: by row 3, and by column 3"),
        ("t3-6x6-fewest-cells", "symbol 5 is missing from columns 1 and 2, but only 1 box there can take it"),
        ("p1-2x2", "the 2 cells r1c3 and r1c4 of row 1 have only symbol 4 between them"),
        ("p2-3x3", "no symbol is left for r1c4"),
        ("hall-6x6-a", "CP-SAT proves that there is no completion, although Hall's Condition holds"),
    ],
)
def test_a_no_comes_with_its_reason(id, reason):
    assert complete(SQUARES[id]).reason == reason
