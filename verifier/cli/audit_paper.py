"""audit-paper"""

from pathlib import Path
from typing import Annotated

from typer import Option

from verifier.text import printable

from . import options as o
from .output import say, say_json, say_table


def audit_paper(
    report: Annotated[Path, Option(metavar="DIR", help="Write ryser-paper.md here.")] = Path("reports"),
    as_json: o.AsJson = False,
) -> None:
    """Test each statement of the paper on Ryser's Theorem for Sudoku (arXiv 1107.2634).

    A refuted statement is a finding about the paper, so the exit code is still 0.
    """
    from verifier.completion import audit

    findings = audit.audit_paper(report)
    if as_json:
        for finding in findings:
            say_json(finding.as_record())
        return
    say_table(["statement", "verdict"], [[finding.statement, finding.verdict] for finding in findings])
    say(f"\nEvidence and counterexamples: {printable(str(report / audit.REPORT_NAME))}")
