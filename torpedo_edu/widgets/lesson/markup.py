"""Small pieces of HTML that the lesson screens share. All text that comes in is escaped."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import ipywidgets

from torpedo_edu.course.file_names import notebook_name
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import worded
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.course.task import Task
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import action_button, tag

# The clipboard's own interface is missing on a school server without https.
_COPY = "getSelection().selectAllChildren(this.previousSibling);document.execCommand('copy')"


def button(
    action: str, label: str, icon: str = "", css: str = "", *, pressed: bool | None = None
) -> str:
    """With the class course-icon, only the icon is seen."""
    sign = f'<i class="fa fa-{icon}" aria-hidden="true"></i>' if icon else ""
    if "course-icon" in css:
        return action_button(action, sign, f"kit-button {css}", label=label, pressed=pressed)
    return action_button(action, sign + escape(label), f"kit-button {css}", pressed=pressed)


def to_copy(text: str) -> str:
    label = escape(_("Copy"))
    return (
        f'<div class="course-copy"><pre tabindex="0">{escape(text)}</pre><button type="button" '
        f'class="kit-button" onclick="{_COPY}">{label}</button></div>'
    )


def saved_answers(task: Task, record: TaskRecord, rivals: Iterable[str] = ()) -> str:
    """The answer that passed, the latest one and any rival drafts, each as a whole cell."""
    answers = dict.fromkeys(rivals, _("Another draft of yours"))
    answers |= {record.answer: _("Your last try"), record.passed_answer: _("Your right answer")}
    return "".join(
        f"<b>{escape(label)}</b>" + to_copy(f"%%task {task.id}\n{answer}")
        for answer, label in answers.items()
        if answer
    )


def state(record: TaskRecord) -> tuple[str, str, str]:
    """A task's CSS class, sign and words."""
    if record.star:
        return "course-starred", "★", _("Solved, with a star")
    if record.passed:
        return "course-solved", "✔", _("Solved")
    if record.attempts:
        return "course-begun", "…", _("Begun")
    return "course-new", "", _("Not begun")


def mark(record: TaskRecord) -> str:
    """Its state in a word: "starred", "solved", "begun" or "new"."""
    return state(record)[0].removeprefix("course-")


def dot(task: Task, record: TaskRecord) -> str:
    """A task's state in a small circle."""
    css, sign, words = state(record)
    css += " course-stretch" * task.stretch
    note = " (" + _("Extra") + ")" if task.stretch else ""
    label = escape(f"{task.number} {task.title()}{note}: {words}")
    named = f'role="img" title="{label}" aria-label="{label}"'
    return f'<span class="course-dot {css}" {named}>{sign}</span>'


def extra(task: Task) -> str:
    """The label of a stretch task."""
    return tag("small", _("Extra"), "course-extra") * task.stretch


def dots(tasks: Iterable[Task], progress: Progress) -> str:
    circles = "".join(dot(task, progress.of(task.key)) for task in tasks)
    return f'<span class="course-dots">{circles}</span>'


def tally(tasks: Iterable[Task], progress: Progress) -> str:
    """How many are solved, and the stars, as plain text."""
    records = [progress.of(task.key) for task in tasks]
    solved, stars = sum(r.passed for r in records), sum(r.star for r in records)
    words = _("Solved: {count} of {all}").format(count=solved, all=len(records))
    return f"{words} · ★ {stars}" if stars else words


def notebook_file(lesson: Lesson) -> Path:
    """Where its notebook should be, in the user's language if it is written in that."""
    return Path(notebook_name(lesson, lesson.language()))


def link(file: str, inside: str, css: str = "") -> str:
    """To a notebook beside this one. It works only in a `Linked`."""
    return f'<a class="{css}" href="./{quote(file)}">{inside}</a>'


class Linked(ipywidgets.Output):  # type: ignore[misc]
    """HTML that Jupyter itself shows, as only Jupyter knows the address of this folder."""

    outputs: Any

    def show(self, html: str) -> None:
        shown = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
        self.outputs = (shown,) if html else ()
        self._dom_classes = ["course-linked" if html else "kit-hidden"]


def hint(number: int, words: str) -> str:
    label = escape(_("Hint {number}:").format(number=number))
    return f'<p class="course-slip"><b>{label}</b> {worded(words)}</p>'


def notices(told: Iterable[str]) -> str:
    """Trouble with the progress file."""
    return "".join(f'<p class="course-notice" role="alert">⚠ {escape(each)}</p>' for each in told)


def has_star(task: Task) -> bool:
    bot = getattr(task.judge, "bot", None)
    return bool(getattr(task.judge, "star", False) or (bot and bot.star_mean))
