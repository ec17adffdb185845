"""A table as it was read: named columns, and how they were found."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from overfitlab.arrays import Floats, Ints
from overfitlab.errors import InputError, unknown
from overfitlab.tables.options import Ambiguous, ReadOptions

# NumPy's own strings take a quarter of the memory of Python's, and give the collector no work.
Texts = np.ndarray[tuple[int, ...], np.dtypes.StringDType]
TEXT = np.dtypes.StringDType()


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"
    EMPTY = "empty"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    cells: Texts  # (rows,) as written
    values: Floats  # (rows,) NaN where there is no number; dates are decimal years
    labels: tuple[str, ...]  # the distinct values in their natural order, if they are few
    codes: Ints  # (rows,) places in `labels`; −1 where the value is missing
    doubt: Ambiguous | None = None  # must be settled before `values` is used

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.DATE)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: Ints  # (rows,) each row's line in the file or sheet, from 1
    reading: ReadOptions  # what was given or worked out
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # the lines that are not rows, and why

    @property
    def rows(self) -> int:
        return len(self.lines)

    def column(self, wanted: str | int) -> Column:
        """By header, whatever its letter case, or else by position from 1."""
        names = [column.name for column in self.columns]
        if wanted in names:
            return self.columns[names.index(str(wanted))]
        key = folded(str(wanted))
        if key.isdecimal() and len(key) < 10:
            if 1 <= int(key) <= len(names):
                return self.columns[int(key) - 1]
            raise InputError(f"There is no column {key}. Choose from 1 to {len(names)}.")
        for column in self.columns:
            if folded(column.name) == key:
                return column
        raise unknown("column", wanted, names[:40])


def folded(text: str) -> str:
    """What stays the same however a name is typed."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
