"""Planted faults: how soon `hunt` catches each from bare conclusions, beside the usual test.

Times are CPU seconds of one core. The hunt's include the JSON protocol, shrinking and the replay; the
usual test calls the finder directly. Neither pays for starting Python. See docs/hunt.md.
"""

import argparse
import os
import shlex
import sys
import tempfile
from collections.abc import Sequence
from math import inf
from pathlib import Path
from statistics import median

from verifier.generator import Kind
from verifier.hunting import HuntTally, hunt
from verifier.running.pool import in_parallel

from .measure import print_table
from .planted.faults import FAULTS, TUNING
from .planted.usual import Usual, kind_of, usual_test

SOLVER = f"{shlex.quote(sys.executable)} -m benchmarks.planted.solver"


def time_hunt(fault: int, cap: float, seed: int, first_only: bool = False) -> float:
    """CPU seconds until it has the counterexample, or infinity."""
    with tempfile.TemporaryDirectory() as clock:
        solver = f"{SOLVER} {fault} --clock {shlex.quote(clock)}" + " --first-only" * first_only
        before = sum(os.times()[:4])
        tally = hunt(solver=solver, kind=kind_of(fault), seed=seed, seconds=cap, first=True, jobs=1)
        seconds = sum(os.times()[:4]) - before + sum(float(f.read_text() or 0) for f in Path(clock).iterdir())
    caught = [(failure["technique"], failure["verdict"]) for failure in tally.failures]
    return seconds if caught == [("t1", "refuted")] else inf


def hunt_sound_twins(kind: Kind, first_only: bool, seconds: float, seed: int, jobs: int | None) -> HuntTally:
    solver = f"{SOLVER} sound" + " --first-only" * first_only
    return hunt(solver=solver, kind=kind, seed=seed, seconds=seconds, jobs=jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=float, default=60, help="seconds for each side on each fault")
    parser.add_argument("--sound", type=float, default=20, help="seconds for each hunt on the sound twins")
    parser.add_argument("--only", type=int, nargs="+", help="indices in the list of faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    cap, seed, jobs = options.cap, options.seed, options.jobs
    faults = options.only or range(len(FAULTS))

    hunts = dict(
        zip(faults, in_parallel(lambda fault: time_hunt(fault, cap, seed), faults, jobs), strict=True)
    )
    usual = usual_test(faults, cap, seed, jobs)
    print_table(
        [
            "fault",
            "dropped condition",
            "kind",
            "puzzles that expose it",
            "usual test",
            "hunt",
            "times sooner",
        ],
        (
            [
                f"{fault}{'*' * (fault >= len(TUNING))}",
                FAULTS[fault].name,
                FAULTS[fault].kind,
                f"{usual[fault].exposures} of {min(usual[fault].puzzles, 1500):,}",
                *_compared([usual[fault]], [hunts[fault]], cap),
            ]
            for fault in faults
        ),
    )
    print("\n* Written after tuning ended.\n")
    groups = {
        f"{name}{', rare' * rare}": [
            f for f in faults if (f < len(TUNING)) == tuned and usual[f].rare >= rare
        ]
        for name, tuned in (("tuning", True), ("written after tuning", False))
        for rare in (False, True)
    }
    header = "faults|count|usual test caught|hunt caught|usual test, total|hunt, total|times sooner"
    print_table(
        [*header.split("|"), "median times sooner", "10 times sooner", "slowest hunt"],
        (
            [name, *_overall([usual[f] for f in group], [hunts[f] for f in group], cap)]
            for name, group in groups.items()
            if group
        ),
    )
    if options.sound:
        print()
        runs = [
            (Kind(), False),
            (Kind(), True),
            *((k, False) for k in dict.fromkeys(map(kind_of, faults)) if k != Kind()),
        ]
        print_table(
            ["sound twins on", "answers", "states", "techniques that fired", "blamed"],
            (
                [
                    next((name for name, value in kind._asdict().items() if value is True), "classic"),
                    "first step" if first_only else "all steps",
                    (tally := hunt_sound_twins(kind, first_only, options.sound, seed, jobs)).states,
                    len(tally.firings),
                    len(tally.failures),
                ]
                for kind, first_only in runs
            ),
        )


def _compared(usual: Sequence[Usual], hunts: Sequence[float], cap: float) -> list[str]:
    """Total times and their ratio. A side that reached the cap counts as the cap, which is a lower bound."""
    sides = [result.first_catch for result in usual], hunts
    totals = [sum(min(seconds, cap) for seconds in side) for side in sides]
    bounds = ["> " * (max(side) > cap) for side in sides]
    ratio = "missed" if bounds[1] else f"{bounds[0]}{totals[0] / totals[1]:.1f}"
    return [*(f"{bound}{total:.2f} s" for bound, total in zip(bounds, totals, strict=True)), ratio]


def _overall(usual: Sequence[Usual], hunts: Sequence[float], cap: float) -> list[object]:
    ratios = [min(result.first_catch, cap) / seconds for result, seconds in zip(usual, hunts, strict=True)]
    return [
        len(usual),
        sum(result.first_catch <= cap for result in usual),
        sum(seconds <= cap for seconds in hunts),
        *_compared(usual, hunts, cap),
        f"{median(ratios):.1f}",
        sum(ratio >= 10 for ratio in ratios),
        f"{max(hunts):.2f} s",
    ]


if __name__ == "__main__":
    main()
