"""Two classes of points whose areas are their weights."""

import numpy as np

from overfitlab.arrays import Bools, Floats, Ints
from overfitlab.data.classes import Labelled
from overfitlab.data.edits import Data
from overfitlab.figure import Emphasis, Mark, Points, Role
from overfitlab.labs.shared.axes import class_names
from overfitlab.view import View

CLASS_MARKS = ("negative", "positive")
SMALLEST = 4.0  # pixels: a point of no weight can still be seen and clicked
MOST_HELD_OUT = 400


def diameters(shares: Floats, scale: float = 1.0) -> Floats:
    """In pixels, for (points,) shares of the whole. All the points together keep their area."""
    size = len(shares)
    equal = np.clip(125 / max(size, 1) ** 0.5, 5, 22)
    return np.asarray(
        np.maximum(scale * equal * np.sqrt(size * shares), SMALLEST * min(1.5 * scale, 1))
    )


def class_points(sample: Labelled, sizes: Floats, data: Data, legend: bool = True) -> list[Mark]:
    x, y = sample.places
    return [
        Points(
            key,
            Role(key),
            x[own],
            y[own],
            size=sizes[own],
            ids=sample.ids[own],
            label=name if legend else "",
            pointable=True,
        )
        for key, name, own in zip(
            CLASS_MARKS, class_names(data), (sample.y < 0, sample.y > 0), strict=True
        )
    ]


def held_out_points(held_out: Labelled, data: Data) -> list[Mark]:
    """A table's test rows, small and hollow. A shape's thousands would bury the picture."""
    x, y = held_out.places
    shown = np.arange(len(x)) % (len(x) // MOST_HELD_OUT + 1) == 0
    return [
        Points(
            f"held_out_{key}",
            Role(key),
            x[own],
            y[own],
            size=5,
            style="hollow",
            emphasis=Emphasis.THIN,
            layers=("test", "held_out"),
        )
        for key, own in zip(
            CLASS_MARKS, (shown & (held_out.y < 0), shown & (held_out.y > 0)), strict=True
        )
        if data.table is not None and own.any()
    ]


def rings(
    key: str, role: Role, sample: Labelled, chosen: Bools, sizes: Floats, label: str = ""
) -> Points:
    x, y = sample.places
    return Points(
        key, role, x[chosen], y[chosen], size=sizes[chosen] + 7, style="ring", label=label
    )


def pointed_point(view: View, ids: Ints, marks: tuple[str, ...] = CLASS_MARKS) -> int | None:
    """The position among `ids` of the point under the pointer, on whichever plot."""
    pointer = view.pointer
    if pointer is None or pointer.mark not in marks:
        return None
    found = np.flatnonzero(ids == pointer.item)
    return int(found[0]) if len(found) else None
