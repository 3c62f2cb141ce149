"""A step as one line of text: bare conclusions, a Eureka chain, or a line of a solver's log."""

import re
from typing import NamedTuple

from verifier.vocabulary import InputError, State, Step

from .entry import Entry
from .eureka import LOOKS_LIKE_CHAIN, read_chain
from .notation import read_conclusions, read_deadly, read_premises, tidy

LONGEST_STEP = 20_000

_ARROW = re.compile(r"=?=>|⇒|(?<![\d<])->")
_CELL = re.compile(r"r\d+c\d|b\d+p\d", re.IGNORECASE)
_RATING = re.compile(r"(?:[\d:. -]*\s)?\d+\.\d, *(?=[A-Za-z\d])")
_UNIQUENESS = re.compile(r"unique|avoidable|hidden.rect|bivalue.universal|\bBUG|\b[AH]?UR\b", re.IGNORECASE)
_CLAIM = re.compile(
    r"(?:r\d+c\d+,\s*){0,99}r\d+c\d+\s*(?:<>|!=|≠|=)|[-+]\s*\(?\d+\)?\s*r\d+c\d", re.IGNORECASE
)
_REMARK = re.compile(r"\s(?:#|//)\s*[A-Za-z].*")


class Claim(NamedTuple):
    """A step, and what its author adds about it."""

    step: Step | str
    premises: str = ""
    unique: bool = False
    deadly: str = ""

    def on(self, entry: Entry) -> Entry:
        """The entry with this step in place of its own."""
        layout = entry.state.layout
        step, eureka, flaw = (
            read_typed(self.step, entry.state) if isinstance(self.step, str) else Typed(self.step)
        )
        if not (step.eliminations or step.placements):
            raise InputError("the step has no conclusion")
        step = step._replace(
            premises=step.premises | read_premises(self.premises, layout),
            assumes_unique=step.assumes_unique or self.unique or bool(self.deadly),
            deadly=read_deadly(self.deadly, layout) if self.deadly else step.deadly,
        )
        return entry._replace(step=step, eureka=eureka, flaw=flaw, record=None)


class Typed(NamedTuple):
    step: Step
    eureka: str = ""
    """The text, if it is a chain."""
    flaw: str = ""
    """Which link of the chain is false, and why."""


def looks_like_step(line: str) -> bool:
    """Whether a line of a file is meant as a step, and is not prose that speaks of one."""
    if len(line) > LONGEST_STEP:
        return bool(_ARROW.search(line))
    name, rest = _split_name(line)
    if _ARROW.search(line):
        return bool(_CELL.search(line))
    last = rest.rpartition(":")[2].strip() if name else rest
    return bool(_CLAIM.match(last) or LOOKS_LIKE_CHAIN.match(rest))


def read_typed(text: str, state: State) -> Typed:
    """`[name:] [chain or details =>] conclusions`. A chain alone concludes what its ends give."""
    if len(text) > LONGEST_STEP:
        raise InputError(f"the step has {len(text):,} characters, the limit is {LONGEST_STEP:,}")
    text = _REMARK.sub("", " ".join(text.split()))
    name, rest = _split_name(text)
    *before, last = _ARROW.split(rest, maxsplit=1)
    reasons = before[0].strip() if before else last
    unique = bool(_UNIQUENESS.search(name))
    is_chain = LOOKS_LIKE_CHAIN.search(reasons) and (before or not tidy(reasons).startswith(("-", "+")))
    if not is_chain and (name or not before or not reasons):
        step = read_conclusions(last.rpartition(":")[2], state.layout)
        return Typed(step._replace(technique=name, assumes_unique=unique))

    step, flaw = read_chain(reasons, state)
    if before:
        claim = read_conclusions(last, state.layout)
        step = step._replace(eliminations=claim.eliminations, placements=claim.placements)
    if not (step.eliminations or step.placements):
        raise InputError(flaw or "the ends of the chain eliminate nothing: add => and what it concludes")
    return Typed(step._replace(technique=name or "chain", assumes_unique=unique), text, flaw)


def _split_name(text: str) -> tuple[str, str]:
    """The name is the words before a colon or an arrow. HoDoKu's "in r2" and a rating are no part of it."""
    if rating := _RATING.match(text):
        text = text[rating.end() :]
    end = re.search(r":|=?=>|⇒", text)
    name = re.sub(r" in [rcb][\dc]+$", "", text[: end.start()].strip()) if end else ""
    if not end or _CELL.search(name) or not re.search("[A-Za-z]{2}", name):
        return "", text
    return name, text[end.end() if end[0] == ":" else end.start() :].strip()
