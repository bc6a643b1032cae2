"""On a project's cards: the pupil's program so far, and the file to take home."""

from html import escape
from urllib.parse import quote

from torpedo_edu.course import Lesson, Task
from torpedo_edu.course.progress import Progress, passed_answers
from torpedo_edu.course.projects import continued, whole_program
from torpedo_edu.language import _

# An open task's work runs well before its checklist is done.
_RUNS = ("", "to_tick")


def is_ready(lesson: Lesson, task: Task, progress: Progress) -> bool:
    """Whether the program so far may be put in unasked: no task before it is still to change it."""
    other, earlier = continued(lesson, task)
    return other is not lesson or progress.of(earlier.key).passed


def first_solve(lesson: Lesson, task: Task) -> str:
    message = _("This task carries on with your program from task {number}. Solve that one first.")
    return message.format(number=continued(lesson, task)[1].number)


def download(task: Task, name: str, progress: Progress) -> str:
    """A link that holds the file itself, so it needs no server. The latest program that runs."""
    record = progress.of(task.key)
    answer = record.answer if record.last_error in _RUNS else record.passed_answer
    if not answer:
        return ""
    how = _("To play, open this file in Thonny or IDLE and run it, or type: python {file}")
    program = whole_program(task, answer, passed_answers(progress))
    text = f"# {how.format(file=f'{name}.py')}\n\n{program}\n"
    address = "data:text/x-python;charset=utf-8," + quote(text, errors="replace")
    sign = '<i class="fa fa-download" aria-hidden="true"></i>'
    return (
        f'<a class="kit-button course-take-home" download="{name}.py" href="{address}">'
        f"{sign}{escape(_('Take it home'))}</a>"
    )
