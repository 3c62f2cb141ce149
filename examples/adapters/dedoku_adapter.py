"""Lets sudoku-verifier audit dedoku 1.1.0: the first step of each technique, in the order of its solver.

    verify-corpus --solver 'python dedoku_adapter.py'

A dedoku technique changes the grid as it finds a step, so the next technique gets a new grid. To save time,
only the uniqueness techniques are tried after a single.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from dedoku import ContradictionError, Grid, SudokuSolver

TECHNIQUES = SudokuSolver.default_techniques()
FOR_ANY_PUZZLE = {technique.name for technique in SudokuSolver.default_techniques(assume_unique=False)}


def board(state: dict[str, Any]) -> Any:
    grid = Grid.from_string(state["givens"])
    for index, cell in enumerate(grid.cells):
        if state["values"][index] != state["givens"][index]:
            cell.set_value(int(state["values"][index]))
    for index, cell in enumerate(grid.cells):
        for digit in cell.candidates:
            if state["candidates"][index * 9 + digit - 1] == ".":
                cell.remove_candidate(digit)
    return grid


def steps(state: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if len(state["values"]) != 81 or state.keys() & {"box", "regions", "houses", "puzzle_candidates"}:
        return  # dedoku knows only classic puzzles.
    grid, single = board(state), False
    for technique in TECHNIQUES:
        if single and technique.name in FOR_ANY_PUZZLE:
            continue
        try:
            step = technique.apply(grid)
        except ContradictionError:
            if single:  # dedoku's own solver would not have come this far.
                return
            raise
        if step:
            yield {
                "technique": technique.name,
                "placements": [f"r{r + 1}c{c + 1}={digit}" for r, c, digit in step.placements],
                "eliminations": [f"r{r + 1}c{c + 1}<>{digit}" for r, c, digit in step.eliminations],
                "assumes_unique": technique.name not in FOR_ANY_PUZZLE,
            }
            grid, single = board(state), single or "Single" in technique.name


for line in sys.stdin:
    print(json.dumps({"steps": list(steps(json.loads(line)))}), flush=True)
