"""Axes that just hold a plot's marks, for "Fit axes"."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from overfitlab.figure.axis import Axis
from overfitlab.figure.marks import Band, Bars, Field, Line, Mark, Points, Polygon, Segments
from overfitlab.figure.panels import Plot


def fitted(plot: Plot) -> Plot:
    """The plot with its y axis round everything but bundles, whose strays would flatten it."""
    if plot.y.ticks is not None or any(isinstance(mark, Field) for mark in plot.marks):
        return plot
    heights = [np.ravel(part) for mark in plot.marks for part in _heights(mark)]
    values = np.concatenate([np.empty(0), *heights])
    values = values[np.abs(values) < 1e150]
    if plot.y.log:
        values = np.log(values[values > 1e-150])
    if not values.size:
        return plot
    snug = Axis.around("", values)
    low, high = np.exp([snug.low, snug.high]) if plot.y.log else (snug.low, snug.high)
    if plot.y.low == 0 and values.min() >= 0:
        low = 0
    return replace(plot, y=replace(plot.y, low=float(low), high=float(high)))


def _heights(mark: Mark) -> tuple[ArrayLike, ...]:
    match mark:
        case Line() | Points() | Polygon():
            return (mark.y,)
        case Band():
            return mark.low, mark.high
        case Bars():
            return mark.bottom, mark.top
        case Segments():
            return mark.y0, mark.y1
    return ()
