"""The readers' tests again, fuzzing included, with memory capped. Lessons have their own cap."""

import subprocess
import sys
from pathlib import Path

import pytest

CAPPED = """
import resource, sys, pytest
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
sys.exit(pytest.main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory cap.")
@pytest.mark.parametrize(
    "tests",
    [
        "tables/test_reading.py",
        "saving/test_scene_code.py",
        "saving/test_scene_file.py",
        "saving/test_scene_format.py",
    ],
)
def test_any_input_loads_or_is_refused_within_a_gigabyte(tests, tmp_path):
    options = ["--quiet", "-p", "no:cacheprovider", f"--basetemp={tmp_path}"]
    command = [sys.executable, "-c", CAPPED, *options, Path(__file__).parent / tests]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
