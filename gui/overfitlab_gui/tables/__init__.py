"""The preview of a table, shown before a lab takes it."""

from overfitlab.tables.reading import Pasted
from overfitlab_gui.tables.dialog import TableDialog

__all__ = ["Pasted", "TableDialog"]
