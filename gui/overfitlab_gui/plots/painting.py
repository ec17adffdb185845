"""Paints each kind of mark. Their words are in `labels`."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from overfitlab.arrays import Floats
from overfitlab.figure import (
    Band,
    Bars,
    Bundle,
    Emphasis,
    Field,
    Handle,
    Line,
    Mark,
    Points,
    Polygon,
    Region,
    Rule,
    Segments,
)
from overfitlab_gui.plots.canvas import (
    Canvas,
    draw_boxes,
    draw_lines,
    path_through,
    polygon_of,
    thinned,
)
from overfitlab_gui.plots.images import draw_bundle, draw_field
from overfitlab_gui.plots.placing import Placed
from overfitlab_gui.plots.symbols import draw_points

_AREA_OPACITIES = {
    Emphasis.FAINT: 0.12,
    Emphasis.THIN: 0.2,
    Emphasis.NORMAL: 0.32,
    Emphasis.STRONG: 0.72,
}
_BAR_OPACITIES = {
    Emphasis.FAINT: 0.2,
    Emphasis.THIN: 0.45,
    Emphasis.NORMAL: 0.75,
    Emphasis.STRONG: 1.0,
}


_CROWD = 80  # more strokes than this are drawn fainter


def paint_mark(painter: QPainter, canvas: Canvas, placed: Placed) -> None:
    xs, ys = [canvas.x(x) for x in placed.across], [canvas.y(y) for y in placed.up]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    match mark := placed.mark:
        case Line():
            _line(painter, canvas, mark, xs[0], ys[0])
        case Bundle():
            draw_bundle(painter, canvas, placed)
        case Field():
            draw_field(painter, canvas, placed)
        case Band():
            _band(painter, canvas, mark, xs[0], *ys)
        case Polygon():
            painter.setPen(canvas.pen(mark))
            painter.setBrush(canvas.theme.colour(mark.role, _AREA_OPACITIES[mark.emphasis] / 2))
            painter.drawPolygon(polygon_of(xs[0], ys[0]))
        case Points():
            draw_points(painter, canvas, mark, xs[0], ys[0], placed.amounts * canvas.point_scale)
        case Bars():
            if mark.hollow:
                painter.setPen(canvas.pen(mark))
            else:
                painter.setBrush(fill_of(canvas, mark))
            draw_boxes(painter, xs[0], ys[0], xs[1], ys[1])
        case Segments():
            _segments(painter, canvas, mark, xs[0], ys[0], xs[1], ys[1])
        case Rule():
            _rule(painter, canvas, mark, float((xs or ys)[0]))
        case Region():
            start, stop = map(float, xs)
            span = QRectF(start, canvas.area.top(), stop - start, canvas.area.height())
            painter.fillRect(span.normalized().toRect(), fill_of(canvas, mark))
        case Handle():
            _knob(painter, canvas, mark, QPointF(float(xs[0]), float(ys[0])), 8)


def fill_of(canvas: Canvas, mark: Mark) -> QColor:
    opacity = (_BAR_OPACITIES if isinstance(mark, Bars) else _AREA_OPACITIES)[mark.emphasis]
    return canvas.theme.colour(mark.role, opacity / 4 if isinstance(mark, Region) else opacity)


def _line(painter: QPainter, canvas: Canvas, mark: Line, x: Floats, y: Floats) -> None:
    """On screen as separate strokes, which are many times faster than one wide path."""
    if len(x) < 2:
        return
    pen, faint = canvas.pen(mark), mark.emphasis is Emphasis.FAINT
    if not canvas.exact and pen.dashPattern() and not np.isnan(x + y).any():
        dashes = _dashes(x, y, np.array(pen.dashPattern()) * pen.widthF())
        pen.setStyle(Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        draw_lines(painter, *dashes)
        return
    if not canvas.exact:
        x, y = thinned(x, y, 0.08)
        if faint and pen.widthF() < 1.3:
            pen.setWidthF(1)  # a hairline, which Qt draws much faster
    if canvas.exact or faint or pen.dashPattern():
        painter.strokePath(path_through(x, y), pen)
        return
    pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(pen)
    draw_lines(painter, x[:-1], y[:-1], x[1:], y[1:])


def _dashes(x: Floats, y: Floats, pattern: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The ends of each dash along a curve. `pattern` alternates the lengths of dashes and gaps."""
    travelled = np.concatenate([[0], np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]).cumsum()])
    periods = np.arange(0, travelled[-1], pattern.sum())
    stops = (periods[:, None] + pattern.cumsum() - pattern).ravel()
    x, y = np.interp(stops, travelled, x), np.interp(stops, travelled, y)
    return x[0::2], y[0::2], x[1::2], y[1::2]


def _band(
    painter: QPainter, canvas: Canvas, mark: Band, x: Floats, low: Floats, high: Floats
) -> None:
    known = np.isfinite(low + high)
    x, low, high = x[known], low[known], high[known]
    if not canvas.exact:
        x, (low, high) = thinned(x, np.stack([low, high]), 0.1)
    outline = polygon_of(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))
    painter.setBrush(fill_of(canvas, mark))
    painter.drawPolygon(outline)


def _segments(
    painter: QPainter,
    canvas: Canvas,
    mark: Segments,
    x0: Floats,
    y0: Floats,
    x1: Floats,
    y1: Floats,
) -> None:
    pen, scale = canvas.pen(mark), canvas.theme.scale
    length = np.hypot(x1 - x0, y1 - y0)
    if len(x0) > _CROWD:
        pen.setColor(
            canvas.theme.colour(mark.role, pen.color().alphaF() * (_CROWD / len(x0)) ** 0.4)
        )
    if mark.style == "squares":
        painter.setPen(QPen(canvas.theme.colour(mark.role, 0.45), 1))
        painter.setBrush(canvas.theme.colour(mark.role, 0.13 if len(x0) <= _CROWD else 0.03))
        inward = np.where(x0 < canvas.area.center().x(), 1, -1)
        draw_boxes(painter, x0, y0, x1 + inward * length, y1)
    painter.setPen(pen)
    draw_lines(painter, x0, y0, x1, y1)
    pen.setStyle(Qt.PenStyle.SolidLine)
    painter.setPen(pen)
    dx, dy = (x1 - x0) / length.clip(1e-9), (y1 - y0) / length.clip(1e-9)
    if mark.style == "arrows":
        head = np.minimum(5 * scale + pen.widthF(), length / 2)
        for side in (0.55, -0.55):
            draw_lines(painter, x1, y1, x1 - head * (dx + side * dy), y1 - head * (dy - side * dx))
    elif mark.style == "capped":
        for x, y in ((x0, y0), (x1, y1)):
            half = 4 * scale
            draw_lines(painter, x - half * dy, y + half * dx, x + half * dy, y - half * dx)


def _rule(painter: QPainter, canvas: Canvas, mark: Rule, at: float) -> None:
    area, pen, inset = canvas.area, canvas.pen(mark), 8 * canvas.theme.scale
    if mark.axis == "x":
        line, knob = QLineF(at, area.top(), at, area.bottom()), QPointF(at, area.top() + inset)
    else:
        line, knob = QLineF(area.left(), at, area.right(), at), QPointF(area.left() + inset, at)
    if pen.style() == Qt.PenStyle.SolidLine:
        pen.setWidthF(0.65 * pen.widthF())
    painter.setPen(pen)
    painter.drawLine(line)
    if mark.grip:
        _knob(painter, canvas, mark, knob, 7)


def _knob(painter: QPainter, canvas: Canvas, mark: Mark, centre: QPointF, radius: float) -> None:
    theme = canvas.theme
    radius *= theme.scale
    painter.setPen(QPen(QColor(theme.surface), 1.5 * theme.scale))
    painter.setBrush(theme.colour(mark.role))
    painter.drawEllipse(centre, radius, radius)
    # Two small arrowheads say which way it moves.
    grip = getattr(mark, "grip", None)
    along = grip.along if isinstance(mark, Handle) and grip else getattr(mark, "axis", "x")
    arrows = QPainterPath()
    if along == "both":
        arrows.addEllipse(QPointF(), 0.3 * radius, 0.3 * radius)
    for sign in (1, -1) if along != "both" else ():
        corners = np.array([[0.7, 0], [0.18, 0.4], [0.18, -0.4]]) * sign * radius
        arrows.addPolygon(polygon_of(*(corners.T if along == "x" else corners.T[::-1])))
    painter.fillPath(arrows.translated(centre), QColor(theme.surface))
