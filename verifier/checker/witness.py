"""Checks a solver's grid in plain Python. It shares no code with the encodings, on purpose."""

from verifier.vocabulary import Layout, State, Step

from .verdicts import InternalError


def read_grid(layout: Layout, grid: int) -> list[int]:
    """The digit in each cell, if the set of candidates is a full grid that keeps every rule."""
    values = [0] * layout.area
    marks = bin(grid)[:1:-1]
    index = marks.find("1")
    while index >= 0:
        digit, cell = divmod(index, layout.area)
        _require(not values[cell], "has two digits in a cell")
        values[cell] = digit + 1
        index = marks.find("1", index + 1)
    digits = set(range(1, layout.size + 1))
    _require(all({values[cell] for cell in house} == digits for house in layout.houses), "breaks a house")
    return values


def check_solution(layout: Layout, candidates: int, grid: int) -> None:
    read_grid(layout, grid)
    _require(grid & candidates == grid, "uses a digit that is no candidate")


def check_refutation(state: State, step: Step, grid: int) -> None:
    """The grid solves the state and contradicts a conclusion."""
    check_solution(state.layout, state.candidates, grid)
    _check_contradicts(step, grid)


def check_countermodel(state: State, step: Step, grid: int, *, escapes: bool) -> None:
    """The grid meets the premises, escapes the deadly pattern if asked to, and contradicts a conclusion."""
    layout = state.layout
    values = read_grid(layout, grid)

    def is_candidate(cell: int) -> bool:
        return bool(state.candidates >> (values[cell] - 1) * layout.area + cell & 1)

    meant = list(layout.cells)
    for digit in layout.digits:
        meant += [next(cell for cell in house if values[cell] == digit) for house in layout.houses]
    named = [cell for premise, cell in enumerate(meant) if step.premises >> premise & 1]
    _require(all(map(is_candidate, named)), "breaks a premise")
    if escapes:
        _require(any(not digits >> values[cell] & 1 for cell, digits in step.deadly or ()), "is deadly")
    _check_contradicts(step, grid)


def _check_contradicts(step: Step, grid: int) -> None:
    _require(bool(grid & step.eliminations or step.placements & ~grid), "contradicts no conclusion")


def _require(condition: bool, failure: str) -> None:
    if not condition:
        raise InternalError(f"a solver's witness {failure}")
