"""A course: lessons in order, what each task is in it, and "I can" statements. One TOML file."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import Place, Settings, read_text, unknown
from torpedo_edu.course.task import Task
from torpedo_edu.language import _, get_language, languages

FORMAT = 1
MAX_LESSONS = 100
MAX_STATEMENTS = 10
MAX_WORDS = 200
ROLES = ("core", "stretch", "skipped")
Words = Mapping[str, str]  # by language


@dataclass(frozen=True)
class Statement:
    """What a pupil can do, and the ids of the lesson's tasks that show it."""

    tasks: tuple[str, ...]
    words: Words = field(hash=False)
    place: Place = field(default=Place(Path()), compare=False)


@dataclass(frozen=True)
class Entry:
    """A lesson's place in a course. A task that `roles` leaves out is what its lesson says."""

    id: str
    roles: Mapping[str, str] = field(default_factory=dict, hash=False)
    can: tuple[Statement, ...] = ()
    place: Place = field(default=Place(Path()), compare=False)

    def shape(self, lesson: Lesson) -> Lesson:
        """The lesson as this course has it. Its tasks keep their numbers."""
        if not self.roles:
            return lesson
        steps, skipped = list[Task](), list[Task]()
        for task in lesson.steps:
            role = self.roles.get(task.id, "stretch" if task.stretch else "core")
            (skipped if role == "skipped" else steps).append(replace(task, stretch=role != "core"))
        # With no task left it would be a page. That takes a course for another edition of it.
        return replace(lesson, steps=tuple(steps), skipped=tuple(skipped)) if steps else lesson


@dataclass(frozen=True)
class Course:
    """Its `id` is its file's name. It `assumes` that its pupils know these constructs already."""

    id: str
    title: Words = field(hash=False)
    about: Words = field(hash=False)
    entries: tuple[Entry, ...]
    assumes: tuple[str, ...] = ()

    def entry(self, lesson_id: str) -> Entry | None:
        """None if the course does not have that lesson."""
        return next((each for each in self.entries if each.id == lesson_id), None)

    def lessons(self, at_hand: Mapping[str, Lesson]) -> list[Lesson]:
        """In its order and as it has them, less any that this computer lacks."""
        return [each.shape(at_hand[each.id]) for each in self.entries if each.id in at_hand]

    def text(self) -> str:
        """Its file."""
        lines = [f"format = {FORMAT}", *_lines(self.title, "title."), *_lines(self.about, "about.")]
        lines += [f"assumes = {_toml(self.assumes)}"] * bool(self.assumes)
        for entry in self.entries:
            lines += ["", "[[lesson]]", f"id = {_toml(entry.id)}"]
            for role in ROLES:
                ids = [id for id, given in entry.roles.items() if given == role]
                lines += [f"{role} = {_toml(ids)}"] * bool(ids)
            for each in entry.can:
                lines += ["[[lesson.can]]", f"tasks = {_toml(each.tasks)}", *_lines(each.words)]
        return "\n".join(lines) + "\n"


def role_words() -> dict[str, str]:
    """ROLES as a teacher reads them."""
    return {"core": _("Core"), "stretch": _("Stretch"), "skipped": _("Skipped")}


def said(words: Words) -> str:
    """In the language in use or, failing that, in one that the author wrote."""
    return words.get(get_language()) or words.get("en") or next(iter(words.values()), "")


def read_course(path: Path) -> Course:
    """Which lessons and tasks exist is not asked here: that differs between computers."""
    return parse_course(read_text(path), path)


def parse_course(text: str, path: Path = Path("course.toml")) -> Course:
    """`path` gives its id, and is named in errors."""
    top = Settings.parse(text, path)
    top.format(FORMAT)
    title, about = _heading(top, "title"), _heading(top, "about")
    tables, assumes = top.tables("lesson"), _ids(top, "assumes")
    top.finish()
    for name, value in (("title", title), ("[[lesson]]", tables)):
        if not value:
            raise top.place.fault(_("“{field}” is missing.").format(field=name))
    if len(tables) > MAX_LESSONS:
        message = _("A course has at most {limit} lessons.").format(limit=MAX_LESSONS)
        raise tables[MAX_LESSONS].place.fault(message)
    entries: dict[str, Entry] = {}
    for entry in map(_entry, tables):
        if entries.setdefault(entry.id, entry) is not entry:
            message = _("The lesson “{id}” is in this course twice.")
            raise entry.place.fault(message.format(id=entry.id))
    return Course(path.stem, title, about, tuple(entries.values()), assumes)


def _entry(table: Settings) -> Entry:
    id, roles = table.get("id", str).strip(), dict[str, str]()
    for role in ROLES:
        for task in _ids(table, role):
            if roles.setdefault(task, role) != role:
                message = _("The task “{id}” can be only one of core, stretch and skipped.")
                raise table.where(role).fault(message.format(id=task))
    statements = table.tables("can")
    table.finish()
    if len(statements) > MAX_STATEMENTS:
        message = _("A lesson has at most {limit} “I can” statements.")
        raise statements[MAX_STATEMENTS].place.fault(message.format(limit=MAX_STATEMENTS))
    return Entry(id, roles, tuple(map(_statement, statements)), table.place)


def _statement(table: Settings) -> Statement:
    tasks, words = _ids(table, "tasks"), _words(table)
    for name, value in (("tasks", tasks), (get_language(), words)):
        if not value:
            raise table.place.fault(_("“{field}” is missing.").format(field=name))
    return Statement(tasks, words, table.place)


def _ids(table: Settings, key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id.strip().lower() for id in table.texts(key)))


def _heading(top: Settings, key: str) -> Words:
    """One text for every language, or a text for each."""
    if isinstance(top.fields.get(key), str):
        words = _sentence(top, key)
        return {"en": words} if words else {}
    return _words(top.table(key))


def _words(table: Settings) -> Words:
    """A language that this kit does not speak may be another computer's."""
    codes = [key for key in table.fields if key not in table.taken]
    for key in codes:
        if key not in languages() and not re.fullmatch("[a-z]{2}", key):
            raise table.where(key).fault(unknown(key, [*table.taken, *languages()]))
    return {code: words for code in codes if (words := _sentence(table, code))}


def _sentence(table: Settings, key: str) -> str:
    words = " ".join(table.get(key, str).split())
    if len(words) > MAX_WORDS:
        message = _("This text is too long: the limit is {limit} characters.")
        raise table.where(key).fault(message.format(limit=MAX_WORDS))
    return words


def _lines(words: Words, prefix: str = "") -> Iterator[str]:
    return (f"{prefix}{lang} = {_toml(text)}" for lang, text in words.items())


def _toml(value: object) -> str:
    """TOML reads JSON's texts and lists, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
