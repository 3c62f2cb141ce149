"""One piece of a hunt. What it finds depends only on its plan: it has its own randomness and SAT solver."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import perf_counter
from typing import NamedTuple

from verifier.checker import FAULTY, Checker, OutOfBudget, Settings
from verifier.running.sources import Fault
from verifier.vocabulary import Step

from .edits import Position
from .findings import Finding, HuntTally
from .inquiry import Deadlines, Inquiry, Suspect, doubt, grade
from .starts import Starts
from .states import Maker
from .subject import Subject, TimeUp, arm_clock, until

MOST_JUDGED = 16
"""Steps of one technique on one state."""
SHARE_ON_LEADS = 0.3
CHANGES_IN_A_ROW = 6
MOST_CRASHES = 3
"""A source that crashes or hangs this often in one foray is not asked again."""


class Lead(NamedTuple):
    """A position on which a technique has fired."""

    technique: str
    source: int
    position: Position | None
    """None stands for the bundled positions of a built-in technique."""


class Plan(NamedTuple):
    seed: int
    number: int
    states: int
    sources: list[int]
    """Those to ask about every state."""
    leads: list[Lead]
    caught: frozenset[str]
    inquiries: Counter[str]
    """By technique: how many have come to nothing."""
    deadlines: Deadlines


@dataclass
class Outcome:
    tally: HuntTally = field(default_factory=HuntTally)
    """Without the findings, since only one of each is reported."""
    findings: list[Finding] = field(default_factory=list)
    leads: dict[str, Lead] = field(default_factory=dict)
    inquiries: Counter[str] = field(default_factory=Counter)
    crashes: Counter[int] = field(default_factory=Counter)
    """By source: on puzzles with one solution."""


class Foray:
    def __init__(self, plan: Plan, subject: Subject, starts: Starts, settings: Settings):
        self._plan, self._subject, self._starts = plan, subject, starts
        self._checker, self._random = Checker(settings), Random(f"{plan.seed} {plan.number}")
        self._deadline = plan.deadlines.search
        self._outcome = Outcome()
        self._caught = set(plan.caught)
        self._suspects: dict[str, Suspect] = {}
        self._doubted: set[str] = set()
        self._verbose: set[int] = set()
        """The sources that have given more than one step at a time."""

    def run(self) -> Outcome:
        arm_clock()
        started = perf_counter()
        with suppress(TimeUp):
            while self._outcome.tally.states < self._plan.states:
                with suppress(OutOfBudget):
                    self._search()
            self._follow_up()
        self._outcome.tally.seconds = perf_counter() - started
        return self._outcome

    def _search(self) -> None:
        plan, random, tally = self._plan, self._random, self._outcome.tally
        with until(self._deadline):
            maker = Maker(self._starts, self._checker, random, fresh=plan.number % 8 == 7)
        stream = maker.stream()
        while tally.states < plan.states:
            if plan.leads and tally.kinds["changed"] < SHARE_ON_LEADS * tally.states:
                self._pursue(random.choice(plan.leads), maker)
                continue
            with until(self._deadline):
                kind, position = next(stream)
            self._walk(kind, position)

    def _walk(self, kind: str, position: Position) -> None:
        """Try the position, and what the sound steps lead to: a real solution, or what one step hid."""
        for moves in count():
            steps = self._try(kind, position, self._plan.sources)
            if not steps or self._random.random() > (0.85 if kind == "real" or len(steps) == 1 else 0) ** (
                1 + moves // 8
            ):
                return
            position = position.after(steps[0]).settled()
            if position.contradicts(steps[0]) or not position.state.open_cells:
                return

    def _pursue(self, lead: Lead, maker: Maker) -> None:
        """Drift from a lead, by changes that keep its technique firing."""
        shown = self._starts.showing[lead.technique]
        position = lead.position or self._starts.draw(shown, self._checker, self._random)
        for _ in range(CHANGES_IN_A_ROW):
            changed = maker.changed(position)
            if any(step.technique == lead.technique for step in self._try("changed", changed, [lead.source])):
                position = changed

    def _try(self, kind: str, position: Position, sources: list[int]) -> list[Step]:
        tally = self._outcome.tally
        if tally.states >= self._plan.states:
            return []
        id = f"hunt {self._plan.seed}.{self._plan.number}.{tally.states} ({kind})"
        found = []
        for source in sources:
            steps = self._ask(source, position, id)
            if len(steps) > 1:
                self._verbose.add(source)
            for name in dict.fromkeys(step.technique for step in steps):
                tally.firings[name] += 1
                if self._random.random() * tally.firings[name] < 1:
                    self._outcome.leads[name] = Lead(name, source, position)
                if name not in self._caught:
                    self._judge([Suspect(position, s, source, id) for s in steps if s.technique == name])
            found += steps
        tally.states += 1
        tally.kinds[kind] += 1
        return found

    def _ask(self, source: int, position: Position, id: str) -> list[Step]:
        state, able = position.state, self._outcome.crashes[source] < MOST_CRASHES
        try:
            return self._subject.ask(source, state, self._deadline) if state.open_cells and able else []
        except Fault as fault:
            unique = len(self._checker.solutions(state.layout, state.allowed)) == 1
            crash = Step(technique=fault.technique)
            self._keep([Finding("fault" if unique else "mishap", state, crash, fault.reason, id)])
            self._outcome.crashes[source] += unique
            return []

    def _judge(self, steps: list[Suspect]) -> None:
        """Tally one technique's steps on one state, up to the first that is wrong."""
        if len(steps) > MOST_JUDGED:
            steps = sorted(steps, key=lambda s: (not s.position.contradicts(s.step), self._random.random()))
        for suspect in steps[:MOST_JUDGED]:
            state, step = suspect.position.state, suspect.step
            judgement = self._checker.check(state, step)
            if judgement.verdict == "inapplicable":  # It assumes uniqueness, and the puzzle has several.
                if suspect.position.contradicts(step):
                    self._suspects.setdefault(step.technique, suspect)
            elif judgement.verdict == "refuted":
                assert judgement.witness
                return self._suspect(suspect._replace(position=Position(state, judgement.witness)))
            elif judgement.verdict in FAULTY:
                return self._suspect(suspect)
            else:
                self._outcome.tally.add(state, step, judgement, suspect.id)
        return None

    def _suspect(self, suspect: Suspect) -> None:
        name = suspect.step.technique
        kind = grade(suspect, self._subject, self._checker, self._deadline)
        is_new = not (self._plan.inquiries[name] or self._outcome.inquiries[name])
        if kind == "fault" or (kind and is_new):
            self._inquire(suspect)
        elif kind == "doubt" and name not in self._doubted:
            self._doubted.add(name)
            self._suspects[name] = suspect
            self._keep([doubt(suspect, self._checker)])
        else:
            self._suspects.setdefault(name, suspect)

    def _follow_up(self) -> None:
        """Inquiries are dear, and a sound uniqueness technique invites them without end: so they thin out."""
        failed = self._plan.inquiries + self._outcome.inquiries
        chances = {
            name: self._plan.states / (30 * (1 + failed[name]) + 1000 * suspect.step.assumes_unique)
            for name, suspect in self._suspects.items()
            if name not in self._caught
        }
        if chances and self._random.random() < max(chances.values()):
            (name,) = self._random.choices(list(chances), list(chances.values()))
            self._inquire(self._suspects[name])

    def _inquire(self, suspect: Suspect) -> None:
        terse = suspect.source not in self._verbose
        inquiry = Inquiry(suspect, self._subject, self._checker, self._random, self._plan.deadlines, terse)
        self._keep(inquiry.findings())
        self._outcome.inquiries[suspect.step.technique] += 1

    def _keep(self, findings: list[Finding]) -> None:
        self._outcome.findings += findings
        self._caught |= {finding.step.technique for finding in findings if finding.grade == "fault"}
