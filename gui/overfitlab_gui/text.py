"""Text that stays plain where Qt would read it as markup, and fits the room that it has."""

from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

_LEFT = Qt.AlignmentFlag.AlignLeft


def plain_label(text: str = "", *, style: str = "", wrap: bool = False) -> QLabel:
    """`style` is "quiet" or "heading", which the style sheet knows."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if style:
        label.setProperty(style, True)
    return label


def tooltip(*paragraphs: str) -> str:
    """A tooltip that wraps, and shows these paragraphs letter for letter."""
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs if paragraph)


def menu_text(text: str) -> str:
    """Text for a menu or button, where one ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def draw_fitted(
    painter: QPainter, box: QRectF, text: str, font: QFont, align: Qt.AlignmentFlag = _LEFT
) -> None:
    """One line of text, made a little smaller and then cut short if it is too long for its box."""
    excess = QFontMetricsF(font).horizontalAdvance(text) / max(box.width(), 1)
    if excess > 1:
        font = QFont(font)
        font.setPixelSize(max(int(font.pixelSize() / excess), round(0.76 * font.pixelSize()), 1))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.setFont(font)
    flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
    painter.drawText(box.adjusted(0, 0, 1, 0), flags, text)


class FittedLabel(QLabel):
    """A quiet name that shrinks to fit, and is never clipped."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("quiet", True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_fitted(painter, QRectF(self.rect()), self.text(), self.font(), self.alignment())
