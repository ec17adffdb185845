"""The trees of one boosting run in a single table, so that any round can be recalled at once."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.learners.trees import SortedPoints, Trees


def join(parts: Sequence[Trees], values: Sequence[Floats]) -> Trees:
    """All the parts' trees, in order, as if each had a training set of its own.

    `values` holds the (nodes,) values to give each part. The training points are left behind.
    """
    sizes = np.array([len(part.left) for part in parts])
    counts = np.array([part.points.sets for part in parts])
    depths, widths = np.array(
        [(d, b - a) for part in parts for d, (a, b) in enumerate(pairwise(part.levels))]
    ).T
    depth = depths.repeat(widths)
    order = depth.argsort(kind="stable")
    renumbered = np.empty_like(order)
    renumbered[order] = np.arange(len(order))

    owner = np.concatenate([part.owner for part in parts]) + (counts.cumsum() - counts).repeat(
        sizes
    )
    left = np.concatenate([part.left for part in parts]) + (sizes.cumsum() - sizes).repeat(sizes)
    sets, features = int(counts.sum()), len(parts[0].points.columns)
    return Trees(
        points=SortedPoints(sets, 0, np.empty((features, 0)), np.empty((features, 0), int), False),
        levels=(0, *np.bincount(depth).cumsum().tolist()),
        owner=owner[order],
        feature=np.concatenate([part.feature for part in parts])[order],
        threshold=np.concatenate([part.threshold for part in parts])[order],
        left=renumbered[left[order]],
        gradient_sums=np.concatenate([part.gradient_sums for part in parts])[order],
        hessian_sums=np.concatenate([part.hessian_sums for part in parts])[order],
        values=np.concatenate(values)[order],
        placed=np.empty((sets, 0), dtype=np.intp),
    )


def extended(earlier: Trees | None, later: Trees) -> Trees:
    """Two joined tables as one."""
    return later if earlier is None else join([earlier, later], [earlier.values, later.values])


def single(trees: Trees, index: int) -> Trees:
    """One tree of a joined table."""
    nodes = np.flatnonzero(trees.owner == index)
    return Trees(
        points=SortedPoints(1, 0, trees.points.columns, trees.points.order, False),
        levels=tuple(np.unique(nodes.searchsorted(trees.levels)).tolist()),
        owner=np.zeros_like(nodes),
        feature=trees.feature[nodes],
        threshold=trees.threshold[nodes],
        left=nodes.searchsorted(trees.left[nodes]),
        gradient_sums=trees.gradient_sums[nodes],
        hessian_sums=trees.hessian_sums[nodes],
        values=trees.values[nodes],
        placed=trees.placed[:1],
    )


def running_totals(trees: Trees, x: Floats, start: Floats) -> Floats:
    """(trees, queries): `start` plus the first tree, the first two, and so on.

    `x` is (queries, features) and `start` is (queries,).
    """
    if trees.depth > 1:
        totals = trees.predict(x)
    else:
        # A stump has no path to follow, and one comparison is three times as fast.
        roots = np.arange(trees.points.sets)
        left = trees.left[roots]
        right = left + ~trees.is_leaf[roots]
        passed = np.ascontiguousarray(x.T)[trees.feature[roots]] > trees.threshold[roots, None]
        totals = passed * (trees.values[right] - trees.values[left])[:, None]
        totals += trees.values[left, None]
    # Row by row, because `cumsum` down the columns is several times slower.
    for before, row in zip((start, *totals), totals, strict=False):
        row += before
    return totals
