"""A rule: a plain function that fills in a pattern, and what the catalogue says about it."""

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from verifier.vocabulary import InputError

from .circuit import FALSE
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

    def on(self, world: World) -> Pattern:
        """The rule's choices, conditions and conclusion in this world. Its mistakes are InputErrors."""
        pattern = Pattern(world)
        try:
            self.fill_in(pattern)
        except (Exception, SystemExit) as error:
            raise InputError(f"{self._where(error)}: rule {self.name}: {in_words(error)}") from None
        steps = any(
            member != FALSE for member in (*pattern._eliminations._members, *pattern._placements._members)
        )
        if pattern._link and (steps or pattern._deadly is not None):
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
    return lambda fill_in: Rule(name, fill_in, covered, " ".join((fill_in.__doc__ or "").split()))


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
