"""What a run audits, and how."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from verifier.checker import Settings
from verifier.vocabulary import Finder, InputError, Technique

from .catalogue import catalogue, plain, select
from .plugins import load_plugin
from .sources import FunctionSource, ProgramSource, Source, split_command
from .tally import Tally, TechniqueTally


class Audit(NamedTuple):
    """A job's names, resolved."""

    installed: list[Technique]
    """The techniques of the catalogue whose steps are tallied."""
    plugins: list[Technique]
    expected: list[str]
    required: list[list[str]]
    """What each name that was asked for means: one technique, or the several of a family or a code."""

    def empty_tally(self) -> Tally:
        described = {plugin.name: TechniqueTally(argument=plugin.argument) for plugin in self.plugins}
        return Tally(techniques=described, expected=self.expected, required=self.required)


@dataclass(frozen=True)
class Job:
    """It is sent to every worker, so it names things and holds no solver or process."""

    techniques: Sequence[str] = ()
    """Only these: names, families or HoDoKu's codes."""
    plugins: Sequence[str | Path | Finder] = ()
    solver: str | None = None
    all_steps: bool = False
    timeout: float = 10.0
    """Seconds that a plugin or solver may take over one state."""
    settings: Settings = field(default_factory=Settings)

    @property
    def audits_others(self) -> bool:
        return bool(self.plugins) or self.solver is not None

    def audit(self) -> Audit:
        """Load the plugins and resolve the names. Raises InputError for whatever is wrong with the job."""
        if not self.audits_others:
            installed = select(self.techniques) if self.techniques else list(catalogue())
            if not self.techniques and self.all_steps:
                installed = [t for t in installed if t.default]
            named = [[t.name for t in select([name])] for name in self.techniques]
            return Audit(installed, [], [t.name for t in installed], named)
        plugins = [found for plugin in self.plugins for found in load_plugin(plugin)]
        names = [t.name for t in plugins]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"two plugin techniques are called {twice[0]!r}")
        if self.solver is not None:
            split_command(self.solver)
            wanted = set(map(plain, self.techniques))
            plugins = [t for t in plugins if not wanted or plain(t.name) in wanted]
        elif self.techniques:
            plugins = select(self.techniques, plugins)
        names = [t.name for t in plugins]
        if self.solver is not None:
            names += [name for name in self.techniques if plain(name) not in map(plain, names)]
        return Audit([], plugins, names, [[name] for name in names])

    def sources(self, audit: Audit) -> list[Source]:
        """The plugins and the solver. Each starts its process when it is first asked; close them after."""
        sources: list[Source] = [FunctionSource(plugin, self.timeout) for plugin in audit.plugins]
        if self.solver is not None:
            sources.append(ProgramSource(self.solver, self.timeout, self.techniques))
        return sources
