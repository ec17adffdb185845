"""From a table and a choice of columns to the data set that a lab gets."""

from dataclasses import dataclass

import numpy as np

from overfitlab.data.dataset import Dataset, Task
from overfitlab.errors import InputError, unknown
from overfitlab.tables.table import Table
from overfitlab.wording import count


@dataclass(frozen=True)
class Selection:
    """Columns by header or position. Whatever is left empty is chosen by `completed`."""

    x: tuple[str | int, ...] = ()
    y: str | int | None = None
    classes: tuple[str, ...] = ()  # two, or one against the rest


def completed(table: Table, task: Task, chosen: Selection) -> Selection:
    x = [table.column(name) for name in chosen.x]
    free = [column for column in table.columns if column not in x]
    suitable = [c for c in free if (c.is_numeric if task is Task.CURVE else c.labels)]
    if chosen.y is None and not suitable:
        raise InputError(f"{table.name} has no column to predict.")
    y = suitable[-1] if chosen.y is None else table.column(chosen.y)
    x = x or [c for c in free if c.is_numeric and c is not y][: 1 if task is Task.CURVE else 2]
    if not x:
        raise InputError(f"{table.name} has no column of numbers for x.")
    classes = chosen.classes or (y.labels[:2] if task is Task.CLASSES else ())
    return Selection(tuple(column.name for column in x), y.name, classes)


def dataset_of(table: Table, task: Task, chosen: Selection) -> Dataset:
    chosen = completed(table, task, chosen)
    x, y = [table.column(name) for name in chosen.x], table.column(chosen.y or 1)
    features = np.column_stack([column.values for column in x])
    target, classes = y.values, None
    if task is Task.CLASSES:
        for name in chosen.classes:
            if name not in y.labels:
                raise unknown("class", name, y.labels)
        classes = ("the rest", *chosen.classes)[-2], chosen.classes[-1]
        other = np.where((y.cells == classes[0]) | (len(chosen.classes) == 1), -1.0, np.nan)
        target = np.where(y.cells == classes[1], 1.0, other)
    kept = np.isfinite(features).all(axis=1) & np.isfinite(target)
    if not kept.any():
        raise InputError("No row has numbers in the chosen columns. Choose others.")
    notes = () if kept.all() else (f"Left out {count(int((~kept).sum()), 'row')}.",)
    names = tuple(column.name for column in x)
    return Dataset(table.name, features[kept], target[kept], names, y.name, classes, notes)
