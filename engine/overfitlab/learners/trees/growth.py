"""Grows all the trees together, one level at a time.

Along each feature the points are kept in a row in which every node is one sorted run. Running sums
along the rows then give both sides of every possible cut by subtraction.
"""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.learners.trees.points import SortedPoints
from overfitlab.learners.trees.splits import FeatureLottery, midway, running_sums, search
from overfitlab.learners.trees.stump import grow_stump
from overfitlab.learners.trees.tree import Trees


@dataclass(frozen=True, eq=False)
class _Cuts:
    """Those of one level. Their children are numbered in pairs, in this order."""

    nodes: Ints
    feature: Ints
    threshold: Floats


def fit(
    points: SortedPoints,
    y: Floats,
    depth: int,
    weights: Floats | None = None,
    lottery: FeatureLottery | None = None,
) -> Trees:
    """Trees of least weighted squared error, whose values are weighted means of `y`.

    `y` and `weights` are (sets, points). On labels of ±1 the cuts are those of weighted Gini
    impurity, which is half of the labels' variance.
    """
    weights = np.ones(y.shape) if weights is None else weights
    return grow(points, -weights * y, weights, depth, lottery=lottery)


def grow(
    points: SortedPoints,
    gradients: Floats,
    hessians: Floats,
    depth: int,
    penalty: float = 0.0,
    lottery: FeatureLottery | None = None,
) -> Trees:
    """Trees whose every cut most raises Σ G²/(H + λ) over the leaves, with λ the `penalty`.

    `gradients` and `hessians` are (sets, points). A point whose hessian is 0 takes no part, and
    its gradient should be 0 too. As in scikit-learn, a node is cut until its points all ask for
    the same value; with a penalty, as in XGBoost, only while that gains something.
    """
    if points.sets == depth == 1 and not penalty and lottery is None:
        stump = grow_stump(points, gradients[0], hessians[0])
        if stump is not None:
            return stump

    order, sizes = _with_weight(points, hessians)
    nodes = np.flatnonzero(sizes)  # the node of each run
    sizes = sizes[nodes]
    owner = np.arange(points.sets)
    placed = owner.repeat(points.size)
    g, h, penalties = _rescaled(gradients, hessians, penalty)
    one_feature = len(order) == 1
    cuts: list[_Cuts] = []

    for level in range(depth if len(nodes) else 0):
        if level == 0 or not one_feature:
            g_sums, h_sums = running_sums(g, order), running_sums(h, order)
            same = (
                np.diff(np.take_along_axis(points.columns, order, 1)) == 0
                if points.repeats
                else None
            )
        found = search(g_sums, h_sums, sizes, same, penalties[owner[nodes]] if penalty else None)
        allowed = None
        if lottery is not None:
            names = level * points.size + order[0, found.starts] % points.size
            allowed = lottery.allowed(owner[nodes], names, found.best >= 0)
        runs, feature, last = found.choose(allowed)
        if not len(runs):
            break

        at = feature * order.shape[1] + last
        column = feature * points.columns.shape[1]
        below, above = (points.columns.take(column + order.take(at + step)) for step in (0, 1))
        cuts.append(_Cuts(nodes[runs], feature, midway(below, above)))
        children = len(owner) + 2 * np.arange(len(runs))
        owner = np.concatenate([owner, owner[nodes[runs]].repeat(2)])

        # Each run that is cut becomes two, where it lies.
        pieces = np.ones_like(sizes)
        pieces[runs] = 2
        lefts, left_sizes = runs + np.arange(len(runs)), last + 1 - found.starts[runs]
        nodes, sizes = nodes.repeat(pieces), sizes.repeat(pieces)
        nodes[lefts], nodes[lefts + 1] = children, children + 1
        sizes[lefts] = left_sizes
        sizes[lefts + 1] -= left_sizes
        if not one_feature:
            rows = np.zeros_like(sizes)
            rows[lefts] = rows[lefts + 1] = feature * order.shape[1]
            members = order.take(rows.repeat(sizes) + np.arange(order.shape[1]))
            placed[members] = nodes.repeat(sizes)
            if level + 1 < depth:
                order, nodes, sizes = _regroup(order, placed, children, sizes, lefts)

    if one_feature:
        placed[order[0]] = nodes.repeat(sizes)
    return _assemble(points, cuts, owner, placed, gradients, hessians, penalty)


def _with_weight(points: SortedPoints, hessians: Floats) -> tuple[Ints, Ints]:
    """The sorted rows without the points that have no weight, and how many each set keeps."""
    present = hessians > 0
    if present.all():
        return points.order, np.full(points.sets, points.size)
    order = points.order.take(np.flatnonzero(present.take(points.order)))
    return order.reshape(len(points.order), -1), present.sum(axis=1)


def _rescaled(gradients: Floats, hessians: Floats, penalty: float) -> tuple[Floats, Floats, Floats]:
    """g, h and each set's λ, changed in ways that move no cut so that every set's total is about 1.

    The sets share their running sums, where a large one would swamp the others.
    """
    tiny = np.finfo(float).tiny
    weight = hessians.sum(axis=1, keepdims=True) + (penalty + tiny)
    total = gradients.sum(axis=1, keepdims=True)
    h = hessians / weight
    g = gradients if penalty else gradients - total * h
    # Keeping a little of the total stops a constant's rounding errors from being magnified.
    size = np.abs(g).sum(axis=1, keepdims=True) + (1e-3 * np.abs(total) + tiny)
    return g / size, h, penalty / weight[:, 0]


def _regroup(
    order: Ints, placed: Ints, children: Ints, sizes: Ints, lefts: Ints
) -> tuple[Ints, Ints, Ints]:
    """Rows, nodes and sizes with every left child first, then every right child, and no leaves.

    Points keep their order otherwise, so each child is a sorted run along every feature.
    """
    side = np.full(children[-1] + 2, 2, dtype=np.int8)
    side[children], side[children + 1] = 0, 1
    sides = side.take(placed).take(order)
    halves = [order.take(np.flatnonzero(sides == hand)).reshape(len(order), -1) for hand in (0, 1)]
    nodes = np.concatenate([children, children + 1])
    return np.hstack(halves), nodes, np.concatenate([sizes[lefts], sizes[lefts + 1]])


def _assemble(
    points: SortedPoints,
    cuts: list[_Cuts],
    owner: Ints,
    placed: Ints,
    gradients: Floats,
    hessians: Floats,
    penalty: float,
) -> Trees:
    count = len(owner)
    feature, threshold, left = np.zeros_like(owner), np.full(count, np.inf), np.arange(count)
    levels = [0, points.sets]
    for level in cuts:
        levels.append(levels[-1] + 2 * len(level.nodes))
        feature[level.nodes], threshold[level.nodes] = level.feature, level.threshold
        left[level.nodes] = np.arange(levels[-2], levels[-1], 2)

    # Summed afresh, since a difference of running sums would lose a leaf of very little weight.
    g, h = (
        np.bincount(placed, each.ravel(), count).astype(float, copy=False)
        for each in (gradients, hessians)
    )
    for level, first, last in reversed(list(zip(cuts, levels[1:], levels[2:], strict=False))):
        for sums in (g, h):
            sums[level.nodes] = sums[first:last:2] + sums[first + 1 : last : 2]
    values = np.divide(-g, h + penalty, out=np.zeros(count), where=h > 0)
    placed = placed.reshape(points.sets, points.size)
    return Trees(points, tuple(levels), owner, feature, threshold, left, g, h, values, placed)
