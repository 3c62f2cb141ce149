"""A rule: a plain function that fills in a pattern, and what the catalogue says about it."""

import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches

from verifier.vocabulary import InputError

from .facts import RuleError
from .pattern import Pattern
from .sets import Set
from .sketch import sketch
from .world import World

Statement = Callable[[Pattern], None]


class Rule:
    def __init__(self, name: str, fill_in: Statement, techniques: tuple[str, ...] = (), statement: str = ""):
        self.name, self.fill_in, self.statement = name, fill_in, statement
        self.techniques = techniques
        """The names of the techniques whose steps it covers."""
        self._as_written: object = None
        with suppress(InputError):  # A mistake is told when the rule is used, and spares the other rules.
            self._as_written = sketch(self._run)

    def on(self, world: World) -> Pattern:
        """The rule's choices, conditions and conclusion in this world. Its mistakes are InputErrors."""
        if sketch(self._run) != self._as_written:
            raise InputError(
                f"rule {self.name}: something that it uses was set or changed after the rule was made, so "
                "another rule could be proved in its place; define helpers above the rule, and in a loop "
                "over n, write def f(p, n=n)"
            )
        return self._run(world)

    def _run(self, world: World) -> Pattern:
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
        made = Rule(name, fill_in, covered, " ".join((fill_in.__doc__ or "").split()))
        # The caller's module keeps a list, since a loop gives every rule's function the same name.
        sys._getframe(1).f_globals.setdefault("__rules__", []).append(made)
        return made

    return describe


def rules_in(module: object) -> list[Rule]:
    """The rules in a module's RULES list, those that it made with `rule`, and those among its globals."""
    offered = [*getattr(module, "RULES", ()), *getattr(module, "__rules__", ()), *vars(module).values()]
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
