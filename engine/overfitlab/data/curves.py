"""Regression problems: points about a true function, or the rows of a table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.data.edits import Data
from overfitlab.data.splits import MOST_ROWS, Split, split
from overfitlab.data.streams import Stream, golden, normals, uniforms
from overfitlab.data.targets import SKETCH_X, TARGETS


@dataclass(frozen=True, eq=False)
class Sample:
    """One set of points, with x mapped to [−1, 1]. Edits can leave it empty."""

    ids: Ints
    x: Floats
    y: Floats


@dataclass(frozen=True)
class CurveProblem:
    """Everything that decides the points. It is hashable, so it can key a cache."""

    data: Data
    n: int
    noise: float
    target: str = "wave"
    spacing: str = "even"
    seed: int = 0
    test_share: float = 0.0
    most_rows: int = MOST_ROWS

    @property
    def generated(self) -> bool:
        return self.data.table is None

    def truth(self, x: Floats) -> Floats:
        """The true function of generated points."""
        if self.data.sketch is not None:
            return np.interp(x, SKETCH_X, self.data.sketch)
        return TARGETS[self.target](x)

    @cached_property
    def mapping(self) -> tuple[float, float]:
        """The centre and half-width of x in the table's own units."""
        if self.data.table is None:
            return 0.0, 1.0
        low, high = float(self.data.table.x.min()), float(self.data.table.x.max())
        return (low + high) / 2, (high - low) / 2 or 1.0

    def mapped(self, x: Floats) -> Floats:
        centre, half = self.mapping
        return (x - centre) / half

    def in_units(self, x: Floats) -> Floats:
        centre, half = self.mapping
        return centre + half * x

    @cached_property
    def split(self) -> Split:
        """The table's training and test rows."""
        assert self.data.table is not None
        return split(len(self.data.table.y), self.test_share, self.seed, self.most_rows)

    @property
    def points(self) -> int:
        """The size of each of the `training_sets`: n, or as many as the table can give."""
        return self.n if self.generated else min(self.n, len(self.split.train))

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about the rows in use."""
        return () if self.data.table is None else self.split.notes + self.data.table.notes

    def inputs(self, sets: range) -> Floats:
        """(sets, n) generated x."""
        if self.spacing == "grid":
            return np.tile(np.linspace(-1, 1, self.n), (len(sets), 1))
        draw = golden if self.spacing == "even" else uniforms
        return 2 * draw(self.seed, Stream.X, sets, self.n) - 1

    def residuals(self, sets: range) -> Floats:
        """(sets, n) generated noise."""
        return self.noise * normals(self.seed, Stream.NOISE, sets, self.n)

    def training_sets(self, sets: range) -> tuple[Floats, Floats]:
        """Independent training sets, x and y each (sets, points), without the user's point edits.

        From a table, each draws its rows without replacement.
        """
        if self.data.table is None:
            x = self.inputs(sets)
            return x, self.truth(x) + self.residuals(sets)
        keys = uniforms(self.seed, Stream.DRAWS, sets, len(self.split.train))
        rows = self.split.train[np.argsort(keys)[:, : self.points]]
        return self.mapped(self.data.table.x[rows, 0]), self.data.table.y[rows]

    def sample(self) -> Sample:
        """The one training set of a single fit, edited: set 0, or all the rows not held out."""
        if self.data.table is None:
            x, y = self.training_sets(range(1))
            points = np.arange(self.n), x.T, y[0]
        else:
            rows = self.split.train
            points = rows, self.data.table.x[rows], self.data.table.y[rows]
        ids, x, y = self.data.edits.apply(*points)
        return Sample(ids, self.mapped(x[:, 0]), y)

    def held_out(self) -> Sample:
        """The table's test rows; empty when `test_share` is 0."""
        assert self.data.table is not None
        rows = self.split.test
        return Sample(rows, self.mapped(self.data.table.x[rows, 0]), self.data.table.y[rows])
