"""Tests and notebooks save progress and games in a throw-away folder, never in the clone."""

import os
import tempfile

from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.language import LANGUAGE_VARIABLE


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="torpedo-edu-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ[FOLDER_VARIABLE] = folder.name
    os.environ[LANGUAGE_VARIABLE] = "en"
