"""Which cells of a notebook make each step of the pupil view, and what brings them alive.

A cell is only ever compared. The code that runs by itself is written here, or taken from the
lesson's own files.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from torpedo_edu.course import Lesson, Task
from torpedo_edu.course.progress import Progress
from torpedo_edu.language import _
from torpedo_edu.widgets.lesson.journey import taught
from torpedo_edu.widgets.lesson.keys import Key, keys_for
from torpedo_edu.widgets.lesson.markup import mark

# Screens that take the whole window. A game's page leaves no room even for the bar of steps.
GAMES = ("play_torpedo", "play_space", "play_table", "join_class")
FULL = (*GAMES, "free_play", "practice", "open_lab")
SCREENS = (*FULL, "open_puzzle", "progress_map", "open_class", "open_print_form", "open_course")
_PAGE_OPENING = re.compile(r'from torpedo_edu import (open_page|set_language); \1\("\w+"\)\n')
_HEADING = re.compile(r"^##? +(.+)", re.MULTILINE)

NotebookCell = Mapping[str, str]  # its "id", "type" and "source"


@dataclass(frozen=True)
class Part:
    """A cell's place in its step. `wake` runs by itself, into that cell's output."""

    cell: int
    role: Literal["story", "words", "card", "answer", "code", "screen", "setup"]
    wake: str = ""


@dataclass
class Step:
    """`task` is a task's id. `picture` says where the picture above its words belongs.

    `variant` is HTML: what a test adds to those words for this pupil.
    """

    layout: Literal["task", "python", "fleet", "page", "full", "game", "finish"]
    title: str = ""
    parts: list[Part] = field(default_factory=list)
    task: str = ""
    picture: Literal["", "board", "words", "console", "console-figure"] = ""
    keys: Sequence[Key] = ()
    mark: str = ""
    number: str = ""
    stretch: bool = False
    variant: str = ""


def plan(
    lesson: Lesson,
    lang: str,
    built: Sequence[NotebookCell],
    cells: Sequence[NotebookCell],
    progress: Progress,
) -> dict[str, Any]:
    """A lesson's or a page's steps as JSON, and the one to go on with."""
    if lesson.steps:
        steps = lesson_steps(lesson, lang, {cell["id"]: cell["source"] for cell in built}, cells)
        steps = _as_taught(steps, taught(lesson, progress))
    else:
        steps = page_steps(lesson, lang, cells)
    keys = {at: lesson.task(step.task).key for at, step in enumerate(steps) if step.task}
    for at, key in keys.items():
        steps[at].mark = mark(progress.of(key))
        steps[at].variant = _variant(lesson.task(steps[at].task), progress) if lesson.test else ""
    last = next((at for at, key in keys.items() if key == progress.last_task()), 0)
    unsolved = [at for at, key in keys.items() if not progress.of(key).passed]
    onward = [at for at in unsolved if at >= last] + unsolved + [len(steps) - 1 if keys else 0]
    return {"steps": [asdict(step) for step in steps], "at": onward[0], "words": _words()}


def _variant(task: Task, progress: Progress) -> str:
    from torpedo_edu.course import exam, markdown  # few lessons are tests

    return markdown.worded(exam.own_words(exam.variant_for(task, progress)))


def _as_taught(steps: Sequence[Step], lesson: Lesson) -> list[Step]:
    """Without the skipped tasks. A story that led up to one goes to the step after it."""
    tasks = {task.id: task for task in lesson.steps}
    kept: list[Step] = []
    story: list[Part] = []
    for step in steps:
        if step.task and step.task not in tasks:
            story += [part for part in step.parts if part.role == "story"]
            continue
        if task := tasks.get(step.task):
            step.number, step.stretch = task.number.rpartition(".")[2], task.stretch
        step.parts, story = story + step.parts, []
        kept.append(step)
    return kept


def _words() -> dict[str, str]:
    return {
        "back": _("Back"),
        "next": _("Next"),
        "steps": _("Steps"),
        "stretch": _("Extra"),
        "run": _("Run"),
        "colon": _("Colon"),
        "indent": _("Indent the line"),
        "outdent": _("Take an indent away"),
        "new_line": _("New line"),
        "erase": _("Erase"),
        "undo": _("Undo"),
        "enlarge": _("More room for the code"),
        "new": _("Not begun"),
        "begun": _("Begun"),
        "solved": _("Solved"),
        "starred": _("Solved, with a star"),
    }


def lesson_steps(
    lesson: Lesson, lang: str, built: Mapping[str, str], cells: Sequence[NotebookCell]
) -> list[Step]:
    """One for each task, with the story that leads up to it; code between tasks has its own.

    A cell is known by its id, whatever has been typed in it. Added code stays in the notebook.
    """
    own, tasks = lesson.prose[lang].code_cells, {f"%%task {task.id}": task for task in lesson.steps}
    steps: list[Step] = []
    texts: list[int] = []
    for at, cell in enumerate(cells):
        source, story = cell["source"].strip(), [Part(each, "story") for each in texts]
        if cell["type"] == "markdown":
            texts.append(at)
            continue
        original = built.get(cell["id"], "").strip()
        if task := tasks.get(original.partition("\n")[0]):
            steps.append(_task_step(lesson, task, at, texts))
        elif original == "finish_lesson()":
            parts = [*story, Part(at, "card", _call("show_finish"))]
            steps.append(Step("finish", _("Finish"), parts))
        elif original in own:
            title = _heading(cells, texts) or lesson.title(lang)
            if source in own and _screen_of(source) in FULL:
                steps.append(Step("full", title, [*story, _code_part(at, source, own)]))
            elif story or not steps or steps[-1].layout != "page":
                steps.append(Step("page", title, [*story, Part(at, "code")]))
            else:
                steps[-1].parts.append(Part(at, "code"))
        else:
            continue
        texts = []
    return steps


def page_steps(page: Lesson, lang: str, cells: Sequence[NotebookCell]) -> list[Step]:
    """Its first screen, then one for each section. A page with no screen is one step."""
    own = page.prose[lang].code_cells
    parts = [_page_part(at, cell, own) for at, cell in enumerate(cells)]
    if not any(part.role == "screen" for part in parts):
        return [Step("page", page.title(lang), parts)]
    steps = list(_sections(parts, cells, page.title(lang)))
    first = steps[0]
    if first.layout == "full" and (game := _screen_of(first.parts[-1].wake)) in GAMES:
        *rules, screen = first.parts
        if steps[1:] and not steps[1].title:
            rules += steps.pop(1).parts
        steps[0] = Step("game", first.title, [screen])
        # The top bar has a button for the second step.
        if game in ("play_torpedo", "play_space"):
            steps.insert(1, Step("page", _("Rules"), rules))
        else:
            steps.append(Step("page", _("Help"), rules))
    for step in steps:
        step.title = step.title or _("Help")
    return [step for step in steps if step.parts]


def _sections(parts: Sequence[Part], cells: Sequence[NotebookCell], title: str) -> Iterator[Step]:
    step = Step("page", title)
    for part in parts:
        heading = _heading(cells, [part.cell]) if part.role == "story" else ""
        if step.layout == "full" or (heading and any(p.role != "story" for p in step.parts)):
            yield step
            step = Step("page", heading)
        if _screen_of(part.wake) in FULL and all(each.role == "story" for each in step.parts):
            step.layout = "full"
        step.parts.append(part)
    yield step


def _page_part(at: int, cell: NotebookCell, own: Sequence[str]) -> Part:
    if cell["type"] != "code":
        return Part(at, "story")
    opening = _PAGE_OPENING.match(cell["source"])
    return _code_part(at, cell["source"][opening.end() if opening else 0 :].strip(), own)


def _code_part(at: int, source: str, own: Sequence[str]) -> Part:
    if source in own:
        wake, statements = own[own.index(source)], _beyond_imports(source)
        if statements == []:
            return Part(at, "setup", wake)
        if _screen_of(wake) and all(_is_literal(each) for each in statements or ()):
            return Part(at, "screen", wake)
    return Part(at, "code")


def _task_step(lesson: Lesson, task: Task, at: int, texts: Sequence[int]) -> Step:
    parts = [Part(each, "words" if each == texts[-1] else "story") for each in texts]
    typed = task.kind == "python"
    parts.append(Part(at, "answer" if typed else "card", _call("show_task", task.id)))
    step = Step("task", f"{task.number} {task.title()}", parts, task.id)
    if task.kind == "fleet":
        step.layout = "fleet"
    elif getattr(task.judge, "console", False):
        # A program that asks needs the room for its console; otherwise a drawing gets half.
        figure = task.picture_name and "input(" not in task.solution
        step.picture = "console-figure" if figure else "console"
    elif not (task.judge.scenes and task.judge.scenes[0].board_size):
        step.picture = "board"
    elif task.picture_name:
        step.picture = "words"
    if typed:
        step.layout, step.keys = "python", keys_for(lesson, task)
    return step


def _call(name: str, *texts: str) -> str:
    """An expression, so that it leaves no name among the pupil's."""
    module = "torpedo_edu.widgets.lesson.step_cards"
    return f"__import__({module!r}, fromlist=['*']).{name}({', '.join(map(repr, texts))})"


def _heading(cells: Sequence[NotebookCell], places: Sequence[int]) -> str:
    found = (_HEADING.search(cells[at]["source"]) for at in places)
    return next((each[1] for each in found if each), "")


def _beyond_imports(source: str) -> list[ast.stmt] | None:
    """Its statements, less those that import from the kit. None if it is not Python."""
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError):
        return None
    return [
        each
        for each in body
        if not (isinstance(each, ast.ImportFrom) and f"{each.module}.".startswith("torpedo_edu."))
    ]


def _screen_of(source: str) -> str:
    """The screen that some code opens, if it does nothing else."""
    match _beyond_imports(source):
        case [ast.Expr(call) | ast.Assign([ast.Name()], call)] if (
            isinstance(call, ast.Call)
            and isinstance(call.func, ast.Name)
            and call.func.id in SCREENS
            and all(isinstance(each, ast.Constant | ast.Name) for each in _arguments(call))
        ):
            return call.func.id
    return ""


def _is_literal(statement: ast.stmt) -> bool:
    """A screen that is handed a variable has to wait for the cell that sets it."""
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return all(isinstance(each, ast.Constant) for call in calls for each in _arguments(call))


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(each.value for each in call.keywords)]
