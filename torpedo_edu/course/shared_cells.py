"""Without the view, pupils share a notebook's cells. Nobody is credited with another's code."""

from torpedo_edu.course.desk import Desk
from torpedo_edu.course.logbook import home
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.task import Task, bare
from torpedo_edu.language import _


def take_turn(desk: Desk, task: Task, typed: str) -> tuple[str, str]:
    """What the cell should hold and, if what it holds is not to be judged, why not."""
    computer, slot = desk.logbook.computers, f"ran/{task.key}"
    mine, last, code = desk.progress, computer.kept(slot), bare(typed)
    begun = bool(code) and code != bare(task.starter)
    others = begun and last not in mine.keys and not _wrote(mine, task, code)
    writers = [each for each in home().records() if _wrote(each, task, code)] if others else []
    named, asked = any(each.student for each in writers), desk.unclaimed() if writers else []
    if (named and not desk.student) or any(e.key == w.key for e in asked for w in writers):
        return typed, _("Whose code is this? Answer at the top of the lesson, and run it again.")
    if begun or last:
        computer.keep(slot, desk.logbook.key)
    if writers and desk.student:
        answer = mine.of(task.key).answer or task.starter
        own = mine.kept(f"draft/{task.key}") or answer * (task.kind == "python")
        return own, _("Somebody else's code was in this cell. Now it holds yours.")
    if begun:
        desk.logbook.keep(f"draft/{task.key}", typed)
    return typed, ""


def _wrote(pupil: Progress, task: Task, code: list[str]) -> bool:
    """The answer to any other kind of task may have been given by clicking."""
    record = pupil.of(task.key)
    answers = [record.answer, record.passed_answer] * (task.kind == "python")
    return code in map(bare, [pupil.kept(f"draft/{task.key}"), *answers])
