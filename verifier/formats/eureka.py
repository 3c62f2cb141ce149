"""Chains in Eureka notation, such as `(257=8)r289c8 - (8=7)r7c9 - (7=825)r289c8`.

A strong link (=) says that at least one of two nodes is true, and a weak link (-) that at most one is.
Weak links follow from the rules. Each strong link is traced to the premises that force it, and the checker
then judges the step by those. So nothing here can make a step pass: a false link can only make it fail.
"""

import re
from functools import reduce
from itertools import pairwise, product
from operator import and_
from typing import NamedTuple

from verifier.vocabulary import InputError, Layout, State, Step, each, lowest, members, set_of, union

from .notation import CELLS, read_cells, read_numbers, tidy

LOOKS_LIKE_CHAIN = re.compile(
    r"\(\s*\d[\d|,]*\s*(?:[-=]\s*\d[-=\d|, ]*\)|\)\s*:?\s*[a-z]\d)|\b\d+[rb]\d+[cp]\d+\s*[-=]|^\d+: *r\d",
    re.IGNORECASE,
)
MOST_NODES = 500

_DIGITS = r"\d+(?:\s*[|,]\s*\d+)*"
_TERM = re.compile(rf"(?:\(\s*({_DIGITS}(?:\s*[-=]\s*{_DIGITS})*)\s*\)|(\d+))?\s*({CELLS})\s*([-=]*)\s*")


class Node(NamedTuple):
    name: str
    cells: int
    parts: tuple[int, ...]
    """Sets of candidates. The node is true when each part has a true candidate."""

    @property
    def candidates(self) -> int:
        return union(self.parts)


def read_chain(text: str, state: State) -> tuple[Step, str]:
    """The chain's premises with the conclusions that its ends give, and its first false link, if any."""
    nodes, links, loop = _parse(text, state)
    flaws = [f"{node.name} names a candidate that is not there" for node in nodes if not all(node.parts)]
    premises = 0
    for (first, second), link in zip(pairwise(nodes), links, strict=True):
        if link == "-" and not _is_weak(first, second, state.layout):
            flaws.append(f"the weak link {first.name} - {second.name} is false: both can be true")
        if link == "=":
            pairs = list(product(first.parts, second.parts))
            found = [_strong(a | b, state, als_first=len(pairs) > 1) for a, b in pairs]
            premises |= union(found)
            if not all(found):
                cause = _third_way(first.candidates | second.candidates, state)
                flaws.append(f"the strong link {first.name} = {second.name} is false: {cause}")

    core = nodes[links.index("=") : len(nodes) - links[::-1].index("=")]
    either = [(core[0], core[-1])]
    if loop:
        either += zip(core[1::2], core[2::2], strict=False)
    eliminations = union(_killed(a, state.layout) & _killed(b, state.layout) for a, b in either) & state.open
    placements = core[0].candidates & state.open
    if core[0].parts == core[-1].parts and core[0].candidates.bit_count() == 1 and placements:
        eliminations = 0
    else:
        placements = 0
    chain = tuple(node.candidates for node in core)
    return Step(eliminations, placements, premises, chain=chain), flaws[0] if flaws else ""


def _parse(text: str, state: State) -> tuple[list[Node], str, bool]:
    """The nodes, the links between them, and whether the chain closes in a continuous loop."""
    text, loop = re.subn(r"[-=,\s]{0,9}(?:continuous )?\(?(?:loop|ring|cycle)\)?$", "", tidy(text))
    digits, position = "", 0
    if throughout := re.match(r"\(?(\d+)\)?\s*:\s*", text):
        digits, position = throughout[1], throughout.end()
    nodes: list[Node] = []
    links = ""
    while position < len(text):
        term = _TERM.match(text, position)
        if not term or len(links) < len(nodes) or len(term[4]) > 1 or not (term[1] or term[2] or digits):
            raise InputError(f"{text[position:][:40]!r} does not go on as a chain does, such as - (4=1)r5c9")
        inside = re.split(r"\s*([-=])\s*", term[1] or term[2] or digits)
        nodes += [_node(digits, term[3], state) for digits in inside[::2]]
        links += "".join(inside[1::2]) + term[4]
        digits, position = inside[-1], term.end()
        if len(nodes) > MOST_NODES:
            raise InputError(f"the chain has more than {MOST_NODES} nodes, which is the limit")
    if len(links) == len(nodes):
        raise InputError("the chain ends in a link")
    if "=" not in links:
        raise InputError("the chain has no strong link")
    if twice := re.search("==|--", links):
        kind = "strong" if twice[0] == "==" else "weak"
        raise InputError(
            f"strong and weak links must alternate, but {nodes[twice.end() - 1].name} has two {kind}"
        )
    if loop and nodes[0].parts != nodes[-1].parts:
        closing = "-" if links[-1] == "=" else "="
        nodes, links = [*nodes, nodes[0]], links + closing
    return nodes, links, nodes[0].parts == nodes[-1].parts and links[0] != links[-1]


def _node(digits: str, cells: str, state: State) -> Node:
    """Several digits mean all of them where the cells have room for all, as in an ALS, and else any."""
    layout = state.layout
    where = read_cells(cells, layout)
    parts = sorted(layout.at(where, d) & state.candidates for d in read_numbers(digits, layout, "digit"))
    if "|" in digits or len(parts) > where.bit_count():
        parts = [union(parts)]
    return Node(f"({digits}){cells}", where, tuple(parts))


def _killed(node: Node, layout: Layout) -> int:
    """The candidates that are false when the node is true."""
    killed = union(reduce(and_, (layout.rivals[c] for c in each(part))) for part in node.parts if part)
    if len(node.parts) == node.cells.bit_count() > 1:
        killed |= layout.within(node.cells) & ~node.candidates
    return killed


def _is_weak(first: Node, second: Node, layout: Layout) -> bool:
    cells = layout.cells_of(first.candidates | second.candidates)
    digits = [{layout.split(c)[1] for c in each(part)} for part in first.parts + second.parts]
    if len({min(part) for part in digits if len(part) == 1}) > cells.bit_count():
        return True
    pairs = ((first, second), (second, first))
    return any(not part & ~_killed(one, layout) for one, other in pairs for part in other.parts)


def _strong(either: int, state: State, *, als_first: bool) -> int:
    """Premises that force one of these candidates: a cell, a digit in a house, or an ALS. 0 if none do."""
    layout = state.layout
    if not either:
        return 0
    rest = state.candidates & ~either
    cells = layout.cells_of(either)
    spanning = [house for house in layout.houses_of[lowest(cells)] if not cells & ~layout.house_cells[house]]
    simple = [1 << cell for cell in members(cells)]
    for cell, digit in map(layout.split, each(either)):
        simple += [layout.digit_in(digit, house) for house in layout.houses_of[cell]]
    single = next((premise for premise in simple if not layout.scope(premise) & rest), 0)
    if single and not als_first:
        return single
    crowds = [crowd for house in spanning if (crowd := _crowd(house, rest, layout))]
    return min(crowds, key=int.bit_count, default=single)


def _third_way(either: int, state: State) -> str:
    """What a false strong link overlooks."""
    layout = state.layout
    for scope in layout.scopes:
        if not either & ~scope:
            others = each(scope & state.candidates & ~either)
            return "it overlooks " + ", ".join(map(layout.candidate_name, others))
    return "no cell, house or ALS makes one of them true"


def _crowd(house: int, candidates: int, layout: Layout) -> int:
    """Cells of the house that have fewer digits between them than they are, found as a matching fails."""
    holder: dict[int, int] = {}

    def seat(cell: int, tried: set[int]) -> bool:
        for digit in layout.digits:
            if candidates >> layout.candidate(cell, digit) & 1 and digit not in tried:
                tried.add(digit)
                if digit not in holder or seat(holder[digit], tried):
                    holder[digit] = cell
                    return True
        return False

    for cell in layout.houses[house]:
        tried: set[int] = set()
        if not seat(cell, tried):
            return set_of([cell, *(holder[digit] for digit in tried)])
    return 0
