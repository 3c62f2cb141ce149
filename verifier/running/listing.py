"""Lists the steps that a job's techniques find, without judging them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verifier.formats.entry import Entry, Problem
from verifier.vocabulary import State, Step

from .catalogue import catalogue
from .job import Job
from .sources import Fault


class Listing(NamedTuple):
    entry: Entry
    steps: list[Step]
    faults: list[Fault]


def list_steps(
    entries: Iterable[Entry | Problem], job: Job, limit: int | None = None
) -> Iterator[Listing | Problem]:
    """Searches that stay out of the default walk run only when they are asked for."""
    audit = job.audit()
    techniques = [t for t in audit.installed if t.default or job.techniques]
    sources, listed = job.sources(audit), 0
    try:
        for entry in entries:
            if isinstance(entry, Problem):
                yield entry
                continue
            listing = Listing(
                entry, [step for technique in techniques for step in technique(entry.state)], []
            )
            for source in sources:
                try:
                    listing.steps.extend(source.steps(entry.state))
                except Fault as fault:
                    listing.faults.append(fault)
            yield listing
            listed += 1
            if listed == limit:
                return
    finally:
        for source in sources:
            source.close()


def hard_states(state: State) -> Iterator[State]:
    """The states without a single on the default walk of a puzzle with one solution."""
    while state.open_cells:
        moves = (
            (technique, step) for technique in catalogue() if technique.default for step in technique(state)
        )
        if (move := next(moves, None)) is None:
            return
        if move[0].family != "singles":
            yield state
        state = state.after(move[1])
