"""A lesson, or a page that has no tasks: one folder of an author's files."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from traceback import walk_tb
from typing import Any

from torpedo_edu.course.prose import Prose, read_prose
from torpedo_edu.course.scene import Scene, gallery, read_scene
from torpedo_edu.course.source import LessonError, Place, Settings, read_text, unknown
from torpedo_edu.course.task import Task
from torpedo_edu.errors import NotationError
from torpedo_edu.language import COMPLETE, _, get_language, languages, using_language
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Picture

FORMAT = 2
MAX_TASKS = 50
MAX_PICTURES = 100
CLICKED = ("click", "fleet")


@dataclass(frozen=True)
class Lesson:
    """Its `id` is its folder's name. `steps` are its tasks, less those that a course `skipped`."""

    folder: Path
    prose: Mapping[str, Prose] = field(repr=False, hash=False)
    steps: tuple[Task, ...] = field(default=(), repr=False)
    standards: tuple[str, ...] = ()
    setup: str = field(default="", repr=False)
    scenes: Mapping[str, Scene] = field(default_factory=dict, repr=False, hash=False)
    skipped: tuple[Task, ...] = field(default=(), repr=False)
    test: bool = field(default=False, repr=False)
    certificate: bool = field(default=False, repr=False)
    quiz_for: str = field(default="", repr=False)  # it starts any course that has this lesson
    paper: Settings | None = field(default=None, repr=False, compare=False)  # read when printed

    @property
    def id(self) -> str:
        """Such as "02-sequence"."""
        return self.folder.name

    @property
    def number(self) -> int:
        """The number that its folder's name starts with, or 0."""
        digits = re.match(r"[0-9]{1,4}", self.id)
        return int(digits[0]) if digits else 0

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that it can be opened in. One that is only begun borrows the English text."""
        return tuple(self.prose)

    @property
    def written(self) -> tuple[str, ...]:
        """The languages that it has a text of its own in."""
        return tuple(lang for lang, text in self.prose.items() if text.path.stem == lang)

    @property
    def tasks(self) -> tuple[Task, ...]:
        """The tasks answered in text: Python, a dice program or a prediction."""
        return tuple(task for task in self.steps if task.kind not in CLICKED)

    @property
    def core(self) -> tuple[Task, ...]:
        """The tasks that finish the lesson: all but the stretch ones, unless all are."""
        return tuple(task for task in self.steps if not task.stretch) or self.steps

    def task(self, name: str) -> Task:
        """The task with this id, whatever its case and dashes, or with this number."""
        for task in self.steps + self.skipped:
            if _plain(name) in (_plain(task.id), task.number):
                return task
        raise NotationError("unknown_task", unknown(name, [task.id for task in self.steps]))

    def language(self, lang: str | None = None) -> str:
        """This language or, if the lesson lacks it, English or another that it has."""
        with using_language(lang):
            return next(each for each in (get_language(), "en", *self.prose) if each in self.prose)

    def title(self, lang: str | None = None) -> str:
        """In this language or, if the lesson lacks it, in one that it has."""
        return self.prose[self.language(lang)].title

    def document(self, name: str, lang: str) -> str | None:
        """The Markdown of its "guide", "slides" or "worksheet", if it has one."""
        path = self.document_path(name, lang)
        return read_text(path) if path.is_file() else None

    def document_path(self, name: str, lang: str) -> Path:
        """Where that document is, or would be."""
        return self.folder / f"{lang}.{name}.md"

    @property
    def is_page(self) -> bool:
        """A page may have tasks too, and is still on no map and in no course."""
        return not self.steps or self.folder.parent.name == "pages"

    @property
    def format(self) -> int:
        """That of its lesson.toml."""
        return int(Settings.read(self.folder / "lesson.toml").fields["format"]) if self.steps else 1

    def picture(self, name: str, lang: str | None = None, palette: Palette = SCREEN) -> Picture:
        """A [picture.NAME] table, a function in pictures.py, a file, "TASK" or "TASK/solution"."""
        if "." in name and name not in self.scenes:
            from torpedo_edu.course.picture_files import file_picture

            return file_picture(self.folder, name, palette)
        with using_language(lang):
            if name in self.scenes and (picture := self.scenes[name].picture(palette)):
                return picture
            if inspect.isfunction(self._drawings.get(name)):
                return self._draw(name, palette)
            task_id, _slash, solved = name.partition("/")
            task = next((task for task in self.steps + self.skipped if task.id == task_id), None)
            if task is None or solved not in ("", "solution"):
                known = [*self.scenes, *(task.id for task in self.steps)]
                raise NotationError("unknown_picture", unknown(name, known))
            return self._task_picture(task, bool(solved), palette)

    def _task_picture(self, task: Task, solved: bool, palette: Palette) -> Picture:
        scenes = task.judge.scenes[: task.judge.shown]
        if solved:
            runs = task.check(task.solution).runs
            scenes = tuple(run.scene for run in runs)[: len(scenes) or 1] or scenes
        pictures = [picture for scene in scenes if (picture := scene.picture(palette))]
        if task.picture_name not in ("", task.id) and not (solved and pictures):
            lender = task.picture_name.partition("/")[0]
            if any(other.id == lender and other.picture_name for other in self.steps):
                raise task.table.where("picture").fault(unknown(task.picture_name, [*self.scenes]))
            with task.table.where("picture").blamed():
                return self.picture(task.picture_name, None, palette)
        if not pictures and getattr(task.judge, "console", False):
            from torpedo_edu.course.example import example_picture

            return example_picture(task.judge, palette)
        if not pictures and getattr(task.judge, "code", False):
            from torpedo_edu.pictures.console import console_picture

            return console_picture([("?", "")], palette=palette)
        if not pictures:
            message = _('This task has no picture. Give it a world, a sea, or picture = "name".')
            raise task.place.fault(message)
        return gallery(pictures)

    @cached_property
    def _drawings(self) -> dict[str, Any]:
        """What pictures.py defines. It runs only when a lesson is built, checked or printed."""
        path, names = self.folder / "pictures.py", {"__name__": "pictures"}
        if path.is_file():
            source = read_text(path)
            self._authors(lambda: exec(compile(source, path, "exec"), names))
        return names

    def _draw(self, name: str, palette: Palette) -> Picture:
        function = self._drawings[name]
        options = (
            {"palette": palette} if "palette" in inspect.signature(function).parameters else {}
        )
        line = function.__code__.co_firstlineno
        picture = self._authors(lambda: function(**options), line)
        if not isinstance(picture, Picture):
            message = _("{name}() must return a Picture.").format(name=name)
            raise Place(self.folder / "pictures.py", line).fault(message)
        return picture

    def _authors(self, work: Callable[[], object], start: int = 1) -> object:
        """Run the author's Python, and blame their line for what it raises."""
        path = self.folder / "pictures.py"
        try:
            return work()
        except (Exception, SystemExit) as error:
            frames = walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
            line = lines[-1] if lines else getattr(error, "lineno", None) or start
            raise Place(path, line).fault(f"{type(error).__name__}: {error}") from None


def numbered_title(lesson: Lesson) -> str:
    """As lists of lessons show it, in the language in use."""
    return f"{lesson.number}. {lesson.title()}" if lesson.number else lesson.title()


def read_lesson(folder: Path) -> Lesson:
    """Read a folder. One without lesson.toml is a page."""
    paths = [folder / f"{lang}.md" for lang in languages()]
    prose = {path.stem: read_prose(path) for path in paths if path.is_file()}
    if not prose:
        message = _("A lesson needs its text in at least one of these files: {files}.")
        raise Place(folder / f"{get_language()}.md").fault(
            message.format(files=", ".join(path.name for path in paths))
        )
    if "en" in prose:
        prose |= {lang: prose["en"] for lang in languages() if lang not in (*COMPLETE, *prose)}
    lesson = Lesson(folder, prose)
    if (folder / "lesson.toml").is_file():
        lesson = _with_tasks(lesson, Settings.read(folder / "lesson.toml"))
    elif any(text.tasks for text in prose.values()):
        raise Place(folder / "lesson.toml").fault(_("This file is missing, or cannot be opened."))
    for text in prose.values():
        _check_same_tasks(lesson, text)
    return lesson


def _with_tasks(lesson: Lesson, top: Settings) -> Lesson:
    top.format(FORMAT)
    standards, setup = tuple(top.texts("standards")), top.get("setup", str, "")
    test, certificate = top.get("test", bool, False), top.get("certificate", bool, False)
    lesson = replace(
        lesson, test=test, certificate=certificate, quiz_for=top.get("quiz_for", str, "")
    )
    paper = top.table("paper")
    lesson = replace(lesson, paper=paper if "paper" in top else None)
    pictures, tables, scenes = top.table("picture"), top.tables("task"), {}
    top.finish()
    if len(tables) > MAX_TASKS:
        message = _("A lesson has at most {limit} tasks.").format(limit=MAX_TASKS)
        raise tables[MAX_TASKS].place.fault(message)
    if len(pictures.fields) > MAX_PICTURES:
        message = _("A lesson has at most {limit} pictures.").format(limit=MAX_PICTURES)
        raise pictures.place.fault(message)
    for name in pictures.fields:
        settings = pictures.table(name)
        scenes[name] = read_scene(settings)
        settings.finish()
        if not (scenes[name].board_size or scenes[name].dice or scenes[name].program):
            raise settings.place.fault(_("This picture is empty. Give it a world, a sea or dice."))
    steps: list[Task] = []
    for position, settings in enumerate(tables, 1):
        id = settings.get("id", str)
        if fault := _id_fault(id, steps):
            raise settings.where("id").fault(fault)
        number = f"{lesson.number}.{position}" if lesson.number else str(position)
        words = {lang: text.tasks[id] for lang, text in lesson.prose.items() if id in text.tasks}
        read = partial(
            Task.read,
            lesson_id=lesson.id,
            number=number,
            wordings=words,
            setup=setup,
            earlier=steps,
        )
        if test:
            from torpedo_edu.course.variants import with_variants

            read = partial(with_variants, read)
        steps.append(read(settings))
    return replace(lesson, steps=tuple(steps), standards=standards, setup=setup, scenes=scenes)


def _id_fault(id: str, earlier: list[Task]) -> str | None:
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", id):
        return _("A task's id is small English letters, digits and dashes, like first-flight.")
    if any(_plain(task.id) == _plain(id) for task in earlier):
        return _("There are two tasks called “{id}”.").format(id=id)
    return None


def _check_same_tasks(lesson: Lesson, prose: Prose) -> None:
    ids = [task.id for task in lesson.steps]
    for id, wording in prose.tasks.items():
        if id not in ids:
            raise wording.place.fault(unknown(id, ids))
    for task in lesson.steps:
        if task.id not in prose.tasks:
            raise _missing(task, prose)
    for id, wording in zip(ids, prose.tasks.values(), strict=True):
        if wording.id != id:
            message = _("The tasks must come in the order of lesson.toml: “{id}” is next.")
            raise wording.place.fault(message.format(id=id))


def _missing(task: Task, prose: Prose) -> LessonError:
    message = _("The task “{id}” is missing from {file}.")
    misspelt = re.search(rf"^``+\w* +{task.id} *$", prose.text, re.MULTILINE)
    place = prose.place_of(misspelt[0]) if misspelt else task.table.where("id")
    return place.fault(message.format(id=task.id, file=prose.path.name) + f" (```task {task.id})")


def _plain(name: str) -> str:
    return re.sub(r"[\s_\"'-]", "", name.casefold())
