"""The print kit as a form, for teachers who avoid terminals."""

import os
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from torpedo_edu.course import lessons
from torpedo_edu.course.chosen import chosen_course, routes
from torpedo_edu.course.courses import said
from torpedo_edu.errors import RuleError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _, languages, using_language, words
from torpedo_edu.printables.checklist import Checklist, Order
from torpedo_edu.printables.handouts.source import USUAL_SEED, USUAL_VARIANTS
from torpedo_edu.printables.kit import write_kit
from torpedo_edu.printables.paper import SIZES, Paper
from torpedo_edu.printables.supplies import USUAL_GROUP, USUAL_STUDENTS
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.lesson.markup import Linked, link

FOLDER = "pdf"


class PrintForm(Screen):
    """The choices of `torpedo-edu print`, and then a link to each file."""

    def __init__(self) -> None:
        super().__init__("print-form", "print-status")
        self.course = chosen_course()
        found = routes(lessons(), self.course)
        self._courses = {each.id: each for each, _taught in found if each}
        titles = [(said(each.title), id) for id, each in self._courses.items() if not self.course]
        titles += [
            (f"{each.number}. {each.title()}", each.id) for _course, own in found for each in own
        ]
        whole = _("The whole course") if self.course else _("Every lesson")
        spoken = [(words(lang)["name"], lang) for lang in languages()]
        self.lesson = _choice(_("Lesson"), [(whole, ""), *titles], "")
        self.lang = _choice(_("Language"), spoken, self.language)
        self.paper = _choice(_("Paper"), [(size.title(), size) for size in SIZES], "a4")
        self.mono = self.switch(_("Black and white"), False, lambda _on: None)
        self.students = _number(_("Pupils"), USUAL_STUDENTS)
        self.group = _number(_("Pupils at a board"), USUAL_GROUP)
        self.variants = _number(_("Worksheet variants"), USUAL_VARIANTS)
        self.seed = _number(_("Set of puzzles"), USUAL_SEED)
        self.easier = _number(_("Easier, for how many"), 0)
        self.large = _number(_("Large print, for how many"), 0)
        self.names = ipywidgets.Textarea(
            description=_("Certificates"),
            placeholder=_("One name to a line. Leave it empty for a blank certificate."),
            rows=3,
        )
        self.make = self.button(_("Make the PDF files"), self._make, "kit-primary", "print")
        self.bar, self.files = ipywidgets.IntProgress(), Linked()
        self.files.show("")
        set_visible(self.bar, False)
        choices = column(self.lesson, self.lang, self.paper, self.seed, self.mono)
        numbers = column(self.students, self.group, self.variants, self.easier, self.large)
        self.show(
            Html(f"<h2>{escape(_('What to print'))}</h2>"),
            row(choices, numbers, css="kit-top"),
            self.names,
            row(self.make, self.bar),
            self.status,
            self.files,
        )

    def _make(self) -> None:
        course = self._courses.get(self.lesson.value)
        order = Order(
            Paper(self.paper.value, self.mono.value),
            self.students.value,
            self.group.value,
            None if course else self.lesson.value or None,
            easier=self.easier.value,
            large=self.large.value,
            seed=self.seed.value,
            variants=self.variants.value,
            names=tuple(self.names.value.splitlines()),
            course=course or self.course,
        )
        # A lesson has its own folder, or its checklist would replace that of the whole course.
        folder = work_folder() / FOLDER / self.lang.value / self.lesson.value
        self.files.show("")
        self.status.say(_("Drawing the pages") + "…")
        self.make.disabled, self.bar.value = True, 0
        set_visible(self.bar, True)
        try:
            with using_language(self.lang.value):
                checklist = write_kit(order, folder, self._advance)
                self.files.show(_links(checklist, folder))
        except OSError as error:
            message = _(
                "Nothing can be written here: {folder}. Close its open PDF files, and try again."
            )
            raise RuleError("not_written", message.format(folder=folder)) from error
        finally:
            self.make.disabled = False
            set_visible(self.bar, False)
        done = _("The files are in this folder: {folder}").format(folder=folder)
        self.status.say("\n".join([done, checklist.total, *checklist.notes]), "good")

    def _advance(self, done: int, total: int) -> None:
        self.bar.value = 100 * done // total


def open_print_form() -> PrintForm:
    """Show the form. Its files go to the folder "pdf" in the work folder."""
    return PrintForm().present()


def _choice(name: str, options: list[tuple[str, str]], value: str) -> Any:
    return ipywidgets.Dropdown(description=name, options=options, value=value)


def _number(name: str, value: int) -> Any:
    return ipywidgets.IntText(value, description=name, continuous_update=True)


def _links(checklist: Checklist, folder: Path) -> str:
    def to(file: str, title: str) -> str:
        return link(Path(os.path.relpath(folder / file)).as_posix(), escape(title))

    html = f"<p><b>{to(checklist.file, _('What to print'))}</b> · {escape(checklist.advice)}</p>"
    for part, entries in checklist.parts():
        html += f"<h3>{escape(part)}</h3><p>"
        for at, each in enumerate(entries):
            if each.for_teacher:
                html += f" · {to(each.file, each.title)}"
            else:
                html += f"{'<br>' * bool(at)}<b>{each.copies} ×</b> {to(each.file, each.title)}"
        html += "</p>"
    return html
