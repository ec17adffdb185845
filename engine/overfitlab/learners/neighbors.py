"""k nearest neighbours on one feature, for many training sets at once.

The k points nearest to any place are a window of the sorted points. The window that starts at
point i gives way to the next one midway between points i and i + k. So the fit is a staircase,
whose heights come from running sums, and no distance is ever computed. Of two points that are
equally far, the left one counts.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from overfitlab.arrays import Floats
from overfitlab.learners.staircase import Places, Staircase, Targets

# Evenly spaced points often lie exactly midway between two others, and rounding must not choose.
_TIED = 1e-13


def fit_neighbors(x: Floats, y: Floats, ks: Iterable[int]) -> Iterator[tuple[Staircase, Floats]]:
    """For each k, the fits to x (sets, points) and y (…, sets, points), and their training errors.

    A training point is among its own neighbours. A k above the number of points uses them all.
    """
    sets, points = x.shape
    order = np.argsort(x, kind="stable") + points * np.arange(sets)[:, None]
    x, y = x.take(order), y.reshape(*y.shape[:-2], -1).take(order, axis=-1)
    training = Targets.of(Places.of(x), y, np.full(points, 1 / points))
    level, halves = y.mean(axis=-1, keepdims=True), (x + _TIED) / 2
    sums = np.cumulative_sum(y - level, axis=-1, include_initial=True)
    for k in (min(k, points) for k in ks):
        edges = np.empty((sets, points - k + 2))
        edges[:, 0], edges[:, 1:-1], edges[:, -1] = -np.inf, halves[:, :-k] + halves[:, k:], np.inf
        fit = Staircase(edges, (sums[..., k:] - sums[..., :-k]) / k + level)
        yield fit, training.errors(fit, training.places.passed(edges))
