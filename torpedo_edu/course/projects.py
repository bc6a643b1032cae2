"""A program that a pupil builds over several tasks: to carry on with, and to take home."""

import ast
from collections.abc import Iterator, Mapping

from torpedo_edu.course.catalogue import find_lesson, load
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.running import prepare, read
from torpedo_edu.course.source import unknown
from torpedo_edu.course.task import Task
from torpedo_edu.errors import KitError

# A pupil's passed answers, by task key.
Passed = Mapping[str, str]
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign)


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
    judge, answer = _judge(task), prepare(answer)[1]
    definitions = [each for source in _sources(judge, passed) for each in _definitions(source)]
    tree = _tree(answer)
    own = {name for statement in tree.body for name in _defined(statement)}
    wanted, kept = _read(tree) - own, set[int]()
    while more := [
        at
        for at, (statement, _text) in enumerate(definitions)
        if at not in kept and _defined(statement) & wanted and not _replaced(at, definitions)
    ]:
        kept |= set(more)
        wanted |= {name for at in more for name in _read(definitions[at][0])} - own
    texts = dict.fromkeys(definitions[at][1] for at in sorted(kept))
    return "\n\n".join([*texts, answer.strip("\n")])


def _sources(judge: PythonJudge, passed: Passed) -> Iterator[str]:
    yield judge.setup
    for key, earlier in judge.after.items():
        yield from _sources(earlier, passed)
        yield earlier.solution
        yield prepare(passed.get(key, ""))[1]


def _definitions(source: str) -> Iterator[tuple[ast.stmt, str]]:
    """Each with its text and the comments right above it. A pupil's own tries are left out."""
    lines = source.split("\n")
    for statement in _tree(source).body:
        if isinstance(statement, _DEFINITIONS):
            first = statement.lineno - 1
            while first and lines[first - 1].startswith("#"):
                first -= 1
            yield statement, "\n".join(lines[first : statement.end_lineno])


def _replaced(at: int, definitions: list[tuple[ast.stmt, str]]) -> bool:
    later = {name for statement, _text in definitions[at + 1 :] for name in _defined(statement)}
    return _defined(definitions[at][0]) <= later


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(names=names):
            return {(each.asname or each.name).partition(".")[0] for each in names}
        case ast.Assign(targets):
            return {each.id for each in targets if isinstance(each, ast.Name)}
    return set()


def _read(tree: ast.AST) -> set[str]:
    """The names that it takes from outside. A function's parameters and variables are its own."""
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(tree) for name in _read(child)}
    if isinstance(tree, ast.FunctionDef):
        nodes = list(ast.walk(tree))
        local = {n.arg for n in nodes if isinstance(n, ast.arg)}
        local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        names -= local - {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
    return names


def _tree(source: str) -> ast.Module:
    try:
        return read(*reversed(prepare(source)))
    except KitError:
        return ast.parse("")


def _judge(task: Task) -> PythonJudge:
    assert isinstance(task.judge, PythonJudge)
    return task.judge
