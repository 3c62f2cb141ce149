"""Judges steps that someone else made, in the order they come."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from verifier.checker import SOUND, Checker, Judgement
from verifier.checker.explain import explain, in_words
from verifier.formats.entry import Entry, Problem
from verifier.formats.hodoku import NAMES
from verifier.formats.record import Record, write_result
from verifier.vocabulary import InputError, State, Step, each, union

from .tally import Tally

_BATCH = 500


class Checked(NamedTuple):
    entry: Entry
    step: Step
    judgement: Judgement
    found: int | None = None
    """Premises that force the step. They are ours and not its author's, so the verdict is not raised."""

    def result(self) -> Record:
        state = self.entry.state
        result = write_result(state, self.step, self.judgement, self.entry.id)
        if self.entry.eureka:
            result["eureka"] = self.entry.eureka
        if self.found is not None:
            result["found_premises"] = [state.layout.premise_name(premise) for premise in each(self.found)]
            result["explanation"] = [in_words(state, premise) for premise in each(self.found)]
        return result


def check_steps(
    entries: Iterable[Entry | Problem],
    checker: Checker,
    tally: Tally,
    *,
    techniques: Sequence[str] = (),
    limit: int | None = None,
    explained: bool = False,
) -> Iterator[Checked | Problem]:
    """Each step's verdict, counted in the tally as it is yielded. States with no step are passed over."""
    chosen = _limited(_chosen(entries, techniques, tally), limit, tally)
    puzzle = None
    for checked in _confirmed((_judge(found, checker) for found in chosen), checker):
        if isinstance(checked, Problem):
            tally.error(str(checked))
            yield checked
            continue
        state = checked.entry.state
        tally.puzzles += state.allowed != puzzle
        puzzle = state.allowed
        _count(checked, tally)
        if explained and checked.judgement.verdict in ("holds", "unjustified"):
            step = (
                checked.step if checked.judgement.verdict == "holds" else checked.step._replace(deadly=None)
            )
            checked = checked._replace(found=explain(state, step, checker.settings.conflicts))
        yield checked


def _judge(found: Entry | Problem, checker: Checker) -> Checked | Problem:
    if isinstance(found, Problem):
        return found
    assert found.step is not None
    judgement = checker.check(found.state, found.step)
    if found.flaw and judgement.verdict in ("refuted", "inapplicable"):
        judgement = judgement._replace(reason=f"{judgement.reason}; {found.flaw}")
    elif found.flaw:
        reason = found.flaw if judgement.verdict == "unknown" else f"true here, but {found.flaw}"
        judgement = Judgement("unjustified", reason, judgement.witness)
    return Checked(found, found.step, judgement)


def _confirmed(judged: Iterator[Checked | Problem], checker: Checker) -> Iterator[Checked | Problem]:
    """On a gerechte layout, one CP-SAT model confirms the sound steps of a state."""

    def gerechte(found: Checked | Problem) -> State | None:
        return found.entry.state if isinstance(found, Checked) and found.entry.state.layout.regions else None

    for state, run in groupby(judged, gerechte):
        if state is None:
            yield from run
            continue
        while batch := [found for found in islice(run, _BATCH) if isinstance(found, Checked)]:
            sound = [found.step for found in batch if found.judgement.verdict in SOUND]
            conclusions = Step(union(s.eliminations for s in sound), union(s.placements for s in sound))
            confirmed = bool(sound) and checker.confirm(state, conclusions)
            for found in batch:
                engines = found.judgement.engines
                if confirmed and found.judgement.verdict in SOUND and "cpsat" not in engines:
                    found = found._replace(judgement=found.judgement._replace(engines=(*engines, "cpsat")))
                yield found


def _count(checked: Checked, tally: Tally) -> None:
    entry, step, judgement, _ = checked
    failures = tally.technique(step.technique or "unnamed").failures
    kept = len(failures)
    tally.add(entry.state, step, judgement, entry.id)
    if len(failures) > kept:
        failures[-1] = checked.result()  # A false link can be replayed only with its chain.
    if step.eliminations & ~entry.state.candidates:
        tally.warn(f"{entry.where}: the step eliminates a candidate that is not there")


def _chosen(
    entries: Iterable[Entry | Problem], names: Sequence[str], tally: Tally
) -> Iterator[Entry | Problem]:
    """The steps of these techniques, or all steps. A name that no step has is left untested."""
    entries = (found for found in entries if isinstance(found, Problem) or found.step is not None)
    if not names:
        yield from entries
        return
    from .catalogue import plain

    meanings = {name: set(map(plain, _synonyms(name))) for name in names}
    tally.expected, tally.required = list(meanings), [[name] for name in meanings]
    for found in entries:
        if isinstance(found, Entry) and found.step:
            asked = [name for name, meant in meanings.items() if plain(found.step.technique) in meant]
            if not asked:
                continue
            tally.expected = [name for name in tally.expected if name not in asked]
        yield found


def _synonyms(name: str) -> Iterator[str]:
    """What a step may call a technique that is meant. Others' techniques need not be in the catalogue."""
    from .catalogue import select

    yield from (name, NAMES.get(name.partition("-")[0], name))
    with suppress(InputError):
        for technique in select([name]):
            yield from (
                technique.name,
                *technique.codes,
                *(NAMES.get(code, code) for code in technique.codes),
            )


def _limited(
    entries: Iterable[Entry | Problem], limit: int | None, tally: Tally
) -> Iterator[Entry | Problem]:
    count = 0
    for found in entries:
        if count == limit:
            tally.limited = True
            return
        count += isinstance(found, Entry)
        yield found
