"""One date as people write it, as a decimal year: noon on 2 July 2023 is 2023.5."""

import re
from calendar import isleap
from datetime import date, timedelta
from typing import NamedTuple

from overfitlab.tables.cells import LONGEST_VALUE, folded

FIRST_SHORT_YEAR = 1950  # a year of two digits falls in the century that starts here


class Moment(NamedTuple):
    """Both readings of a date. They differ only for such as 01/02/2024; NaN is no real day."""

    day_first: float
    month_first: float
    short_year: bool = False


# The first letters of each month in English, French, German, Spanish, Portuguese and Italian.
_MONTH_STEMS = (
    "jan|ene|gen|jän", "feb|f[eé]v", "m[aä]r|mrz", "a[pbv]r", "ma[yig]", "jun|juin|giu",
    "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckut]t", "nov", "d[eéi][cz]",
)  # fmt: skip
_MONTH = re.compile("|".join(f"({stems})" for stems in _MONTH_STEMS))
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})(?:[-/m]|年 ?)(?P<month>\d\d?)(?:(?:[-/]|月 ?)(?P<day>\d\d?)日?|月)?",
        r"(?P<year>\d{4})\. ?(?P<month>\d\d?)\. ?(?P<day>\d\d?)\.?",
        rf"(?P<day>\d\d?)(?P<between>[-/])(?P<month>\d\d?)(?P=between){_YEAR}",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        rf"{_DAY}[-/ ]?(?:de |of )?{_NAME},?[-/ ]?(?:de )?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"{_NAME},?[-/ ]?{_YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
        r"(?P<year>\d{4})[- ]?q(?P<quarter>[1-4])",
        r"q(?P<quarter>[1-4])[-/ ]?(?P<year>\d{4})",
    )
]
_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_CLOCK = re.compile(
    r"(?:t|,?\s+)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?(?:([ap])\.?m\.?)?"
    r"\s?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$",
    re.IGNORECASE,
)
_NO_DAY = float("nan")


def parse_date(cell: str) -> Moment | None:
    if len(cell) > LONGEST_VALUE:
        return None
    if weekday := _WEEKDAY.match(cell):
        cell = cell[weekday.end() :]
    days = 0.0
    if ":" in cell and (clock := _CLOCK.search(cell)):
        cell, days = cell[: clock.start()], _share_of_day(clock)
    for form in _FORMS:
        if parts := form.fullmatch(cell):
            return _moment(parts.groupdict(), days)
    return None


def decimal_year(year: int, month: int, day: int, days_later: float = 0.0) -> float:
    try:
        elapsed = (date(year, month, day) - date(year, 1, 1)).days + days_later
    except ValueError:
        return _NO_DAY
    if not 0 <= elapsed < 365 + isleap(year):  # a time zone has carried it over New Year
        elapsed, year = (
            (elapsed + 365 + isleap(year - 1), year - 1)
            if elapsed < 0
            else (elapsed - 365 - isleap(year), year + 1)
        )
    return year + elapsed / (365 + isleap(year))


def serial_year(days: float) -> float:
    """Spreadsheets count days from 30 December 1899."""
    day = date(1899, 12, 30) + timedelta(days)
    return decimal_year(day.year, day.month, day.day, days % 1)


def _moment(parts: dict[str, str], days: float) -> Moment | None:
    year, day, short = int(parts["year"]), int(parts.get("day") or 1), len(parts["year"]) == 2
    if short:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    if "name" in parts:
        named = _MONTH.match(folded(parts["name"]))
        month = (named and named.lastindex) or 0
    else:
        month = 3 * int(parts["quarter"]) - 2 if "quarter" in parts else int(parts["month"])
    as_written = decimal_year(year, month, day, days)
    # Only slashes and dashes are used both ways round; 01.02.2024 always has its day first.
    swapped = decimal_year(year, day, month, days) if "between" in parts else as_written
    return Moment(as_written, swapped, short) if as_written > 0 or swapped > 0 else None


def _share_of_day(clock: re.Match[str]) -> float:
    """In universal time, where the zone is given."""
    hour, minute, second, half, sign, zone_hours, zone_minutes = clock.groups("")
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    ahead = int(f"{sign}1") * (60 * int(zone_hours or 0) + int(zone_minutes or 0))
    return (60 * hours + int(minute) - ahead + float(second or 0) / 60) / (24 * 60)
