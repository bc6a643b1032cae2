import builtins
import json
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from torpedo_edu.course import desk
from torpedo_edu.folders import FOLDER_VARIABLE, START_VARIABLE
from torpedo_edu.jupyter import outputs
from torpedo_edu.jupyter.lab.settings import TASK_MAGIC
from torpedo_edu.language import set_language
from torpedo_edu.widgets.base import screen

LESSON = Path(__file__).parent / "07-every-kind"


class Kernel:
    """A real shell, as the kit starts it."""

    def __init__(self, folder):
        self.folder, self._builtins = folder, set(vars(builtins))
        self.start()

    def start(self):
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell = InteractiveShell.instance(config=config, ipython_dir=str(self.folder / "ipy"))
        self.shell.magics_manager.lazy_magics["task"] = TASK_MAGIC

    def stop(self):
        outputs.close_all()
        InteractiveShell.clear_instance()
        desk.the_desk().close()
        desk.the_desk.cache_clear()
        set_language("en")
        for name in set(vars(builtins)) - self._builtins:
            delattr(builtins, name)

    def restart(self):
        self.stop()
        self.start()

    def run(self, cell):
        """The screen that the cell showed, if any."""
        before = set(outputs._screens)
        self.result = self.shell.run_cell(cell)
        return next((each for each in outputs._screens if each not in before), None)

    def first_cell(self, more=""):
        return f"from torpedo_edu import open_lesson\nopen_lesson({json.dumps(str(LESSON))}{more})"

    def open(self, more=""):
        return self.run(self.first_cell(more))

    def task(self, name, typed="# Run this cell."):
        return self.run(f"%%task {name}\n{typed}")

    def record(self, name):
        return desk.current_logbook().progress.of(f"{LESSON.name}/{name}")


@pytest.fixture
def kernel(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(screen, "_animation", False)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv(START_VARIABLE, "monday")
    monkeypatch.chdir(tmp_path)
    kernel = Kernel(tmp_path)
    yield kernel
    kernel.stop()
