"""One door to real data: a bundled set's name or a file goes in, a data set comes out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path

from overfitlab.data.bundled import BUNDLED
from overfitlab.data.dataset import Dataset, Task
from overfitlab.errors import InputError
from overfitlab.tables.options import ReadOptions
from overfitlab.tables.reading import read_table
from overfitlab.tables.selection import Selection, dataset_of
from overfitlab.tables.table import Table


def load(
    source: str | Path,
    task: Task,
    x: Sequence[str | int] = (),
    y: str | int | None = None,
    classes: Sequence[str] = (),
    options: ReadOptions = ReadOptions(),
) -> Dataset:
    """A column is a header or a position from 1. Those not given are chosen to suit the task."""
    chosen = Selection(tuple(x), y, tuple(classes))
    if not (isinstance(source, str) and source in BUNDLED):
        return dataset_of(read_table(Path(source), options), task, chosen)
    default = BUNDLED[source].defaults.get(task)
    if default is None:
        if y is None:
            raise InputError(f"{source!r} has no two classes to tell apart. Choose 'penguins'.")
        return dataset_of(_bundled_table(source), task, chosen)
    table = _bundled_table(source)
    usual = dataset_of(table, task, default)
    if y is None or table.column(y).name == default.y:
        chosen = Selection(chosen.x or default.x, default.y, chosen.classes or default.classes)
    dataset = dataset_of(table, task, chosen)
    return replace(dataset, bundled=source) if dataset == usual else dataset


@cache
def _bundled_table(name: str) -> Table:
    with as_file(files("overfitlab_resources") / "data" / f"{name}.csv") as path:
        return replace(read_table(path, ReadOptions()), name=BUNDLED[name].title)
