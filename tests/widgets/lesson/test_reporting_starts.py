import nbformat
import pytest

from torpedo_edu.classroom.screens.pupil import reporting
from torpedo_edu.course import desk


@pytest.fixture
def posted(monkeypatch):
    letters = []
    monkeypatch.setattr(desk, "listeners", [])
    monkeypatch.setattr(reporting.Courier, "post", lambda _self, progress: letters.append(progress))
    return letters


def test_an_opened_lesson_reports_progress(kernel, posted):
    kernel.open()
    kernel.task("dice", "F F")
    assert posted[-1].of("07-every-kind/dice").passed


def test_a_lesson_reports_progress_after_a_restart_without_its_first_cell(
    kernel, posted, monkeypatch
):
    path, cells = kernel.folder / "mine.ipynb", [nbformat.v4.new_code_cell(kernel.first_cell())]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    kernel.restart()
    kernel.task("dice", "F F")
    assert posted[-1].of("07-every-kind/dice").passed


def test_choosing_a_name_on_the_map_reports_earlier_work(kernel, posted):
    kernel.run("from torpedo_edu import progress_map\nprogress_map()").desk.choose("Zoé")
    assert posted[-1].student == "Zoé"
