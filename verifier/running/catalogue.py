"""The installed techniques, found through entry points, and the names by which users choose them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from importlib.metadata import entry_points

from verifier.vocabulary import InputError, Technique, techniques_in

GROUP = "sudoku_verifier.techniques"


@cache
def catalogue() -> tuple[Technique, ...]:
    """Every installed technique, simplest first."""
    found = [t for entry in entry_points(group=GROUP) for t in techniques_in(entry.load())]
    return tuple(sorted(dict.fromkeys(found), key=lambda t: (t.rank, t.name)))


def plain(name: str) -> str:
    """A name without its case, spaces and dashes: "XY Wing" and "xy-wing" are the same."""
    return re.sub(r"[\W_]", "", name.casefold())


def select(names: Iterable[str], among: Sequence[Technique] | None = None) -> list[Technique]:
    """The techniques meant by these names, families and HoDoKu codes, simplest first."""
    techniques = catalogue() if among is None else among
    chosen: set[Technique] = set()
    for name in names:
        code = re.sub(r"^([0-9]{4,5})-[0-9x]$", r"\1", name.strip())
        meant = [t for t in techniques if plain(name) == plain(t.name) or code in t.codes]
        meant = meant or [t for t in techniques if plain(name) == plain(t.family)]
        if not meant:
            known = {word for t in techniques for word in (t.name, t.family)}
            close = get_close_matches(name.lower(), known)
            hint = f"did you mean {' or '.join(close)}?" if close else "`techniques` lists them"
            raise InputError(f"no technique, family or code is called {name!r}; {hint}")
        chosen.update(meant)
    return [t for t in techniques if t in chosen]
