"""Level curves of a surface, ready for one `Line` mark."""

from collections.abc import Iterable

import contourpy
import numpy as np

from overfitlab.arrays import Floats


def contours(x: Floats, y: Floats, z: Floats, levels: Iterable[float]) -> tuple[Floats, Floats]:
    """The x and y of the curves where z, (len(y), len(x)), takes each level; NaN parts them."""
    surface = contourpy.contour_generator(x, y, z, line_type="ChunkCombinedNan")
    pieces = [np.empty((0, 2))]
    for level in levels:
        curve = surface.lines(level)[0][0]
        if curve is not None:
            pieces += [np.asarray(curve), np.full((1, 2), np.nan)]
    points = np.vstack(pieces)
    return points[:, 0], points[:, 1]
