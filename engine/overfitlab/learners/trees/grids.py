"""Predictions on sorted grids, where a leaf covers a run of places and nothing need descend."""

from collections.abc import Iterator

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.learners.trees.tree import Trees


def on_line(trees: Trees, grid: Floats, values: Floats | None = None) -> Floats:
    """(sets, grid): trees of one feature on a rising grid. `values` replaces the nodes' own."""
    *_, (nodes, lengths) = _runs(trees, grid)
    heights = (trees.values if values is None else values)[nodes]
    return heights.repeat(lengths).reshape(trees.points.sets, len(grid))


def on_line_by_depth(trees: Trees, grid: Floats, depth: int) -> Iterator[Floats]:
    """(sets, grid) for each depth from 0 to `depth`: the top of a tree is the shallower tree."""
    runs = list(_runs(trees, grid))
    for level in range(depth + 1):
        nodes, lengths = runs[min(level, trees.depth)]
        yield trees.values[nodes].repeat(lengths).reshape(trees.points.sets, len(grid))


def _runs(trees: Trees, grid: Floats) -> Iterator[tuple[Ints, Ints]]:
    """At each depth, the nodes from left to right, tree by tree, and the places in each."""
    nodes = np.arange(trees.points.sets)
    ends = (nodes + 1) * len(grid)
    yield nodes, np.full(len(nodes), len(grid))
    inner = ~trees.is_leaf
    for _ in range(trees.depth):
        cut = inner[nodes]
        runs = np.flatnonzero(cut)
        parents, lefts = nodes[runs], runs + np.arange(len(runs))
        nodes, ends = trees.left[nodes].repeat(cut + 1), ends.repeat(cut + 1)
        nodes[lefts + 1] += 1
        places = grid.searchsorted(trees.threshold[parents], side="right")
        ends[lefts] = trees.owner[parents] * len(grid) + places
        lengths = ends.copy()
        lengths[1:] -= ends[:-1]
        yield nodes, lengths


def on_plane(trees: Trees, xs: Floats, ys: Floats, values: Floats | None = None) -> Floats:
    """(ys, xs): the sum of all the trees, of two features, on a grid with rising sides.

    `values` replaces the nodes' own. Each leaf marks only the four corners of its box, and running
    sums fill the boxes in.
    """
    leaves = np.flatnonzero(trees.is_leaf)
    box = np.stack(trees.boxes())[:, leaves]
    across = xs.searchsorted(box[:, :, 0], side="right")
    up = ys.searchsorted(box[:, :, 1], side="right")
    shape = (len(ys) + 1, len(xs) + 1)
    corners = up[:, None] * shape[1] + across
    heights = (trees.values if values is None else values)[leaves]
    marks = np.array([[1, -1], [-1, 1]])[:, :, None] * heights
    plane = np.bincount(corners.ravel(), marks.ravel(), shape[0] * shape[1]).reshape(shape)
    return np.asarray(plane.cumsum(axis=0).cumsum(axis=1)[:-1, :-1], dtype=float)
