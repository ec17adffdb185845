"""Keeps users' text plain in the places where Qt would read it as markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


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
