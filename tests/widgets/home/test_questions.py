"""What the kernel answers the pupil view."""

import json
import shutil
from pathlib import Path

import pytest

from tests.widgets.lesson.conftest import LESSON, kernel  # noqa: F401
from torpedo_edu.cli import main
from torpedo_edu.cli.work_folder import fill_work_folder
from torpedo_edu.course import desk, lessons
from torpedo_edu.course.sheets import plain
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.jupyter import outputs
from torpedo_edu.widgets.home import questions

TASK, HEAD = "04-loops/first-typed-flight", "%%task first-typed-flight\n"


class View:
    def __init__(self, shell):
        self.kernel, self.folder, self.letters = shell, shell.folder, []

    def ask(self, question, **values):
        """The answer, or the words of a refusal."""
        questions.answer(json.dumps([{"root": "", "teacher": False}, question, values]))
        return self.letters[-1].get("answer", self.letters[-1].get("refusal"))

    def cells(self, pupil, id="04-loops"):
        self.opened = self.ask("open", pupil=pupil, id=id)
        return plain(self.opened["notebook"]["cells"])

    def texts(self, pupil, id="04-loops"):
        return [cell["source"] for cell in self.cells(pupil, id)]

    def type(self, pupil, begins, text, id="04-loops", before=None):
        before = before or self.cells(pupil, id)
        cells = [c | {"source": text} if c["source"].startswith(begins) else c for c in before]
        self.ask("keep", pupil=pupil, path=self.opened["path"], cells=cells, before=before)


@pytest.fixture
def view(kernel, monkeypatch):  # noqa: F811
    view = View(kernel)
    fill_work_folder(view.folder, "en")
    monkeypatch.setattr(questions, "post", lambda **letter: view.letters.append(letter))
    monkeypatch.setattr(desk, "listeners", [])
    questions._visit.cache_clear()
    return view


def test_a_cell_holds_the_pupils_draft_else_their_answer_else_the_starter(view):
    anna, bence = (view.ask("choose", name=name) for name in ("Anna", "Bence"))
    assert HEAD + "forward()" in view.texts(anna)
    desk.the_desk().logbook.attempt(TASK, "turn_left()", "missed")
    assert HEAD + "turn_left()" in view.texts(anna)
    for typed, shown in [(HEAD + "'\"\\ű", "'\"\\ű"), ("no line", "no line"), (HEAD, "\n")]:
        view.type(anna, HEAD, typed)
        assert HEAD + shown in view.texts(anna)
    assert HEAD + "forward()" in view.texts(bence)


def test_a_late_draft_goes_to_the_pupil_who_typed_it(view):
    anna = view.ask("choose", name="Anna")
    before, bence = view.cells(anna), view.ask("choose", name="Bence")
    view.type(anna, HEAD, HEAD + "# late", before=before)
    assert HEAD + "# late" not in view.texts(bence) and HEAD + "# late" in view.texts(anna)


def test_two_tabs_of_one_pupil_keep_each_others_drafts(view):
    anna, other = view.ask("choose", name="Anna"), "%%task change-the-count\n"
    before = view.cells(anna)
    view.type(anna, HEAD, HEAD + "# one", before=before)
    view.type(anna, other, other + "# two", before=before)
    assert {HEAD + "# one", other + "# two"} <= set(view.texts(anna))


def test_a_pages_cells_and_added_cells_are_the_pupils_own_in_every_language(view):
    anna, bence = (view.ask("choose", name=name) for name in ("Anna", "Bence"))
    view.type(anna, "for step", "turn_left() # mine", "free-play")
    before = view.cells(anna, "free-play")
    cells = [*before[:2], {"id": "new", "type": "code", "source": "x = 1"}, *before[2:]]
    view.ask("keep", pupil=anna, path=view.opened["path"], cells=cells, before=before)
    view.ask("home", language="hu", pupil=anna)
    texts = view.texts(anna, "free-play")
    assert texts[2] == "x = 1" and "turn_left() # mine" in texts and 'open_page("hu")' in texts[1]
    assert (view.folder / "hu/szabad-jatek.ipynb").is_file()
    assert not {"x = 1", "turn_left() # mine"} & set(view.texts(bence, "free-play"))


def test_going_home_closes_the_screens_and_forgets_the_variables(view):
    anna = view.ask("choose", name="Anna")
    view.cells(anna)
    view.kernel.shell.run_cell(view.opened["opening"] + "\nsecret = 1", store_history=True)
    assert outputs._screens
    view.ask("home", pupil=anna)
    assert not outputs._screens and "secret" not in str(view.kernel.shell.user_ns)


def test_continue_leads_to_what_was_open_last_or_past_a_finished_lesson(view):
    anna = view.ask("choose", name="Anna")
    for task in lessons()[1].steps:
        desk.the_desk().logbook.attempt(task.key, task.solution, None)
    stays = [(id, id) for id in ("space", "08-lists", "captain-quiz")]
    for opened, onward in [*stays, ("02-sequence", "03-debugging")]:
        view.cells(anna, opened)
        home = view.ask("home", pupil=anna)
        assert home["onward"]["id"] == onward
    assert [stop["id"] for stop in home["routes"][0]["stops"] if stop["done"]] == ["02-sequence"]


def test_nobody_is_here_until_a_usable_name_is_given(view):
    assert "name" in view.ask("choose", name="  ")
    assert view.ask("home", pupil="no such key")["pupil"] is None


def add_lesson(view):
    source = shutil.copytree(LESSON, view.folder / "source" / "13-added")
    assert main(["lesson", "build", str(source), "--out", str(view.folder), "--lang", "en"]) == 0
    return next(Path(view.folder, "en").glob("13-*.ipynb")).relative_to(view.folder).as_posix()


def test_a_lesson_that_the_teacher_added_has_a_tile_and_opens(view):
    path = add_lesson(view)
    assert [stop["id"] for stop in view.ask("home")["routes"][-1]["stops"]] == ["13-added"]
    assert view.ask("recognise", path=path) == "en"
    view.cells("", "13-added")
    assert view.kernel.run(view.opened["opening"]).lesson.id == "13-added"


def test_lessons_that_came_beside_a_notebook_are_not_trusted_outside_the_work_folder(
    view, monkeypatch
):
    path = add_lesson(view)
    monkeypatch.delenv(FOLDER_VARIABLE)
    assert view.ask("recognise", path=path) is None
    # The stranger's folder could stand in for the kit's own lesson.
    assert view.ask("recognise", path="en/04-loops.ipynb") is None
    assert "not one of the lessons" in view.ask("open", pupil="", id="04-loops")


@pytest.mark.parametrize("content", [None, b"", b"[]", b'{"nbformat": 4, "cells": [1]}'])
def test_a_notebook_that_is_gone_or_damaged_is_made_anew_and_the_damaged_one_kept(view, content):
    file = view.folder / "en/04-loops.ipynb"
    file.unlink() if content is None else file.write_bytes(content)
    assert HEAD + "forward()" in view.texts("")
    assert json.loads(file.read_bytes())["cells"]
    kept = [path.read_bytes() for path in file.parent.glob("*.damaged-*")]
    assert kept == ([] if content is None else [content])
