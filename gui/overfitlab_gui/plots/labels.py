"""Finds room for the words inside a plot: curves' names, and the sizes of what is off the scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from overfitlab.arrays import Floats
from overfitlab.figure import (
    Band,
    Bars,
    Bundle,
    Emphasis,
    Field,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Region,
    Role,
    Rule,
)
from overfitlab_gui.plots.canvas import Canvas
from overfitlab_gui.plots.clutter import Clutter, trace
from overfitlab_gui.plots.off_scale import Overflow, overflows
from overfitlab_gui.plots.placing import Placed
from overfitlab_gui.theme import Theme, translucent

TYPE_SIZE = 12
_SIDES = {"centre": (0, 0), "above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class Words:
    text: str
    box: QRectF
    role: Role
    backed: bool = True  # set on a patch of the background, to be legible over curves


def is_labelled_in_place(mark: Mark) -> bool:
    if isinstance(mark, Line):
        return not mark.legend
    return isinstance(mark, Rule | Region | Handle) or (isinstance(mark, Band) and mark.inside)


@lru_cache(maxsize=256)
def _size_of(text: str, theme: Theme) -> QSizeF:
    return QFontMetricsF(theme.font(TYPE_SIZE, bold=True)).size(0, text) + QSizeF(6, 0)


def _is_shading(mark: Mark) -> bool:
    """Whether words could be hard to read over it, though it is no clutter to shun."""
    return isinstance(mark, Band | Bars | Bundle | Field) and mark.emphasis is not Emphasis.FAINT


def _has_knob(mark: Mark) -> bool:
    return isinstance(mark, Rule) and mark.axis == "x" and mark.grip is not None


def _knob_box(canvas: Canvas, placed: Placed) -> QRectF:
    side = canvas.theme.px(16)
    return QRectF(float(canvas.x(placed.across[0])) - side / 2, canvas.area.top(), side, side)


class Lettering:
    """The words of one frame. Each goes to the least cluttered of several places near its mark."""

    def __init__(
        self,
        canvas: Canvas,
        plot: Plot,
        marks: tuple[Placed, ...],
        previous: "Lettering | None",
        *,
        hasty: bool = False,
    ) -> None:
        """In haste, words keep to the places that they had, and the clutter is not surveyed."""
        self.canvas, self.hasty = canvas, hasty
        self.words: list[Words] = []
        self.overflows = [each for placed in marks for each in overflows(canvas, plot, placed)]
        self._marks = marks
        self._shaded = any(_is_shading(placed.mark) for placed in marks)
        self._chosen: dict[str, int] = {}
        self._inked: set[str] = set()
        self._inked_before: set[str] = previous._inked if previous else set()
        self._before = previous._chosen if previous else {}
        self._taken = [_knob_box(canvas, placed) for placed in marks if _has_knob(placed.mark)]
        self._taken += [arrow.boundingRect() for each in self.overflows for arrow in each.arrows]
        # Words with the least freedom choose first.
        for overflow in self.overflows:
            self._give_size(overflow)
        for kind in (Label, Region, Handle, Band, Rule, Line):
            for placed in marks:
                if type(placed.mark) is kind:
                    self._letter(placed)

    def paint(self, painter: QPainter) -> None:
        theme = self.canvas.theme
        painter.setPen(Qt.PenStyle.NoPen)
        for overflow in self.overflows:
            painter.setBrush(theme.colour(overflow.role))
            for arrow in overflow.arrows:
                painter.drawPolygon(arrow)
        painter.setFont(theme.font(TYPE_SIZE, bold=True))
        painter.setBrush(translucent(theme.surface, 0.78))
        for words in self.words:
            if words.backed:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.drawRoundedRect(words.box, 3, 3)
            painter.setPen(theme.text_colour(words.role))
            painter.drawText(words.box, Qt.AlignmentFlag.AlignCenter, words.text)

    def _letter(self, placed: Placed) -> None:
        canvas, area, mark = self.canvas, self.canvas.area, placed.mark
        if not (isinstance(mark, Label) or (mark.label and is_labelled_in_place(mark))):
            return
        xs, ys = [canvas.x(x) for x in placed.across], [canvas.y(y) for y in placed.up]
        if isinstance(mark, Label):
            sides = (mark.side, *(side for side in _SIDES if side not in (mark.side, "centre")))
            spots = [(float(xs[0]), float(ys[0]), *_SIDES[side]) for side in sides]
            self._write(mark.key, mark.text, mark.role, spots, gap=5, shun_clutter=False)
            return
        size = self._size(mark.label)
        if isinstance(mark, Region):
            left, right = np.sort(xs).clip(area.left(), area.right())
            if right - left >= size.width() - 4:
                slack = max(right - left - size.width(), 0) / 2
                centres = (left + right) / 2 + slack * np.array([0, -0.5, 0.5, -1, 1])
                spots = [
                    (x, area.top() + row * size.height(), 0, 1) for row in (0, 1) for x in centres
                ]
                self._write(mark.key, mark.label, mark.role, spots, backed=False)
        elif isinstance(mark, Handle):
            spots = [(float(xs[0]), float(ys[0]), *side) for side in list(_SIDES.values())[1:]]
            self._write(mark.key, mark.label, mark.role, spots, gap=10)
        elif isinstance(mark, Band):
            spots = list(self._inside(size, xs[0], *ys))
            self._write(mark.key, mark.label, mark.role, spots)
        elif isinstance(mark, Rule) and 0 <= (placed.across or placed.up)[0] <= 1:
            if mark.axis == "x":
                heights = canvas.y(np.array([0.97, 0.87, 0.77, 0.65, 0.5, 0.3, 0.15]))
                spots = [(float(xs[0]), y, side, 0) for y in heights for side in (1, -1)]
            else:
                along = canvas.x(np.array([0.95, 0.05, 0.75, 0.25, 0.5]))
                spots = [(x, float(ys[0]), 0, side) for x in along for side in (-1, 1)]
            gap = 9 if _has_knob(mark) else 3
            self._write(mark.key, mark.label, mark.role, spots, gap=gap)
        elif isinstance(mark, Line):
            self._write(
                mark.key, mark.label, mark.role, list(self._beside(*trace(canvas, placed))), gap=4
            )

    def _beside(self, x: Floats, y: Floats) -> Iterator[tuple[float, float, int, int]]:
        for way in (0.93, 0.8, 0.68, 0.55, 0.42, 0.3, 0.18, 0.06) if len(x) else ():
            i = int(way * len(x))
            for side in ((0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)):
                yield x[i], y[i], *side

    def _inside(
        self, size: QSizeF, x: Floats, low: Floats, high: Floats
    ) -> Iterator[tuple[float, float, int, int]]:
        """Places where the words fit within a band, the roomiest first."""
        area, order = self.canvas.area, np.argsort(x)
        left, right = max(x.min(initial=1e9), area.left()), min(x.max(initial=0), area.right())
        if right - left < size.width():
            return
        centres = np.linspace(left + size.width() / 2, right - size.width() / 2, 24)
        spans = centres[:, None] + np.array([-0.5, 0, 0.5]) * size.width()
        floor = np.interp(spans, x[order], low[order]).min(axis=1).clip(max=area.bottom())
        ceiling = np.interp(spans, x[order], high[order]).max(axis=1).clip(min=area.top())
        room = np.fmax(floor - ceiling, 0)
        for i in np.argsort(-room.round(), kind="stable")[:12]:
            if room[i] >= 0.6 * size.height():
                yield centres[i], (floor[i] + ceiling[i]) / 2, 0, 0

    def _give_size(self, overflow: Overflow) -> None:
        (dx, dy), at = overflow.outward, overflow.arrows[0].boundingRect().center()
        # A bare number beside a curve would be read as its height.
        text = f"at {overflow.size}" if dx else overflow.size
        if any(words.text == text for words in self.words):
            return
        line = self._size(text).height()
        spots = [
            (at.x(), at.y() - (dy or -1) * row * line, side, 0)
            for row in (0, 1, 2)
            for side in ((-dx,) if dx else (-1, 1))
        ]
        self._write(overflow.key, text, overflow.role, spots, gap=6)

    def _write(
        self,
        key: str,
        text: str,
        role: Role,
        spots: list[tuple[float, float, int, int]],
        *,
        gap: float = 3,
        backed: bool = True,
        shun_clutter: bool = True,
    ) -> None:
        """Each spot is a place, and the side of it on which the words would stand."""
        area, size = self.canvas.area, self._size(text)
        x, y, dx, dy = np.array(spots, dtype=float).reshape(-1, 4).T
        if not spots or not text or not np.isfinite(x + y).all():
            return
        width, height, gap = size.width(), size.height(), gap * self.canvas.theme.scale
        left = np.minimum(x + dx * (width / 2 + gap) - width / 2, area.right() - width)
        top = np.minimum(y + dy * (height / 2 + gap) - height / 2, area.bottom() - height)
        left, top = np.maximum(left, area.left() + 1), np.maximum(top, area.top())
        cost = 0.15 * np.arange(len(spots))
        ink = np.zeros(len(cost)) if self.hasty else self._clutter.under(left, top, width, height)
        if shun_clutter:
            cost += ink
        # Words stay where they were unless another place is clearly better, or they would dance.
        if self._before.get(key, len(cost)) < len(cost):
            cost[self._before[key]] -= 100 if self.hasty else 4
        ranked = cost.argsort(kind="stable").tolist()
        # One number printed over another reads as a third, so if every spot is taken, the words
        # move line by line towards the middle of the plot.
        inward = np.where(top < area.center().y(), height, -height)
        boxes = (
            (i, QRectF(left[i], top[i] + lines * inward[i], width, height))
            for lines in range(int(area.height() / height / 2) + 1)
            for i in ranked
        )
        first = next(boxes)
        best, box = next((each for each in chain([first], boxes) if self._is_free(each[1])), first)
        self._chosen[key] = best
        self._taken.append(box)
        inked = key in self._inked_before if self.hasty else bool(ink[best])
        self._inked |= {key} if inked else set()
        backed = backed and (self._shaded or inked)
        self.words.append(Words(text, box, role, backed))

    def _is_free(self, box: QRectF) -> bool:
        return not any(map(box.adjusted(0, 1, 0, -1).intersects, self._taken))

    @cached_property
    def _clutter(self) -> Clutter:
        return Clutter(self.canvas, self._marks)

    def _size(self, text: str) -> QSizeF:
        return _size_of(text, self.canvas.theme)
