"""generate"""

from typing import Annotated

from typer import Option

from . import options as o
from .output import say, say_json


def generate(
    count: Annotated[int, Option("--count", "--limit", min=1, metavar="N", help="How many puzzles.")] = 1,
    seed: o.Seed = 0,
    size: Annotated[
        int | None, Option(metavar="N", help="Cells in a row, from 4 to 25.  [default: 9]")
    ] = None,
    box: o.Box = None,
    jigsaw: Annotated[bool, Option("--jigsaw", help="Random regions instead of boxes.")] = False,
    diagonals: Annotated[bool, Option("--diagonals", help="Both diagonals are houses.")] = False,
    windows: Annotated[bool, Option("--windows", help="The windows of a windoku are houses.")] = False,
    pencilmarks: Annotated[bool, Option("--pencilmarks", help="Missing candidates are the clues.")] = False,
    as_json: o.AsJson = False,
) -> None:
    """Make puzzles that have exactly one solution. Those that a line cannot describe print as JSON."""
    from itertools import islice

    from verifier.formats.record import write_briefly
    from verifier.generator import Kind, puzzles
    from verifier.vocabulary import Layout

    shape = o.box_shape(box)
    kind = Kind(size or (shape[0] * shape[1] if shape else 9), shape, jigsaw, diagonals, windows, pencilmarks)
    for number, puzzle in enumerate(islice(puzzles(kind, seed), count), 1):
        record = write_briefly(puzzle)
        if as_json or pencilmarks or puzzle.layout is not Layout.of(kind.size):
            say_json({"id": f"seed-{seed}-{number}"} | record)
        else:
            say(record["givens"])
