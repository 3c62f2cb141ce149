"""check"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from verifier.text import printable
from verifier.vocabulary import InputError

from . import options as o
from .output import complain, say, say_json

if TYPE_CHECKING:
    from verifier.running.checking import Checked

FAILURES_DRAWN = 10


def check(
    file: Annotated[
        str,
        Argument(
            help="Step records, a HoDoKu library or log, or grids; - for standard input; or a grid itself."
        ),
    ],
    step: Annotated[
        list[str] | None,
        Argument(metavar="[STEP]", help="In quotes: 'r12c3<>45', '-7r2c4', 'r1c2=3' or a Eureka chain."),
    ] = None,
    premises: Annotated[
        str, Option(metavar="LIST", help="STEP's cells and digits in houses, such as 'r289c8 5r3 5b6'.")
    ] = "",
    unique: Annotated[
        bool, Option("--unique", help="STEP assumes that the puzzle has one solution.")
    ] = False,
    deadly: Annotated[
        str, Option(metavar="PATTERN", help="STEP's deadly pattern, such as 'r13c38=34'. Implies --unique.")
    ] = "",
    explain: Annotated[
        bool, Option("--explain", help="Find few premises that force each true step that is not proved.")
    ] = False,
    technique: o.Techniques = None,
    engine: o.Engine = "auto",
    budget: o.Budget = o.DEFAULT_BUDGET,
    limit: o.Limit = None,
    alphabet: o.Alphabet = None,
    box: o.Box = None,
    report: o.Report = None,
    junit: o.Junit = None,
    certify: o.Certify = None,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the first faulty step, or else the first, as SVG.")
    ] = None,
    jobs: Annotated[int, Option(min=1, metavar="N", help="No effect: steps are checked in one process.")] = 1,
    as_json: o.AsJson = False,
) -> None:
    """Verify steps that someone else made."""
    from verifier.api.check import check_file

    from .summary import say_outcome, say_techniques

    for word in (file, *(step or ())):
        if re.match("--[a-z]", word):
            raise InputError(f"check has no option {word}")
    tally = check_file(
        file,
        " ".join(step) if step else None,
        premises=premises,
        unique=unique,
        deadly=deadly,
        explain=explain,
        techniques=o.names(technique),
        engine=engine,
        budget=budget,
        limit=limit,
        alphabet=alphabet,
        box=o.box_shape(box),
        report=report,
        junit=junit,
        certify=certify,
        picture=picture,
        on_result=(lambda checked: say_json(checked.as_given())) if as_json else _Printer(explain),
        on_problem=lambda problem: complain(str(problem)),
    )
    steps = tally.verdicts.total()
    if not (steps or step or technique or tally.error_count):
        complain("the input has grids but no step: give a STEP, such as 'r1c2<>3', or use verify-corpus")
    if not as_json:
        if steps > 1:
            say()
            say_techniques(tally)
        if tally.warning_count:
            say(f"Steps that eliminate a candidate that is not there: {tally.warning_count:,}")
        if tally.limited:
            say("Stopped by --limit.")
        say_outcome(tally)
    raise Exit(tally.exit_code)


class _Printer:
    """A line for each step. The first few that do not pass are shown with their grids."""

    def __init__(self, explain: bool):
        self._explain, self._drawn = explain, 0

    def __call__(self, checked: "Checked") -> None:
        from verifier.checker import SOUND
        from verifier.formats.record import write_step
        from verifier.formats.results import claim, describe, pattern

        entry, step, (verdict, *_), _ = checked
        plain = verdict in SOUND and not self._explain and not step.eliminations & ~entry.state.candidates
        result = write_step(step, entry.state.layout) if plain else checked.result()
        if verdict not in SOUND and self._drawn < FAILURES_DRAWN:
            self._drawn += 1
            say(describe(result) + "\n")
        else:
            subject = ": ".join(filter(None, [result.get("technique"), claim(result)]))
            say(printable(f"{verdict:7} {subject}  ({entry.id})"))
            if entry.eureka:
                say(f"  pattern  {pattern(result)}")
            if verdict not in SOUND or "absent" in result:
                say(f"  reason   {printable(result['reason'])}")
        if "explanation" in result:
            say("  It is forced in every grid where:")
            say("\n".join(f"    {sentence}" for sentence in result["explanation"]))
            if verdict == "holds" and "deadly" in result and result.get("assumes_unique"):
                say("    the deadly pattern is avoided")
        elif self._explain and verdict in ("holds", "unjustified"):
            say("  No premises were found within the budget.")
