"""What each ring loads and needs. lint-imports holds who may import whom."""

import graphlib
import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import torpedo_edu
from torpedo_edu.moves import MOVES

TORPEDO = """
from torpedo_edu.submarines import Duel, Fleet
duel = Duel(Fleet.random(1), Fleet.random(2))
while duel.winner is None:
    duel.fire(duel.view(duel.turn).untried[0])
Duel.from_json(duel.to_json())
"""
SPACE_HEROES = """
from torpedo_edu.spaceship import Game
game = Game(players=2, seed=1)
while not game.over:
    game.roll()
    if not game.over:
        game.fly("")
Game.from_json(game.to_json())
"""
SHELL = """
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
def run(cell):
    shell.run_cell(cell).raise_error()
"""
SHIP_LESSON = """
run('from torpedo_edu import open_lesson; open_lesson("04-loops", "en")')
run("%%task repeat-in-the-dice\\n#")
run("%%task first-typed-flight\\nforward()")
"""
# As in a browser: the modules are there, and using them fails.
BARE_PYTHON = """
import _thread, os, socket, subprocess, sys, threading
import asyncio  # on Windows it imports msvcrt
def missing(*_args, **_options):
    USED.append(sys._getframe(1).f_code.co_filename)
    raise RuntimeError("not here")
USED = []
threading.Thread.start = _thread.start_new_thread = os.fork = missing
socket.socket.__init__ = subprocess.Popen.__init__ = missing
for name in ("fcntl", "msvcrt", "filelock", "psutil", "sqlite3"):
    sys.modules[name] = None
"""
WHOLE_COURSE = """
from torpedo_edu import play_space, play_torpedo
from torpedo_edu.course import lessons
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.submarines import Fleet, Ocean, benchmark, bots, take_shot
for task in (task for lesson in lessons() for task in lesson.steps):
    assert task.check(task.solution).passed, task.key
assert not benchmark(bots.hunter, games=2).failures
assert take_shot("champion", Ocean(Fleet.random(1)).view)
exec("def stuck(view):\\n    while True:\\n        pass")
assert benchmark(stuck, games=1).failures
play_torpedo("hunter"), play_space(players=2)
logbook = Logbook("Zoé")
logbook.attempt("a/b", "forward()", None)
assert not logbook.take_notices() and Logbook("Zoé").progress.of("a/b").passed
assert not USED, USED
"""
REPORT = """
import json, sys
files = {name: getattr(each, "__file__", "") for name, each in sys.modules.items() if each}
print("\\n" + json.dumps(files), file=sys.__stdout__)
"""


def loaded_by(program, folder, monkeypatch):
    """The modules that a fresh Python has after the program, and the number of our lines."""
    monkeypatch.setenv("TORPEDO_EDU_FOLDER", str(folder))
    monkeypatch.setenv("IPYTHONDIR", str(folder))
    command = [sys.executable, "-X", "utf8", "-c", program + REPORT]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    files = json.loads(done.stdout.splitlines()[-1])
    ours = {Path(file) for name, file in files.items() if name.startswith("torpedo_edu")}
    return set(files), sum(path.read_bytes().count(b"\n") for path in ours)


def inside(modules, packages):
    return {name for name in modules for each in packages if f"{name}.".startswith(f"{each}.")}


@pytest.mark.parametrize("game", [TORPEDO, SPACE_HEROES], ids=["torpedo", "space"])
def test_a_game_loads_only_its_rules(game, tmp_path, monkeypatch):
    modules, lines = loaded_by(game, tmp_path, monkeypatch)
    assert lines < 2000
    assert not inside(modules, ["numpy", "ctypes", "html", "torpedo_edu.mistakes"])
    assert not [name for name in modules if name.startswith("torpedo_edu") and name.count(".") > 2]


def test_a_ship_lesson_loads_no_tool_and_none_of_torpedos_screens(tmp_path, monkeypatch):
    modules, lines = loaded_by(SHELL + SHIP_LESSON, tmp_path, monkeypatch)
    outer = ["classroom", "printables", "authoring", "cli", "widgets.torpedo", "jupyter.lab"]
    outer += ["widgets.space", "submarines.bots", "arena", "mistakes.explaining", "pictures.sea"]
    assert not inside(modules, [f"torpedo_edu.{name}" for name in outer])
    assert lines < 12_000


def test_the_lessons_need_no_thread_socket_subprocess_or_file_lock(tmp_path, monkeypatch):
    modules, _lines = loaded_by(
        SHELL + BARE_PYTHON + SHIP_LESSON + WHOLE_COURSE, tmp_path, monkeypatch
    )
    assert inside(modules, ["torpedo_edu.arena"])


def test_no_modules_import_one_another_in_a_circle():
    grimp = pytest.importorskip("grimp")
    graph = grimp.build_graph("torpedo_edu", cache_dir=None)
    # Packages hand names on lazily, and values show themselves by a late import.
    late = {"torpedo_edu", "torpedo_edu.submarines", "torpedo_edu.spaceship"}
    late |= {"torpedo_edu.pictures.display", "torpedo_edu.pictures.svg"}
    late |= {"torpedo_edu.pictures.lab_charts", "torpedo_edu.pictures.lab_picture"}
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = graphlib.TopologicalSorter({name: each - late for name, each in imports.items()})
    assert set(order.static_order()) == graph.modules


@pytest.mark.parametrize("old", MOVES)
def test_an_old_path_gives_the_same_module_as_the_new_one(old):
    module = importlib.import_module(old)
    assert module is importlib.import_module(MOVES[old])
    assert module.__spec__.name == MOVES[old]
    assert eval(old, {"torpedo_edu": torpedo_edu}) is module


def test_a_moved_package_takes_its_modules_along():
    from torpedo_edu.course.puzzles import conditions as old

    from torpedo_edu.printables.puzzles import conditions as new

    assert old is new
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("torpedo_edu.course.puzzles.nothing")
