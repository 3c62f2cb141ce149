"""Tells the forms apart, line by line.

A grid is held back until the next one starts, since the lines after it may give its regions or its steps.
"""

import json
import re

from verifier.vocabulary import InputError, State

from . import hodoku, record
from .beside import is_full, take_full
from .blocks import Block, Gatherer
from .draft import Box, Draft, spell_out
from .entry import Entry, Problem
from .header import apply_columns, column_names
from .oneline import drafts_in, is_small_puzzle
from .opening import MAX_LINE
from .rows import row_in
from .typed import looks_like_step, mentions_step, read_typed

_PLAIN = re.compile(r"[.0-9]{81}")
_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_JSON = re.compile(r"""\[?\s*\{\s*(?:["']|\}|$)|\[$|\[\[.*\]\]$""")
_COMMENT = re.compile(r"#(?![\w()+-]{1,20}(?:[ \t|!]+[^\s\d|!:]{0,3}\d[^\s|!:]{0,20}){3,}[ \t|!]*$)|//")
"""A row of a forum grid may start with # too."""
_LAYOUT = re.compile(r"(regions|house|box)\s*[:=]\s*(\S{16,}|(?:r\d+c\d+[\s,]*)+|\d{1,2}x\d{1,2})", re.I)
_BRANCH = re.compile(r"\s+\(?r\d")
_NOT_A_STEP = (
    "this line concludes something, but is not written as a step: "
    "put the step on a line of its own, such as `name: r1c2<>3`, or start the line with # if it is a remark"
)


class Parser:
    """Feed it the lines of one file, and empty `found` as you go."""

    def __init__(self, name: str, alphabet: str | None, box: Box | None, steps: bool):
        self.name, self._alphabet, self._box, self._steps = name, alphabet, box, steps
        self._plain = alphabet is None or len(spell_out(alphabet)) != 9
        """Whether a 9x9 grid is written in the usual digits."""
        self.found: list[Entry | Problem] = []
        self._rows = Gatherer()
        self._held: tuple[str, Draft] | None = None
        self._replayed: State | None = None
        """The last grid, after the steps that have followed it."""
        self._in_log = self._in_branches = self._lost_grid = False
        self._columns: list[str] = []
        """The names in the last CSV header."""
        self._json: list[str] = []
        self._json_start = self._json_indent = self._json_length = 0

    def feed(self, number: int, raw: str) -> None:
        try:
            self._line(number, raw)
        except InputError as error:
            self._end_rows()
            self._refuse(number, error)

    def finish(self) -> None:
        if self._json:
            self._end_json()
        self._end_rows()
        self._release()

    def _line(self, number: int, raw: str) -> None:
        line = raw.strip().removeprefix("\ufeff")
        if len(raw) > MAX_LINE:
            raise InputError("the line is longer than 1 MB, which is the limit")
        if self._json or (line[:1] in "{[" and _JSON.match(line)):
            self._json_line(number, raw, line)
        elif self._plain and _PLAIN.fullmatch(line) and ("." in line or line.count("0") > 9):
            self._end_rows()
            self._hold(number, Draft(9, line.encode().translate(_VALUES)))
        elif not line and "\t" not in raw:
            self._rows.gap()
        elif _COMMENT.match(line):
            self._end_rows()
        elif library := hodoku.library_line_in(line):
            self._end_rows()
            self._library(number, library, raw)
        elif state := hodoku.state_in(line):
            self._end_rows()
            self._hold(number, state)
        elif layout := _LAYOUT.fullmatch(line):
            self._end_rows()
            self._layout(layout[1].lower(), layout[2])
        elif looks_like_step(line) and not self._drafts(line):
            self._end_rows()
            self._step(number, raw)
        else:
            self._grid_or_title(number, raw, line)
            if self._steps and mentions_step(line) and not self._is_branch(raw):
                self._end_rows()
                self._release()
                self.found.append(Problem(self._where(number), _NOT_A_STEP))

    def _grid_or_title(self, number: int, raw: str, line: str) -> None:
        word = line.strip('",;')
        if not self._rows and self._belongs_to_held(word):
            return
        maybe_row = is_small_puzzle(word) or (len(line) < 1_000 and line.count("|") > 4)
        drafts = [] if maybe_row else self._drafts(line)
        if not drafts and (row := row_in(number, raw.rstrip(" ") if "\t" in raw else line)):
            for block in self._rows.add(row):
                self._block(block)
            return
        if any(map(str.isalnum, line)) and not re.fullmatch(r"\W*c1\W.*", line):
            self._end_rows()
        drafts = self._drafts(line) if maybe_row else drafts
        if drafts:
            apply_columns(self._columns, raw, drafts[0])
        else:
            self._columns = column_names(raw) or self._columns
        for draft in drafts:
            self._hold(number, draft)
            self._in_log = bool(hodoku.LOG_HEADER.search(line))

    def _drafts(self, line: str) -> list[Draft]:
        return drafts_in(line, self._alphabet)

    # Grids

    def _end_rows(self) -> None:
        if self._rows:
            for block in self._rows.flush():
                self._block(block)

    def _block(self, block: Block) -> None:
        first, text = block.rows[0], block.text()
        try:
            if not (text and self._belongs_to_held(text)):
                self._hold(first.number, block.draft(self._alphabet))
        except InputError as error:
            self._refuse(first.number, error)

    def _belongs_to_held(self, word: str) -> bool:
        """Take a full grid as the solution or the regions of the grid before it, if it is either."""
        if not self._held or len(word) != self._held[1].size ** 2:
            return False
        return is_full(word) and take_full(self._held[1], word)

    def _library(self, number: int, draft: Draft, raw: str) -> None:
        """A library line inside a log is one of its steps, and stands aside from the replay."""
        if not (self._in_log and raw[0].isspace()):
            self._hold(number, draft)
        elif self._steps:
            self._release()
            where = self._where(number)
            self.found.append(Entry(where, where, draft.state(self._box), draft.step))

    def _layout(self, key: str, text: str) -> None:
        if not self._held:
            raise InputError(f"a line of {key} must follow its grid")
        draft = self._held[1]
        try:
            if key == "regions":
                draft.regions = text
            elif key == "house":
                draft.houses.append([record.read_cell(name, draft.size) for name in re.findall(r"\w+", text)])
            elif shape := re.fullmatch(r"(\d{1,2})x(\d{1,2})", text.lower()):
                draft.box = int(shape[1]), int(shape[2])
            else:
                raise InputError("a box is given as rows by columns, such as 2x3")
        except InputError:
            self._held = None
            raise

    def _hold(self, number: int, draft: Draft) -> None:
        self._release()
        self._held = self._where(number), draft

    def _release(self) -> None:
        if not self._held:
            return
        (where, draft), self._held = self._held, None
        try:
            state = self._replayed = draft.state(self._box)
        except InputError as error:
            self._replayed, self._lost_grid = None, True
            self.found.append(Problem(where, str(error)))
        else:
            self.found.append(Entry(draft.id or where, where, state, draft.step if self._steps else None))

    def _refuse(self, number: int, error: InputError) -> None:
        """What could not be read may have been a grid, so the steps that follow belong to no grid."""
        self._release()
        self._replayed, self._lost_grid = None, True
        self.found.append(Problem(self._where(number), str(error)))

    def _where(self, number: int) -> str:
        return f"{self.name} line {number}"

    # Steps

    def _is_branch(self, raw: str) -> bool:
        """Whether it is one of the suppositions that a log lists under a forcing chain."""
        return self._in_branches and bool(_BRANCH.match(raw))

    def _step(self, number: int, raw: str) -> None:
        if not self._steps or self._is_branch(raw):
            return
        self._release()
        state, where = self._replayed, self._where(number)
        self._in_branches = bool(re.search("Forcing|Kraken", raw))
        try:
            if state is None:
                raise InputError(f"this step {'is on an unread' if self._lost_grid else 'follows no'} grid")
            if state.givens == state.layout.all_cells:
                raise InputError(
                    "this step follows a full grid: the log must show the puzzle, not its solution"
                )
            step, eureka, flaw = read_typed(raw, state)
        except InputError as error:
            self.found.append(Problem(where, str(error)))
        else:
            self.found.append(Entry(where, where, state, step, "", eureka, flaw))
            self._replayed = state.after(step)

    # Step records

    def _json_line(self, number: int, raw: str, line: str) -> None:
        """A record is one line, or runs from a bracket on a line of its own to the bracket that closes it."""
        indent = len(raw) - len(raw.lstrip())
        if not self._json:
            self._end_rows()
            self._release()
            self._json_start, self._json_indent, self._json_length = number, indent, 0
        self._json.append(line)
        self._json_length += len(line)
        spread = self._json[0].replace(" ", "") in ("{", "[", "[{")
        closes = line[:1] in ("}", "]") and indent <= self._json_indent
        if not spread or closes or self._json_length > MAX_LINE:
            self._end_json()

    def _end_json(self) -> None:
        text, self._json = "\n".join(self._json), []
        try:
            data = json.loads(text.removesuffix(","))
        except (ValueError, RecursionError) as error:
            cause = f"this is not JSON: {getattr(error, 'msg', 'it is too deep, or a number is too long')}"
            if self._json_length > MAX_LINE:
                cause = "this JSON is longer than 1 MB, which is the limit: write one record to a line"
            self._refuse(self._json_start, InputError(cause))
            return
        if isinstance(data, list) and data and isinstance(data[0], list):
            data = {"givens": data}
        for fields in data if isinstance(data, list) else [data]:
            try:
                self._record(fields, self._where(self._json_start))
            except InputError as error:
                self._refuse(self._json_start, error)

    def _record(self, fields: object, where: str) -> None:
        if not isinstance(fields, dict):
            raise InputError("a step record must be a JSON object")
        if self._box and fields.get("box") is None:
            fields["box"] = list(self._box)
        state = self._replayed = record.read_state(fields)
        id = where if fields.get("id") in (None, "") else str(fields["id"])
        entry = Entry(id, where, state, prefer=str(fields.get("prefer") or ""))
        if fields.get("eliminations") or fields.get("placements"):
            entry = entry._replace(record=fields)
        if self._steps:
            entry = entry._replace(step=record.read_step(fields, state.layout))
            if eureka := fields.get("eureka"):
                entry = entry._replace(eureka=str(eureka), flaw=read_typed(str(eureka), state).flaw)
        self.found.append(entry)
