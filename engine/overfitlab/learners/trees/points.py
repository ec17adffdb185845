"""Training points, sorted once along each feature for all the trees that will be grown on them."""

from dataclasses import dataclass

import numpy as np

from overfitlab.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class SortedPoints:
    """Points are numbered through all the sets, so that set s has the s-th run of numbers."""

    sets: int
    size: int  # points in each set
    columns: Floats  # (features, sets × size) coordinates, by number
    order: Ints  # (features, sets × size) numbers, set by set, in rising order of that feature
    repeats: bool  # whether two points of any set share a coordinate

    def take(self, sets: Ints) -> "SortedPoints":
        """The given sets, each as often as it is named, without sorting again."""
        features = len(self.columns)
        shape = (features, self.sets, self.size)
        shift = (np.arange(len(sets)) - sets)[:, None] * self.size
        columns = self.columns.reshape(shape).take(sets, axis=1).reshape(features, -1)
        order = (self.order.reshape(shape).take(sets, axis=1) + shift).reshape(features, -1)
        return SortedPoints(len(sets), self.size, columns, order, self.repeats)


def sort_points(x: Floats) -> SortedPoints:
    """`x` is (sets, points, features), or (sets, points) for one feature."""
    columns = np.moveaxis(np.atleast_3d(x), 2, 0).astype(float, order="C")
    features, sets, size = columns.shape
    order = np.argsort(columns, axis=2, kind="stable")
    repeats = bool((np.diff(np.take_along_axis(columns, order, axis=2)) == 0).any())
    order += size * np.arange(sets)[:, None]
    return SortedPoints(
        sets, size, columns.reshape(features, -1), order.reshape(features, -1), repeats
    )
