"""Tables on the command line: the options that choose and read one, and `overfitlab table`."""

import argparse
import json
from pathlib import Path

from overfitlab.data.dataset import Dataset, Task
from overfitlab.data.sources import load
from overfitlab.tables.options import DECIMAL_MARKS, SEPARATORS, ReadOptions
from overfitlab.tables.reading import read_table


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("columns", "A COLUMN is a header, or a position from 1.")
    add.add_argument(
        "--x", action="append", default=[], metavar="COLUMN", help="the feature; twice for two"
    )
    add.add_argument("--y", metavar="COLUMN", help="the number or class to predict")
    add.add_argument(
        "--classes",
        action="append",
        default=[],
        metavar="A,B",
        help="two classes to tell apart, or one to set against the rest",
    )
    add = parser.add_argument_group("reading a table", "Each is worked out unless it is given.")
    add.add_argument("--sheet", help="a workbook's sheet, by name or position")
    add.add_argument("--separator", help=f"{', '.join(SEPARATORS)} or any one character")
    add.add_argument("--decimal", metavar="MARK", help="the decimal mark: point or comma")
    add.add_argument(
        "--header-row", type=int, metavar="LINE", help="the line that names the columns; 0 for none"
    )
    add.add_argument("--encoding", help="such as utf-8, cp1252 or utf-16")
    order = add.add_mutually_exclusive_group()
    for flag, day_first, day in ("--day-first", True, "1 Feb"), ("--month-first", False, "2 Jan"):
        order.add_argument(
            flag, dest="day_first", action="store_const", const=day_first, help=f"01/02 is {day}"
        )


def dataset_from(source: str, task: Task, args: argparse.Namespace) -> Dataset:
    classes = [name for given in args.classes for name in given.split(",")]
    return load(source, task, args.x, args.y, classes, _read_options(args))


def table_command(args: argparse.Namespace) -> int:
    """Print how `args.file` is read."""
    table = read_table(Path(args.file), _read_options(args))
    report: dict[str, object] = {"rows": table.rows, "columns": [c.name for c in table.columns]}
    if args.x and args.y:
        data = dataset_from(args.file, Task.CURVE, args)
        report |= {"pairs": len(data.y), "mean_x": data.x.mean(), "mean_y": data.y.mean()}
    print(json.dumps(report, allow_nan=False, indent=None if args.json else 1))
    return 0


def _read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=args.sheet,
        separator=SEPARATORS.get(args.separator, args.separator),
        decimal=DECIMAL_MARKS.get(args.decimal, args.decimal),
        header_row=args.header_row,
        encoding=args.encoding,
        day_first=args.day_first,
    )
