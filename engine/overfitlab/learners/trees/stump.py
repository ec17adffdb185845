"""The general method, cut down to one cut of one training set.

AdaBoost grows a thousand of these in a row, each so small that the time goes on the number of
NumPy calls and not on their arithmetic.
"""

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.learners.trees.points import SortedPoints
from overfitlab.learners.trees.splits import LEAST_EXCESS, PADDING, TIED
from overfitlab.learners.trees.tree import Trees

_OWNER = np.zeros(3, dtype=np.intp)
_LEFT = np.array([1, 1, 2])


def grow_stump(points: SortedPoints, gradients: Floats, hessians: Floats) -> Trees | None:
    """From (points,) arrays. None if some point has no weight or no cut clearly gains anything."""
    if points.size < 2 or np.count_nonzero(hessians) < points.size:
        return None
    order = points.order
    g, h = gradients.take(order), hessians.take(order)
    a = h.cumsum(axis=1)
    a /= a[:, -1:].copy()
    excess = g.cumsum(axis=1)
    excess -= excess[0, -1] * a
    scores = np.abs(excess) / np.sqrt(a * (1 - a) + PADDING)
    scores[:, -1] = 0
    if points.repeats:
        scores[:, :-1][np.diff(np.take_along_axis(points.columns, order, axis=1)) == 0] = 0
    highest = scores.item(scores.argmax())
    feature, last = divmod(int((scores >= highest * TIED**0.5).argmax()), points.size)
    if not highest or abs(excess.item(feature, last)) <= LEAST_EXCESS * np.abs(gradients).sum():
        return None

    column = points.columns[feature]
    below, above = (
        column.item(order.item(feature, last)),
        column.item(order.item(feature, last + 1)),
    )
    middle = below / 2 + above / 2
    threshold = middle if middle < above else below
    g_left, g_right = np.add.reduceat(g[feature], (0, last + 1)).tolist()
    h_left, h_right = np.add.reduceat(h[feature], (0, last + 1)).tolist()
    g_sums = np.array([g_left + g_right, g_left, g_right])
    h_sums = np.array([h_left + h_right, h_left, h_right])
    return Trees(
        points,
        (0, 1, 3),
        _OWNER,
        np.array([feature, 0, 0]),
        np.array([threshold, np.inf, np.inf]),
        _LEFT,
        g_sums,
        h_sums,
        -g_sums / h_sums,
        (column > threshold)[None] + 1,
    )
