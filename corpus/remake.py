"""Remakes the bundled corpus from the project's own generator: `python corpus/remake.py`.

puzzles.jsonl has puzzles of every kind. positions.jsonl has, for each technique, states from the walks of
further puzzles on which it fires, since a walk that takes the simplest step would never reach some of them.
"""

import json
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from verifier.files import replace_file
from verifier.formats.record import Record, write_briefly
from verifier.generator import Kind, puzzles
from verifier.running.catalogue import catalogue
from verifier.running.listing import hard_states
from verifier.vocabulary import Technique

PUZZLES = {
    "classic": (Kind(), 150),
    "4x4": (Kind(4), 3),
    "6x6": (Kind(6), 6),
    "latin": (Kind(7), 4),
    "jigsaw": (Kind(jigsaw=True), 8),
    "diagonal": (Kind(diagonals=True), 6),
    "windoku": (Kind(windows=True), 6),
    "jigsaw-diagonal": (Kind(jigsaw=True, diagonals=True), 3),
    "pencilmark": (Kind(pencilmarks=True), 4),
    "12x12": (Kind(12), 3),
    "16x16": (Kind(16), 2),
}
POSITIONS_EACH = 2
SEARCHES = ((Kind(), 3000), (Kind(pencilmarks=True), 200), (Kind(jigsaw=True), 200))
"""Where to look for positions, and in how many puzzles at most."""


def main() -> None:
    folder = Path(__file__).parent
    records = [
        {"id": f"{name}-{number}"} | write_briefly(puzzle)
        for name, (kind, count) in PUZZLES.items()
        for number, puzzle in enumerate(islice(puzzles(kind, seed=1), count), 1)
    ]
    write(folder / "puzzles.jsonl", records)
    found = positions()
    write(folder / "positions.jsonl", (record for records in found.values() for record in records))
    if missing := [technique.name for technique, records in found.items() if not records]:
        sys.exit(f"no position was found for {', '.join(missing)}")


def positions() -> dict[Technique, list[Record]]:
    found: dict[Technique, list[Record]] = {t: [] for t in catalogue() if t.family != "singles"}
    for kind, most in SEARCHES:
        for searched, puzzle in enumerate(islice(puzzles(kind, seed=2), most)):
            # After a while, one position is enough for a rare technique.
            enough = POSITIONS_EACH if searched < 300 else 1
            wanted = [technique for technique, records in found.items() if len(records) < enough]
            if not wanted:
                break
            for state in hard_states(puzzle):
                for technique in [t for t in wanted if next(t(state), None)]:
                    wanted.remove(technique)
                    name = f"{technique.name}-{len(found[technique]) + 1}"
                    found[technique].append({"id": name, "prefer": technique.name} | write_briefly(state))
    return found


def write(path: Path, records: Iterable[Record]) -> None:
    replace_file(path, "".join(json.dumps(record) + "\n" for record in records))


if __name__ == "__main__":
    main()
