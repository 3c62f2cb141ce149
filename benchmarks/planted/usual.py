"""The usual test: solve real puzzles, and compare all of a technique's steps on the way with the solution.

Each puzzle is walked once for all faults, and each fault is charged that walk and its own finder's time,
as if it had been tested alone. Making the puzzle and knowing its solution are free.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice
from math import inf
from time import process_time

from verifier.checker import Checker
from verifier.generator import Kind, puzzles
from verifier.hunting.edits import singles
from verifier.hunting.starts import solved
from verifier.running.catalogue import catalogue
from verifier.running.pool import LocalPool, submitted
from verifier.vocabulary import State, Step

from .faults import FAULTS

SAMPLE, RARE_BELOW = 1_500, 10
"""A fault is rare if fewer than 10 of the first 1,500 puzzles expose it."""
BATCH = 10


@dataclass
class Usual:
    puzzles: int = 0
    exposures: int = 0
    """Puzzles of the sample that expose it, counted only as far as is needed to tell if it is rare."""
    seconds: float = 0.0
    first_catch: float = inf

    def add(self, seconds: float, exposed: bool) -> None:
        self.puzzles += 1
        self.seconds += seconds
        self.exposures += exposed and self.puzzles <= SAMPLE
        if exposed:
            self.first_catch = min(self.first_catch, self.seconds)

    @property
    def rare(self) -> bool:
        return self.exposures < RARE_BELOW

    def is_done(self, cap: float) -> bool:
        return not self.rare or (self.puzzles >= SAMPLE and (self.first_catch < inf or self.seconds >= cap))


def kind_of(fault: int) -> Kind:
    variant = FAULTS[fault].variant
    return Kind(
        jigsaw=variant == "jigsaw", diagonals=variant == "diagonals", pencilmarks=variant == "pencilmarks"
    )


def usual_test(faults: Sequence[int], cap: float, seed: int, jobs: int | None) -> dict[int, Usual]:
    results = {fault: Usual() for fault in faults}

    def batches(kind: Kind) -> Iterator[tuple[int, list[int]]]:
        for number in count():
            active = [f for f in faults if kind_of(f) == kind and not results[f].is_done(cap)]
            if not active:
                return
            yield seed << 20 | number, active

    for kind in dict.fromkeys(map(kind_of, faults)):
        with closing(LocalPool(_test_batch, jobs)) as pool:
            for _, batch in submitted(pool, batches(kind)):
                for fault, seconds, exposed in batch():
                    if not results[fault].is_done(cap):
                        results[fault].add(seconds, exposed)
    return results


def _test_batch(task: tuple[int, list[int]]) -> list[tuple[int, float, bool]]:
    seed, faults = task
    checker, outcomes = Checker(), []
    catalogue()  # Loading it is not the test's time.
    for puzzle in islice(puzzles(kind_of(faults[0]), seed), BATCH):
        start = solved(puzzle, checker)
        began = process_time()
        path = list(_walk(puzzle))
        walking = process_time() - began
        for fault in faults:
            find, slip, _, _, before_singles = FAULTS[fault]
            began = process_time()
            states = (state.after(Step()) for state, stalled in path if stalled or before_singles)
            exposed = any(start.contradicts(step) for state in states for step in find(state, slip))
            outcomes.append((fault, walking + process_time() - began, exposed))
    return outcomes


def _walk(state: State) -> Iterator[tuple[State, bool]]:
    """The states of a solution by the built-in techniques, each with whether it has no single left."""
    while state.open_cells:
        found = singles(state)
        yield state, not found
        steps = (step for t in catalogue() if t.default and t.family != "singles" for step in t(state))
        if not (step := Step(0, found) if found else next(steps, None)):
            return
        state = state.after(step)
