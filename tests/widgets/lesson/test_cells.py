import builtins
import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from torpedo_edu.course.running import run_code
from torpedo_edu.guard.budget import OPEN_BUDGET, NeverEnds
from torpedo_edu.jupyter.cells import MAX_CELL_LINES, watch_cells
from torpedo_edu.spaceship import World


@pytest.fixture
def book(monkeypatch, tmp_path):
    """A real shell, with what reached free play and the task magic."""
    monkeypatch.setattr(OPEN_BUDGET, "seconds", 0.2)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    before = set(vars(builtins))
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))
    book = SimpleNamespace(run=shell.run_cell, names=shell.user_ns, flown=[], tasks=[])
    shell.register_magic_function(
        lambda line, cell: book.tasks.append((line, cell)), "cell", "task"
    )
    watch_cells(shell, print)
    watch_cells(shell, book.flown.append)
    yield book
    InteractiveShell.clear_instance()
    for name in set(vars(builtins)) - before:
        delattr(builtins, name)


def test_a_cell_that_flies_goes_to_free_play_once(book):
    flying = ["forward()", "hop()", "def f():\n    balra()\nf()", "forward"]
    for cell in ["def hop():\n    forward()", *flying, "cargo = 2", "cargo"]:
        assert book.run(cell).success
    assert book.flown == flying


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ("x = 1\nfoward()", "Line 2: foward()\nPython does not know foward. Did you mean forward?"),
        ("for i in range(2)\n    pass", "colon"),
        ("if True:\nx = 1", "Indent"),
        ("\n\nx = 1 / 0", "Line 3: x = 1 / 0"),
        ("if True:\n    x = 1\n  y = 2", "Line 3"),
        ("return 1", "inside a function"),
        ("x = ___", "blank"),
        ("exit()", "not needed"),
        ("9**9**9", "too big"),
        ("while True:\n    try:\n        x = 1\n    except:\n        pass", "Line 1: while True:"),
        ("%%task\nforward()", "name is missing"),
        ("%%task a\n%%task b", "more than one"),
    ],
)
@pytest.mark.filterwarnings("ignore:To exit")
def test_an_error_fails_the_cell_with_a_childs_message(book, capsys, cell, says):
    assert not book.run(cell).success
    shown = capsys.readouterr().out
    assert says in shown
    assert "Traceback" not in shown
    assert book.run("for i in range(3): pass").success


def test_a_flood_is_cut_short_in_that_cell_only(book, capsys):
    book.run("for i in range(5000): print(i)")
    assert len(capsys.readouterr().out.splitlines()) <= MAX_CELL_LINES + 2
    book.run("print('next')")
    assert capsys.readouterr().out == "next\n"


@pytest.mark.parametrize(
    "cell", ["import sys\nfor i in range(9999): print(i, file=sys.stderr)", "'a' * 10**6"]
)
def test_a_flood_on_stderr_and_a_huge_value_are_cut_short_like_prints(book, capsys, cell):
    assert book.run(cell).success
    shown = "".join(capsys.readouterr())
    assert "and so on" in shown and len(shown) < 21_000


def test_a_cells_endless_function_stops_in_an_answer_and_in_a_callback(book):
    book.run("def spin():\n    while True:\n        pass")
    problem = run_code("spin()", World(), names=book.names, seconds=0.2).problem
    assert (problem.code, problem.line) == ("never_ends", 1)
    with pytest.raises(NeverEnds):
        book.names["spin"]()


def test_a_function_that_the_kit_calls_for_a_long_time_is_not_cut_off(book):
    book.run("import timeit\ndef bot():\n    for i in range(100):\n        pass")
    assert book.run("timeit.Timer(bot).autorange(); timeit.Timer(bot).autorange()").success
    assert book.names["bot"]() is None


@pytest.mark.parametrize(
    "top",
    ["%%task", "%task", "%% task", "%%Task", "%%taks", "%%tesk", "task", "\n\n%%task", "  %%task"],
)
def test_a_mistyped_task_line_still_reaches_the_task(book, top):
    book.run(f"{top} first\nforward()")
    assert [(name, cell.strip()) for name, cell in book.tasks] == [("first", "forward()")]


@pytest.mark.parametrize(
    ("cell", "answer"),
    [
        ("# mine\nforward()\n%%task first\nbalra()", "# mine\nforward()\n\nbalra()"),
        ("  %%task first\n  forward()", "forward()"),
        ("%%task first", ""),
    ],
)
def test_all_the_code_around_a_task_line_is_the_answer(book, cell, answer):
    assert book.run(cell).success
    assert [(name, cell.strip()) for name, cell in book.tasks] == [("first", answer)]
