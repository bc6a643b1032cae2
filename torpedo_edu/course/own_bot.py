"""The pupil's own bot: their furthest one from the lessons, or what they have made of it since."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from torpedo_edu.arena.referee import BotError
from torpedo_edu.course.catalogue import folders_at_hand, readable
from torpedo_edu.course.definitions import borrowed
from torpedo_edu.course.judges.namespace import KIT_NAMES, public_names
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.running import run_code
from torpedo_edu.course.task import Task
from torpedo_edu.folders import bundled
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake
from torpedo_edu.submarines import View
from torpedo_edu.submarines.bots import Bot

NAME = "my_bot"
# What they last typed in a page's bot cell, and their bot of the lessons at that time.
SLOT, BASE_SLOT = "bot", "bot/lesson"

_GIVEN = {NAME, *KIT_NAMES}
# For each bot that a page's cell has defined: what `SLOT` held as that cell ran.
_as_run: "WeakKeyDictionary[FunctionType, str]" = WeakKeyDictionary()


@dataclass(frozen=True)
class OwnBot:
    """A bot as text, which runs only once it has to shoot. `names` are there for it to use."""

    code: str
    progress: Progress = field(repr=False, compare=False)
    names: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def function(self) -> Bot:
        """Or a BotError, if the code fails or has no bot in it."""
        outcome = run_code(self.code, names={**helpers(self.code, self.progress), **self.names})
        try:
            if outcome.problem:
                raise Mistake(outcome.problem)
            return outcome.function(NAME)
        except Mistake as mistake:
            problem = mistake.problem
            raise BotError(problem.code, problem.message, problem.line) from None

    def __call__(self, view: View) -> Cell | str:
        return self.function(view)


def bot_code(logbook: Logbook, found: str = "") -> str:
    """What a page's bot cell holds, if they have a bot. `found` is from their older notebook."""
    progress = logbook.progress
    edited, learnt = logbook.kept(SLOT) or _renamed(found), _lesson_bot(progress)
    if not edited:
        return learnt
    passed = any(progress.of(task.key).passed for _lesson, task in _bot_tasks())
    if not passed or logbook.kept(BASE_SLOT) == learnt:
        return edited
    lines = [_("Your earlier bot:"), *edited.strip("\n").splitlines()]
    return learnt + "\n\n" + "\n".join(f"# {line}".rstrip() for line in lines)


def keep_bot(logbook: Logbook, code: str) -> None:
    """This is their bot from now on, until a lesson gives them another."""
    logbook.keep(SLOT, code)
    logbook.keep(BASE_SLOT, _lesson_bot(logbook.progress))


def is_bot_cell(code: str) -> bool:
    """Whether it defines the function that the lessons and pages call the pupil's bot."""
    return bool(re.search(rf"^(def )?{NAME} *[(=]", code, re.MULTILINE))


def examples() -> set[str]:
    """What the bot cells of the kit's pages hold for a pupil who has no bot."""
    pages = readable(path.parent for path in bundled("lessons").glob("pages/*/en.md"))
    cells = (code for page in pages for prose in page.prose.values() for code in prose.code_cells)
    return set(filter(is_bot_cell, cells))


def note_run(bot: object, logbook: Logbook) -> None:
    """A page's bot cell has just defined this."""
    if isinstance(bot, FunctionType):
        _as_run[bot] = logbook.kept(SLOT)


def home_of(bot: Bot) -> Mapping[str, Any]:
    """The variables among which a function has its name; none if it is not known by it."""
    named = isinstance(bot, FunctionType) and bot.__globals__.get(bot.__name__) is bot
    return bot.__globals__ if named else {}


def after_last_edit(bot: Bot, home: Mapping[str, Any], logbook: Logbook) -> Bot:
    """The bot as its cell stands now, even if that was not run again. `home` is its `home_of`."""
    again = home.get(getattr(bot, "__name__", ""))
    latest: Bot = again if callable(again) else bot
    edited = logbook.kept(SLOT)
    if isinstance(latest, FunctionType) and edited and _as_run.get(latest, edited) != edited:
        names = {name: value for name, value in public_names(home).items() if name != NAME}
        return OwnBot(edited, logbook.progress, names).function
    return latest


def helpers(code: str, progress: Progress) -> dict[str, Any]:
    """What the code uses and only a lesson defines, so that an answer works where it is pasted."""
    tasks = _bot_tasks()
    sources = [
        source
        for lesson, task in [*tasks, *_furthest(tasks, progress)]
        for source in _at_hand(lesson, task, progress)
    ]
    return public_names(run_code(borrowed(code, sources, _GIVEN), names=KIT_NAMES).names)


def _renamed(code: str) -> str:
    """The cells below ask for it by one name, whatever an older page called it."""
    names = re.findall(r"^def (\w+)", code, re.MULTILINE)
    return f"{code}\n\n{NAME} = {names[-1]}" if names and NAME not in names else code


def _lesson_bot(progress: Progress) -> str:
    """With the helpers that it uses above it, so that it stands by itself."""
    for lesson, task in _furthest(_bot_tasks() if progress.tasks else [], progress):
        record = progress.of(task.key)
        answer = (record.passed_answer or record.answer).strip("\n")
        assert isinstance(task.judge, PythonJudge) and task.judge.bot
        alias = f"{NAME} = {task.judge.bot.name}" * (task.judge.bot.name != NAME)
        needed = borrowed(answer, _at_hand(lesson, task, progress), _GIVEN)
        return "\n\n".join(filter(None, (needed, answer, alias)))
    return ""


def _bot_tasks() -> list[tuple[Lesson, Task]]:
    # A glance at the settings spares reading the lessons that have no bot.
    folders = folders_at_hand().values()
    likely = (each for each in folders if b"bot" in (each / "lesson.toml").read_bytes())
    return [
        (lesson, task)
        for lesson in readable(likely)
        for task in lesson.steps
        if isinstance(task.judge, PythonJudge) and task.judge.bot
    ]


def _furthest(tasks: list[tuple[Lesson, Task]], progress: Progress) -> list[tuple[Lesson, Task]]:
    """The last that they passed, or else the last that they tried, or none."""
    passed = [each for each in tasks if progress.of(each[1].key).passed_answer]
    return (passed or [each for each in tasks if progress.of(each[1].key).answer])[-1:]


def _at_hand(lesson: Lesson, task: Task, progress: Progress) -> list[str]:
    """The pupil's earlier answers, then all that the task itself provides."""
    assert isinstance(task.judge, PythonJudge)
    earlier = lesson.steps[: lesson.steps.index(task)]
    answers = [progress.of(each.key).passed_answer for each in earlier if each.kind == "python"]
    return [*answers, *_provided(task.judge, progress)]


def _provided(judge: PythonJudge, progress: Progress) -> Iterator[str]:
    for key, earlier in judge.after.items():
        yield from _provided(earlier, progress)
        yield from (earlier.solution, progress.of(key).passed_answer)
    yield judge.setup
