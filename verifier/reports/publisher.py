"""What --report and --junit do. Light to import: a run that asks for neither pays nothing."""

from collections.abc import Sequence
from pathlib import Path

from verifier.checker.certificates import writable_folder
from verifier.files import replace_file
from verifier.formats.record import Record
from verifier.running.tally import Tally
from verifier.vocabulary import InputError


class Publisher:
    """Make it before the run, so that a place that cannot be written is found before the work is done."""

    def __init__(self, report: Path | None, junit: Path | None):
        self.report, self.junit = report and Path(report), junit and Path(junit)
        files = [self.junit] if self.junit else []
        if self.report:
            files += [self.report / name for name in ("results.json", "index.html", "index.md")]
        for file in files:
            writable_folder(file.parent)
        for file in files:
            if file.is_dir():
                raise InputError(f"cannot write {file}: it is a folder")

    def publish(
        self,
        command: str,
        arguments: Sequence[str],
        options: Record,
        inputs: dict[str, str | None],
        *,
        tally: Tally | None = None,
        rules: Sequence[Record] = (),
    ) -> None:
        """Write up a run: a tally for verify-corpus, check and hunt, or the JSON lines of prove.

        `options` maps names without their dashes to values: True for a flag, a list for a repeated option.
        """
        if not (self.report or self.junit):
            return
        from .runs import Run, write_runs

        run = Run(command, [*map(str, arguments)], options, inputs, tally, list(rules))
        if self.report:
            replace_file(self.report / "results.json", write_runs([run]))
