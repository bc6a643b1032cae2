"""What the home screen shows. extension/src/answers.ts has its shape."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from torpedo_edu.course.chosen import chosen_course, folders_course, routes, with_quizzes
from torpedo_edu.course.courses import said
from torpedo_edu.course.desk import Desk
from torpedo_edu.course.lesson import Lesson, numbered_title
from torpedo_edu.course.marks import unseen
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.course.standing import changes, core_share, finished, in_space, next_lesson
from torpedo_edu.errors import KitError
from torpedo_edu.jupyter.view_words import view_words
from torpedo_edu.language import _, get_language, languages, words
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.storage import write_atomically
from torpedo_edu.widgets.home import tiles
from torpedo_edu.widgets.home.shelf import Book, Shelf

Values = dict[str, Any]


def overview(desk: Desk, shelf: Shelf, teacher: bool) -> Values:
    """A teacher's has the teacher's pages, and each lesson's guide, slides and solutions."""
    books, progress = shelf.books(), desk.progress
    found = routes((book.lesson for book in books.values()), chosen_course(progress))
    # A starting quiz may be left out, so the way leads through it only once it was opened.
    opened = [books[id].lesson for id in [progress.kept("last")] if id in books]
    way = [lesson for _course, lessons in found for lesson in with_quizzes(lessons, opened)]
    here = next_lesson(way, progress)
    headings = {"greeting": _("Hello, {name}!").format(name=desk.student)}
    if teacher:
        headings = {"greeting": _("The teacher's desk")}
    return {
        "language": get_language(),
        "languages": {lang: words(lang)["name"] for lang in languages()},
        "words": view_words() | headings,
        "pupil": {"key": desk.key, "name": desk.student} if desk.key else None,
        "pupils": [{"key": each.key, "name": each.name} for each in desk.pupils()],
        "suggestions": desk.suggested_names(),
        "notices": desk.logbook.take_notices() + _course_trouble() + _marked(books, progress),
        "unclaimed": [_unclaimed(work) for work in desk.unclaimed()[:1]],
        "crest": [to_svg(tiles.craft(flies)) for flies in (False, True)],
        "onward": _onward(books, progress, here) if desk.key else None,
        "routes": [
            {
                "title": said(each.title) if each else _("More lessons"),
                "about": said(each.about) if each else "",
                "tally": _tally(lessons, progress) if desk.key else "",
                "stops": [
                    _stop(lesson, progress, lesson is here and bool(desk.key))
                    | {"papers": _papers(lesson, books[lesson.id], shelf) if teacher else []}
                    for lesson in with_quizzes(lessons, (book.lesson for book in books.values()))
                ],
            }
            for each, lessons in found
        ],
        **{
            group: [_tile(id, get_language()) for id in ids if id in books]
            for group, ids in (
                ("games", tiles.GAMES),
                ("more", tiles.MORE),
                ("desk", tiles.DESK * teacher),
            )
        },
    }


@cache
def _tile(id: str, _lang: str) -> Values:
    title, about, draw = tiles.tiles()[id]
    return {"id": id, "title": title, "about": about, "picture": to_svg(draw())}


def _onward(books: Mapping[str, Book], progress: Progress, here: Lesson | None) -> Values | None:
    last = progress.kept("last")
    title = _("Continue") if last or progress.tasks else _("Start here")
    if last in books and last in tiles.tiles():
        tile = _tile(last, get_language())
        return tile | {"title": title, "about": tile["title"]}
    if here is None:
        return None
    picture = to_svg(tiles.craft(in_space(here)))
    return {"id": here.id, "title": title, "about": numbered_title(here), "picture": picture}


def _stop(lesson: Lesson, progress: Progress, here: bool) -> Values:
    records = [progress.of(task.key) for task in lesson.steps]
    return {
        "id": lesson.id,
        "number": str(lesson.number or ("?" if lesson.quiz_for else "+")),
        "title": lesson.title(),
        "about": _tally([lesson], progress),
        "tasks": list(map(_state, records)),
        "stretch": [task.stretch for task in lesson.steps],
        "share": core_share(lesson, progress),
        "done": finished(lesson, progress),
        "stars": sum(record.star for record in records),
        "inSpace": in_space(lesson),
        "craft": to_svg(tiles.craft(in_space(lesson))) if here else "",
    }


def _papers(lesson: Lesson, book: Book, shelf: Shelf) -> list[Values]:
    home, stem = f"teacher/{book.lang}", book.file.stem
    paths = {
        _("Guide"): _guide(lesson, f"{home}/guides/{stem}.md", shelf),
        _("Slides"): f"{home}/slides/{stem}.html",
        _("Solutions"): f"{home}/solutions/{stem}.ipynb",
    }
    return [
        {"title": title, "path": path}
        for title, path in paths.items()
        if (shelf.root / path).is_file()
    ]


def _guide(lesson: Lesson, path: str, shelf: Shelf) -> str:
    """Where the course changes the lesson, a copy of the guide that says so under its title."""
    if not (note := changes(lesson)):
        return path
    copy = path.removesuffix(".md") + ".course.md"
    try:
        title, _break, rest = (shelf.root / path).read_bytes().partition(b"\n")
        text, file = b"\n\n".join([title, note.encode(), rest]), shelf.root / copy
        if not file.is_file() or file.read_bytes() != text:
            write_atomically(file, text)
    except OSError:
        return path
    return copy


def _marked(books: Mapping[str, Book], progress: Progress) -> list[str]:
    words = _("Your teacher has marked your work. Look at the last step of: {lesson}")
    waiting = unseen(progress)
    return [words.format(lesson=book.lesson.title()) for id, book in books.items() if id in waiting]


def _course_trouble() -> list[str]:
    try:
        folders_course()
    except KitError as error:
        return [_("The course file cannot be read, so every lesson shows.") + f" {error.message}"]
    return []


def _unclaimed(work: Progress) -> Values:
    # It brings the widgets with it, which the home screen does not wait for.
    from torpedo_edu.widgets.lesson.name_plate import whose_work

    return {"key": work.key, "question": whose_work(work)}


def _tally(course: list[Lesson], progress: Progress) -> str:
    records = [progress.of(task.key) for lesson in course for task in lesson.steps]
    return _("Solved: {solved} of {count}. Stars: {stars}.").format(
        solved=sum(record.passed for record in records),
        count=len(records),
        stars=sum(record.star for record in records),
    )


def _state(record: TaskRecord) -> str:
    if record.passed:
        return "star" if record.star else "solved"
    return "tried" if record.attempts else "new"
