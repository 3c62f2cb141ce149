"""The usual test: solve real puzzles, and compare all of a solver's steps on the way with the solution.

Each puzzle is walked once for all faults, and each fault is charged as if it had been tested alone: the walk,
writing and reading the protocol's lines at each step, and its own finder. Making the puzzle is free.

The lean test is the best that an author could do without the black box: it calls the finder directly, and
only where the solver would, so mostly where no single is left.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count, islice
from math import inf
from time import process_time
from typing import NamedTuple

from verifier.checker import Checker
from verifier.formats.record import write_state
from verifier.generator import Kind, puzzles
from verifier.hunting.edits import Position, singles
from verifier.hunting.starts import solved
from verifier.running.catalogue import catalogue
from verifier.running.pool import LocalPool, submitted
from verifier.vocabulary import State, Step, each

from .faults import FAULTS
from .solver import answer

SAMPLE, RARE_BELOW = 1_500, 10
"""A fault is rare if fewer than 10 of 1,500 puzzles expose it, or as few of those that the cap allows."""
BATCH = 5
LEFT_OUT = ("singles", "templates", "forcing")
"""Singles are found apart, and last resorts would make the walk slower than it need be."""


class Trial(NamedTuple):
    seconds: float
    exposed: bool


@dataclass
class Side:
    seconds: float = 0.0
    first_catch: float = inf

    def add(self, trial: Trial) -> None:
        self.seconds += trial.seconds
        if trial.exposed:
            self.first_catch = min(self.first_catch, self.seconds)

    def is_done(self, cap: float) -> bool:
        return self.first_catch < inf or self.seconds >= cap


@dataclass
class Result:
    usual: Side = field(default_factory=Side)
    lean: Side = field(default_factory=Side)
    puzzles: int = 0
    exposures: int = 0
    """Of those puzzles, under the usual test. They are counted only as far as is needed to tell rarity."""

    @property
    def rare(self) -> bool:
        return self.exposures * SAMPLE < RARE_BELOW * self.puzzles

    def is_sampled(self, cap: float) -> bool:
        return self.exposures >= RARE_BELOW or self.puzzles >= SAMPLE or self.usual.seconds >= cap

    def needs_usual(self, cap: float) -> bool:
        return not (self.is_sampled(cap) and self.usual.is_done(cap))

    def add(self, usual: Trial | None, lean: Trial, cap: float) -> None:
        self.lean.add(lean)
        if usual:
            if not self.is_sampled(cap):
                self.puzzles += 1
                self.exposures += usual.exposed
            self.usual.add(usual)


def kind_of(fault: int) -> Kind:
    variant = FAULTS[fault].variant
    return Kind(
        jigsaw=variant == "jigsaw", diagonals=variant == "diagonals", pencilmarks=variant == "pencilmarks"
    )


def usual_test(faults: Sequence[int], cap: float, seed: int, jobs: int | None) -> dict[int, Result]:
    results = {fault: Result() for fault in faults}

    def batches(kind: Kind) -> Iterator[tuple[int, dict[int, bool]]]:
        """A seed, and the faults still under test, each with whether the usual test is among its tests."""
        for number in count():
            active = {
                fault: result.needs_usual(cap)
                for fault, result in results.items()
                if kind_of(fault) == kind and (result.needs_usual(cap) or not result.lean.is_done(cap))
            }
            if not active:
                return
            yield seed << 20 | number, active

    catalogue()  # Loading it is not the test's time.
    for kind in dict.fromkeys(map(kind_of, faults)):
        with closing(LocalPool(_test_batch, jobs)) as pool:
            for _, batch in submitted(pool, batches(kind)):
                for fault, usual, lean in batch():
                    results[fault].add(usual, lean, cap)
    return results


def _test_batch(task: tuple[int, dict[int, bool]]) -> list[tuple[int, Trial | None, Trial]]:
    seed, faults = task
    checker, outcomes = Checker(), []
    for puzzle in islice(puzzles(kind_of(next(iter(faults))), seed), BATCH):
        start = solved(puzzle, checker)
        began = process_time()
        rounds = list(_walk(puzzle))
        walking = process_time() - began
        every = [state for pair in rounds for state in _one_at_a_time(*pair)] if any(faults.values()) else []
        for state in every:
            json.loads(answer(json.dumps(write_state(state)), []))
        talking = process_time() - began
        for fault, usual in faults.items():
            few = [state for state, found in rounds if not found or FAULTS[fault].before_singles]
            full = _trial(fault, every, start, talking) if usual else None
            outcomes.append((fault, full, _trial(fault, few, start, walking)))
    return outcomes


def _trial(fault: int, states: list[State], start: Position, shared_seconds: float) -> Trial:
    began, planted = process_time(), FAULTS[fault]
    uncached = (state.after(Step()) for state in states)
    exposed = any(start.contradicts(step) for state in uncached for step in planted.steps(state))
    return Trial(shared_seconds + process_time() - began, exposed)


def _walk(state: State) -> Iterator[tuple[State, int]]:
    """The states of a solution by the built-in techniques, each with its singles, which go in together."""
    while state.open_cells:
        found = singles(state)
        yield state, found
        steps = (step for t in catalogue() if t.default and t.family not in LEFT_OUT for step in t(state))
        if not (step := Step(0, found) if found else next(steps, None)):
            return
        state = state.after(step)


def _one_at_a_time(state: State, found: int) -> Iterator[State]:
    yield state
    for single in each(found)[:-1]:
        yield (state := state.after(Step(0, 1 << single)))
