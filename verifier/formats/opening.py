"""Files, folders, gzip and standard input, as numbered lines of bounded length."""

import gzip
import io
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from verifier.vocabulary import InputError

MAX_LINE = 1_000_000


def files_in(source: str | Path) -> list[str]:
    """A file's own name, or the files under a folder in order, hidden ones aside."""
    folder = Path(source)
    if source in ("-", "") or not folder.is_dir():
        return [str(source)]
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return [str(p) for p in found if not any(part.startswith(".") for part in p.relative_to(folder).parts)]


def open_text(name: str) -> TextIO:
    """A byte that is not UTF-8 does no harm in a comment, and is reported as a stray symbol in a grid."""
    if name.lower().endswith(".gz"):
        return gzip.open(name, "rt", encoding="utf-8-sig", errors="replace")
    if name == "-":
        return _Borrowed(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    return open(name, encoding="utf-8-sig", errors="replace")


def lines_of(stream: TextIO) -> Iterable[tuple[int, str]]:
    """Raises InputError where the stream turns out not to be lines of text."""
    return enumerate(_lines(stream), 1)


def _lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_LINE + 1):
        if "\0" in line:
            raise InputError("this is not UTF-8 text: it is binary, compressed or UTF-16")
        yield line.removesuffix("\n")
        while len(line) > MAX_LINE and not line.endswith("\n"):
            line = stream.readline(MAX_LINE + 1)


class _Borrowed(io.TextIOWrapper):
    """Leaves the stream beneath it open."""

    def close(self) -> None:
        self.flush()
