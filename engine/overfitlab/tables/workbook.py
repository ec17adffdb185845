"""The rows of a workbook's sheets, as text like a CSV file's."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from overfitlab.errors import InputError
from overfitlab.tables.cells import EXACT, visible
from overfitlab.tables.limits import MOST_SHEET_CELLS, check_bytes, check_columns
from overfitlab.tables.options import Progress
from overfitlab.tables.table import Row

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXCEL_CELL = re.compile(
    rb"""<(?:\w{1,9}:)?c\s[^<>]{0,99}?\br=["']([A-Z]{1,3})(\d{1,9})[^<>]*+(?<!/)>"""
)
_OPEN_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*+)?>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_PIECE = 2**17


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def open_workbook(data: bytes, progress: Progress) -> CalamineWorkbook:
    if data.startswith(_ZIP):
        _check_unpacked(data, progress)
    with _explained():
        return CalamineWorkbook.from_filelike(BytesIO(data))


def sheet_names(workbook: CalamineWorkbook) -> tuple[str, ...]:
    """Those with cells, the hidden ones last."""
    sheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def open_sheet(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    with _explained():
        return workbook.get_sheet_by_name(name, load_merged_cells=False)


def sheet_rows(sheet: CalamineSheet, progress: Progress) -> Iterator[Row]:
    if sheet.start is None or sheet.end is None:
        return
    check_columns(sheet.width)
    with _explained():
        rows = sheet.iter_rows()
    for line in range(1, sheet.end[0] + 2):
        if line % (2000 // sheet.width + 1) == 0:
            progress(line / (sheet.end[0] + 1))
        with _explained():
            cells = next(rows, [])
        yield line, [_text(cell) for cell in cells[-sheet.width :]]


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return visible(str(cell)).strip()
    text = repr(cell)
    return text[:-2] if text.endswith(".0") else text if "e" in text else text + EXACT


def _damaged() -> InputError:
    return InputError(
        "The file is not a workbook that can be read. "
        "If it is an archive, unpack it; if it opens in a spreadsheet, save it again."
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except BaseException as error:
        # A panic in the reader's Rust arrives as a class that cannot be imported.
        panic = type(error).__name__ == "PanicException"
        if panic or isinstance(error, CalamineError | OSError | ValueError | OverflowError):
            raise _damaged() from error
        raise


def _check_unpacked(data: bytes, progress: Progress) -> None:
    """Refuse, before anything is built, a small file that would unpack to fill the memory."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            check_bytes(size, "Unpacked, the workbook")
            for member in members:
                pieces = _pieces(archive, member, progress)
                is_open_format = member.filename == "content.xml"
                _check_spread(_open_corners(pieces) if is_open_format else _excel_corners(pieces))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise _damaged() from error


def _pieces(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, progress: Progress
) -> Iterator[bytes]:
    """Cut between tags. Reading to the end also proves that the stated size is true."""
    with archive.open(member) as stream:
        rest = b""
        while piece := stream.read(_PIECE):
            progress(stream.tell() / member.file_size)
            whole, end, rest = (rest[-_PIECE:] + piece).rpartition(b">")
            yield whole + end


def _check_spread(corners: Iterator[tuple[int, int]]) -> None:
    for rows, columns in corners:
        if rows * columns > MOST_SHEET_CELLS:
            raise InputError(
                f"A sheet spreads over {rows:,} rows and {columns:,} columns, past the limit of "
                f"{MOST_SHEET_CELLS:,} cells. Delete stray cells far from the table."
            )


def _excel_corners(pieces: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """How many rows and columns the filled cells have reached so far."""
    rows = columns = 0
    for piece in pieces:
        if cells := _EXCEL_CELL.findall(piece):
            letters, numbers = zip(*cells, strict=True)
            last = max(set(letters), key=lambda name: (len(name), name))
            column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
            rows, columns = max(rows, *map(int, set(numbers))), max(columns, column)
            yield rows, columns


def _open_corners(pieces: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """The same for OpenDocument, where any row or cell may stand for a million like it."""
    row = column = widest = 0
    for piece in pieces:
        for tag, attributes in _OPEN_TAG.findall(piece):
            repeats = _REPEATS.search(attributes)
            times = int(repeats[1]) if repeats else 1
            if tag == b"table":
                row = widest = 0
            elif tag == b"table-row":
                row, column = row + times, 0
            else:
                column += times
                if b"value" in attributes or b"formula" in attributes:
                    widest = max(widest, column)
                    yield row, widest
