"""From a file to a table."""

import csv
from pathlib import Path

import numpy as np

from overfitlab.errors import InputError
from overfitlab.tables.options import ReadOptions
from overfitlab.tables.table import TEXT, Column, Kind, Table


def read_table(source: Path, options: ReadOptions) -> Table:
    """Read comma-separated values under a header."""
    try:
        header, *rows = filter(None, csv.reader(source.read_text("utf-8-sig").splitlines()))
        cells = np.array(rows, dtype=TEXT).reshape(-1, len(header))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {source.name}: {error}") from error
    columns = []
    for name, texts in zip(header, cells.T, strict=True):
        labels, codes = np.unique(texts, return_inverse=True)
        try:
            kind, values = Kind.NUMBER, texts.astype(float)
        except ValueError:
            try:
                days = texts.astype("datetime64[D]").astype(float)
                kind, values = Kind.DATE, 1970 + days / 365.2425
            except ValueError:
                kind, values = Kind.TEXT, np.full(len(rows), np.nan)
        few = tuple(labels.tolist()) if len(labels) <= 50 else ()
        columns.append(Column(name, kind, texts, values, few, codes))
    return Table(source.name, tuple(columns), np.arange(len(rows)) + 2, options)
