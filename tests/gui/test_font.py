import ast
from pathlib import Path

from PySide6.QtGui import QRawFont

from overfitlab_resources import FOLDER

ROOT = Path(__file__).parents[2]


def test_the_bundled_font_has_every_letter_that_the_app_writes(qapp):
    """On a computer with no other font, a missing letter would be an empty box."""
    sources = [*ROOT.glob("engine/overfitlab/labs/**/*.py"), *ROOT.glob("gui/**/*.py")]
    letters = {
        letter for path in FOLDER.glob("lessons/*.toml") for letter in path.read_text("utf-8")
    }
    for path in sources:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in set(nodes) - docstrings:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                letters |= set(node.value)
    assert "λ" in letters
    font = QRawFont(str(FOLDER / "fonts" / "Inter-Regular.otf"), 12)
    visible = {letter for letter in letters if letter.isprintable()} - {"\ufffc"}
    assert [letter for letter in visible if not font.supportsCharacter(ord(letter))] == []
