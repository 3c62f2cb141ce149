"""Recomputes which statements of the paper are true. Every run gives the same report."""

from collections.abc import Iterator
from pathlib import Path

from .findings import Finding, as_markdown
from .problems import problems
from .theorems import theorems

__all__ = ["REPORT_NAME", "Finding", "audit_paper", "findings"]

REPORT_NAME = "ryser-paper.md"


def findings() -> Iterator[Finding]:
    yield from theorems()
    yield from problems()


def audit_paper(directory: Path | str = "reports") -> list[Finding]:
    """Test each statement, and write the table to `ryser-paper.md` in the directory."""
    Path(directory).mkdir(parents=True, exist_ok=True)
    found = list(findings())
    Path(directory, REPORT_NAME).write_text(as_markdown(found), encoding="utf-8", newline="\n")
    return found
