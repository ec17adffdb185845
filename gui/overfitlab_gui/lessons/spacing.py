"""Qt's Markdown leaves no gap between paragraphs when type is sized in pixels."""

from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextDocument


def space_paragraphs(document: QTextDocument, gap: int) -> None:
    if document.lastBlock().blockFormat().topMargin() != gap:
        spaced, cursor = QTextBlockFormat(), QTextCursor(document)
        spaced.setTopMargin(gap)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spaced)
