"""The squares on which statements are tried: all of a kind up to symmetry, or a seeded sample."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

import numpy as np

from verifier.vocabulary import Layout, each, set_of

from ..square import Square
from .findings import completable


def boxed(p: int, q: int) -> Layout:
    return Layout.of(p * q, (p, q))


def with_clues(layout: Layout, clues: dict[int, int]) -> Square:
    return Square(layout, tuple(clues.get(cell, 0) for cell in layout.cells))


# Rectangles


def all_rectangles(layout: Layout) -> Iterator[Square]:
    """Every rectangle in the top left corner, up to the names of its symbols."""
    for r, s in product(layout.digits, repeat=2):
        yield from _fillings(layout, _corner(layout, r, s), {})


def sampled_rectangles(layout: Layout, count: int, seed: int = 0) -> Iterator[Square]:
    """Random rectangles, each cut off at the row where filling it got stuck.

    Most favour some symbols, since a rectangle that cannot be completed is short of others.
    """
    rng = random.Random(seed)
    for _ in range(count):
        r, s, bias = rng.randint(1, layout.size), rng.randint(1, layout.size), rng.choice([0, 0.1, 0.3, 1])
        clues: dict[int, int] = {}
        for row in range(r):
            for _attempt in range(20):
                trial = dict(clues)
                for cell in layout.houses[row][:s]:
                    if not (free := _free(layout, trial, cell)):
                        break
                    trial[cell] = min(free, key=lambda symbol: rng.random() + bias * symbol)
                else:
                    clues = trial
                    break
            else:
                break
        yield with_clues(layout, clues)


def _corner(layout: Layout, r: int, s: int) -> list[int]:
    return [cell for row in layout.houses[:r] for cell in row[:s]]


def _free(layout: Layout, clues: dict[int, int], cell: int) -> list[int]:
    seen = {clues.get(peer) for house in layout.houses_of[cell] for peer in layout.houses[house]}
    return [symbol for symbol in layout.digits if symbol not in seen]


def _fillings(layout: Layout, cells: Sequence[int], clues: dict[int, int]) -> Iterator[Square]:
    """Every way to add clues in these cells, with new symbols first used in rising order."""
    if not cells:
        yield with_clues(layout, clues)
        return
    newest = max(clues.values(), default=0) + 1
    for symbol in _free(layout, clues, cells[0]):
        if symbol <= newest:
            yield from _fillings(layout, cells[1:], clues | {cells[0]: symbol})


# Few clues, few boxes


def all_with_few_clues(layout: Layout, count: int) -> Iterator[Square]:
    """Every square with this many clues, up to the order of bands, stacks, lines and symbols.

    Take the clues with the most frequent symbol first. Then name lines, bands and stacks as they are met.
    """
    p, q = layout.box
    for symbols in _by_frequency(count, count):
        seen = set()
        for rows, columns in product(_as_met(count, p, layout.size), _as_met(count, q, layout.size)):
            cells = [row * layout.size + column for row, column in zip(rows, columns, strict=True)]
            clues = dict(zip(cells, symbols, strict=True))
            clash = any(clues[a] == clues[b] and layout.sees(a, b) for a, b in combinations(clues, 2))
            if len(clues) == count and not clash and (key := frozenset(clues.items())) not in seen:
                seen.add(key)
                yield with_clues(layout, clues)


def _by_frequency(count: int, most: int, symbol: int = 1) -> Iterator[tuple[int, ...]]:
    if not count:
        yield ()
    for times in range(1, min(count, most) + 1):
        for rest in _by_frequency(count - times, times, symbol + 1):
            yield (symbol,) * times + rest


def _as_met(count: int, height: int, size: int) -> list[tuple[int, ...]]:
    """The sequences of lines that use the bands in order, and the lines of each band in order."""
    sequences: list[tuple[int, ...]] = [()]
    for _ in range(count):
        sequences = [
            (*sequence, line)
            for sequence in sequences
            for line in range(size)
            if line == 0 or line - (1 if line % height else height) in sequence
        ]
    return sequences


def all_with_two_boxes(layout: Layout) -> Iterator[Square]:
    """Every square with two full boxes, up to symmetry.

    The first box reads 1 to n. The second is beside, below or diagonal to it. Its lines that do not
    cross the first box can be put in any order, so they are taken sorted by their least symbols.
    """
    p, q = layout.box
    first, beside, below, diagonal = (layout.houses[layout.boxes[box]] for box in (0, 1, p, p + 1))
    clues = dict(zip(first, layout.digits, strict=True))
    for symbols in permutations(layout.digits):
        rows = _rising([min(symbols[top : top + q]) for top in range(0, p * q, q)])
        columns = _rising([min(symbols[left::q]) for left in range(q)])
        for box, wanted in ((beside, columns), (below, rows), (diagonal, rows and columns)):
            if wanted and not any(
                layout.sees(first[symbol - 1], cell) for cell, symbol in zip(box, symbols, strict=True)
            ):
                yield with_clues(layout, clues | dict(zip(box, symbols, strict=True)))


def _rising(numbers: list[int]) -> bool:
    return numbers == sorted(numbers)


def sampled_with_boxes(layout: Layout, boxes: int, count: int, seed: int = 0) -> Iterator[Square]:
    """Random squares with this many full boxes, and no other clue."""
    rng = random.Random(seed)
    while count:
        cells = [cell for box in rng.sample(layout.boxes, boxes) for cell in layout.houses[box]]
        clues: dict[int, int] = {}
        for cell in cells:
            if not (free := _free(layout, clues, cell)):
                break
            clues[cell] = rng.choice(free)
        else:
            count -= 1
            yield with_clues(layout, clues)


def all_barely_incompletable_4x4() -> Iterator[Square]:
    """Up to symmetry, every (2,2) square that has no completion, but has one without any of its clues.

    Grow sets of clues in which each one rules out some full grid that the others allow.
    """
    layout = boxed(2, 2)
    clues = list(product(layout.cells, layout.digits))
    reduced = [square.values for square in _fillings(layout, layout.cells, {})]
    renamings = [(0, *symbols) for symbols in permutations(layout.digits)]
    grids = [[renamed[symbol] for symbol in grid] for grid in reduced for renamed in renamings]
    keeping = [set_of(i for i, grid in enumerate(grids) if grid[cell] == symbol) for cell, symbol in clues]
    orders = [order for order in permutations(range(4)) if order[0] // 2 == order[1] // 2]
    moves = [
        [row * 4 + column for row in rows for column in columns] for rows in orders for columns in orders
    ]
    images = np.array(
        [[1 << move[cell] * 4 + renamed[symbol] - 1 for move in moves for renamed in renamings]
         for cell, symbol in clues],
        dtype=np.uint64,
    )  # fmt: skip

    def kept(chosen: int) -> int:
        left = (1 << len(grids)) - 1
        for clue in each(chosen):
            left &= keeping[clue]
        return left

    level = [0]
    while level:
        following = set()
        for chosen in level:
            square = with_clues(layout, dict(clues[clue] for clue in each(chosen)))
            if not kept(chosen):
                yield square
                continue
            for cell in square.empty_cells:
                for symbol in each(square.list_of(cell)):
                    more = chosen | 1 << cell * 4 + symbol - 1
                    if all(kept(more ^ 1 << clue) != kept(more) for clue in each(more)):
                        following.add(int(np.bitwise_or.reduce(images[each(more)]).min()))
        level = sorted(following)


# Orthogonal designs


def all_with_full_parts(size: int) -> Iterator[Square]:
    """For each reduced Latin square with an orthogonal mate: every filling of some of its parts.

    A square with no completion is not extended, since a violation of Hall's Inequality would remain.
    """
    latin = boxed(1, size)
    border = {cell: max(divmod(cell, size)) + 1 for cell in (*latin.houses[0], *latin.houses[size])}
    for parts in _fillings(latin, [cell for cell in latin.cells if cell not in border], border):
        layout = Layout.of(size, regions=parts.values)
        if completable(with_clues(layout, {})):
            yield from _with_more_parts(layout, {}, layout.boxes)


def _with_more_parts(layout: Layout, clues: dict[int, int], parts: range) -> Iterator[Square]:
    for index, part in enumerate(parts):
        for square in _fillings(layout, layout.houses[part], clues):
            yield square
            if completable(square):
                more = {cell: symbol for cell, symbol in enumerate(square.values) if symbol}
                yield from _with_more_parts(layout, more, parts[index + 1 :])
