"""Lets sudoku-verifier audit dokusan 0.1.0: every step of each technique, in the order of its solver.

    verify-corpus --solver 'python dokusan_adapter.py'

dokusan reports a step as the new contents of some cells, so the conclusions are the difference.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from dokusan import techniques
from dokusan.boards import BoxSize, Cell, Position, Sudoku

ORDER = "LoneSingle HiddenSingle NakedPair NakedTriplet LockedCandidate XYWing UniqueRectangle"


def board(state: dict[str, Any]) -> Any:
    cells = []
    for index, value in enumerate(state["values"]):
        row, column = divmod(index, 9)
        position = Position(row, column, row // 3 * 3 + column // 3)
        marks = {int(mark) for mark in state["candidates"][index * 9 : index * 9 + 9] if mark != "."}
        cells.append(Cell(position, candidates=marks) if value == "." else Cell(position, int(value)))
    return Sudoku(*cells, box_size=BoxSize(3, 3))


def steps(state: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if len(state["values"]) != 81 or state.keys() & {"box", "regions", "houses", "puzzle_candidates"}:
        return  # This adapter is for classic puzzles.
    sudoku = board(state)
    for name in ORDER.split():
        for step in getattr(techniques, name)(sudoku):
            placements, eliminations = [], []
            for change in step.changes:
                row, column, _ = change.position
                cell = f"r{row + 1}c{column + 1}"
                if change.value:
                    placements.append(f"{cell}={change.value}")
                else:
                    lost = sudoku[row, column].candidates - change.candidates
                    eliminations += [f"{cell}<>{digit}" for digit in sorted(lost)]
            yield {
                "technique": step.combination.name,
                "placements": placements,
                "eliminations": eliminations,
                "assumes_unique": name == "UniqueRectangle",
            }


for line in sys.stdin:
    print(json.dumps({"steps": list(steps(json.loads(line)))}), flush=True)
