"""Proves a course file against its lessons, and lists what a new language still lacks."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from torpedo_edu.course.adapting import role_of
from torpedo_edu.course.courses import Entry, read_course
from torpedo_edu.course.judges.constructs import CONSTRUCTS
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import LessonError, Place, Settings, unknown
from torpedo_edu.course.teaching import untaught
from torpedo_edu.language import COMPLETE, _, languages, untranslated, words
from torpedo_edu.printables.handouts.source import DOCUMENTS


def course_faults(path: Path, at_hand: Mapping[str, Lesson], only: str = "") -> list[str]:
    """Each as "file:line: cause". With `only`, those that concern that one lesson."""
    try:
        course = read_course(path)
    except LessonError as error:
        return [error.message]
    found = [
        Settings.read(path).where("assumes").fault(unknown(name, list(CONSTRUCTS)))
        for name in course.assumes
        if name not in CONSTRUCTS
    ]
    for entry in course.entries:
        if only in ("", entry.id):
            found += _entry_faults(
                entry, at_hand, [each for each in course.title if each in COMPLETE]
            )
    for gap in untaught(course, at_hand):
        if only in ("", gap.task.lesson_id):
            advice = _("In {file}, an earlier core task needs: teaches = [{name}]")
            advice = advice.format(file=path.name, name=f'"{gap.construct}"')
            found.append(gap.task.place.fault(f"{gap.words()} {advice}"))
    return [fault.message for fault in found]


def _entry_faults(
    entry: Entry, at_hand: Mapping[str, Lesson], spoken: Sequence[str]
) -> Iterator[LessonError]:
    if not (lesson := at_hand.get(entry.id)):
        yield entry.place.fault(unknown(entry.id, list(at_hand)))
        return
    ids = [task.id for task in lesson.steps]
    named: list[tuple[str, Place]] = [(id, entry.place) for id in entry.roles]
    named += [(id, each.place) for each in entry.can for id in each.tasks]
    yield from (place.fault(unknown(id, ids)) for id, place in named if id not in ids)
    if all(role_of(entry, task) != "core" for task in lesson.steps):
        message = _("A lesson needs at least one core task. You can leave the whole lesson out.")
        yield entry.place.fault(message)
    # A title in one text is filed under English, and says nothing of the course's languages.
    for lang in spoken if len(spoken) > 1 else ():
        for each in entry.can:
            if lang not in each.words:
                yield each.place.fault(_("“{field}” is missing.").format(field=lang))


def still_missing(lessons: Sequence[Lesson], courses: Sequence[Path]) -> Iterator[str]:
    """Lines about each language that is only begun. None of this is a fault."""
    for lang in (each for each in languages() if each not in COMPLETE):
        lines = []
        for lesson in lessons:
            files = [f"{lang}.md"] * (lang not in lesson.written)
            for name in DOCUMENTS:
                wanted = any(lesson.document_path(name, each).is_file() for each in lesson.written)
                path = lesson.document_path(name, lang)
                files += [path.name] * (wanted and not path.is_file())
            lines += [f"{lesson.folder}: {', '.join(files)}"] * bool(files)
        for path in courses:
            if count := _unsaid(path, lang):
                lines.append(f"{path}: " + _("texts: {count}").format(count=count))
        if count := untranslated(lang):
            command = f"python scripts/messages.py {lang}"
            lines.append(_("messages: {count}").format(count=count) + f" ({command})")
        if lines:
            yield _("Still to translate into {language}:").format(language=words(lang)["name"])
            yield from (f"  {line}" for line in lines)


def _unsaid(path: Path, lang: str) -> int:
    try:
        course = read_course(path)
    except LessonError:
        return 0
    texts = [course.title, course.about, *(s.words for each in course.entries for s in each.can)]
    return sum(lang not in each for each in texts if each)
