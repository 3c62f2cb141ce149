import pytest

from tests.techniques.drawn import BY_NAME, drawn, found, without
from verifier.vocabulary import Layout, State


def test_a_pair_in_two_houses_is_locked_and_is_listed_once():
    state = drawn({"r1c1": "12", "r1c2": "12"})
    step = (without("12", "r1c3456789 r23c123"), {"r1c1", "r1c2"})
    assert found("locked-pair", state) == found("naked-pair", state) == [step]


def test_a_triple_needs_no_cell_with_all_its_digits():
    state = drawn({"r1c1": "12", "r1c4": "23", "r1c7": "13"})
    assert found("naked-triple", state) == [(without("123", "r1c235689"), {"r1c1", "r1c4", "r1c7"})]
    assert found("locked-triple", state) == found("naked-pair", state) == found("naked-quad", state) == []


def test_hidden_digits_clear_their_cells():
    state = drawn({"1c1": "r14c1", "2c1": "r47c1", "3c1": "r17c1"})
    assert found("hidden-triple", state) == [(without("456789", "r147c1"), {"1c1", "2c1", "3c1"})]


@pytest.mark.parametrize(
    ("name", "near_miss"),
    [
        ("naked-pair", {"r1c1": "12", "r1c4": "123"}),
        ("naked-pair", {"r1c1": "12", "r2c4": "12"}),
        ("hidden-pair", {"1r1": "r1c14", "2r1": "r1c147"}),
    ],
)
def test_near_misses_do_not_fire(name, near_miss):
    assert found(name, drawn(near_miss)) == []


def test_many_digits_crammed_into_two_cells_do_not_explode_the_search():
    layout = Layout.of(25)
    state = State(layout, layout.within(0b11) | layout.at(0b100, 25))
    assert list(BY_NAME["hidden-quad"](state)) == []
