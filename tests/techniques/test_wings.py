"""Wings on drawn positions, and the near misses that must not fire."""

import pytest

from tests.techniques.drawn import drawn, found, without


def test_xy_wing_finds_its_pivot_wherever_it_comes_in_the_grid():
    state = drawn({"r1c1": "13", "r5c1": "12", "r5c5": "23"})
    assert found("xy-wing", state) == [(without("3", "r1c5"), {"r1c1", "r5c1", "r5c5"})]


def test_xyz_wing_needs_its_victims_to_see_the_pivot():
    state = drawn({"r1c1": "123", "r1c5": "13", "r2c2": "23"})
    assert found("xyz-wing", state) == [(without("3", "r1c23"), {"r1c1", "r1c5", "r2c2"})]


def test_w_wing():
    state = drawn({"r1c1": "12", "r5c5": "12", "1r9": "r9c15"})
    assert found("w-wing", state) == [(without("2", "r1c5 r5c1"), {"r1c1", "r5c5", "1r9"})]


def test_wxyz_wing():
    cells = {"r1c1": "1234", "r1c5": "14", "r1c8": "24", "r2c2": "34"}
    assert found("wxyz-wing", drawn(cells)) == [(without("4", "r1c23"), set(cells))]


@pytest.mark.parametrize(
    ("name", "premises"),
    [
        pytest.param(
            "xy-wing", {"r1c1": "13", "r5c1": "12", "r6c5": "23"}, id="a wing does not see the pivot"
        ),
        pytest.param("xyz-wing", {"r1c1": "123", "r1c5": "13", "r2c2": "13"}, id="equal wings"),
        pytest.param("w-wing", {"r1c1": "12", "r5c5": "12", "1r9": "r9c159"}, id="a third place"),
        pytest.param("w-wing", {"r1c1": "12", "r2c2": "12", "1r1": "r1c13"}, id="a wing is a link end"),
        pytest.param(
            "wxyz-wing", {"r1c1": "1234", "r1c5": "134", "r1c8": "24", "r2c2": "34"}, id="two unrestricted"
        ),
        pytest.param(
            "wxyz-wing", {"r1c1": "1234", "r1c5": "14", "r1c8": "24", "r1c2": "34"}, id="naked quad"
        ),
    ],
)
def test_near_misses_do_not_fire(name, premises):
    assert found(name, drawn(premises)) == []
