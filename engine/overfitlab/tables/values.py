"""A whole column as numbers. Its cells settle one another's doubts; what they can't is asked."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from overfitlab.arrays import Bools, Floats, Ints
from overfitlab.errors import InputError
from overfitlab.tables.cells import is_missing, quoted
from overfitlab.tables.columns import numbered_date
from overfitlab.tables.dates import FIRST_SHORT_YEAR, Moment, parse_date
from overfitlab.tables.limits import LARGEST_VALUE
from overfitlab.tables.numbers import Mark, is_currency, parse_number
from overfitlab.tables.options import Ambiguous, Answer, Progress, unwatched
from overfitlab.tables.table import Column, Kind, Table
from overfitlab.wording import brief

_NO_NUMBER = (math.nan, Mark.NONE, "")
_NO_DATE = Moment(math.nan, math.nan)
_MULTIPLIERS = {"%", "‰", "k", "m", "b", "bn", "mn", "mio", "thousand", "million", "billion"}
_STAND_INS = (-99.0, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0)
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Values:
    numbers: Floats  # (rows,) NaN where there is none; dates are decimal years
    missing: Bools  # (rows,) the cell is empty or says that it is; other NaNs could not be read
    notes: tuple[str, ...] = ()


def values_of(table: Table, column: Column, progress: Progress = unwatched) -> Values:
    read = _dates if column.kind is Kind.DATE else _numbers
    values = read(table, column, progress)
    unread = np.isnan(values.numbers) & ~values.missing
    if values.missing.all():
        raise InputError(f"Column {quoted(column.name)} is empty. Choose another.")
    if unread.sum() > np.isfinite(values.numbers).sum():
        raise InputError(
            f"{_where(table, column, unread)}, which is not a number. "
            "Choose a column of numbers or dates."
        )
    if (huge := np.abs(values.numbers) > LARGEST_VALUE).any():
        raise InputError(
            f"{_where(table, column, huge)}, which is too large to square safely. "
            f"Use larger units, to stay under {brief(LARGEST_VALUE)}."
        )
    return values


def _where(table: Table, column: Column, among: Bools) -> str:
    row = int(among.argmax())
    return f"Line {table.lines[row]} has {quoted(column.cell(row))} in {quoted(column.name)}"


def _numbers(table: Table, column: Column, progress: Progress) -> Values:
    places = {"": 0}
    parts = []
    for run in column.runs(progress):
        parsed = [parse_number(cell) for cell in run]
        value, mark, unit = zip(*(number or _NO_NUMBER for number in parsed), strict=True)
        missing = [
            not number and is_missing(cell) for number, cell in zip(parsed, run, strict=True)
        ]
        place = [places.setdefault(name, len(places)) for name in unit]
        parts.append(np.array([value, mark, place, missing], dtype=float))
    numbers, marks, units, absent = np.concatenate(parts, axis=1)
    numbers[_in_stray_unit(table, column, numbers, units.astype(np.intp), list(places))] = np.nan
    thousands = _in_thousands(table, column, numbers, marks)
    numbers[thousands] = np.round(numbers[thousands] * 1000)
    return Values(numbers, absent > 0, _stand_in_warning(column, numbers))


def _in_stray_unit(
    table: Table, column: Column, numbers: Floats, units: Ints, names: list[str]
) -> Bools:
    """A slip such as "12a" among plain numbers. A true mix of units is refused."""
    read = ~np.isnan(numbers)
    uses = np.bincount(units[read], minlength=len(names))
    usual = int(uses.argmax())
    if len(names) == 2 and is_currency(names[1]):
        return np.zeros_like(read)
    strays: Bools = read & (units != usual)
    if usual and not _MULTIPLIERS.isdisjoint({names[usual], names[usual].lstrip("$£€")}):
        mixed = strays
    elif usual:
        mixed = strays = strays & (units > 0)
    else:
        mixed = strays if strays.sum() > max(1, read.sum() / 20) else np.zeros_like(read)
    if mixed.any():
        example = quoted(column.cell(int((read & (units == usual)).argmax())))
        raise InputError(
            f"{_where(table, column, mixed)}, but other rows have such as {example}. "
            "Give the whole column one unit."
        )
    return strays


def _in_thousands(table: Table, column: Column, numbers: Floats, marks: Floats) -> Bools:
    """Which of the cells like 1,234 or 1.234 mean more than a thousand."""
    points: Bools = marks == Mark.POINT_OR_THOUSANDS
    commas: Bools = marks == Mark.COMMA_OR_THOUSANDS
    shown = [sign for sign, mark in ((".", Mark.POINT), (",", Mark.COMMA)) if mark in marks]
    decimal = table.given.decimal or (shown[0] if len(shown) == 1 else None)
    if decimal is None and not shown:
        decimal = table.found.decimal
        # Where points mark thousands, files have semicolons, and 987 stands beside 1.234.
        hundreds = ((marks == Mark.NONE) & (np.abs(numbers) >= 100)).any()
        suspect = table.found.separator == ";" or (hundreds and table.found.separator != ",")
        if decimal is None and not commas.any() and not suspect:
            decimal = "."
    if decimal is None and (doubtful := points | commas).any():
        row = doubtful.argmax()
        small, large = f"{numbers[row]:g}", f"{1000 * numbers[row]:.0f}"
        as_point, as_comma = (small, large) if points[row] else (large, small)
        raise Ambiguous(
            f"{_where(table, column, doubtful)}, which could be {large} or {small}.",
            Answer(as_point, "--decimal point", decimal="."),
            Answer(as_comma, "--decimal comma", decimal=","),
        )
    return commas if decimal == "." else points


def _stand_in_warning(column: Column, numbers: Floats) -> tuple[str, ...]:
    known = numbers[~np.isnan(numbers)]
    least = known.min(initial=0)
    if least not in _STAND_INS or (known[known > least] < least / 2).any():
        return ()
    return (
        f"{brief(least, 5)} in {quoted(column.name)} is used as a number; it may mean missing.",
    )


def _dates(table: Table, column: Column, progress: Progress) -> Values:
    parts = []
    for run in column.runs(progress):
        moments = [parse_date(cell) or _numbered(cell) for cell in run]
        missing = [m is _NO_DATE and is_missing(cell) for m, cell in zip(moments, run, strict=True)]
        parts.append(np.array([*zip(*moments, strict=True), missing], dtype=float))
    by_day, by_month, short_year, absent = np.concatenate(parts, axis=1)
    years = by_day if _is_day_first(table, column, by_day, by_month) else by_month
    century = f"Years of two digits are read as {FIRST_SHORT_YEAR} to {FIRST_SHORT_YEAR + 99}."
    return Values(years, absent > 0, (century,) if short_year.any() else ())


def _numbered(cell: str) -> Moment:
    year = numbered_date(cell)
    return Moment(year, year) if year else _NO_DATE


def _is_day_first(table: Table, column: Column, by_day: Floats, by_month: Floats) -> bool:
    only_day = np.isnan(by_month) & ~np.isnan(by_day)
    only_month = np.isnan(by_day) & ~np.isnan(by_month)
    if only_day.any() and only_month.any():
        row = int(only_month.argmax())
        raise InputError(
            f"{_where(table, column, only_day)}, with the day first, but line {table.lines[row]} "
            f"has {quoted(column.cell(row))}. Write all the dates in one order."
        )
    given = table.given.day_first
    if given is not None and (against := only_month if given else only_day).any():
        first = "day" if given else "month"
        raise InputError(
            f"{_where(table, column, against)}, which cannot have its {first} first. "
            f"Leave out --{first}-first."
        )
    differ = np.abs(by_day - by_month) > 0
    if given is not None or only_day.any() or only_month.any() or not differ.any():
        return not only_month.any() if given is None else given
    one, other = (_spelled(years[differ.argmax()]) for years in (by_day, by_month))
    raise Ambiguous(
        f"{_where(table, column, differ)}, which could be {one} or {other}.",
        Answer(one, "--day-first", day_first=True),
        Answer(other, "--month-first", day_first=False),
    )


def _spelled(year: float) -> str:
    start = date(min(int(year), 9998), 1, 1)
    length = (start.replace(year=start.year + 1) - start).days
    day = start + timedelta(int(year % 1 * length + 1e-6))
    return f"{day.day} {_MONTHS[day.month - 1]}"
