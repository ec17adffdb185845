"""Paints points. Each concept has a shape as well as a colour."""

from functools import lru_cache

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from overfitlab.arrays import Floats
from overfitlab.figure import Emphasis, Points, Role
from overfitlab_gui.plots.canvas import Canvas
from overfitlab_gui.theme import STYLES, Theme, translucent

_OPACITIES = {Emphasis.FAINT: 0.35, Emphasis.THIN: 0.6, Emphasis.NORMAL: 0.9, Emphasis.STRONG: 1.0}

# Each has the area of a circle of diameter 1, because a point's area can stand for its weight.
_CORNERS = {
    "triangle": ((0, -0.778), (0.673, 0.389), (-0.673, 0.389)),
    "square": ((-0.443, -0.443), (0.443, -0.443), (0.443, 0.443), (-0.443, 0.443)),
    "diamond": ((0, -0.627), (0.627, 0), (0, 0.627), (-0.627, 0)),
}


def draw_points(
    painter: QPainter, canvas: Canvas, mark: Points, x: Floats, y: Floats, sizes: Floats
) -> None:
    """All in pixels. Large points go first, so that they hide no small ones."""
    shown = np.isfinite(x + y + sizes)
    x, y, sizes = x[shown], y[shown], sizes[shown].clip(1, 300)
    look = canvas.theme, mark.role, mark.style, mark.emphasis
    if canvas.exact:
        for i in np.argsort(-sizes):
            _draw_symbol(painter, QPointF(x[i], y[i]), sizes[i], *look)
        return
    # Stamping one picture for each size is ten times faster than painting each point.
    sizes = np.where(sizes < 6, np.round(2 * sizes) / 2, np.round(sizes))
    ratio = painter.device().devicePixelRatioF()
    for size in np.unique(sizes)[::-1]:
        stamp = _stamp(float(size), ratio, *look)
        chosen = sizes == size
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(int(chosen.sum()))
        rows = fragments.ndarray()
        rows[:, 0], rows[:, 1] = x[chosen], y[chosen]
        rows[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
        painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


@lru_cache(maxsize=512)
def _stamp(
    size: float, ratio: float, theme: Theme, role: Role, style: str, emphasis: Emphasis
) -> QPixmap:
    side = 2 * int((0.8 * size + 3 * theme.scale) * ratio)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        _draw_symbol(painter, QPointF(side, side) / (2 * ratio), size, theme, role, style, emphasis)
    return stamp


def _draw_symbol(
    painter: QPainter,
    centre: QPointF,
    size: float,
    theme: Theme,
    role: Role,
    style: str,
    emphasis: Emphasis,
) -> None:
    colour = theme.colour(role, _OPACITIES[emphasis])
    symbol = "circle" if style == "ring" else STYLES[role].symbol
    path = QPainterPath()
    if style == "cross":
        for slope in (1, -1):
            path.moveTo(-0.4 * size, -0.4 * size * slope)
            path.lineTo(0.4 * size, 0.4 * size * slope)
    elif symbol == "circle":
        path.addEllipse(QRectF(-size / 2, -size / 2, size, size))
    else:
        path.addPolygon(QPolygonF([QPointF(x * size, y * size) for x, y in _CORNERS[symbol]]))
        path.closeSubpath()
    if style == "solid":
        # A rim of the background keeps overlapping points apart.
        rim = translucent(theme.surface, 0.9 * colour.alphaF() if size > 5 * theme.scale else 0)
        painter.setPen(QPen(rim, 0.9 * theme.scale))
        painter.setBrush(colour)
    else:
        width = {Emphasis.STRONG: 2.4, Emphasis.NORMAL: 1.6}.get(emphasis, 1.2)
        painter.setPen(QPen(colour, width * theme.scale))
        painter.setBrush(translucent(theme.surface, 0.6) if style == "hollow" else QBrush())
    painter.drawPath(path.translated(centre))
