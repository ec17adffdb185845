"""The plotting area in pixels, and quick ways to put arrays on it."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF

from overfitlab.arrays import Floats
from overfitlab.figure import Emphasis, Line, Mark
from overfitlab_gui.theme import DASHED, STYLES, Theme

_WIDTHS = {Emphasis.FAINT: 1.0, Emphasis.THIN: 1.4, Emphasis.NORMAL: 2.2, Emphasis.STRONG: 3.2}


@dataclass(frozen=True)
class Canvas:
    area: QRectF
    theme: Theme
    # An export is painted with true paths throughout, in place of the screen's quicker stamps.
    exact: bool = False

    def x(self, across: Floats | float) -> Floats:
        return np.asarray(self.area.left() + self.area.width() * across)

    def y(self, up: Floats | float) -> Floats:
        return np.asarray(self.area.bottom() - self.area.height() * up)

    @property
    def reach(self) -> QRectF:
        """Points and knobs at the edge of the plotting area may hang out of it this far."""
        overhang = self.theme.px(6)
        return self.area.adjusted(-overhang, -overhang, overhang, overhang)

    @property
    def point_scale(self) -> float:
        """Points grow a little with the plot, or a large one would look empty."""
        side = (self.area.width() * self.area.height()) ** 0.5
        return min(max(round(side / self.theme.px(420), 1), 1), 1.4) * self.theme.scale

    def pen(self, mark: Mark) -> QPen:
        opacity = 0.55 if mark.emphasis is Emphasis.FAINT else 1.0
        main = mark.emphasis in (Emphasis.NORMAL, Emphasis.STRONG)
        width = _WIDTHS[mark.emphasis] * self.theme.scale * (self.theme.boldness if main else 1)
        pen = QPen(self.theme.colour(mark.role, opacity), width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        dashes = STYLES[mark.role].dashes
        if isinstance(mark, Line) and mark.dashed is not None:
            dashes = (dashes or DASHED) if mark.dashed else ()
        if dashes:
            pen.setDashPattern(dashes)
        return pen


def thinned(x: Floats, y: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """Curves, (…, points) in pixels, without vertices that the eye would not miss.

    Each pass drops every other vertex that lies within `tolerance` of its neighbours' midpoint.
    Fewer strokes are quicker to paint, and do not join like beads.
    """
    for _ in range(5):
        points = y.shape[-1]
        if points < 16:
            break
        off_x, off_y = (abs(v[..., :-2:2] + v[..., 2::2] - 2 * v[..., 1:-1:2]) for v in (x, y))
        needless = (off_x + off_y < 2 * tolerance).reshape(-1, off_y.shape[-1]).all(axis=0)
        if not needless.any():
            break
        kept = np.ones(points, dtype=bool)
        kept[1:-1:2] = ~needless
        x, y = x[..., kept], y[..., kept]
    return x, y


def clear_image(size: QSizeF, ratio: float) -> QImage:
    """A transparent image with `ratio` of its own pixels to each of the screen's."""
    image = QImage((size * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def path_through(x: Floats, y: Floats) -> QPainterPath:
    """A path that breaks at each NaN."""
    path: QPainterPath = pg.arrayToQPath(x, y, connect="finite")
    return path


def polygon_of(x: Floats, y: Floats) -> QPolygonF:
    finite = np.isfinite(x + y)
    if not finite.any():
        return QPolygonF()
    polygon: QPolygonF = pg.functions.create_qpolygonf(int(finite.sum()))
    points = pg.functions.ndarray_from_qpolygonf(polygon)
    points[:, 0], points[:, 1] = x[finite], y[finite]
    return polygon


def draw_lines(painter: QPainter, x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> None:
    lines = _primitives(QLineF, x0, y0, x1, y1)
    if len(lines):
        painter.drawLines(*lines.drawargs())


def draw_boxes(painter: QPainter, x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> None:
    boxes = _primitives(QRectF, np.minimum(x0, x1), np.minimum(y0, y1), abs(x1 - x0), abs(y1 - y0))
    if len(boxes):
        painter.drawRects(*boxes.drawargs())


def _primitives(kind: type, *columns: Floats) -> PrimitiveArray:
    """The columns have one shape. A row with a NaN is left out."""
    known = np.isfinite(sum(columns))
    array = PrimitiveArray(kind, len(columns))
    array.resize(np.count_nonzero(known))
    for index, column in enumerate(columns):
        array.ndarray()[:, index] = column[known]
    return array
