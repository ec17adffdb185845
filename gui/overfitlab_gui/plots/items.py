"""The two things on a plot's pyqtgraph scene besides its axes: the card, and the marks."""

from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from overfitlab_gui.plots.canvas import Canvas
from overfitlab_gui.plots.labels import Lettering
from overfitlab_gui.plots.layers import Layers
from overfitlab_gui.plots.layout import NAME_HEIGHT, PADDING, TICKS_HEIGHT, TITLE_HEIGHT, Layout
from overfitlab_gui.plots.placing import Placed
from overfitlab_gui.shield import shielded
from overfitlab_gui.text import draw_fitted
from overfitlab_gui.theme import Theme, translucent


def paint_card(painter: QPainter, theme: Theme, box: QRectF, title: str, reserved: float) -> None:
    """A panel's background and title, with `reserved` pixels left for buttons at the right."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme.line), 1))
    painter.setBrush(QColor(theme.surface))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme.px(7), theme.px(7))
    inset = theme.px(PADDING)
    line = QRectF(
        inset, theme.px(3), box.width() - 2 * inset - reserved, theme.px(TITLE_HEIGHT - 4)
    )
    painter.setPen(QColor(theme.ink))
    draw_fitted(painter, line.translated(box.topLeft()), title, theme.font(13.5, bold=True))


@shielded
class CardItem(pg.GraphicsObject):  # type: ignore[misc]
    """What seldom changes: the background, title, legend, grid and the axes' names."""

    def __init__(self) -> None:
        super().__init__()
        self._layout: Layout | None = None
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def lay_out(self, layout: Layout, before: Layout | None) -> None:
        if before and replace(before, title=layout.title, legend=layout.legend) == layout:
            self.update(QRectF(0, 0, layout.box.width(), layout.canvas.area.top()))
        else:
            self.prepareGeometryChange()
            self.update()
        self._layout = layout

    def boundingRect(self) -> QRectF:
        return self._layout.box if self._layout else QRectF()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        layout = self._layout
        if layout is None:
            return
        canvas, centred = layout.canvas, Qt.AlignmentFlag.AlignHCenter
        theme, area = canvas.theme, canvas.area
        # Most frames expose only the plotting area, which needs none of the words.
        inside = canvas.reach.adjusted(-3.5, -3.5, 3.5, 3.5).contains(option.exposedRect)
        if inside:
            painter.fillRect(option.exposedRect, QColor(theme.surface))
        else:
            paint_card(painter, theme, layout.box, layout.title, layout.reserved)
        for place, _text in layout.y_ticks if layout.ruled else ():
            line = QRectF(area.left(), round(float(canvas.y(place))), area.width(), 1)
            painter.fillRect(line, translucent(theme.line, 0.7))
        if inside:
            return
        height = theme.px(NAME_HEIGHT)
        painter.setPen(QColor(theme.muted))
        reach = min(area.center().x(), layout.box.width() - area.center().x()) - 4
        top = area.bottom() + theme.px(TICKS_HEIGHT)
        below = QRectF(area.center().x() - reach, top, 2 * reach, height)
        draw_fitted(painter, below, layout.x_name, theme.font(12), centred)
        painter.save()
        painter.translate(area.left() - layout.ticks_width - height, area.center().y())
        painter.rotate(-90)
        reach = area.height() / 2 + theme.px(6)
        beside = QRectF(-reach, 0, 2 * reach, height)
        draw_fitted(painter, beside, layout.y_name, theme.font(12), centred)
        painter.restore()
        painter.translate(theme.px(PADDING), theme.px(TITLE_HEIGHT - 2))
        layout.legend.paint(painter, canvas)


@shielded
class MarksItem(pg.GraphicsObject):  # type: ignore[misc]
    """What changes from frame to frame."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: tuple[Placed, ...] = ()
        self.lettering: Lettering | None = None
        self.message = ""
        self.cursor_at: QPointF | None = None  # the keyboard's
        self._canvas: Canvas | None = None
        self._layers = Layers()

    def set_canvas(self, canvas: Canvas) -> None:
        self.prepareGeometryChange()
        self._canvas, self._layers = canvas, Layers()

    def boundingRect(self) -> QRectF:
        return self._canvas.reach if self._canvas else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        canvas = self._canvas
        if canvas is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._layers.paint(painter, canvas, self.marks)
        painter.setOpacity(1)
        painter.setClipRect(self.boundingRect())
        if self.lettering:
            self.lettering.paint(painter)
        if self.message:
            self._paint_message(painter, canvas)
        if self.cursor_at is not None:
            painter.setPen(QPen(QColor(canvas.theme.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.cursor_at, 11.0, 11.0)
            painter.drawPoint(self.cursor_at)

    def _paint_message(self, painter: QPainter, canvas: Canvas) -> None:
        theme, inset = canvas.theme, canvas.theme.px(14)
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.setFont(theme.font(13))
        painter.setPen(QColor(theme.muted))  # with no pen, text measures as empty
        box = painter.boundingRect(canvas.area.adjusted(inset, 0, -inset, 0), flags, self.message)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(theme.surface, 0.88))
        painter.drawRoundedRect(box.adjusted(-8, -5, 8, 5), 6, 6)
        painter.setPen(QColor(theme.muted))
        painter.drawText(box.adjusted(-1, 0, 1, 0), flags, self.message)
