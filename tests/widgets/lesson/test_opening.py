import os
import pydoc
import subprocess
import sys
from pathlib import Path

from torpedo_edu import submarines
from torpedo_edu.folders import FOLDER_VARIABLE

OPEN = """
import sys
from IPython.core.interactiveshell import InteractiveShell

cell = "from torpedo_edu import open_lesson; open_lesson('03-debugging')"
InteractiveShell.instance().run_cell(cell).raise_error()
for module in {each for name, each in sys.modules.items() if name.startswith("torpedo_edu")}:
    print("loaded", module.__name__, module.__file__)
"""


def test_a_ship_lesson_opens_without_the_games_screens_the_bots_or_the_arena(tmp_path):
    places = {FOLDER_VARIABLE: str(tmp_path), "IPYTHONDIR": str(tmp_path), "PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", OPEN], env=os.environ | places, cwd=tmp_path, encoding="utf-8"
    )
    files = dict(line.split(" ", 2)[1:] for line in printed.splitlines() if line[:7] == "loaded ")
    assert "torpedo_edu.widgets.lesson.journey" in files
    for unwanted in ("widgets.torpedo", "widgets.space", "submarines.bots", "arena"):
        assert f"torpedo_edu.{unwanted}" not in files
    assert sum(Path(file).read_bytes().count(b"\n") for file in files.values()) < 12_000


def test_a_lessons_cells_use_the_bots_and_the_arena_without_importing_them(kernel):
    kernel.open()
    kernel.run("benchmark(bots.hunter, 2, seed=1, progress=False).shots")
    assert kernel.result.result == submarines.benchmark("hunter", 2, 1, progress=False).shots
    for name in ("bots", "benchmark", "tournament"):
        given, real = kernel.shell.user_ns[name], getattr(submarines, name)
        assert (repr(given), dir(given)) == (repr(real), dir(real))
        assert real.__doc__.splitlines()[0] in pydoc.render_doc(given)
