"""Paints a plot's marks in order, and keeps as images what has not changed since the last frame."""

from itertools import takewhile

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from overfitlab.figure import Bundle, Field, Handle, Line, Points, Rule
from overfitlab_gui.plots.canvas import Canvas, clear_image
from overfitlab_gui.plots.images import rendered
from overfitlab_gui.plots.painting import paint_mark
from overfitlab_gui.plots.placing import Placed

_FEWEST_KEPT = 4  # fewer marks are as quick to paint again


class Layers:
    def __init__(self) -> None:
        self._ratio = 0.0
        self._last: tuple[Placed, ...] = ()
        self._images: dict[Placed, QImage] = {}  # of bundles and fields
        # The lowest marks often hold still, while a marker moves over them.
        self._base: tuple[Placed, ...] = ()
        self._base_image = QImage()

    def paint(self, painter: QPainter, canvas: Canvas, marks: tuple[Placed, ...]) -> None:
        if (ratio := painter.device().devicePixelRatioF()) != self._ratio:
            self._ratio, self._last, self._base, self._images = ratio, (), (), {}
        self._images = {placed: self._images[placed] for placed in marks if placed in self._images}
        if marks[: len(self._base)] != self._base:
            self._base = ()
        pairs = zip(marks, self._last, strict=False)
        still = tuple(new for new, _ in takewhile(lambda pair: pair[0] is pair[1], pairs))
        if (
            not canvas.exact
            and marks != self._last
            and len(still) >= len(self._base) + _FEWEST_KEPT
        ):
            self._keep(canvas, still)
        self._last = marks
        if self._base:
            painter.drawImage(canvas.reach.topLeft(), self._base_image)
        self._paint_each(painter, canvas, marks[len(self._base) :])

    def _keep(self, canvas: Canvas, marks: tuple[Placed, ...]) -> None:
        self._base, self._base_image = marks, clear_image(canvas.reach.size(), self._ratio)
        with QPainter(self._base_image) as painter:
            painter.translate(-canvas.reach.topLeft())
            self._paint_each(painter, canvas, marks)

    def _paint_each(self, painter: QPainter, canvas: Canvas, marks: tuple[Placed, ...]) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for placed in marks:
            painter.setOpacity(placed.opacity)
            painter.setClipRect(_clip(canvas, placed).toRect())
            if isinstance(placed.mark, Bundle | Field) and not canvas.exact:
                if placed not in self._images:
                    self._images[placed] = rendered(canvas, placed, self._ratio)
                painter.drawImage(canvas.area.topLeft(), self._images[placed])
            else:
                paint_mark(painter, canvas, placed)


def _clip(canvas: Canvas, placed: Placed) -> QRectF:
    if isinstance(placed.mark, Points | Handle | Rule):
        beyond = any((abs(places - 0.5) > 0.501).any() for places in (*placed.across, *placed.up))
        return canvas.area if beyond else canvas.reach
    # A curve that runs along the axis, as an error of zero does, keeps its whole width.
    return canvas.area.adjusted(0, 0, 0, canvas.theme.px(2) if isinstance(placed.mark, Line) else 0)
