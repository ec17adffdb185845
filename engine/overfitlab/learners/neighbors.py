"""k nearest neighbours on one feature, for many training sets and every k at once.

The k points nearest to any place are a window of the sorted points. The window that starts at
point i gives way to the next one midway between points i and i + k. So the fit is a staircase,
whose heights come from running sums, and no distance is ever computed.
"""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Neighbors:
    """The staircases of every k, one after another. Of two points equally far, the left counts."""

    x: Floats  # (sets, points), sorted
    y: Floats  # (…, sets, points)
    heights: Floats  # (…, sets, stairs): the mean of each window
    edges: Floats  # (sets, stairs): where each stair ends; infinite for the last of each k
    step: Ints  # (stairs,): which k it belongs to

    def at(self, places: Floats) -> Floats:
        """(…, sets, ks, places) predictions at rising places that all the sets share."""
        return self._repeated(places.searchsorted(self.edges, side="right"), len(places))

    @property
    def train_error(self) -> Floats:
        """(…, sets, ks). A training point is among its own neighbours."""
        pairs = zip(self.x, self.edges, strict=True)
        passed = np.array([x.searchsorted(edges, side="right") for x, edges in pairs])
        residuals = self._repeated(passed, self.x.shape[1])
        residuals -= self.y[..., None, :]
        return np.asarray(np.vecdot(residuals, residuals) / self.x.shape[1])

    def _repeated(self, passed: Ints, places: int) -> Floats:
        """Each height once for each place on its stair, from the count of places up to its edge."""
        lengths = np.diff(passed + places * self.step, prepend=0).ravel()
        flat = self.heights.reshape(-1, len(lengths))
        return flat.repeat(lengths, axis=1).reshape(*self.y.shape[:-1], -1, places)


def fit_neighbors(x: Floats, y: Floats, ks: Ints) -> Neighbors:
    """For x (sets, points) and y (…, sets, points). A k above the number of points uses all."""
    points = x.shape[1]
    rows, order = np.arange(len(x))[:, None], np.argsort(x, kind="stable")
    x, y = x[rows, order], y[..., rows, order]
    ks = ks.clip(max=points)
    step, first = np.nonzero(np.arange(points) + ks[:, None] <= points)
    last = first + ks[step]

    level = y.mean(axis=-1, keepdims=True)
    sums = np.cumulative_sum(y - level, axis=-1, include_initial=True)
    heights = (sums.take(last, axis=-1) - sums.take(first, axis=-1)) / ks[step] + level
    halves = np.column_stack([x / 2, np.full(len(x), np.inf)])
    return Neighbors(x, y, heights, halves.take(first, axis=1) + halves.take(last, axis=1), step)
