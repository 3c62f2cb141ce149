"""Seeded puzzles with exactly one solution: make a full grid, then drop clues while it stays the only one."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from verifier.checker import OutOfBudget
from verifier.checker.sat import SatEngine
from verifier.vocabulary import MAX_SIZE, InputError, Layout, State, each, members, set_of, union

CONFLICTS = 5_000
LARGEST_MINIMAL = 9
"""Up to this size no clue is left that could be dropped. Larger ones like that are too hard to use."""


class Kind(NamedTuple):
    size: int = 9
    box: tuple[int, int] | None = None
    jigsaw: bool = False
    diagonals: bool = False
    windows: bool = False
    pencilmarks: bool = False

    def layout(self) -> Layout:
        """Its houses, with plain boxes where each jigsaw will have regions of its own."""
        size = self.size
        if not 4 <= size <= MAX_SIZE:
            raise InputError(f"puzzles are made from 4x4 to {MAX_SIZE}x{MAX_SIZE}, not {size}x{size}")
        height, width = Layout.of(size, self.box).box
        extra: list[list[int]] = []
        if self.diagonals:
            extra += [[i * size + i for i in range(size)], [i * size + size - 1 - i for i in range(size)]]
        if self.windows:
            if 1 in (height, width):
                raise InputError("a Latin square has no room for windows")
            extra += [
                [(top + row) * size + left + column for row in range(height) for column in range(width)]
                for top in range(1, size - height, height + 1)
                for left in range(1, size - width, width + 1)
            ]
        return Layout.of(size, self.box, None, extra)


def puzzles(kind: Kind, seed: int = 0) -> Iterator[State]:
    """An endless stream. Each puzzle depends only on the kind, the seed and its place in the stream."""
    layout, random = kind.layout(), Random(seed)
    engine = SatEngine(layout, CONFLICTS)
    while True:
        grid = _full_grid(layout, engine, random)
        if kind.jigsaw:
            jigsaw = Layout.of(kind.size, kind.box, _regions(layout, grid, random), layout.extra)
            yield _puzzle(jigsaw, SatEngine(jigsaw, CONFLICTS), grid, kind.pencilmarks, random)
        else:
            yield _puzzle(layout, engine, grid, kind.pencilmarks, random)


def _full_grid(layout: Layout, engine: SatEngine, random: Random) -> list[int]:
    size, (height, width) = layout.size, layout.box
    grid = [
        (row % height * width + row // height + column) % size + 1
        for row in range(size)
        for column in range(size)
    ]
    if layout.extra:
        try:
            found = SatEngine(layout, 100 * CONFLICTS).find(0)
        except OutOfBudget:
            found = None
        if found is None:
            raise InputError("no full grid was found with these extra houses")
        grid = layout.unpack(found)
    if size <= LARGEST_MINIMAL:
        return _drawn(layout, engine, layout.pack(grid), random)
    return _stirred(layout, grid, random)


def _drawn(layout: Layout, engine: SatEngine, known: int, random: Random) -> list[int]:
    """Fix candidates in random order, each one if some grid still has them all."""
    excluded = 0
    for candidate in random.sample(range(layout.area * layout.size), layout.area * layout.size):
        if excluded >> candidate & 1:
            continue
        if not known >> candidate & 1:
            with suppress(OutOfBudget):
                known = engine.find(excluded | layout.rivals[candidate]) or known
        excluded |= layout.rivals[candidate] if known >> candidate & 1 else 1 << candidate
    return layout.unpack(known)


def _stirred(layout: Layout, grid: list[int], random: Random) -> list[int]:
    """Again and again, swap a cycle of cells between two parallel lines, where every house allows it."""
    for _ in range(20 * layout.area):
        first, second = (
            layout.houses[line] for line in random.sample(random.choice([layout.rows, layout.columns]), 2)
        )
        position = {grid[cell]: index for index, cell in enumerate(first)}
        swaps: dict[int, int] = {}
        index = random.randrange(layout.size)
        while first[index] not in swaps:
            swaps |= {first[index]: grid[second[index]], second[index]: grid[first[index]]}
            index = position[grid[second[index]]]
        houses = {house for cell in swaps for house in layout.houses_of[cell][2:]}
        if all(
            len({swaps.get(cell, grid[cell]) for cell in layout.houses[h]}) == layout.size for h in houses
        ):
            grid = [swaps.get(cell, digit) for cell, digit in enumerate(grid)]
    names = [0, *random.sample(layout.digits, layout.size)]
    return [names[digit] for digit in grid]


def _regions(layout: Layout, grid: list[int], random: Random) -> list[int]:
    """Let regions trade cells that hold the same digit, so that the grid stays a solution."""
    size = layout.size
    regions = [layout.house_cells[house] for house in layout.boxes or layout.rows]
    inner = layout.all_cells & ~layout.house_cells[layout.columns[0]]
    holding = [set_of(cell for cell in layout.cells if grid[cell] == digit) for digit in layout.digits]

    def connected(cells: int) -> bool:
        reached, before = cells & -cells, 0
        while reached != before:
            before = reached
            reached |= cells & (before << size | before >> size | before << 1 & inner | (before & inner) >> 1)
        return reached == cells

    for _ in range(10 * size**3):
        first, second = random.sample(range(size), 2)
        traded = (regions[first] | regions[second]) & random.choice(holding)
        if connected(regions[first] ^ traded) and connected(regions[second] ^ traded):
            regions[first] ^= traded
            regions[second] ^= traded
    labels = {cell: label for label, cells in enumerate(regions) for cell in members(cells)}
    return [labels[cell] for cell in layout.cells]


def _puzzle(layout: Layout, engine: SatEngine, grid: list[int], pencilmarks: bool, random: Random) -> State:
    """A clue is the set of candidates that it excludes: the rest of a cell, or just one pencilmark."""
    wrong = layout.all_candidates ^ layout.pack(grid)
    if pencilmarks:
        clues = [1 << candidate for candidate in each(wrong)]
        fewest = len(clues) * (1 - 4 / layout.size)
    else:
        clues = [wrong & layout.within(1 << cell) for cell in layout.cells]
        fewest = 0 if layout.size <= LARGEST_MINIMAL else layout.area * (0.28 + 0.009 * layout.size)
    excluded, left = union(clues), len(clues)
    for clue in random.sample(clues, len(clues)):
        with suppress(OutOfBudget):
            if left > fewest and engine.find(excluded ^ clue, clue) is None:
                excluded, left = excluded ^ clue, left - 1
    if pencilmarks:
        return State.of(layout, puzzle_candidates=layout.all_candidates ^ excluded)
    given = layout.cells_of(excluded)
    return State.of(layout, [digit * (given >> cell & 1) for cell, digit in enumerate(grid)])
