"""Bars that are too tall for their plot."""

from overfitlab.arrays import Floats
from overfitlab.figure import Axis, Mark, Points, Role


def cut_short(role: Role, middles: Floats, heights: Floats, axis: Axis) -> list[Mark]:
    """A point on the tallest bar if that is off the scale, to be shown as an arrow and a size."""
    tallest = [int(heights.argmax())]
    return [Points("tallest", role, middles[tallest], heights[tallest])] * bool(
        heights.max() > axis.high
    )
