"""A last row that is the sum of those above it, whether or not it says so."""

from dataclasses import replace

import numpy as np

from overfitlab.errors import InputError
from overfitlab.tables.numbers import parse_number
from overfitlab.tables.options import Progress
from overfitlab.tables.table import BETWEEN_CELLS, Column, Kind, Table
from overfitlab.tables.values import values_of


def without_sums(table: Table, progress: Progress) -> Table:
    last = {c: c.blocks[-1].rpartition(BETWEEN_CELLS)[2] for c in table.columns}
    numbers = [c for c, cell in last.items() if c.kind is Kind.NUMBER and parse_number(cell)]
    label = table.columns[0]
    # 1, 2, 3 and 6 may be data, so it takes a row with no number at its head, and more proof
    # if that is a word.
    if table.rows < 4 or label in numbers or len(numbers) < (2 if last[label] else 1):
        return table
    if not all(_ends_with_sum(table, column, progress) for column in numbers[:3]):
        return table
    return replace(
        table,
        columns=tuple(map(_without_last, table.columns)),
        lines=table.lines[:-1],
        notes=(*table.notes, f"Left out line {table.lines[-1]}, the sum of the rows above it."),
    )


def _ends_with_sum(table: Table, column: Column, progress: Progress) -> bool:
    try:
        numbers = values_of(table, column, progress).numbers
    except InputError:
        return False
    parts, total = numbers[:-1], numbers[-1]
    several = np.count_nonzero(np.nan_to_num(parts)) > 2
    return bool(several and np.isclose(np.nansum(parts), total, rtol=1e-6, atol=0))


def _without_last(column: Column) -> Column:
    rest, between, _ = column.blocks[-1].rpartition(BETWEEN_CELLS)
    return replace(column, blocks=column.blocks[:-1] + ((rest,) if between else ()))
