"""The teacher picks a course, and adapts it. Every change is saved at once, and can be undone."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import ipywidgets

from torpedo_edu.course import adapting
from torpedo_edu.course.catalogue import COURSE_FILE, readable_lessons
from torpedo_edu.course.chosen import choose_course, folders_course, known_courses
from torpedo_edu.course.courses import ROLES, Course, Entry, parse_course, role_words, said
from torpedo_edu.course.lesson import numbered_title
from torpedo_edu.course.source import decoded
from torpedo_edu.course.standing import skills
from torpedo_edu.course.teaching import untaught
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import unwritable
from torpedo_edu.widgets.base.controls import Html, action_button, row, set_visible, tag
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.lesson.markup import button

MOST_WARNINGS = 4


class CoursePicker(Screen):
    """`course` is None while pupils see every lesson. `shown` is the lesson whose tasks show."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__("picker", "picker-status")
        self.lessons = {each.id: each for each in readable_lessons() if each.steps}
        self.known, self.shown = known_courses(), ""
        self.course: Course | None = None
        self._folder = folder
        self._before: list[Course | None] = []
        act = self.guarded(self.act)
        self.choices = Html(css="picker-choices", on_action=act)
        self.order = Html(css="picker-order", on_action=act)
        self.tasks = Html(css="picker-tasks", on_action=act)
        self.tools = Html(css="picker-tools", on_action=act)
        label = _("Open a file")
        self.upload = ipywidgets.FileUpload(accept=".toml", description=label, tooltip=label)
        self.upload.observe(self.guarded(self._uploaded), "value")
        self.panes = row(self.order, self.tasks, css="picker-panes")
        self.show(self.choices, row(self.status, self.tools, self.upload), self.panes)
        self.status.say(_("Pick a course, and your pupils see only its lessons."))
        self.guarded(self._read)()
        self._draw()

    def act(self, action: str) -> None:
        """Such as "pick:cadets", "up:04-loops" or "skipped:04-loops/read-a-loop"."""
        verb, _colon, name = action.partition(":")
        if verb == "show":
            self.shown = name
        elif verb == "undo" and self._before:
            self._save(self._before[-1])
            self._before.pop()
        elif verb != "undo" and (changed := self._changed(verb, name)) != self.course:
            self._change(changed)
        self._draw()

    def _changed(self, verb: str, name: str) -> Course | None:
        course, (id, _slash, task) = self.course, name.partition("/")
        if verb == "pick":
            return next((each for each in self.known if each.id == name), None)
        entry = course.entry(id) if course else None
        if course and verb == "add" and not entry:
            self.shown, entries = id, filter(None, (each.entry(id) for each in self.known))
            return adapting.placed(course, next(entries, Entry(id)), len(course.entries))
        if not course or not entry or verb == "add":  # the second click of a double one
            return course
        if verb == "out":
            return adapting.without(course, id)
        self.shown = id
        if verb in ROLES:
            return adapting.with_role(course, self.lessons[id], self.lessons[id].task(task), verb)
        return adapting.placed(
            course, entry, course.entries.index(entry) + (-1 if verb == "up" else 1)
        )

    def _read(self) -> None:
        self.course = folders_course(self._folder)
        if self.course:
            self.status.say(_("Your pupils follow this course. Changes are saved at once."))

    def _change(self, course: Course | None) -> None:
        before, gaps = self.course, self._gaps()
        self._save(course)
        self._before.append(before)
        for gap in [each for each in self._gaps() if each not in gaps][:1]:
            self.status.say(f"{self.status.text} ⚠ {gap}")

    def _save(self, course: Course | None) -> None:
        try:
            choose_course(course, self._folder)
        except OSError as error:
            raise unwritable(error) from None
        self.course = course
        self.status.say(_("Saved, for this computer and for your class server."), "good")

    def _uploaded(self, change: dict[str, Any]) -> None:
        for file in change["new"]:
            self.upload.value, path = (), Path(file["name"])
            self._change(parse_course(decoded(bytes(file["content"]), path), path))
            self._draw()

    def _draw(self) -> None:
        course = self.course
        every = (_("Every lesson"), _("No course: pupils see them all"))
        cards = [_card("", *every, pressed=not course)]
        for each in self.known:
            same = bool(course and course.entries == each.entries)
            cards.append(_card(each.id, said(each.title), said(each.about), pressed=same))
        if course and all(course.entries != each.entries for each in self.known):
            words = tag("b", said(course.title)) + tag("small", _("Your own version"))
            cards.append(action_button("show:", words, "picker-card", pressed=True))
        self.choices.html = "".join(cards)
        self.tools.html = button("undo", _("Undo"), "undo") * bool(self._before)
        set_visible(self.panes, bool(course))
        if not course:
            return
        self.tools.html += (
            f'<a class="kit-button" download="{COURSE_FILE}" href="data:application/toml,'
            f'{quote(course.text())}"><i class="fa fa-download" aria-hidden="true"></i>'
            f"{escape(_('Save as a file'))}</a>"
        )
        here = [entry for entry in course.entries if entry.id in self.lessons]
        shown = next((entry for entry in here if entry.id == self.shown), next(iter(here), None))
        self.order.html = self._order(course, shown)
        self.tasks.html = (self._tasks(course, shown) if shown else "") + self._warnings()

    def _order(self, course: Course, shown: Entry | None) -> str:
        lines = []
        for entry in course.entries:
            name, about = entry.id, _("Not on this computer")
            if lesson := self.lessons.get(entry.id):
                name, shaped = numbered_title(lesson).partition(": ")[0], entry.shape(lesson)
                about = _("core tasks: {count}").format(count=len(shaped.core))
            words = tag("b", name) + tag("small", about + " ✎" * bool(entry.roles))
            moves = [
                ("up", _("Earlier"), "arrow-up"),
                ("down", _("Later"), "arrow-down"),
                ("out", _("Leave out"), "times"),
            ]
            lines.append(
                action_button(f"show:{entry.id}", words, "picker-lesson", pressed=entry is shown)
                + "".join(
                    button(f"{verb}:{entry.id}", f"{label}: {name}", icon, "course-icon")
                    for verb, label, icon in moves
                )
            )
        others = [
            button(f"add:{id}", numbered_title(lesson).partition(": ")[0], "plus")
            for id, lesson in self.lessons.items()
            if not course.entry(id)
        ]
        html = tag("h2", _("Lessons, in order")) + f"<ol><li>{'</li><li>'.join(lines)}</li></ol>"
        more = tag("h2", _("Add a lesson")) + f'<p class="picker-more">{"".join(others)}</p>'
        return html + more * bool(others)

    def _tasks(self, course: Course, entry: Entry) -> str:
        lesson, lines = self.lessons[entry.id], []
        for task in lesson.steps:
            role, name = adapting.role_of(entry, task), f"{task.number} {task.title()}"
            choices = "".join(
                action_button(f"{each}:{task.key}", escape(word), "", pressed=each == role)
                for each, word in role_words().items()
            )
            lines.append(
                f'<li class="picker-{role}">{tag("span", name)}'
                f'<span role="group" aria-label="{escape(name)}">{choices}</span></li>'
            )
        can = "".join(
            f"<li>{escape(skill.words)} {tag('small', skill.numbers)}</li>"
            for skill in skills([entry.shape(lesson)], course)[lesson.id]
        )
        how = _("The core tasks finish a lesson. Pupils see stretch tasks as extras.")
        return (
            f"{tag('h2', numbered_title(lesson))}{tag('p', how)}<ol>{''.join(lines)}</ol>"
            + f'<ul class="picker-can">{can}</ul>' * bool(can)
        )

    def _gaps(self) -> list[str]:
        return [gap.words() for gap in untaught(self.course, self.lessons)] if self.course else []

    def _warnings(self) -> str:
        gaps = [tag("li", words) for words in self._gaps()]
        if len(gaps) > MOST_WARNINGS:
            more = _("and {count} more").format(count=len(gaps) - MOST_WARNINGS)
            gaps[MOST_WARNINGS:] = [tag("li", more)]
        heading = tag("h2", "⚠ " + _("You will have to explain these yourself"))
        return f'<div class="picker-gaps">{heading}<ul>{"".join(gaps)}</ul></div>' * bool(gaps)


def _card(id: str, title: str, about: str, pressed: bool) -> str:
    words = tag("b", title) + tag("small", about)
    return action_button(f"pick:{id}", words, "picker-card", pressed=pressed)


def open_course(data: Path | str | None = None) -> CoursePicker:
    """Choose the work folder's course, or that of the class that `open_class(data)` shows."""
    return CoursePicker(work_folder() / typed_path(data) if data else None).present()
