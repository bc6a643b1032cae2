"""Finds lessons by their folders."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from torpedo_edu.course.lesson import Lesson, read_lesson
from torpedo_edu.course.source import unknown
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import bundled, work_folder
from torpedo_edu.language import get_language

# An author's own lesson travels with its notebook, in this folder beside it.
TRAVELLING = ".lessons"
QUIZZES = "quizzes"
# The chosen course: a file in the work folder, or the class's in a pupil's record.
COURSE_FILE, COURSE_SLOT = "course.toml", "course"


def lessons(folder: Path | str | None = None) -> list[Lesson]:
    """The lessons in a folder, in order; by default the kit's own."""
    return [load(path) for path in lesson_folders(bundled("lessons") if folder is None else folder)]


def lesson_folders(folder: Path | str) -> list[Path]:
    """The folders in this one that hold a lesson.toml, or this one if it does."""
    folder = Path(folder)
    if (folder / "lesson.toml").is_file():
        return [folder if folder.name not in ("", "..") else folder.resolve()]
    return sorted((path.parent for path in folder.glob("*/lesson.toml")), key=in_order)


def source_folders(folder: Path) -> list[Path]:
    """The lessons in a folder, then what is in its quizzes/, pages/ and teacher/ folders."""
    pages = [path.parent for home in ("pages", "teacher") for path in folder.glob(f"{home}/*/*.md")]
    return lesson_folders(folder) + lesson_folders(folder / QUIZZES) + sorted(set(pages))


def kits_own() -> list[Lesson]:
    """The lessons and pages that come with the kit, but for any that an author is still mending."""
    return readable(source_folders(bundled("lessons")))


def folders_at_hand() -> dict[str, Path]:
    """By id, in order: the kit's own lessons, and those that came with the user's notebooks."""
    homes = (work_folder() / get_language(), Path.cwd())
    folders = (
        bundled("lessons"),
        bundled("lessons") / QUIZZES,
        *(home / TRAVELLING for home in homes),
    )
    found = {path.name: path for folder in folders for path in lesson_folders(folder)}
    return {path.name: path for path in sorted(found.values(), key=in_order)}


def readable_lessons() -> list[Lesson]:
    """The lessons at hand, less the quizzes and any that an author is still mending."""
    return [each for each in readable(folders_at_hand().values()) if not each.quiz_for]


def readable(folders: Iterable[Path]) -> list[Lesson]:
    """The lessons and pages in those of these folders that can be read."""
    found = []
    for path in folders:
        with suppress(KitError):
            found.append(load(path))
    return found


def find_lesson(id: str) -> Lesson:
    """One of the lessons at hand, or the lesson in the folder that `id` names."""
    pages = lesson_folders(bundled("lessons") / "pages")
    folders = {path.name: path for path in pages} | folders_at_hand()
    if id not in folders and not (Path(id) / "lesson.toml").is_file():
        raise NotationError("unknown_lesson", unknown(str(id), list(folders)))
    return load(folders.get(id) or Path(id))


def load(folder: Path) -> Lesson:
    """A lesson or a page, read again only if its files have changed."""
    files = [(path.name, path.stat()) for path in sorted(folder.iterdir()) if path.is_file()]
    stamp = tuple((name, stat.st_mtime_ns, stat.st_size) for name, stat in files)
    return _load(folder, folder.resolve(), stamp)


@lru_cache(maxsize=64)
def _load(folder: Path, _resolved: Path, _stamp: object) -> Lesson:
    return read_lesson(folder)


def in_order(folder: Path) -> tuple[int, str]:
    """Sorts lessons by the numbers that their folders begin with."""
    digits = len(folder.name) - len(folder.name.lstrip("0123456789"))
    return int(folder.name[:digits] or 10**6), folder.name
