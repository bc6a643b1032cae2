"""Finds the task of an answer whose `%%task` line was deleted."""

from collections.abc import Callable

from torpedo_edu.course import Lesson, Task, Verdict
from torpedo_edu.jupyter.lost_lines import RunningCell


class TaskFinder:
    """A cell that is known gets its line back. One that only looks like an answer gets a choice."""

    def __init__(self, lesson: Lesson, check: Callable[[Task, str], Verdict]) -> None:
        self.lesson, self._check = lesson, check
        self._owners: dict[object, str] = {}
        self._stray: RunningCell | None = None

    def owner(self, cell: RunningCell) -> str | None:
        keys = {task.key: task.id for task in self.lesson.steps}
        return keys.get(str(cell.metadata.get("task"))) or self._owners.get(_known_by(cell))

    def starts(self, cell: RunningCell) -> None:
        self._stray = None if cell.task else cell
        if cell.task:
            self._owners.pop(_known_by(cell), None)
        # In a cell of their own, students may delete the line on purpose.
        if cell.id and _is_built(cell) and any(cell.task == task.id for task in self.lesson.steps):
            self._owners[_known_by(cell)] = str(cell.task)

    def ends(self) -> None:
        self.ask()

    def ask(self, flies: bool = False) -> None:
        """Offer the tasks that the running cell may be meant for, once."""
        cell, self._stray = self._stray, None
        if not cell or "open_lesson(" in cell.code or "finish_lesson(" in cell.code:
            return
        from torpedo_edu.widgets.lesson.which_task import WhichTask, is_only_a_note, likely_tasks

        def chosen(task: Task) -> None:
            self._owners[_known_by(cell)] = task.id

        likely = likely_tasks(self.lesson, cell.code)
        if likely or flies or cell.task == "" or _is_built(cell) or is_only_a_note(cell.code):
            WhichTask(self.lesson, cell.code.rstrip(), likely, self._check, chosen).present()


def _is_built(cell: RunningCell) -> bool:
    """Of a lesson's code cells, only the tasks' and the first and last cannot be deleted."""
    return cell.metadata.get("deletable") is False


def _known_by(cell: RunningCell) -> object:
    """The pupil view wakes a card under its cell's id too, but sends no metadata."""
    return (cell.id, _is_built(cell)) if cell.id else cell.code.strip()
