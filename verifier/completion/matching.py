"""Bipartite matchings and equitable edge-colourings, on OR-Tools' maximum flow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.graph.python.max_flow import SimpleMaxFlow

from verifier.checker import InternalError
from verifier.vocabulary import each

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Matching(NamedTuple):
    partners: Ints
    """By left vertex: its right vertex, or -1."""
    crowded: list[int]
    """Left vertices that outnumber their neighbours. There are none if every left vertex is matched."""


def match(allowed: Flags) -> Matching:
    """A largest matching of the rows of a table to the columns that they allow."""
    left, right = np.nonzero(allowed)
    chosen, crowded = _match_edges(left, right, *allowed.shape)
    partners = np.full(len(allowed), -1)
    partners[left[chosen]] = right[chosen]
    return Matching(partners, crowded)


def table_of(lists: Sequence[int]) -> Flags:
    """A row for each set, true at its members."""
    table = np.zeros((len(lists), max(lists, default=0).bit_length()), dtype=bool)
    for row, members in enumerate(lists):
        table[row, each(members)] = True
    return table


def colour_equitably(left: Ints, right: Ints, colours: int) -> Ints:
    """A colour for each edge of a bipartite multigraph, as even as can be at every vertex (Lemma 4).

    Split each vertex into copies with `colours` edges each, and pad the graph until it is regular.
    It then falls into perfect matchings, each of which is a colour.
    """
    if colours == 1 or not len(left):
        return np.zeros(len(left), dtype=np.int64)
    copies = [_copies(ends, colours) for ends in (left, right)]
    size = 1 + max(int(ends.max()) for ends in copies)
    tails, heads = (
        np.concatenate([ends, np.repeat(np.arange(size), colours - np.bincount(ends, minlength=size))])
        for ends in copies
    )
    found = np.full(len(tails), colours - 1)
    rest = np.arange(len(tails))
    for colour in range(colours - 1):
        chosen, _ = _match_edges(tails[rest], heads[rest], size, size)
        found[rest[chosen]] = colour
        rest = rest[~chosen]
    return found[: len(left)]


def _copies(ends: Ints, degree: int) -> Ints:
    """By edge: the copy of its end that takes it, when each copy takes up to `degree` edges."""
    order = np.argsort(ends, kind="stable")
    rank = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
    copies = np.empty(len(ends), dtype=np.int64)
    copies[order] = np.cumsum(rank % degree == 0) - 1
    return copies


def _match_edges(left: Ints, right: Ints, lefts: int, rights: int) -> tuple[Flags, list[int]]:
    """Which edges are in a largest matching, and the left vertices on the source's side of a least cut."""
    source, sink = lefts + rights, lefts + rights + 1
    tails = np.concatenate([left, np.full(lefts, source), np.arange(lefts, source)])
    heads = np.concatenate([right + lefts, np.arange(lefts), np.full(rights, sink)])
    network = SimpleMaxFlow()
    arcs = network.add_arcs_with_capacity(tails, heads, np.ones(len(tails), dtype=np.int64))
    network.add_arc_with_capacity(source, sink, 0)  # Both exist, even if a side is empty.
    if network.solve(source, sink) != network.OPTIMAL:
        raise InternalError("the flow solver found no maximum flow")
    crowded = sorted(vertex for vertex in network.get_source_side_min_cut() if vertex < lefts)
    return network.flows(arcs[: len(left)]) > 0, crowded
