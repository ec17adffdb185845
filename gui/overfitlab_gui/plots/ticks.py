"""An axis's line, ticks and numbers."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from overfitlab.figure.axis import Tick
from overfitlab_gui.plots.canvas import clear_image
from overfitlab_gui.plots.layout import TICK_TYPE_SIZE
from overfitlab_gui.shield import shielded
from overfitlab_gui.theme import Theme


@shielded
class TicksItem(pg.AxisItem):  # type: ignore[misc]
    """Keeps an image of itself. Qt's own item cache would keep old numbers after a resize."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self._image: QImage | None = None
        self.enableAutoSIPrefix(False)
        self.setRange(0, 1)

    def lay_out(self, box: QRectF, ticks: tuple[Tick, ...], theme: Theme) -> None:
        self.prepareGeometryChange()
        self._image = None
        self.setStyle(
            tickFont=theme.font(TICK_TYPE_SIZE, figures=True),
            tickLength=theme.px(3),
            tickTextOffset=theme.px(2),
            tickAlpha=255,
            hideOverlappingLabels=60,
            autoExpandTextSpace=False,
        )
        self.setPen(pg.mkPen(theme.faint, width=1, cosmetic=False))
        self.setTextPen(theme.muted)
        self.setTicks([list(ticks)])
        if self.orientation == "bottom":
            self.setHeight(box.height())
        else:
            self.setWidth(box.width())
        self.setGeometry(box)

    def draw(self, painter: QPainter) -> None:
        """Directly. The base class replays a recording, which Qt rescales by the device's dpi."""
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)

    def paint(self, painter: QPainter, *_: object) -> None:
        box, ratio = self.boundingRect().toAlignedRect(), painter.device().devicePixelRatioF()
        if self._image is None or self._image.devicePixelRatio() != ratio:
            self._image = clear_image(box.size().toSizeF(), ratio)
            with QPainter(self._image) as onto_image:
                onto_image.translate(-box.topLeft())
                self.draw(onto_image)
        painter.drawImage(box.topLeft(), self._image)
