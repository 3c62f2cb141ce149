"""States and commands that many tests use."""

import json
import subprocess
import sys
from functools import cache
from itertools import islice
from pathlib import Path

from verifier.files import BUNDLED
from verifier.formats.record import read_state
from verifier.generator import puzzles
from verifier.vocabulary import State, each, members, set_of

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
BIN = Path(sys.executable).parent


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


CASES = {record["id"]: record for record in records(ROOT / "tests/data/steps.jsonl")}


@cache
def corpus(name):
    return [(record, read_state(record)) for record in records(BUNDLED / f"{name}.jsonl")]


@cache
def generated(kind, count=3):
    return list(islice(puzzles(kind, seed=7), count))


def classic_lines(count):
    return [record["givens"] for record, _ in corpus("puzzles")[:count]]


def relaxed(state, random, cells):
    """The state with some cells emptied and their peers' candidates restored: it gains solutions."""
    layout = state.layout
    emptied = set_of(random.sample(members(state.filled), min(cells, state.filled.bit_count())))
    placed = state.placed & ~layout.within(emptied)
    allowed = layout.allowed_by(placed)
    restored = allowed & ~layout.allowed_by(state.placed)
    return State(layout, state.candidates | restored, state.filled & ~emptied).as_puzzle()


def thinned(state, solution, random, share):
    """The same puzzle with a share of the false candidates gone."""
    false = each(state.candidates & ~solution)
    gone = set_of(random.sample(false, int(len(false) * share)))
    return State(state.layout, state.candidates & ~gone, state.filled, state.givens, state.puzzle)


def run(*arguments, **options):
    """Run `sudoku-verifier` as a user would."""
    command = [BIN / "sudoku-verifier", *map(str, arguments)]
    return subprocess.run(command, **{"capture_output": True, "text": True, "timeout": 240} | options)
