"""The list of planted faults."""

from typing import NamedTuple

from . import houses, sets, uniqueness, wings
from .kit import Finder


class Planted(NamedTuple):
    find: Finder
    slip: str
    """The condition that is dropped."""
    kind: str
    """Of fault."""
    variant: str = ""
    """The kind of puzzle on which it shows, as a field of `verifier.generator.Kind`; classic if empty."""
    before_singles: bool = False
    """Whether its solver prefers it to a single."""

    @property
    def name(self) -> str:
        return f"{self.find.__name__.replace('_', ' ')}: {self.slip}"


NOT_DEADLY, BUG_COUNT, OTHER_RULES = "not deadly", "BUG without the count", "other rules"
CASE_SPLIT, OVERLAP, NODE = "incomplete case split", "overlap", "chain node"
ROLES, HEURISTIC, PRECONDITION = "roles confused", "heuristic", "precondition"

TUNING = [
    Planted(uniqueness.rectangle_1, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.rectangle_2, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.rectangle_4, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.hidden_rectangle, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.unique_loop, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.avoidable_1, "no corner is a given", NOT_DEADLY),
    Planted(uniqueness.avoidable_2, "no corner is a given", NOT_DEADLY),
    Planted(uniqueness.avoidable_1, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.avoidable_2, "exactly two boxes", NOT_DEADLY),
    Planted(uniqueness.bug_2, "each digit occurs twice", BUG_COUNT),
    Planted(uniqueness.bug_4, "each digit occurs twice", BUG_COUNT),
    Planted(uniqueness.rectangle_1, "the swap respects the diagonals", OTHER_RULES, "diagonals"),
    Planted(uniqueness.rectangle_1, "the swap respects the regions", OTHER_RULES, "jigsaw"),
    Planted(uniqueness.incomplete_rectangle, "the swap respects the pencilmarks", OTHER_RULES, "pencilmarks"),
    Planted(uniqueness.hidden_rectangle, "the links are the pattern's", CASE_SPLIT),
    Planted(uniqueness.rectangle_2, "the roof has one extra digit", CASE_SPLIT),
    Planted(uniqueness.rectangle_4, "the link lists every place", CASE_SPLIT),
    Planted(uniqueness.bug_4, "the two cells share a house", CASE_SPLIT),
    Planted(houses.hidden_triple, "every place is listed", CASE_SPLIT),
    Planted(houses.pointing, "the middle place is in line", CASE_SPLIT),
    Planted(houses.x_wing, "victims see every fin", CASE_SPLIT),
    Planted(houses.swordfish, "the last cell is covered", CASE_SPLIT),
    Planted(houses.jellyfish, "the last cell is covered", CASE_SPLIT),
    Planted(houses.turbot_fish, "a link in a box lists every place", CASE_SPLIT),
    Planted(houses.empty_rectangle, "the cross holds the box", CASE_SPLIT),
    Planted(wings.w_wing, "a link in a column lists every place", CASE_SPLIT),
    Planted(houses.turbot_fish, "a cell does not see itself", OVERLAP),
    Planted(houses.franken_x_wing, "bases are disjoint", OVERLAP),
    Planted(houses.empty_rectangle, "the link is outside the box", OVERLAP),
    Planted(wings.w_wing, "wings differ from link ends", OVERLAP),
    Planted(wings.x_loop, "the ends differ", OVERLAP),
    Planted(sets.als_xz, "no restricted digit is in the overlap", OVERLAP),
    Planted(sets.sue_de_coq, "the parts share no digit", OVERLAP),
    Planted(sets.als_loop, "it spares the digit by which it leaves", NODE),
    Planted(sets.death_blossom, "the stem sees all of its digit in a petal", NODE),
    Planted(wings.grouped_kite, "the link sees the whole group", NODE),
    Planted(wings.grouped_kite, "victims see the whole group", NODE),
    Planted(wings.xy_wing, "the pivot is identified", ROLES),
    Planted(wings.xy_chain, "the end is forced to the digit", ROLES),
    Planted(wings.colour_wrap, "the colour that clashes is removed", ROLES),
    Planted(houses.naked_quad, "last cell shares the house", HEURISTIC),
    Planted(wings.xyz_wing, "victims see the pivot", HEURISTIC),
    Planted(wings.wxyz_wing, "victims see the pivot", HEURISTIC),
    Planted(wings.wxyz_wing, "all digits but one are restricted", HEURISTIC),
    Planted(wings.remote_pair, "the length is even", HEURISTIC),
    Planted(uniqueness.bug_1, "singles are exhausted", PRECONDITION, before_singles=True),
]

HELD_OUT: list[Planted] = []

FAULTS = TUNING + HELD_OUT
