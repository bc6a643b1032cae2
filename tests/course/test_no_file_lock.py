import subprocess
import sys

import pytest

PROGRAM = """
import errno, sys
from pathlib import Path
{without}
from torpedo_edu.course.logbook import Logbook
logbook = Logbook("Zoé", Path(sys.argv[1]))
logbook.attempt("one/a", "F F", None)
print(logbook.take_notices(), Logbook("Zoé", Path(sys.argv[1])).progress.of("one/a").passed)
"""
REFUSING = """
import fcntl
def refuse(*_arguments):
    raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = refuse
"""


@pytest.mark.parametrize(
    "without",
    [
        "sys.modules['filelock'] = None",
        "sys.modules['fcntl'] = None",
        pytest.param(REFUSING, marks=pytest.mark.skipif(sys.platform == "win32", reason="fcntl")),
    ],
    ids=["no filelock", "no fcntl", "refused"],
)
def test_progress_is_saved_silently_where_no_file_can_be_locked(tmp_path, without):
    command = [sys.executable, "-c", PROGRAM.format(without=without), tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[] True\n", "")
