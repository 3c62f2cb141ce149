from tests.techniques.drawn import drawn, found, without
from verifier.vocabulary import Layout

DIAGONAL = Layout.of(9, extra=[range(0, 81, 10)])


def test_a_box_points_along_a_line():
    state = drawn({"5b1": "r1c12"})
    assert found("pointing", state) == [(without("5", "r1c456789"), {"5b1"})]
    assert found("claiming", state) == []


def test_a_line_claims_a_box():
    state = drawn({"5c1": "r13c1"})
    assert found("claiming", state) == [(without("5", "r123c23"), {"5c1"})]
    assert found("pointing", state) == []


def test_a_box_points_along_a_diagonal_only_where_that_is_a_house():
    pattern = {"5b1": "r1c1 r2c2"}
    assert found("pointing", drawn(pattern)) == []
    assert found("pointing", drawn(pattern, DIAGONAL)) == [
        (without("5", "r4c4 r5c5 r6c6 r7c7 r8c8 r9c9"), {"5b1"})
    ]


def test_a_victim_may_see_the_places_through_different_houses():
    assert found("claiming", drawn({"5r1": "r1c15"}, DIAGONAL)) == [(without("5", "r5c5"), {"5r1"})]
