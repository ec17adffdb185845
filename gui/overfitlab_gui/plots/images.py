"""Marks that are quickest as images: fields, and bundles of many curves."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from overfitlab.figure import Emphasis, Field, Role
from overfitlab_gui.plots.canvas import Canvas, clear_image, draw_lines, path_through, thinned
from overfitlab_gui.plots.placing import Placed

_FIELD_OPACITIES = {
    Emphasis.FAINT: 0.2,
    Emphasis.THIN: 0.3,
    Emphasis.NORMAL: 0.42,
    Emphasis.STRONG: 0.9,
}
_BUNDLE_WEIGHTS = {Emphasis.FAINT: 0.6, Emphasis.THIN: 0.8, Emphasis.NORMAL: 1, Emphasis.STRONG: 2}


def rendered(canvas: Canvas, placed: Placed, ratio: float) -> QImage:
    """A field or bundle as a clear image of the plotting area, to keep while it is unchanged."""
    image = clear_image(canvas.area.size() * ratio, 1)  # painted in its own pixels
    pixels = Canvas(QRectF(image.rect()), canvas.theme)
    with QPainter(image) as painter:
        if isinstance(placed.mark, Field):
            draw_field(painter, pixels, placed)
        else:
            # Qt draws antialiased hairlines twenty times faster than any wider line.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(_bundle_pen(canvas, placed, 0))
            x, y = np.broadcast_arrays(
                *thinned(pixels.x(placed.across[0]), pixels.y(placed.up[0]), 0.6)
            )
            draw_lines(painter, x[:, :-1], y[:, :-1], x[:, 1:], y[:, 1:])
    if not isinstance(placed.mark, Field) and ratio * canvas.theme.scale > 1.3:
        hairlines = image.copy()
        with QPainter(image) as painter:
            painter.setOpacity(0.7)
            painter.drawImage(1, 0, hairlines)
            painter.drawImage(0, 1, hairlines)
    image.setDevicePixelRatio(ratio)
    return image


def draw_bundle(painter: QPainter, canvas: Canvas, placed: Placed) -> None:
    """Each curve as a true path, for exports."""
    painter.setPen(_bundle_pen(canvas, placed, canvas.theme.scale))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    xs, ys = np.broadcast_arrays(canvas.x(placed.across[0]), canvas.y(placed.up[0]))
    for x, y in zip(xs, ys, strict=True):
        painter.drawPath(path_through(x, y))


def draw_field(painter: QPainter, canvas: Canvas, placed: Placed) -> None:
    mark, theme = placed.mark, canvas.theme
    assert isinstance(mark, Field)
    low, high = (Role.NEGATIVE, Role.POSITIVE) if mark.signed else (mark.role, mark.role)
    strength = _FIELD_OPACITIES[mark.emphasis] * (0.65 if theme.dark and mark.signed else 1)
    levels = np.linspace(-1, 1, 255)
    hues = np.where(levels < 0, theme.colour(low).rgb(), theme.colour(high).rgb()) & 0xFFFFFF
    table = (hues | (255 * strength * abs(levels)).astype(int) << 24).astype(np.uint32)
    values = np.fmin(np.fmax(placed.amounts[::-1], -1 if mark.signed else 0), 1)
    colours = table[np.round(127 * (values + 1)).astype(np.intp)]
    (left, right), (bottom, top) = canvas.x(placed.across[0]), canvas.y(placed.up[0])
    colours = np.ascontiguousarray(
        colours[:: 1 if top < bottom else -1, :: 1 if left < right else -1]
    )
    if canvas.exact and not mark.smooth:
        # Viewers of SVG and PDF smooth every image, so crisp cells are enlarged beforehand.
        times = max(1, 600 // max(colours.shape))
        colours = colours.repeat(times, axis=0).repeat(times, axis=1)
    image = QImage(colours.data, colours.shape[1], colours.shape[0], QImage.Format.Format_ARGB32)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
    painter.drawImage(
        QRectF(QPointF(left, top), QPointF(right, bottom)).normalized(),
        image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied),
    )


def _bundle_pen(canvas: Canvas, placed: Placed, width: float) -> QPen:
    # The more curves there are, the fainter each is.
    opacity = 1.5 * _BUNDLE_WEIGHTS[placed.mark.emphasis] / max(len(placed.up[0]), 4) ** 0.5
    pen = QPen(canvas.theme.colour(placed.mark.role, min(opacity, 0.9)), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen
