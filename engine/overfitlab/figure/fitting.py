"""Axes that just hold a plot's marks, for "Fit axes"."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from overfitlab.figure.axis import Axis
from overfitlab.figure.marks import Band, Bars, Field, Line, Mark, Points, Polygon, Rule, Segments
from overfitlab.figure.panels import Plot

# How much of what runs off the scale is brought into view, as a multiple of the rest.
_STRETCH = 3
# A value this far below a logarithmic axis is a zero, but for rounding.
_ROUNDING = 1e-12


def fitted(plot: Plot) -> Plot:
    """The plot with its y axis round its points and curves.

    An error that runs away to 10¹⁰ would flatten all else on a linear axis. Such a curve is held
    as far as the dial's marker, and its band and the bundle's strays are not chased.
    """
    if plot.y.ticks is not None or any(isinstance(mark, Field) for mark in plot.marks):
        return plot
    markers = [m.at for m in plot.marks if isinstance(m, Rule) and m.axis == "x" and m.grip]
    firm, wild = [np.empty(0)], [np.empty(0)]
    for mark in plot.marks:
        runs_away = isinstance(mark, Band) or (isinstance(mark, Line) and mark.off_scale)
        (wild if runs_away and not plot.y.log else firm).extend(map(np.ravel, _heights(mark)))
        if isinstance(mark, Line) and runs_away and len(mark.x):
            order = np.argsort(mark.x)
            firm += [np.interp(markers, mark.x[order], mark.y[order]), np.sort(abs(mark.y))[:1]]
    held, others = np.concatenate(firm), np.concatenate(wild)
    reach = _STRETCH * np.abs(held[np.isfinite(held)]).max(initial=0) or np.inf
    reach = max(reach, plot.y.high)  # what is in view already is no runaway
    values = np.concatenate([held, others[np.abs(others) <= reach]])
    values = values[np.abs(values) < 1e150]
    if plot.y.log:
        values = np.log(values[values > _ROUNDING * plot.y.low])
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
