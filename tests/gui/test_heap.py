"""Memory that one thread has freed is there for the others."""

import platform
import subprocess
import sys

import pytest

TAKING_TURNS = """
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from overfitlab_gui.app import application

def megabytes():
    return int(Path("/proc/self/status").read_text().split("RssAnon:")[1].split()[0]) / 1000

def fill_30_megabytes_and_keep_the_end():
    return [bytearray(b"x" * 50_000) for _ in range(600)][-1]

app, before = application(), megabytes()
threads = [ThreadPoolExecutor(1) for _ in range(5)]
kept = [thread.submit(fill_30_megabytes_and_keep_the_end).result() for thread in threads]
print(megabytes() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has a heap a thread")
def test_five_threads_in_turn_need_the_memory_of_one():
    assert float(subprocess.check_output([sys.executable, "-c", TAKING_TURNS])) < 60
