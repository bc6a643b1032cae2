"""Sitting a quiz or a test: whose variant is which, and answers that get no verdict until the end.

Each answer is judged at once, so that the teacher has a score even if the bell rings. The record
shows no pass until the pupil finishes, and only the latest answer counts.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.logbook import Logbook, new_key
from torpedo_edu.course.marks import Marking
from torpedo_edu.course.names import name_key
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.course.task import Task, bare
from torpedo_edu.course.verdict import Verdict


def variant_for(task: Task, progress: Progress) -> Task:
    """It goes by the name, which is the same on every device, and is drawn for each task apart.

    So neighbours differ in most tasks, where one letter for the whole test would often match.
    """
    name = progress.kept(f"test/{task.lesson_id}/name") or name_key(progress.student)
    drawn = int.from_bytes(hashlib.sha256(f"{name} {task.key}".encode()).digest()[:4])
    return task.variant(drawn if name else 0)


def own_words(variant: Task) -> str:
    """What it adds to the prompt that all variants share, if anything."""
    return variant.wording().named("variant").get(variant.letter, "")


def begin(logbook: Logbook, lesson_id: str) -> None:
    """From now on, a new name changes no question."""
    if not logbook.kept(slot := f"test/{lesson_id}/name"):
        logbook.keep(slot, name_key(logbook.student))


def give_answer(logbook: Logbook, task: Task, answer: str, verdict: Verdict) -> None:
    """In place of any earlier one."""
    begin(logbook, task.lesson_id)
    logbook.answer(task.key, answer, verdict.code or "")


def is_right(record: TaskRecord) -> bool:
    """Whether the latest answer is."""
    return bool(record.answer) and not record.last_error


def score(lesson: Lesson, progress: Progress) -> int:
    """A point for each task."""
    return sum(is_right(progress.of(task.key)) for task in lesson.steps)


def ending(lesson_id: str, progress: Progress) -> str:
    """Names the time that the pupil pressed Finish, or is empty."""
    return progress.kept(f"test/{lesson_id}/finished")


def is_finished(lesson_id: str, progress: Progress) -> bool:
    """Not if the teacher has let them carry on since."""
    return ending(lesson_id, progress) not in ("", Marking.of(progress, lesson_id).reopened)


def unanswered(lesson: Lesson, progress: Progress) -> list[Task]:
    """A program that was typed and never run is an answer."""
    typed = dict(_drafts(lesson, progress))
    return [t for t in lesson.steps if not progress.of(t.key).answer and t.key not in typed]


def finish(logbook: Logbook, lesson: Lesson) -> None:
    """Take what was typed last, let the passes be seen, and close the test."""
    for key, draft in _drafts(lesson, logbook.progress):
        task = variant_for(lesson.task(key.partition("/")[2]), logbook.progress)
        give_answer(logbook, task, draft, task.check(draft))

    def reveal(progress: Progress) -> Progress:
        passes = {
            task.key: replace(record, passed=True, passed_answer=record.answer)
            for task in lesson.steps
            if is_right(record := progress.of(task.key))
        }
        return replace(progress, tasks={**progress.tasks, **passes})

    logbook.change(reveal)
    logbook.keep(f"test/{lesson.id}/finished", new_key())


def _drafts(lesson: Lesson, progress: Progress) -> Iterator[tuple[str, str]]:
    for task in lesson.steps:
        draft = progress.kept(f"draft/{task.key}").rstrip() * (task.kind == "python")
        if bare(draft) not in ([], bare(task.starter), bare(progress.of(task.key).answer)):
            yield task.key, draft
