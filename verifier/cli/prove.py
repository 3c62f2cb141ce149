"""prove"""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from verifier.text import printable
from verifier.vocabulary import Layout

from . import options as o
from . import squares as s
from .output import complain, say, say_json


def prove(
    rules: Annotated[
        list[str] | None,
        Argument(help="Rules, techniques, families or Python files of rules.  [default: all built-in rules]"),
    ] = None,
    size: Annotated[
        int | None, Option(min=1, metavar="N", help="The side of the grid.  [default: 9]")
    ] = None,
    box: o.Box = None,
    regions: s.Regions = None,
    diagonals: Annotated[bool, Option("--diagonals", help="Both diagonals are houses.")] = False,
    house: Annotated[list[str] | None, Option(metavar="r1c1,r2c2,...", help="An extra house.")] = None,
    budget: o.Budget = 500_000,
    near_misses: Annotated[
        Path | None, Option(metavar="DIR", help="Write the near misses here, as records and HoDoKu lines.")
    ] = None,
    no_near_misses: Annotated[bool, Option("--no-near-misses", help="Do not drop conditions.")] = False,
    jobs: o.Jobs = None,
    report: o.Report = None,
    junit: o.Junit = None,
    certify: o.Certify = None,
    as_json: o.AsJson = False,
) -> None:
    """Prove rules for every state, or show a state where they fail."""
    from verifier.api import prove as api

    brief = not rules
    proofs = api.prove(
        *rules or (),
        layout=_layout(size, box, regions, diagonals, house or []),
        budget=budget,
        near_misses=not no_near_misses,
        export_to=near_misses,
        jobs=jobs,
        report=report,
        junit=junit,
        certify=certify,
        on_line=say_json if as_json else lambda line: _say_line(line, brief),
        on_error=complain,
    )
    lacking = f"no rule covers {', '.join(proofs.without_rule)}"
    if as_json:
        if rules and proofs.without_rule:
            complain(lacking)
        raise Exit(proofs.exit_code)
    if proofs.without_rule:
        say(f"Not proved, as {printable(lacking)}.")
    verdicts = Counter(line["verdict"] for line in proofs.lines)
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in ("proved", "refuted", "unknown"))
    say(f"Rules: {tally}. Near misses: {sum(len(line['near_misses']) for line in proofs.lines)}.")
    raise Exit(proofs.exit_code)


def _layout(
    size: int | None, box: str | None, regions: str | None, diagonals: bool, houses: list[str]
) -> Layout:
    from verifier.completion import Given
    from verifier.formats.record import read_cell

    (empty,) = s.given_squares(None, size if box or regions else size or 9, box, regions, False, None)
    assert isinstance(empty, Given)
    plain = empty.square.layout
    side = plain.size
    extra = [[read_cell(name, side) for name in re.findall(r"[^\s,;]+", house)] for house in houses]
    if diagonals:
        extra += [[row * side + abs(start - row) for row in range(side)] for start in (0, side - 1)]
    return Layout.of(side, plain.box, plain.regions, extra)


def _say_line(line: dict[str, Any], brief: bool) -> None:
    from verifier.formats.results import describe

    notes = {
        "assumes one solution": line["assumes_unique"],
        "with a lemma by CP-SAT": line["lemmas"],
        f"near misses: {len(line['near_misses'])}": brief and line["near_misses"],
    }
    title = f"{line['verdict'].upper():8} {line['rule']}"
    say(
        printable(
            f"{title}  ({', '.join(note for note, applies in notes.items() if applies)})".removesuffix("  ()")
        )
    )
    facts = [("reason", line["reason"])] * (line["verdict"] != "proved")
    if not brief:
        facts += [("scope", line["scope"]), *(("lemma", lemma) for lemma in line["lemmas"])]
        facts += [("needs", miss["dropped"]) for miss in line["near_misses"]]
    if line["example"] and not line["example"]["typical"]:
        facts += [
            ("note", "no example was found that is as `typically` says: do the conditions say too much?")
        ]
    facts += [("redundant", condition) for condition in line["redundant"]]
    facts += [("undecided", f"whether it needs: {condition}") for condition in line["undecided"]]
    if failure := line["counterexample"]:
        facts += [("choices", "; ".join(f"{name} {' '.join(c)}" for name, c in failure["choices"].items()))]
    for label, text in facts:
        say(printable(f"  {label:10} {text}"))
    if failure:
        say(f"\n{describe(failure)}\n")
