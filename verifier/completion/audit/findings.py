"""One row of the audit: a claim, tried on families of squares. Its verdict is whatever they show."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from verifier.checker import InternalError, OutOfBudget
from verifier.checker.sat import SatEngine
from verifier.formats.record import write_grid, write_layout
from verifier.vocabulary import Layout

from ..deciding import complete, hall
from ..square import Square
from ..wording import counted, listing, title

_CONFLICTS = 10**7


class Family(NamedTuple):
    extent: str
    """How far it goes, such as "exhaustive: every 4x4 rectangle"."""
    squares: Iterable[Square]


class Finding(NamedTuple):
    statement: str
    claim: str
    evidence: list[str]
    """For each family: its extent, and what was found there."""
    counterexample: Square | None
    """The smallest that was met."""

    @property
    def verdict(self) -> str:
        return "refuted" if self.counterexample else "confirmed"

    def as_record(self) -> dict[str, Any]:
        square = self.counterexample
        example = square and {"givens": write_grid(square.values)} | write_layout(square.layout)
        return self._asdict() | {"verdict": self.verdict, "counterexample": example}


def examine(statement: str, claim: str, holds: Callable[[Square], bool], *families: Family) -> Finding:
    evidence, exceptions = [], []
    for extent, squares in families:
        tried = blocked = 0
        failing = []
        for square in squares:
            tried += 1
            blocked += not completable(square)
            if not holds(square):
                failing.append(square)
        if not tried:
            raise InternalError(f"{statement} was tried on no square ({extent})")
        found = counted(len(failing), "exception") if failing else "no exception"
        evidence.append(f"{extent} ({counted(tried, 'square')}, {blocked:,} incompletable): {found}")
        exceptions += failing
    smallest = min(exceptions, key=lambda s: (s.layout.size, -len(s.empty_cells), s.values), default=None)
    if smallest and complete(smallest).completable != completable(smallest):
        raise InternalError(f"SAT and `complete` disagree on the counterexample to {statement}")
    return Finding(statement, claim, evidence, smallest)


@lru_cache(maxsize=1 << 12)
def completable(square: Square) -> bool:
    """By SAT on the plain rules, which share nothing with the criterion or the construction."""
    layout = square.layout
    clues = layout.pack(square.values)
    return _engine(layout).find(layout.within(layout.cells_of(clues)) & ~clues) is not None


def hall_decides(square: Square) -> bool:
    """Whether the square satisfies Hall's Condition exactly if it can be completed."""
    holds = hall(square).holds
    if holds is None:
        raise OutOfBudget("Hall's Condition was not decided")
    return holds == completable(square)


@cache
def _engine(layout: Layout) -> SatEngine:
    return SatEngine(layout, _CONFLICTS)


def shapes(layouts: Iterable[Layout]) -> str:
    return listing(f"order {x.size}" if 1 in x.box else "({},{})".format(*x.box) for x in layouts)


def as_markdown(findings: Sequence[Finding]) -> str:
    lines = [_INTRODUCTION, "| Statement | Claim | Verdict | Evidence |", "|---|---|---|---|"]
    for finding in findings:
        verdict = "**refuted**" if finding.counterexample else finding.verdict
        lines.append(
            f"| {finding.statement} | {finding.claim} | {verdict} | {'<br>'.join(finding.evidence)} |"
        )
    lines += ["", "## Counterexamples"]
    for finding in findings:
        if square := finding.counterexample:
            lines += [
                "",
                f"### {finding.statement}",
                "",
                _describe(square),
                "",
                "```text",
                *_draw(square),
                "```",
            ]
    return "\n".join(lines) + "\n"


def _describe(square: Square) -> str:
    layout, answer = square.layout, complete(square)
    drawn = ", drawn on the right" if layout.regions else ""
    verdict = "Completable" if answer.completable else "Not completable"
    return f"The {title(layout)}{drawn}. {verdict}: {answer.reason}."


def _draw(square: Square) -> list[str]:
    layout = square.layout
    grids = [square.values, *([[region + 1 for region in layout.regions]] if layout.regions else [])]
    rows = layout.houses[: layout.size]
    return ["    ".join(" ".join(str(grid[cell] or ".") for cell in row) for grid in grids) for row in rows]


_INTRODUCTION = """\
# Ryser's Theorem for Sudoku, audited

The statements of P. J. Cameron, A. J. W. Hilton and E. R. Vaughan, *An analogue of Ryser's Theorem for
partial Sudoku squares* (arXiv 1107.2634), as tested by `sudoku-verifier audit-paper`, which writes this file.

A (p,q) square has boxes of p rows by q columns, and order n = pq. A rectangle has r rows and s columns, and
is taken to repeat no symbol in a box. SAT decides whether each square can be completed. *Confirmed* means
that the squares named held no exception: it is no proof for other sizes. *Refuted* comes with a
counterexample below, on which SAT and `complete` agree. No finding here is claimed as new.

*Exhaustive* is up to symmetry, and samples are seeded. Theorem 3 as printed takes its guards from the paper's
definition of the graphs S and B. A square that violates Hall's Inequality still does with more clues, so
where Hall's Condition is on trial, a square is not extended once it has no completion.
"""
