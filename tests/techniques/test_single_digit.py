import pytest

from tests.techniques.drawn import drawn, found, without

NAMES = ["skyscraper", "two-string-kite", "turbot-fish"]


@pytest.mark.parametrize(
    ("pattern", "victims", "names"),
    [
        ({"1r1": "r1c14", "1r5": "r5c15"}, "r23c5 r46c4", {"skyscraper", "turbot-fish"}),
        ({"1c1": "r14c1", "1c5": "r15c5"}, "r5c23 r4c46", {"skyscraper", "turbot-fish"}),
        ({"1r1": "r1c25", "1c1": "r25c1"}, "r5c5", {"two-string-kite", "turbot-fish"}),
        ({"1r5": "r5c15", "1b1": "r1c1 r2c2"}, "r2c5", {"turbot-fish"}),
        ({"1r1": "r1c147", "1r5": "r5c15"}, "", set()),
        ({"1r1": "r1c45", "1c1": "r45c1"}, "", set()),
    ],
)
def test_two_links_are_named_by_their_houses(pattern, victims, names):
    for name in NAMES:
        assert found(name, drawn(pattern)) == [(without("1", victims), set(pattern))] * (name in names)


def test_an_empty_rectangle_needs_all_places_of_the_box_on_its_arms():
    pattern = {"1b1": "r1c123 r23c1", "1c5": "r15c5"}
    assert found("empty-rectangle", drawn(pattern)) == [(without("1", "r5c1"), set(pattern))]
    assert found("empty-rectangle", drawn(pattern | {"1b1": "r1c123 r23c1 r2c2"})) == []


def test_two_empty_rectangles_of_one_box_are_a_dual():
    pattern = {"1b1": "r1c123 r23c1", "1c5": "r15c5", "1r8": "r8c18"}
    assert found("dual-empty-rectangle", drawn(pattern)) == [(without("1", "r5c1 r1c8"), set(pattern))]


def test_two_kites_on_one_hinge_are_a_dual():
    kite = {"1r1": "r1c25", "1c1": "r25c1"}
    assert found("dual-two-string-kite", drawn(kite)) == []
    pattern = kite | {"1r2": "r2c18", "1c2": "r18c2"}
    assert found("dual-two-string-kite", drawn(pattern)) == [(without("1", "r5c5 r8c8"), set(pattern))]
