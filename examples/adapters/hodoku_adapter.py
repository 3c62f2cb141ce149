"""Lets sudoku-verifier audit hodoku-py 0.2.1: the first step of each technique, in the order of its solver.

    verify-corpus --solver 'python hodoku_adapter.py'

To save time, only the uniqueness techniques are tried after a single. Nice loops, ALS chains and the last
resorts can take many seconds a state, and are tried only if --technique names them as hodoku-py does.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from hodoku import SolutionType
from hodoku.core.grid import Grid
from hodoku.core.scoring import SOLVER_STEPS
from hodoku.solver.step_finder import SudokuStepFinder

SLOW = ("CONTINUOUS_NICE_LOOP", "GROUPED_CONTINUOUS_NICE_LOOP", "ALS_XY_CHAIN")
CATEGORIES = {entry.solution_type: entry.category.name for entry in SOLVER_STEPS}
QUICK = [kind for kind, category in CATEGORIES.items() if category != "LAST_RESORT" and kind.name not in SLOW]


def board(state: dict[str, Any]) -> Any:
    grid = Grid()
    cells = zip(state["givens"], state["values"], strict=True)
    grid.set_sudoku("".join(value if value == given else f"+{value}" for given, value in cells))
    for index in range(81):
        for digit in grid.get_candidates(index):
            if state["candidates"][index * 9 + digit - 1] == ".":
                grid.del_candidate(index, digit)
    return grid


def name(index: int) -> str:
    return f"r{index // 9 + 1}c{index % 9 + 1}"


def steps(state: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if len(state["values"]) != 81 or state.keys() & {"box", "regions", "houses", "puzzle_candidates"}:
        return  # hodoku-py knows only classic puzzles.
    finder, single = SudokuStepFinder(board(state)), False
    named = [kind for kind in SolutionType if kind.value in state.get("techniques", ())]
    for kind in named or QUICK:
        unique = CATEGORIES.get(kind) == "UNIQUENESS"
        if (unique or not single) and (step := finder.get_step(kind)):
            single = single or CATEGORIES.get(kind) == "SINGLES"
            eliminations = [f"{name(lost.index)}<>{lost.value}" for lost in step.candidates_to_delete]
            yield {
                "technique": step.type.value,
                "placements": [] if eliminations else [f"{name(step.indices[0])}={step.values[0]}"],
                "eliminations": eliminations,
                "assumes_unique": unique,
            }


for line in sys.stdin:
    print(json.dumps({"steps": list(steps(json.loads(line)))}), flush=True)
