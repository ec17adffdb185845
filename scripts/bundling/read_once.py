"""Runs first in a built program, and makes it read its own archive of modules just once.

PyInstaller opens the program's file afresh for each of some 750 imports. Where opening a file is
slow, that is two fifths of the time to start.
"""

import io
import sys
from functools import cache


@cache
def _contents(path: str) -> bytes:
    with io.FileIO(path) as program:
        return program.readall()


def _reopen(path: str, mode: str) -> io.BytesIO:
    return io.BytesIO(_contents(path))


vars(sys.modules["pyimod01_archive"])["open"] = _reopen
