"""Published wordings of three techniques, each read as literally as it allows. Some are wrong.

Each docstring says how the wording was read. `audit_wordings.py` writes up what the solver decides.
"""

from collections.abc import Callable

from verifier.rules import Candidates, Cells, Fact, Houses, Pattern, rule

# A forum post of March 2007 on two almost locked sets with two restricted common digits


def principle(p: Pattern, words: str, restricted: Callable[[Cells, Cells], Fact]) -> None:
    a, b, w, x, d = p.cells("A"), p.cells("B"), p.digit("w"), p.digit("x"), p.digit("d")
    p.require("A is an ALS", a.in_one_house & (a.options.size == a.size + 1))
    p.require("B is an ALS", b.in_one_house & (b.options.size == b.size + 1))
    p.require("w and x are two digits of both sets", (w != x) & (w | x <= a.options & b.options))
    p.require(f"the cells with w in A and B {words}", restricted(a.having(w), b.having(w)))
    p.require(f"the cells with x in A and B {words}", restricted(a.having(x), b.having(x)))
    for cells in (a, b):
        p.eliminate((d & cells.options - w - x).at(cells.having(d).peers - cells))
    for common in (w, x):
        p.eliminate(common.at((a | b).having(common).peers - a - b))
    p.typically(a.size.between(1, 3), b.size.between(1, 3))


@rule("post-principle")
def post_principle(p: Pattern) -> None:
    """All three conclusions at once. The post does not keep A and B apart, so they may overlap. A digit is
    restricted if each of its cells in A sees each of its cells in B, and no cell sees itself."""
    principle(p, "see each other", Cells.sees)


@rule("post-principle-if-a-cell-sees-itself")
def seeing_itself(p: Pattern) -> None:
    """The same, but a digit counts as restricted if its cells in A and B share a house. The post does not
    say whether a cell sees itself; this is the reading in which it does."""
    principle(p, "share a house", lambda here, there: (here | there).in_one_house)


# The two definitions of Sue de Coq in that post. Neither says which candidates are eliminated.


def two_sectors(p: Pattern) -> tuple[Houses, Houses, Cells, Cells]:
    line, box, a, b = p.house("line", "line"), p.house("box", "box"), p.cells("A"), p.cells("B")
    p.require("A is in the line and B in the box", (a <= line.cells) & (b <= box.cells))
    p.require("A and B intersect", a.meets(b))
    p.require("A-B and B-A have no common candidates", (a - b).options.avoids((b - a).options))
    p.typically((a & b).size == 2, (a - b).exists, (b - a).exists, (a - b).avoids(box.cells))
    return line, box, a, b


def quoted(p: Pattern) -> tuple[Houses, Houses, Cells, Cells]:
    line, box, a, b = two_sectors(p)
    p.require("A has as many candidates as cells", a.options.size == a.size)
    p.require("B has as many candidates as cells", b.options.size == b.size)
    p.typically(a.size <= 4, b.size <= 4)
    return line, box, a, b


@rule("quoted-sue-de-coq-own-digits")
def quoted_own(p: Pattern) -> None:
    """A and B each have as many candidates as cells, not always the same number. The rest of the line loses
    the digits of A, and the rest of the box those of B."""
    line, box, a, b = quoted(p)
    p.eliminate(a.options.at(line.cells - a) | b.options.at(box.cells - b))


@rule("quoted-sue-de-coq-all-digits")
def quoted_all(p: Pattern) -> None:
    """The same pattern, but the rest of the line and the rest of the box lose every digit of A and of B."""
    line, box, a, b = quoted(p)
    p.eliminate((a | b).options.at((line | box).cells - a - b))


def offered(p: Pattern) -> tuple[Houses, Houses, Cells, Cells]:
    line, box, a, b = two_sectors(p)
    p.require("the digits of A-B and B-A are in the intersection", (a | b).options <= (a & b).options)
    p.require("A and B together have as many digits as cells", (a | b).options.size == a.size + (b - a).size)
    return line, box, a, b


@rule("offered-sue-de-coq-own-digits")
def offered_own(p: Pattern) -> None:
    """The rest of the line loses the digits of A, and the rest of the box those of B, the pattern's own
    cells excepted. With this definition those are all the digits of the pattern."""
    line, box, a, b = offered(p)
    p.eliminate(a.options.at(line.cells - a - b) | b.options.at(box.cells - a - b))


def sue_de_coq(p: Pattern) -> tuple[Cells, Cells]:
    """Returns the two wings."""
    line, box, a, b = offered(p)
    p.eliminate((a.options - (b - a).options).at(line.cells - a))
    p.eliminate((b.options - (a - b).options).at(box.cells - b))
    return a - b, b - a


@rule("offered-sue-de-coq-by-sector")
def offered_by_sector(p: Pattern) -> None:
    """The rest of the line loses every digit but those of B-A, and the rest of the box every digit but
    those of A-B. This is how the post's own examples use it."""
    p.typically(*(wing.size == 1 for wing in sue_de_coq(p)))


@rule("offered-sue-de-coq-wide")
def offered_wide(p: Pattern) -> None:
    """The same rule. Its example has two cells with three digits in each wing."""
    p.typically(*((wing.size == 2) & (wing.options.size == 3) for wing in sue_de_coq(p)))


# A guide to BUG type 4


def checklist(p: Pattern) -> Candidates:
    house, pair, x, extras = p.house("house"), p.cells("BUG cells", 2), p.digit("x"), p.candidates("extras")
    marks = p.open_cells.candidates
    rest = marks - extras
    p.require("all open cells but the two are bivalue", p.open_cells - marks.cells_with(2) == pair)
    p.require("both are in the house", pair <= house.cells)
    p.require("x is in both, and nowhere else in the house", x.places(house) == pair)
    p.require(
        "each has extras, and two other digits", (extras <= marks) & (rest.cells_with(2) == p.open_cells)
    )
    p.require("x is not an extra", x.avoids(extras.digits))
    p.assume_unique(rest)
    p.eliminate(rest.within(pair).of(~x))
    p.typically(extras.size == 2)
    return rest


@rule("bug-4-checklist")
def bug_4_checklist(p: Pattern) -> None:
    """Only the checklist. It never says how the extras are found, so they are any candidates of the two
    cells, other than the locked digit, whose removal leaves both bivalue."""
    checklist(p)


@rule("bug-4-checklist-with-count")
def bug_4_counted(p: Pattern) -> None:
    """The checklist and the condition that it leaves out: less the extras, each digit is in every house
    twice or not at all."""
    p.require("less the extras, each digit is twice or not at all in every house", checklist(p).in_pairs)
