"""A program that a pupil builds over several tasks: to carry on with, and to take home."""

from collections.abc import Iterator, Mapping

from torpedo_edu.course.catalogue import find_lesson, load
from torpedo_edu.course.definitions import borrowed
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress, passed_answers
from torpedo_edu.course.running import prepare
from torpedo_edu.course.source import unknown
from torpedo_edu.course.task import Task

# A pupil's passed answers, by task key.
Passed = Mapping[str, str]


def continued(lesson: Lesson, task: Task) -> tuple[Lesson, Task]:
    """The earlier task that `continues` names."""
    name, place = _judge(task).continues, task.table.where("continues")
    lesson_id, _slash, id = name.rpartition("/")
    other, beside = lesson, lesson.folder.parent / lesson_id
    if lesson_id not in ("", lesson.id):
        with place.blamed():
            other = load(beside) if (beside / "lesson.toml").is_file() else find_lesson(lesson_id)
    earlier = {each.id: each for each in other.steps if isinstance(each.judge, PythonJudge)}
    if other is lesson:
        ids = [each.id for each in lesson.steps]
        earlier = {key: each for key, each in earlier.items() if key in ids[: ids.index(task.id)]}
    if id not in earlier:
        raise place.fault(unknown(id, list(earlier)))
    return other, earlier[id]


def program_so_far(lesson: Lesson, task: Task, progress: Progress) -> str:
    """What a task that `continues` starts from; "" while there is nothing to start from.

    That is the pupil's latest program that passed. One from another lesson comes whole, as far
    as they took it there, and whoever missed that lesson gets its solution.
    """
    other, earlier = continued(lesson, task)
    if other is lesson:
        before = program_so_far(lesson, earlier, progress) if _judge(earlier).continues else ""
        return _latest(earlier, progress) or before
    for later in other.steps:
        if getattr(later.judge, "continues", "") == earlier.id and _latest(later, progress):
            earlier = later
    own = _latest(earlier, progress) or earlier.solution
    return whole_program(earlier, own, passed_answers(progress))


def whole_program(task: Task, answer: str, passed: Passed) -> str:
    """The answer, under all that it uses from the set-up and from the tasks in `after`."""
    answer = prepare(answer)[1].strip("\n")
    return "\n\n".join(filter(None, (borrowed(answer, _sources(_judge(task), passed)), answer)))


def _latest(task: Task, progress: Progress) -> str:
    """A record's `passed_answer` is the shortest, which is not what the pupil went on with."""
    record = progress.of(task.key)
    return record.answer if record.passed and not record.last_error else record.passed_answer


def _sources(judge: PythonJudge, passed: Passed) -> Iterator[str]:
    yield judge.setup
    for key, earlier in judge.after.items():
        yield from _sources(earlier, passed)
        yield earlier.solution
        yield prepare(passed.get(key, ""))[1]


def _judge(task: Task) -> PythonJudge:
    assert isinstance(task.judge, PythonJudge)
    return task.judge
