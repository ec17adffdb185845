"""try_window.py PROGRAM…: opens a built program's window on an empty X screen, and times it.

It leaves window.png, and check.png of Help ▸ Check this computer, in the current folder.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

STARTS = 5
PATIENCE_SECONDS = 240


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            ImageGrab.grab().save("failure.png")
            sys.exit(f"FAILED  waiting for {condition.__name__}: see failure.png")
        time.sleep(0.05)


def plots_are_painted() -> bool:
    """Right of the dials, only the plots have much colour."""
    screen = ImageGrab.grab()
    plots = screen.crop((screen.width // 2, 150, screen.width, screen.height - 150))
    red, _, blue = np.asarray(plots, np.int16)[::2, ::2].T
    return int(np.count_nonzero(abs(red - blue) > 100)) > 100


def screen_is_empty() -> bool:
    return ImageGrab.grab().getbbox() is None


def xdotool(*words: str) -> None:
    subprocess.run(["xdotool", *words], check=True)


@contextmanager
def opened() -> Iterator[float]:
    """Gives the seconds from starting the program to seeing its plots."""
    start = time.monotonic()
    pipe = subprocess.PIPE
    with subprocess.Popen(sys.argv[1:], stdin=pipe, stdout=pipe, stderr=pipe) as program:
        try:
            wait_until(plots_are_painted)
            yield time.monotonic() - start
        finally:
            program.terminate()
    wait_until(screen_is_empty)


def check_is_running() -> bool:
    command_line = r"overfitlab.(overfitlab|Overfit Lab\.exe).? check *$"
    return bool(subprocess.run(["pgrep", "--full", command_line], capture_output=True).stdout)


def check_from_the_menu() -> None:
    # With no window manager, nothing else gives the window the keyboard.
    xdotool("search", "--onlyvisible", "--name", "Overfit Lab", "windowfocus", "--sync")
    xdotool("sleep", "1", "key", "--delay", "400", "alt+h", "Up", "Up", "Return")
    wait_until(check_is_running)
    wait_until(lambda: not check_is_running())
    time.sleep(1)
    ImageGrab.grab().save("check.png")


if __name__ == "__main__":
    seconds = []
    for attempt in range(STARTS):
        with opened() as taken:
            seconds.append(taken)
            if attempt == STARTS - 1:
                time.sleep(3)
                ImageGrab.grab().save("window.png")
                check_from_the_menu()
    print(f"First paint: median {statistics.median(seconds):.2f} s of", np.round(seconds, 2))
