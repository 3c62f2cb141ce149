"""hunt"""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from verifier.text import printable

from . import options as o
from .output import complain, say, say_json, say_table
from .progress import progress_bar

if TYPE_CHECKING:
    from verifier.hunting import HuntTally


def hunt(
    technique: o.Techniques = None,
    plugin: o.Plugins = None,
    solver: o.Solver = None,
    seconds: Annotated[
        float | None, Option(metavar="N", help="How long it may search.  [default: 60, unless --states]")
    ] = None,
    states: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after N states, for a run that repeats exactly.")
    ] = None,
    first: Annotated[bool, Option("--first", help="Stop at the first counterexample.")] = False,
    seed: o.Seed = 0,
    save: Annotated[
        Path, Option(metavar="FILE", dir_okay=False, help="Add the counterexamples, if any, to this file.")
    ] = Path("counterexamples.jsonl"),
    size: Annotated[int | None, Option(metavar="N", help="Hunt on N x N grids.  [default: 9]")] = None,
    box: o.Box = None,
    jigsaw: Annotated[bool, Option("--jigsaw", help="Hunt on jigsaws.")] = False,
    diagonals: Annotated[bool, Option("--diagonals", help="Hunt with the diagonals as houses.")] = False,
    windows: Annotated[bool, Option("--windows", help="Hunt on windokus.")] = False,
    pencilmarks: Annotated[bool, Option("--pencilmarks", help="Hunt on pencilmark puzzles.")] = False,
    timeout: o.Timeout = o.DEFAULT_TIMEOUT,
    engine: o.Engine = "auto",
    budget: o.Budget = o.DEFAULT_BUDGET,
    jobs: o.Jobs = None,
    report: o.Report = None,
    junit: o.Junit = None,
    as_json: o.AsJson = False,
) -> None:
    """Search for states on which a technique or a solver goes wrong."""
    started = time.monotonic()
    from verifier import hunting
    from verifier.files import hashes
    from verifier.generator import Kind
    from verifier.hunting.campaign import DEFAULT_SECONDS
    from verifier.reports.publisher import Publisher
    from verifier.running.tally import Interrupted

    shape = o.box_shape(box)
    kind = Kind(size or (shape[0] * shape[1] if shape else 9), shape, jigsaw, diagonals, windows, pencilmarks)
    publisher = Publisher(report, junit)
    with progress_bar(lambda: 100) as update:

        def show(tally: HuntTally) -> None:
            done = (
                tally.states / states
                if states
                else (time.monotonic() - started) / (seconds or DEFAULT_SECONDS)
            )
            update(int(100 * done), f"{tally.states:,} states")

        try:
            tally = hunting.hunt(
                techniques=o.names(technique),
                plugins=plugin or (),
                solver=solver,
                timeout=timeout,
                engine=engine,
                budget=budget,
                kind=kind,
                seed=seed,
                seconds=seconds,
                states=states,
                first=first,
                jobs=jobs,
                on_progress=show,
            )
        except Interrupted as interruption:
            assert isinstance(interruption.tally, hunting.HuntTally)
            tally = interruption.tally
            complain("interrupted")
    if as_json:
        say_json(tally.summary())
    else:
        _say_findings(tally)
    try:
        tally.save(save)
    except (OSError, UnicodeError) as error:  # They are printed, and the exit code must still tell of them.
        complain(f"the counterexamples cannot be saved in {save}: {error}")
    else:
        if tally.failures and not as_json:
            say(f"Counterexamples saved in {printable(str(save))}")
    options: dict[str, object] = {"technique": o.names(technique), "plugin": plugin or [], "solver": solver}
    options |= {"seconds": seconds, "states": states, "first": first} | kind._asdict() | {"box": box}
    options |= {"seed": seed, "engine": engine, "budget": budget}
    inputs = hashes(name for name in plugin or () if Path(name).is_file())
    publisher.publish("hunt", [], options, inputs, tally=tally)
    raise Exit(tally.exit_code)


def _say_findings(tally: HuntTally) -> None:
    from verifier.formats.results import describe

    from .summary import say_outcome

    rows = []
    for name, t in tally.fired.items():
        for result in (t.failures or t.undecided)[:1]:
            say(describe(result) + "\n")
        notes = {
            "FAULTY": t.faults,
            "undecided": t.undecided,
            "needs singles first": any(result["technique"] == name for result in tally.preconditions),
            "assumes uniqueness": t.assuming_unique,
        }
        rows.append([name, tally.firings[name], t.steps, "; ".join(n for n, holds in notes.items() if holds)])
    if rows:
        say_table(["technique", "fired on states", "steps judged", ""], rows)
        say()
    if tally.untested:
        say(f"Untested, as they made no step that could be judged: {printable(', '.join(tally.untested))}\n")
    for warning in tally.warnings:
        say(f"warning: {printable(warning)}")
    say(f"States: {tally.states:,} ({', '.join(f'{n:,} {kind}' for kind, n in tally.kinds.most_common())})")
    say_outcome(tally)
