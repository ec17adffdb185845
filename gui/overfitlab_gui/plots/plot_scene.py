"""One plot as a pyqtgraph scene, the same on screen and in exports."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsScene

from overfitlab.figure import Axis, Plot
from overfitlab_gui.plots.items import CardItem, MarksItem
from overfitlab_gui.plots.labels import Lettering
from overfitlab_gui.plots.layout import TICKS_HEIGHT, Layout, lay_out
from overfitlab_gui.plots.placing import Placed, place
from overfitlab_gui.plots.ticks import TicksItem
from overfitlab_gui.theme import Theme


class PlotScene:
    """Keeps its items from frame to frame, and touches only those that have changed."""

    def __init__(self, scene: QGraphicsScene, *, exact: bool = False) -> None:
        self.layout: Layout | None = None
        self.placed: tuple[Placed, ...] = ()  # where the marks belong, once any easing is over
        self.marks = MarksItem()
        self.hasty = False  # frames are coming fast, and words can wait for a better place
        self._exact = exact
        self._scales: tuple[Axis, Axis] | None = None
        self._card = CardItem()
        self._axes = TicksItem("bottom"), TicksItem("left")
        for item in (self._card, *self._axes, self.marks):
            scene.addItem(item)

    def show(
        self, plot: Plot, box: QRectF, theme: Theme, reserved: float = 0, legend_rows: int = 0
    ) -> bool:
        """Returns whether anything inside the plotting area has changed."""
        before = self.layout
        layout = lay_out(plot, box, theme, reserved, legend_rows, self._exact, before)
        moved = before is None or layout.canvas != before.canvas
        if layout != before:
            self.layout = layout
            self._card.lay_out(layout, before)
        if moved:
            self.marks.set_canvas(layout.canvas)
        if moved or (before and _on_axes(before) != _on_axes(layout)):
            self._lay_out_axes(layout)
        scales, self._scales = self._scales, (plot.x, plot.y)
        placed = place(plot, self.placed if scales == self._scales else ())
        if not moved and placed == self.placed and plot.message == self.marks.message:
            return False
        self.placed = self.marks.marks = placed
        self.marks.message = plot.message
        self.letter(plot, hasty=self.hasty and not moved and scales == self._scales)
        return True

    def letter(self, plot: Plot, *, hasty: bool = False) -> None:
        assert self.layout
        before = self.marks.lettering
        self.marks.lettering = Lettering(self.layout.canvas, plot, self.placed, before, hasty=hasty)
        self.marks.update()

    def _lay_out_axes(self, layout: Layout) -> None:
        area, theme = layout.canvas.area, layout.canvas.theme
        bottom, left = self._axes
        height, width = theme.px(TICKS_HEIGHT), layout.ticks_width
        below = QRectF(area.left(), area.bottom(), area.width(), height)
        beside = QRectF(area.left() - width, area.top(), width, area.height())
        bottom.setVisible(bool(layout.x_ticks or layout.x_name))
        left.setVisible(bool(layout.y_ticks or layout.y_name))
        # Only now, because pyqtgraph gives a hidden axis no size.
        bottom.lay_out(below, layout.x_ticks, theme)
        left.lay_out(beside, layout.y_ticks, theme)


def _on_axes(layout: Layout) -> object:
    return layout.x_ticks, layout.y_ticks, layout.x_name, layout.y_name
