"""Tables as people save them: finding the rows and columns, and what the cells mean."""

from overfitlab.tables.options import ReadOptions

__all__ = ["ReadOptions"]
