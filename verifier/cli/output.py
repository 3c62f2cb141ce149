"""Printing. Users' text goes through here, so that it cannot steer the terminal."""

import json
import sys
from collections.abc import Sequence

from verifier.text import printable


def say(text: str = "") -> None:
    """Print lines that are ours. Put a user's text through `printable` first, or it may add lines."""
    print("\n".join(map(printable, text.split("\n"))))


def complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns of numbers are set to the right."""
    lines = [list(header)]
    lines += [[f"{v:,}" if isinstance(v, int) else printable(str(v)) for v in row] for row in rows]
    columns = range(len(header))
    widths = [max(len(line[column]) for line in lines) for column in columns]
    sides = ["<>"[any(isinstance(row[column], int) for row in rows)] for column in columns]
    for line in lines:
        print("  ".join(f"{line[c]:{sides[c]}{widths[c]}}" for c in columns).rstrip())
