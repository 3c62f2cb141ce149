"""The header of a CSV file. Rows are read without it, but it tells a damaged layout from a rating."""

import re

from verifier.vocabulary import InputError

from .beside import extra_houses, not_regions
from .draft import Draft
from .oneline import fields

_HEADER = re.compile(r"""(?:^|[,;\t])[" ]*(?:regions?|puzzles?|givens|quizzes)[" ]*(?:$|[,;\t])""", re.I)


def column_names(line: str) -> list[str]:
    """The names, in lower case and singular. There are none unless this line is a header."""
    names = fields(line) if _HEADER.search(line) else []
    return [name.strip().lower().removesuffix("s") for name in names] if len(names) > 1 else []


def apply_columns(names: list[str], line: str, draft: Draft) -> None:
    """A column of regions has regions, or nothing for boxes. A column of variants may stand anywhere."""
    if not {"region", "variant"} & set(names) or len(cells := fields(line)) < 2:
        return
    row = dict(zip(names, map(str.strip, cells), strict=False))
    if row.get("region") and draft.regions is None:
        raise InputError(not_regions(row["region"], draft.size))
    if (flag := row.get("variant", "").upper()) in ("X", "H"):
        draft.houses = extra_houses(flag, draft.size)
