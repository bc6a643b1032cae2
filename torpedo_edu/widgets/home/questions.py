"""All that the view asks of the kit. A question and its answer are JSON."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from torpedo_edu.course import desk
from torpedo_edu.course.harvest import harvest
from torpedo_edu.course.logbook import Logbook, pupils
from torpedo_edu.course.sheets import Plain, Sheet
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.folders import FOLDER_VARIABLE, work_folder
from torpedo_edu.jupyter.view import clear_kernel, post
from torpedo_edu.language import _, find_language, set_language
from torpedo_edu.storage import unwritable
from torpedo_edu.widgets.home.overview import Values, overview
from torpedo_edu.widgets.home.shelf import Book, Shelf

# More questions, as "name": "module:function". Each loads when it is asked.
INSIDE = {
    "save": "torpedo_edu.widgets.home.work_file:save_work",
    "load": "torpedo_edu.widgets.home.work_file:load_work",
    "run": "torpedo_edu.widgets.lesson.step_cards:run_task",
    "recall": "torpedo_edu.widgets.lesson.step_cards:recall",
}
SHARED_DEVICE = "torpedo_edu.classroom.shared_device:SharedDevice"
# These pages are the home screens of a Jupyter that lacks the view.
HOMES = ("welcome", "desk")
_WARMED = ("lesson.step_cards", "lesson.steps", "lesson.page")


class Visit:
    """One tab's. Its public methods are the questions."""

    def __init__(self, root: str, teacher: bool, server: str = "", class_id: str = "") -> None:
        folder = Path(os.path.normpath(Path.cwd() / root))
        given = os.environ.get(FOLDER_VARIABLE)
        # The kernel moves to each notebook's folder, and the records must not move with it.
        os.environ[FOLDER_VARIABLE] = str(work_folder())
        self._shelf = Shelf(folder, bool(given) and folder.samefile(work_folder()))
        self._teacher, self._desk = teacher, desk.the_desk()
        self._sheets: dict[str, Sheet] = {}
        # Another tab may be another child's.
        self._desk.follows = False
        desk.listeners.append(self._on_record)
        harvest(work_folder())
        # `server` is the class server's address, if it serves this page.
        self._shared = server and resolve_name(SHARED_DEVICE)(server, class_id)

    def home(self, language: str = "", pupil: str = "") -> Values:
        """Close what is open, seat this pupil or nobody, and give their home screen."""
        clear_kernel()
        if lang := find_language(language):
            set_language(lang)
        self._seat(pupil)
        if self._shelf.is_work_folder:
            self._shelf.stock(self._teacher)
        standing = self._shared.standing() if self._shared else None
        return overview(self._desk, self._shelf, self._teacher) | {"standing": standing}

    def choose(self, key: str = "", name: str = "", another: bool = False, code: str = "") -> str:
        """Seat a known pupil or a new one, who may give a class code or a secret. Gives the key."""
        if code.strip() and self._shared:
            self._shared.sign_in(name, code, another)
        elif key and not self._desk.locked(Logbook(key=key).progress):
            self._desk.resume(key)
        else:
            (self._desk.add if another else self._desk.choose)(name)
        return self._desk.key

    def sign_out(self, pupil: str) -> str:
        """Returns what became of their work, if there is anything to say."""
        return str(self._shared.sign_out(pupil)) if self._shared else ""

    def claim(self, key: str, mine: bool) -> None:
        """Answer whether some work without a name is this pupil's."""
        self._desk.claim(key, mine)

    def recognise(self, path: str) -> str | None:
        """The language of a notebook of the kit; None for any other."""
        book = self._shelf.recognise(path)
        return book.lang if book else None

    def open(self, pupil: str, id: str = "", path: str = "") -> Values | None:
        """The notebook with this pupil's work in it; None if it stands for the home screen."""
        book = self._book(id, path)
        if book.lesson.id in HOMES:
            return None
        clear_kernel()
        set_language(book.lang)
        self._seat(pupil)
        if not path:
            self._shelf.stock(book.file.parent.parent.name == "teacher")
        built, path = book.built(), Path(os.path.relpath(book.file, self._shelf.root)).as_posix()
        sheet = Sheet(book.lesson, built["cells"], book.in_file(), self._desk.logbook)
        self._sheets = {path: sheet}
        os.chdir(book.file.parent)
        if self._desk.logbook.kept("last") != book.lesson.id:
            self._desk.logbook.keep("last", book.lesson.id)
        if not book.lesson.steps:
            import_module("torpedo_edu.widgets.lesson.page").open_page(book.lang)
        return {
            "id": book.lesson.id,
            "kind": "lesson" if book.lesson.steps else "page",
            "title": book.lesson.title(),
            "language": book.lang,
            "path": path,
            "notebook": built | {"cells": sheet.cells()},
            "opening": built["cells"][0]["source"] if book.lesson.steps else "",
        }

    def keep(self, pupil: str, path: str, cells: list[Plain], before: list[Plain]) -> list[str]:
        """Put drafts in the record of the pupil who typed them. Returns any trouble, in words."""
        logbook = self._desk.logbook if pupil == self._desk.key else Logbook(key=pupil)
        if path not in self._sheets:
            book = self._book("", path)
            self._sheets[path] = Sheet(book.lesson, book.built()["cells"], book.in_file(), logbook)
        replace(self._sheets[path], logbook=logbook).keep(cells, before)
        return logbook.take_notices()

    def steps(self, id: str, cells: list[dict[str, str]]) -> Values:
        """How the open notebook is shown one step at a time."""
        from torpedo_edu.widgets.lesson.steps import plan

        book = self._book(id, "")
        return plan(book.lesson, book.lang, book.built()["cells"], cells, self._desk.progress)

    def warm(self) -> None:
        """Load what a lesson needs, while the pupil is still choosing."""
        for name in _WARMED:
            import_module(f"torpedo_edu.widgets.{name}")

    def _seat(self, pupil: str) -> None:
        if pupil and pupil == self._desk.key:
            return
        if any(pupil in each.keys for each in pupils()):
            self._desk.resume(pupil)
        else:
            self._desk.leave()

    def _book(self, id: str, path: str) -> Book:
        book = self._shelf.recognise(path) if path else self._shelf.books().get(id)
        if book is None or not self._shelf.safe(book):
            message = _("“{name}” is not one of the lessons here. Ask your teacher.")
            raise RuleError("unknown_lesson", message.format(name=id or path))
        return book

    def _on_record(self, _logbook: Logbook) -> None:
        post(pupil=self._desk.key, name=self._desk.student)


_visit = cache(Visit)


def answer(letter: str) -> None:
    """Answer `[greeting, question, values]`."""
    greeting, question, values = json.loads(letter)
    visit = _visit(**greeting)
    asked: Callable[..., Any] = (
        resolve_name(INSIDE[question]) if question in INSIDE else getattr(visit, question)
    )
    try:
        post(answer=asked(**values))
    except KitError as error:
        post(refusal=error.message, code=error.code)
    except OSError as error:
        post(refusal=unwritable(error).message)
