"""The prover's shortcuts, symmetry and lemmas, must never turn a "no" into a "yes"."""

from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from techniques.rules import RULES
from tests.rules.test_words import LAYOUTS
from verifier.checker import InternalError, OutOfBudget, Settings
from verifier.generator import Kind
from verifier.rules import lemmas, rule, theory
from verifier.rules.derivation import Derivation
from verifier.rules.pattern import Pattern
from verifier.rules.symmetry import symmetries
from verifier.rules.theory import Theory
from verifier.rules.world import World
from verifier.vocabulary import Layout

DIAGONAL = Kind(9, diagonals=True).layout()


def answers(chosen, layout, conflicts):
    """By dropped condition: whether the rule holds, where that is settled within the budget."""
    found, settled = Theory(chosen, layout, Settings(conflicts=conflicts)), {}
    for dropped in (None, *found.pattern._conditions):
        with suppress(OutOfBudget):
            settled[dropped] = found.holds(dropped)
    return settled


@pytest.mark.parametrize("index", range(len(RULES)), ids=[r.name for r in RULES])
def test_shortcuts_change_no_answer_on_4x4(index, monkeypatch):
    chosen, layout = RULES[index], LAYOUTS[index % len(LAYOUTS)]
    monkeypatch.setattr(theory, "CONFLICTS_BEFORE_LEMMAS", 1)
    quick = answers(chosen, layout, 500_000)
    monkeypatch.setattr(theory, "breaking_clauses", lambda *_: ())
    monkeypatch.setattr(lemmas, "instances", lambda *_: ())
    plain = answers(chosen, layout, 3_000)
    assert plain
    assert plain.items() <= quick.items()
    assert quick[None] or "rectangle" in chosen.name


@pytest.mark.parametrize("layout", [*LAYOUTS, Layout.of(6), Layout.of(9), DIAGONAL], ids=repr)
def test_a_symmetry_is_its_own_inverse_and_keeps_the_houses(layout):
    for cells, houses, digits in symmetries(layout, ()):
        for images in (cells, houses, digits):
            assert [images[image] for image in images] == list(range(len(images)))
        for house, members in enumerate(layout.houses):
            assert {cells[cell] for cell in members} == set(layout.houses[houses[house]])


def test_a_layout_keeps_only_its_own_symmetries():
    def moves(layout, *kinds):
        return sum(list(s.cells) != list(layout.cells) for s in symmetries(layout, kinds))

    assert moves(Layout.of(9)) == 2 * (6 + 2 + 1) + 1
    assert moves(Layout.of(9), frozenset(range(9))) == 2 * (6 + 2 + 1)
    assert moves(DIAGONAL) == 3
    assert moves(LAYOUTS[2]) == 0


def test_a_fault_in_one_corner_of_an_irregular_layout_is_found():
    """Only an extra house makes this rule wrong, wherever in the grid that house lies."""

    @rule("three-houses")
    def three_houses(p):
        cell = p.cell("cell")
        p.require("the cell is in four houses", cell.houses.size == 4)
        p.eliminate(cell.candidates)

    for cells in Random(1).sample(list(combinations(range(16), 4)), 12):
        layout = Layout.of(4, extra=[cells])
        has_grid = Theory(rule("any")(lambda p: p.eliminate(p.cell("c").candidates)), layout, Settings())
        assert Theory(three_houses, layout, Settings()).holds() == has_grid.holds()
    assert Theory(three_houses, Layout.of(4), Settings()).holds()


@pytest.mark.parametrize("layout", LAYOUTS, ids=repr)
def test_the_lemmas_hold_of_any_sets_by_sat_alone(layout, monkeypatch):
    @rule("counts")
    def counts(p):
        p.eliminate(p.digit("x").at(p.cell("target")))
        p.typically(p.cells("cells").size == p.houses("houses").size)
        p.assume_unique(p.candidates("pattern"))

    monkeypatch.setattr(theory, "breaking_clauses", lambda *_: ())
    found = Theory(counts, layout, Settings())
    assert {lemma for lemma, _ in found._instances} == {lemmas.DISTINCT, lemmas.ONE_EACH, lemmas.SWAP}
    for lemma, fact in found._instances:
        lemma.prove(layout, Settings.conflicts)
        assert not found._formula.solve([-fact._literal], Settings.conflicts)


@pytest.mark.parametrize("way", ["by_cases", "by_counting"])
def test_a_false_step_of_a_lemma_is_refused(way):
    p = Pattern(World(Layout.of(4)))
    a, b = p.cells("a"), p.cells("b")
    proof = getattr(Derivation([a <= b], 10_000), way)
    proof(a.size <= b.size)
    with pytest.raises(InternalError):
        proof(a.size < b.size)


def test_a_lemma_that_is_not_proved_is_not_used(monkeypatch):
    def give_up(*_):
        raise OutOfBudget("no answer")

    monkeypatch.setattr(theory, "CONFLICTS_BEFORE_LEMMAS", 1)
    monkeypatch.setattr(lemmas, "DISTINCT", lemmas.DISTINCT._replace(prove=give_up))
    found = Theory(next(r for r in RULES if r.name == "als-xz"), Layout.of(9), Settings())
    with pytest.raises(OutOfBudget):
        found.holds()
    assert found.lemmas == []
