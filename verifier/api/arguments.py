"""Arguments as callers write them."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def several(given: Sequence[T | str]) -> Sequence[T | str]:
    """One name alone is a list of one. As a sequence, it would be taken letter by letter."""
    return [given] if isinstance(given, str) else given
