"""A rule: a plain function that fills in a pattern, and what the catalogue says about it."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from dis import get_instructions
from types import CodeType, FunctionType

from verifier.vocabulary import InputError

from .facts import RuleError
from .pattern import Pattern
from .sets import Set
from .world import World

Statement = Callable[[Pattern], None]


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    fill_in: Statement
    techniques: tuple[str, ...] = ()
    """The names of the techniques whose steps it covers."""
    statement: str = ""
    surroundings: dict[str, object] = field(default_factory=dict)
    """The variables outside the function that it reads, as they were when the rule was made."""

    def on(self, world: World) -> Pattern:
        """The rule's choices, conditions and conclusion in this world. Its mistakes are InputErrors."""
        now = _surroundings(self.fill_in)
        if changed := [name for name, value in self.surroundings.items() if now.get(name) is not value]:
            raise InputError(
                f"rule {self.name}: {changed[0]} changed after the rule was made, so another rule would be "
                f"proved in its place; in a loop, write def f(p, {changed[0]}={changed[0]})"
            )
        pattern = Pattern(world)
        try:
            self.fill_in(pattern)
        except (Exception, SystemExit) as error:
            raise InputError(f"{self._where(error)}: rule {self.name}: {in_words(error)}") from None
        names = [choice.name for choice in pattern._choices]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"rule {self.name}: two choices are called {twice[0]!r}")
        if not (pattern._link or pattern._makes_steps):
            raise InputError(f"rule {self.name} concludes nothing: call p.eliminate, p.place or a link")
        if pattern._link and (pattern._makes_steps or pattern._deadly is not None):
            raise InputError(f"rule {self.name}: a rule that concludes a link can do nothing else")
        return pattern

    def _where(self, error: BaseException) -> str:
        """The last line outside this package that the error passed through."""
        frames = traceback.walk_tb(error.__traceback__)
        places = [
            f"{frame.f_code.co_filename} line {line}"
            for frame, line in frames
            if frame.f_globals.get("__package__") != __package__
        ]
        return places[-1] if places else "a rule takes one argument, the pattern"


def rule(name: str, *, techniques: str | Iterable[str] = ()) -> Callable[[Statement], Rule]:
    """Describe a function as a rule. Its docstring is the statement in words."""
    if not isinstance(name, str) or not name.strip():
        raise RuleError('@rule needs a name, as in @rule("xy-wing")')
    covered = tuple(techniques.split() if isinstance(techniques, str) else techniques)

    def describe(fill_in: Statement) -> Rule:
        made = Rule(name, fill_in, covered, " ".join((fill_in.__doc__ or "").split()), _surroundings(fill_in))
        for recorded in _recordings:
            recorded.append(made)
        return made

    return describe


@contextmanager
def recording() -> Iterator[list[Rule]]:
    """Every rule that is made meanwhile, even one whose function's name is used again."""
    _recordings.append([])
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


_recordings: list[list[Rule]] = []


def _surroundings(function: object) -> dict[str, object]:
    """The outer variables that a function reads, itself or through other functions of its file."""
    found: dict[str, object] = {}
    functions = [function] if isinstance(function, FunctionType) else []
    for reader in functions:
        codes = [reader.__code__]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        loaded = {op.argval for code in codes for op in get_instructions(code) if op.opname == "LOAD_GLOBAL"}
        read = {name: reader.__globals__[name] for name in sorted(loaded & reader.__globals__.keys())}
        for name, cell in zip(reader.__code__.co_freevars, reader.__closure__ or (), strict=True):
            with suppress(ValueError):  # It is assigned later.
                read[name] = cell.cell_contents
        found = read | found
        functions += [
            helper
            for helper in read.values()
            if isinstance(helper, FunctionType) and helper.__globals__ is reader.__globals__
            if helper not in functions
        ]
    return found


def rules_in(module: object) -> list[Rule]:
    """The rules in a module's RULES list and among its globals."""
    offered = [*getattr(module, "RULES", ()), *vars(module).values()]
    return list(dict.fromkeys(found for found in offered if isinstance(found, Rule)))


def in_words(error: BaseException) -> str:
    if isinstance(error, RuleError):
        return str(error)
    if isinstance(error, AttributeError) and isinstance(error.obj, Set | Pattern):
        words = [word for word in dir(error.obj) if not word.startswith("_")]
        close = get_close_matches(error.name or "", words)
        hint = f"did you mean {' or '.join(close)}?" if close else f"the words are {', '.join(words)}"
        return f"{error.name!r} is not a word for {getattr(error.obj, 'noun', 'a pattern')}; {hint}"
    return f"{type(error).__name__}: {error}"
