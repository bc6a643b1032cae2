"""Pages have the lessons' guard and errors; a user's own notebook is left alone."""

from pathlib import Path

import nbformat
import pytest

PAGES = Path(__file__).parents[3] / "notebooks"
OLD_START = 'from torpedo_edu import set_language; set_language("es")\nimport torpedo_edu'


def first_line(path):
    cells = nbformat.read(path, 4).cells
    return next((cell.source.split("\n")[0] for cell in cells if cell.cell_type == "code"), None)


def test_every_page_with_code_opens_in_the_same_way():
    starts = {first_line(path) for path in PAGES.glob("en/[a-z]*.ipynb")}
    # A quiz and the missions are lessons without a number.
    starts -= {None, first_line(PAGES / "en/04-loops.ipynb")}
    assert starts == {'from torpedo_edu import open_page; open_page("en")'}


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ("def my_bot(view)\n    return 1", "def my_bot(view):"),
        ("shots = 1\nprint(shotz)", "shots"),
        ("big = [0] * 10**10", "smaller"),
    ],
)
def test_a_page_guards_its_cells_and_explains_their_errors(kernel, capsys, cell, says):
    kernel.run(first_line(PAGES / "en/bot-arena.ipynb"))
    kernel.run(cell)
    shown = capsys.readouterr().out
    assert says in shown and "Line " in shown and "Traceback" not in shown


def test_a_page_built_by_the_first_release_explains_errors_too(kernel, capsys):
    kernel.shell.parent_header = {"metadata": {"cellId": "cell-1"}}
    kernel.run(OLD_START)
    kernel.run("print(1 / 0)")
    assert "Línea 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("start", "metadata"), [(OLD_START, {"cellId": "3f2a9c"}), (OLD_START.replace("; ", "\n"), {})]
)
def test_a_users_own_notebook_keeps_pythons_errors(kernel, capsys, start, metadata):
    kernel.shell.parent_header = {"metadata": metadata}
    kernel.run(start)
    kernel.run("print(1 / 0)")
    assert "Traceback" in capsys.readouterr().out
    assert not kernel.shell.ast_transformers
