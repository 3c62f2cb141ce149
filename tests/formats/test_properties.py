"""What we write reads back, and no junk gets past the readers as anything but a Problem or an InputError."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import FORUM, PUZZLE, REGIONS, entries, states
from tests.formats.test_grids import FORMS
from verifier.formats import record
from verifier.formats.entry import Entry, Problem
from verifier.formats.grids import pencilmark_grid, value_grid
from verifier.formats.hodoku import library_line
from verifier.formats.reader import read_state, read_text
from verifier.formats.results import claim
from verifier.formats.typed import read_typed
from verifier.vocabulary import InputError, Layout, State, Step, each, set_of

LAYOUTS = [
    *map(Layout.of, (4, 5, 6, 8, 9, 12, 16)),
    Layout.of(6, (3, 2)),
    Layout.of(9, (1, 9)),
    Layout.of(9, regions=REGIONS, extra=[range(0, 81, 10)]),
    Layout.of(4, regions="1112132233423444"),
]


@st.composite
def positions(draw, layouts=LAYOUTS):
    """A state and a step. Neither need be consistent."""
    layout, random = draw(st.sampled_from(layouts)), draw(st.randoms(use_true_random=True))
    values = [random.choice(layout.digits) * (random.random() < 0.3) for _ in layout.cells]
    values[0] = 0
    full = State.of(layout, [digit * (random.random() < 0.7) for digit in values], values)
    gone = full.open & random.getrandbits(layout.size**3) & random.getrandbits(layout.size**3)
    state = State(layout, full.candidates & ~gone, full.filled, full.givens, full.puzzle)
    chosen = random.sample(each(state.open or 1), min(4, (state.open or 1).bit_count()))
    return state, Step(set_of(chosen[:3]), set_of(chosen[3:]), set_of(random.sample(layout.cells, 2)))


@settings(max_examples=150)
@given(positions())
def test_drawn_grids_read_back(position):
    state, step = position
    (entry,) = entries(pencilmark_grid(state, step), steps=True)
    assert record.write_state(entry.state)["candidates"] == record.write_state(state)["candidates"]
    assert (entry.state.layout.houses, entry.state.filled) == (state.layout.houses, state.filled)
    assert (entry.step or Step()).eliminations == step.eliminations & state.open
    (puzzle,) = states(value_grid(state.layout, state.values))
    assert (puzzle.layout.houses, puzzle.values) == (state.layout.houses, state.values)


@given(positions([Layout.of(9)]), st.booleans())
def test_library_lines_read_back(position, fires):
    state, step = position
    (entry,) = entries(library_line(state, step, "0606", fires=fires), steps=True)
    assert entry.state == state
    assert entry.step == Step(step.eliminations, step.placements, 0, True, technique="Hidden Rectangle")


@given(positions())
def test_records_and_their_conclusions_read_back(position):
    state, step = position
    written = record.write_state(state) | record.write_step(step, state.layout)
    (entry,) = entries(json.dumps(written), steps=True)
    assert (entry.state, entry.step) == (state, step)
    assert read_typed(claim(written), state).step == step._replace(premises=0)


PIECES = [
    *'0123456789.-+=|:,; \t\n(){}[]"#rcbpxAG²٣\0',
    "r1c1",
    "<>",
    "=>",
    "(5=4)",
    "loop",
    "regions: ",
    "9" * 16,
]
JUNK = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
STEPS = ["(257=8)r289c8 - (8=7)r7c9 - (7=825)r289c8 => -2r6c8", "(1): r5c4-r5c8=r9c8", "X: r12c3<>45, r1c2=3"]


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(JUNK) + text[start + draw(st.sampled_from([0, 1, 5, 500])) :]
    return text


@settings(max_examples=500)
@given(damaged([*FORMS.values(), FORUM + STEPS[0], f"{PUZZLE}|{REGIONS}|X"]) | st.text(), st.booleans())
def test_junk_gives_entries_or_problems(text, steps):
    found = list(read_text(text, steps=steps))
    assert found
    assert all(isinstance(item, Entry | Problem) for item in found)


@settings(max_examples=500)
@given(damaged(STEPS))
def test_a_junk_step_is_refused_or_stays_on_the_grid(text):
    state = read_state(FORUM)
    with suppress(InputError):
        step = read_typed(text, state).step
        assert 0 < step.eliminations | step.placements <= state.layout.all_candidates


@given(st.integers(0, 80), st.sampled_from(["", "11", "q", "é", " ", ","]))
def test_no_slip_in_a_line_is_silent(cell, slip):
    _, *found = read_text(f"{PUZZLE}\n{PUZZLE[:cell]}{slip}{PUZZLE[cell + 1 :]}")
    assert [type(item) for item in found] == [Problem]
