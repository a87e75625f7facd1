import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.panel import FIXTURE


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [["--json"], []])
def test_output_into_a_full_disk_is_one_line_and_no_traceback(flags):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "evaluator", "--lang", "en", "read", FIXTURE / "opinion.md", *flags]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)

    assert (done.returncode, done.stderr) == (2, "Error: stdout: cannot be written (No space left on device).\n")
