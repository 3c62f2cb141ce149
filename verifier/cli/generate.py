"""generate"""

from typing import Annotated

from typer import Option

from . import options as o
from .output import say, say_json


def generate(
    count: Annotated[int, Option("--count", "--limit", min=1, metavar="N", help="How many puzzles.")] = 1,
    seed: o.Seed = 0,
    size: o.Size = None,
    box: o.Box = None,
    jigsaw: o.Jigsaw = False,
    diagonals: o.Diagonals = False,
    windows: o.Windows = False,
    pencilmarks: o.Pencilmarks = False,
    as_json: o.AsJson = False,
) -> None:
    """Make puzzles that have exactly one solution. Those that a line cannot describe print as JSON."""
    from itertools import islice

    from verifier.formats.record import write_briefly
    from verifier.generator import Kind, puzzles
    from verifier.vocabulary import Layout

    kind = Kind(*o.size_and_box(size, box), jigsaw, diagonals, windows, pencilmarks)
    for number, puzzle in enumerate(islice(puzzles(kind, seed), count), 1):
        record = write_briefly(puzzle)
        if as_json or pencilmarks or puzzle.layout is not Layout.of(kind.size):
            say_json({"id": f"seed-{seed}-{number}"} | record)
        else:
            say(record["givens"])
