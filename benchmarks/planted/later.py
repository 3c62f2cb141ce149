"""The finders of the ten faults that were written after the hunt had been tuned. Do not tune on these."""

from itertools import combinations, permutations

from verifier.vocabulary import State, members, set_of

from .kit import Steps, bivalue, groups, holding, links, remove, restricted, seeing, small_sets
from .uniqueness import cells_with_extras, is_grave, open_rectangles


def rectangle_3(state: State, slip: str) -> Steps:
    """The roof's two extra digits make a naked pair with a bivalue cell."""
    options = state.options
    for digits, cells in open_rectangles(state, slip):
        roof = [cell for cell in cells if options[cell] != digits]
        if len(roof) == 2 and (extras := (options[roof[0]] | options[roof[1]]) ^ digits).bit_count() == 2:
            near = seeing(state, *roof[: 1 if slip == "the pair's cell sees the whole roof" else 2])
            for partner in (cell for cell in members(near) if options[cell] == extras):
                yield from remove(state, seeing(state, partner, *roof), extras)


def bug_extras(state: State, slip: str) -> Steps:
    """Two or three cells have the same extra digit, so one of them holds it."""
    if cells := cells_with_extras(state, 2) or cells_with_extras(state, 3):
        for digit in state.digits_at(cells[0]):
            if is_grave(state, state.layout.at(set_of(cells), digit)):
                seen = cells[:-1] if slip == "victims see every extra" else cells
                yield from remove(state, seeing(state, *seen) & ~set_of(cells), 1 << digit)


def naked_triple(state: State, slip: str) -> Steps:
    nine = 1 << 9 if slip == "the digit 9 is counted" else 0
    for house in state.layout.house_cells:
        for cells, digits in groups(state, house, 3, 3 + bool(nine)):
            if (digits & ~nine).bit_count() == 3:
                yield from remove(state, house & ~cells, digits & ~nine)


def m_wing(state: State, slip: str) -> Steps:
    """A bivalue cell sees a strong link on one digit, at whose far end starts a link on its other."""
    layout = state.layout
    for cell in bivalue(state):
        for digit, other in permutations(state.digits_at(cell)):
            for near, far in links(state)[other]:
                if layout.sees(cell, near) or (
                    slip == "the link does not start at the cell" and cell == near
                ):
                    for end in (end for start, end in links(state)[digit] if start == far):
                        yield from remove(state, seeing(state, cell, end), 1 << digit)


def als_xy_wing(state: State, slip: str) -> Steps:
    """An almost locked set of two cells between two bivalue cells that share a digit."""
    layout, options = state.layout, state.options
    for hub in (als for als in small_sets(state) if als.cells.bit_count() == 2):
        wings = [
            (cell, digit)
            for digit in members(hub.digits)
            for cell in members(
                layout.seen_by(hub.cells & state.places[digit]) & state.places[digit] & ~hub.cells
            )
            if options[cell].bit_count() == 2
        ]
        for (a, x), (b, y) in combinations(wings, 2):
            shared = options[a] ^ 1 << x
            if (
                a != b
                and shared == options[b] ^ 1 << y
                and (x != y or slip == "the two links have different digits")
            ):
                yield from remove(state, seeing(state, a, b), shared)


def almost_locked_pair(state: State, slip: str) -> Steps:
    """A bivalue cell in a line; in a box, its digits lie only in that line and in one other cell."""
    layout, houses = state.layout, state.layout.house_cells
    for cell in bivalue(state):
        digits = state.options[cell]
        for line in (houses[house] for house in layout.houses_of[cell][:2]):
            for box in (houses[house] for house in layout.boxes if houses[house] & line):
                placed = not all(state.places[digit] & box for digit in members(digits))
                if box >> cell & 1 or (placed and slip != "both digits are open in the box"):
                    continue
                if (partner := holding(state, box & ~line, digits)).bit_count() == 1:
                    yield from remove(state, partner, layout.all_digits ^ digits)


def three_link_chain(state: State, slip: str) -> Steps:
    """Three strong links on one digit, joined by weak ones."""
    for digit, strong in enumerate(links(state)):
        for (a, b), (c, d) in permutations(strong, 2):
            for e, f in strong if state.layout.sees(b, c) else ():
                joint = c if slip == "a link is left by its far end" else d
                if restricted(state, 1 << joint, 1 << e) and len({a, b, c, d, e, f}) == 6:
                    yield from remove(state, seeing(state, a, f), 1 << digit)
