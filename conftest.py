"""Tests and notebooks save progress and games in a throw-away folder, never in the clone."""

import os
import re
import tempfile

from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.language import COMPLETE, LANGUAGE_VARIABLE


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="torpedo-edu-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ[FOLDER_VARIABLE] = folder.name
    os.environ[LANGUAGE_VARIABLE] = "en"
    # A worker is sent its path in UTF-8, which Windows's Python would read in its code page.
    if "PYTEST_XDIST_WORKER" in os.environ:
        os.environ.pop("PYTHONIOENCODING", None)
    elif config.getoption("numprocesses", None):
        os.environ["PYTHONIOENCODING"] = "utf-8"


def pytest_itemcollected(item):
    """The usual run has each lesson's notebooks in one language, and the languages take turns."""
    number = re.match(r"(\d+).*\.ipynb$", item.path.name)
    if number and COMPLETE[int(number[1]) % len(COMPLETE)] not in item.path.parts[-3:]:
        item.add_marker("slow")
