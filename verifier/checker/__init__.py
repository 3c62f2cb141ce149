"""Judges steps. It depends on the vocabulary and the solvers, and on nothing else."""

from .checker import Checker, Settings
from .verdicts import FAULTY, SOUND, VERDICTS, EngineChoice, InternalError, Judgement, OutOfBudget, Verdict

__all__ = [
    "FAULTY",
    "SOUND",
    "VERDICTS",
    "Checker",
    "EngineChoice",
    "InternalError",
    "Judgement",
    "OutOfBudget",
    "Settings",
    "Verdict",
]
