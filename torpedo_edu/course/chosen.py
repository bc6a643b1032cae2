"""Which course is followed here. With none chosen, every lesson is as its author wrote it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from torpedo_edu.course.catalogue import COURSE_FILE, COURSE_SLOT, TRAVELLING
from torpedo_edu.course.courses import Course, parse_course
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.source import read_text, unknown
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import bundled, typed_path, work_folder
from torpedo_edu.language import languages
from torpedo_edu.notation import tidy
from torpedo_edu.storage import write_atomically

_parsed = lru_cache(maxsize=16)(parse_course)


def course_files(folder: Path) -> list[Path]:
    """Those of a folder of lessons."""
    return sorted((folder / "courses").glob("*.toml"))


def known_courses() -> list[Course]:
    """The kit's, and those that came with an author's notebooks, less any that cannot be read."""
    homes = [bundled("lessons"), *(work_folder() / lang / TRAVELLING for lang in languages())]
    found = {}
    for path in (path for home in homes for path in course_files(home)):
        with suppress(KitError):
            found[path.stem] = _read(path)
    return list(found.values())


def find_course(name: str | Path, lessons: Path | None = None) -> Course:
    """A known course by its id or its title in any language, or the one in this file.

    Those of an author's folder of `lessons` come first.
    """
    courses = [*map(_read, course_files(lessons) if lessons else ()), *known_courses()]
    for course in courses:
        if tidy(str(name)) in map(tidy, (course.id, *course.title.values())):
            return course
    path = typed_path(name)
    if path.suffix or path.is_file():
        return _read(path)
    raise NotationError("unknown_course", unknown(str(name), [each.id for each in courses]))


def folders_course(folder: Path | None = None) -> Course | None:
    """The one chosen in a work folder. A file that cannot be read is an error."""
    path = (folder or work_folder()) / COURSE_FILE
    return _read(path) if path.is_file() else None


def choose_course(course: Course | None, folder: Path | None = None) -> None:
    """For a work folder. None brings back every lesson."""
    path = (folder or work_folder()) / COURSE_FILE
    if course:
        write_atomically(path, course.text())
    else:
        path.unlink(missing_ok=True)


def chosen_course(progress: Progress | None = None) -> Course | None:
    """That of the pupil's class, else the work folder's. A damaged one keeps nobody from work."""
    if progress and (text := progress.kept(COURSE_SLOT)):
        with suppress(KitError):
            return _parsed(text)
    with suppress(KitError):
        return folders_course()
    return None


def class_course(data: Path) -> Course | None:
    """That in a class server's data folder, else in the work folder around it."""
    with suppress(KitError):
        return folders_course(data) or folders_course(data.resolve().parent)
    return None


def shaped(lesson: Lesson, course: Course | None) -> Lesson:
    """As the course has it, if it has it."""
    entry = course.entry(lesson.id) if course else None
    return entry.shape(lesson) if entry else lesson


def routes(
    lessons: Iterable[Lesson], course: Course | None
) -> list[tuple[Course | None, list[Lesson]]]:
    """The chosen course's lessons; with none, each lesson once, under its course or under None."""
    left = {lesson.id: lesson for lesson in lessons if not (lesson.is_page or lesson.quiz_for)}
    if course and (taught := course.lessons(left)):
        return [(course, taught)]
    found: list[tuple[Course | None, list[Lesson]]] = []
    for each in known_courses():
        found.append((each, [left.pop(entry.id) for entry in each.entries if entry.id in left]))
    return [route for route in (*found, (None, list(left.values()))) if route[1]]


def with_quizzes(taught: list[Lesson], at_hand: Iterable[Lesson]) -> list[Lesson]:
    """A course's lessons, after its starting quiz."""
    ids = {lesson.id for lesson in taught}
    return [each for each in at_hand if each.quiz_for in ids] + taught


def _read(path: Path) -> Course:
    return _parsed(read_text(path), path)
