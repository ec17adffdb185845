"""Fits that are level between edges. Marking one costs a few steps a stair, not a few a place."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from overfitlab.arrays import Floats, Ints

_CELLS_PER_PLACE = 32
# An error below this share of the targets' variance is the rounding in a sum of squares.
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class Staircase:
    edges: Floats  # (sets, stairs + 1), rising from −∞ to ∞; a stair includes its right edge
    heights: Floats  # (…, sets, stairs)

    def at(self, x: Floats) -> Floats:
        """(…, sets, places) at rising x."""
        lengths = np.diff(x.searchsorted(self.edges, side="right")).ravel()
        flat = self.heights.reshape(-1, len(lengths))
        return flat.repeat(lengths, axis=1).reshape(*self.heights.shape[:-1], len(x))

    def total(self, passed: Ints, places: int) -> Floats:
        """(places,): the sum of all the fits, given how many shared places each edge has passed."""
        heights = self.heights.reshape(-1, *self.heights.shape[-2:]).sum(axis=0)
        rises = heights.copy()
        rises[:, 1:] -= heights[:, :-1]
        at_edges = np.bincount(passed[:, :-1].ravel(), rises.ravel(), places + 1)
        return at_edges[:places].cumsum(dtype=float)


@dataclass(frozen=True, eq=False)
class Places:
    """Rising x, in one row that all the sets share or in a row for each, ready to be counted."""

    keys: NDArray[np.complex128]  # (rows, places)
    table: NDArray[
        np.int32
    ]  # for each narrow cell of [−1, 1], `passed` there; −1 if it holds a place

    @classmethod
    def of(cls, x: Floats) -> "Places":
        rows, places = x.shape
        width = _CELLS_PER_PLACE * places
        taken = _cells(x, rows, width)
        bounds = np.column_stack([taken, width * np.arange(1, rows + 1)]).ravel()
        table = np.arange(len(bounds), dtype=np.int32).repeat(np.diff(bounds, prepend=0))
        table[taken] = -1
        return cls(_by_row(np.arange(rows)[:, None], x), table)

    def passed(self, edges: Floats) -> Ints:
        """How many places are at or before each edge, counting from r·(places + 1) in row r.

        This is `searchsorted`, but only an edge that shares its cell with a place needs a search.
        """
        rows, places = self.keys.shape
        passed = self.table.take(_cells(edges, rows, _CELLS_PER_PLACE * places)).astype(np.intp)
        unsure = np.flatnonzero(passed < 0)
        owners = unsure // edges.shape[1] % rows
        found = self.keys.ravel().searchsorted(_by_row(owners, edges.take(unsure)), side="right")
        passed.put(unsure, found + owners)
        return passed


@dataclass(frozen=True, eq=False)
class Targets:
    """What fits should be at some places, as running sums along each row."""

    places: Places
    level: float  # taken off y, so that its squares do not swamp the errors
    weight_so_far: Floats  # (rows × (places + 1),)
    y_so_far: Floats  # (…, rows × (places + 1)): twice the weighted y
    variance: Floats  # (…, rows): the error of a fit that stays at `level`

    @classmethod
    def of(cls, places: Places, y: Floats, weights: Floats) -> "Targets":
        """For y (…, rows, places) and weights (places,)."""
        level = float(y.mean())
        weight_so_far, y_so_far = (
            np.cumulative_sum(each, axis=-1, include_initial=True).reshape(*each.shape[:-2], -1)
            for each in (np.broadcast_to(weights, y.shape[-2:]), 2 * weights * (y - level))
        )
        return cls(places, level, weight_so_far, y_so_far, (y - level) ** 2 @ weights)

    def errors(self, fit: Staircase, passed: Ints) -> Floats:
        """(…, sets): Σ w·(fit − y)². A stair of height h adds h·(h·Σw − 2·Σwy) to Σwy²."""
        weight, y = self.weight_so_far.take(passed), self.y_so_far.take(passed, axis=-1)
        heights = fit.heights - self.level
        factors = heights * (weight[:, 1:] - weight[:, :-1])
        factors -= y[..., 1:] - y[..., :-1]
        errors = self.variance + np.vecdot(heights, factors)
        return np.where(errors > _ROUNDING * self.variance, errors, 0.0)


def _cells(x: Floats, rows: int, width: int) -> Ints:
    """The first and last cell of a row hold only what is outside [−1, 1]."""
    across = x * ((width - 4) / 2) + width / 2
    cells = across.clip(0, width - 1, out=across).astype(np.intp)
    return cells + width * np.arange(rows)[:, None] if rows > 1 else cells


def _by_row(rows: Ints, x: Floats) -> NDArray[np.complex128]:
    """Complex numbers sort by their real part first, which keeps the rows apart exactly."""
    keys = np.empty(x.shape, dtype=np.complex128)
    keys.real, keys.imag = rows, x
    return keys
