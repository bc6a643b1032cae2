"""Faults in the words of choices, checklists and rubrics."""

from collections.abc import Collection, Iterator

from torpedo_edu.course.judges.choices import ChoiceJudge
from torpedo_edu.course.prose import Wording
from torpedo_edu.course.rubric import LEVELS, rubric_rows
from torpedo_edu.course.source import LessonError, unknown
from torpedo_edu.course.task import Task
from torpedo_edu.language import _


def question_faults(task: Task) -> Iterator[LessonError]:
    """Every language must have words for all that lesson.toml names, and for no more."""
    forms = (task, *task.variants)
    judges = [each.judge for each in forms if isinstance(each.judge, ChoiceJudge)]
    choices = [(name, code) for judge in judges for name, code in judge.shows.items()]
    wordless = dict.fromkeys(name for name, code in choices if not code)
    letters = [each.letter for each in forms]
    told_apart = any(wording.named("variant") for wording in task.wordings.values())
    items = list(task.checklist.items) if task.checklist else []
    criteria = max(len(rubric_rows(wording)) for wording in task.wordings.values())
    for wording in task.wordings.values():
        yield from _unmatched(wording, "choice", wordless, dict(choices))
        yield from _unmatched(wording, "variant", letters * told_apart, letters)
        yield from _unmatched(wording, "check", items, items)
        rows = rubric_rows(wording)
        if rows and not task.checklist:
            yield wording.place.fault(_("Only an open task can have a rubric."))
        elif any(len(row) != LEVELS + 1 or not all(row) for row in rows):
            message = _("A rubric's line has four parts: what counts | a start | good | excellent")
            yield wording.place.fault(message)
        elif task.checklist and len(rows) < criteria:
            yield wording.place.fault(_("“{field}” is missing.").format(field="rubric:"))


def _unmatched(
    wording: Wording, word: str, needed: Collection[str], known: Collection[str]
) -> Iterator[LessonError]:
    said = wording.named(word)
    for name in needed:
        if not said.get(name):
            yield wording.place.fault(_("“{field}” is missing.").format(field=f"{word} {name}:"))
    for name in said:
        if name not in known:
            yield wording.place.fault(unknown(name, list(known)))
