"""What the checker can answer."""

from typing import Literal, NamedTuple, get_args

Verdict = Literal["proved", "holds", "unknown", "inapplicable", "unjustified", "refuted"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
SOUND = ("proved", "holds")
FAULTY = ("refuted", "unjustified")

EngineChoice = Literal["auto", "sat", "cpsat", "both"]


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str
    witness: int | None = None
    """A full grid, as a set of candidates, that contradicts a conclusion."""
    engines: tuple[str, ...] = ()
    """The engines that found no such grid, for a sound step."""
    second_solution: int | None = None
    """With the witness, two solutions of a puzzle that a step took to have one."""


class OutOfBudget(Exception):
    """An engine gave up. That is never an answer."""


class InternalError(Exception):
    """The engines disagree, or a witness fails its independent check. That is never a verdict."""
