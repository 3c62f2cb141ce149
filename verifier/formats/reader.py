"""Reads puzzles, states and steps in every form that we know, telling the forms apart line by line."""

import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from verifier.vocabulary import InputError

from . import hodoku, oneline, record
from .draft import Box, Draft
from .entry import Entry, Problem
from .opening import files_in, lines_of, open_text


def read(
    sources: Iterable[str | Path], *, alphabet: str | None = None, box: Box | None = None, steps: bool = False
) -> Iterator[Entry | Problem]:
    """Stream the entries of files, folders, gzip files and `-`. Entries have steps only if `steps` is set."""
    for source in sources:
        for name in files_in(source):
            try:
                with open_text(name) as stream:
                    yield from _read(name, stream, alphabet, box, steps)
            except (OSError, EOFError, zlib.error, InputError) as error:
                yield Problem(name, getattr(error, "strerror", None) or str(error))


def read_text(
    text: str, *, alphabet: str | None = None, box: Box | None = None, steps: bool = False
) -> Iterator[Entry | Problem]:
    return _read("text", io.StringIO(text), alphabet, box, steps)


def _read(
    name: str, stream: TextIO, alphabet: str | None, box: Box | None, steps: bool
) -> Iterator[Entry | Problem]:
    for number, line in lines_of(stream):
        line, where = line.strip(), f"{name} line {number}"
        try:
            drafts: list[Draft] = []
            if not line or line[0] == "#":
                continue
            if line[0] == "{":
                try:
                    fields = json.loads(line)
                except ValueError as error:
                    raise InputError(f"this is not JSON: {error}") from None
                state = record.read_state(fields)
                step = record.read_step(fields, state.layout) if steps else None
                yield Entry(
                    str(fields.get("id") or where), where, state, step, str(fields.get("prefer") or "")
                )
            elif library := re.fullmatch(hodoku.LIBRARY_LINE, line):
                drafts = [hodoku.read_line(library[1], library[2])]
            else:
                drafts = oneline.drafts_in(line, alphabet)
            for draft in drafts:
                yield Entry(draft.id or where, where, draft.state(box), draft.step if steps else None)
        except InputError as error:
            yield Problem(where, str(error))
