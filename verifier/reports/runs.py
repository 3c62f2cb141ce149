"""A run, and results.json: the saved form of any number of runs."""

import json
import platform
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version

from verifier.formats.record import Record
from verifier.running.tally import Tally

FORMAT = 1


def installed_versions() -> dict[str, str]:
    packages = {name: version(name) for name in ("sudoku-verifier", "python-sat", "ortools")}
    return packages | {"python": platform.python_version()}


@dataclass
class Run:
    command: str
    arguments: list[str]
    options: Record
    inputs: dict[str, str | None]
    tally: Tally | None = None
    rules: list[Record] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=installed_versions)

    @property
    def reproduce(self) -> str:
        """The shell command that makes this run again."""
        words = ["sudoku-verifier", self.command]
        for name, value in self.options.items():
            for item in value if isinstance(value, list | tuple) else [value]:
                if item is not None and item is not False:
                    words += [f"--{name}"] if item is True else [f"--{name}", str(item)]
        if any(word.startswith("-") and word != "-" for word in self.arguments):
            words.append("--")
        return shlex.join(words + self.arguments)


def write_runs(runs: Sequence[Run]) -> str:
    tallies = [run.tally for run in runs if run.tally]
    saved = [
        vars(run) | {"tally": run.tally and run.tally.dump(), "reproduce": run.reproduce} for run in runs
    ]
    summary = sum(tallies, Tally()).summary() if tallies else {}
    return json.dumps({"format": FORMAT} | summary | {"runs": saved}, default=str) + "\n"
