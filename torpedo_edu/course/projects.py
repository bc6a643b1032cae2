"""A program that a pupil builds over several tasks: to carry on with, and to take home."""

from collections.abc import Iterator, Mapping

from torpedo_edu.course.catalogue import find_lesson, load
from torpedo_edu.course.definitions import borrowed
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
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


def carried_on(lesson: Lesson, task: Task, passed: Passed) -> str:
    """What a task that `continues` starts from; "" while there is nothing to start from.

    That is the pupil's latest program that passed. One from another lesson comes whole, and
    whoever missed that lesson gets its solution.
    """
    other, earlier = continued(lesson, task)
    own = passed.get(earlier.key, "")
    if other is not lesson:
        return whole_program(earlier, own or earlier.solution, passed)
    return own or (carried_on(lesson, earlier, passed) if _judge(earlier).continues else "")


def whole_program(task: Task, answer: str, passed: Passed) -> str:
    """The answer, under all that it uses from the set-up and from the tasks in `after`."""
    answer = prepare(answer)[1].strip("\n")
    return "\n\n".join(filter(None, (borrowed(answer, _sources(_judge(task), passed)), answer)))


def _sources(judge: PythonJudge, passed: Passed) -> Iterator[str]:
    yield judge.setup
    for key, earlier in judge.after.items():
        yield from _sources(earlier, passed)
        yield earlier.solution
        yield prepare(passed.get(key, ""))[1]


def _judge(task: Task) -> PythonJudge:
    assert isinstance(task.judge, PythonJudge)
    return task.judge
