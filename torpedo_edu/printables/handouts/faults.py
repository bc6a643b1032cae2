"""What an author should mend in a lesson's worksheet, guide and slides."""

from collections.abc import Iterator

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import IMAGE, references
from torpedo_edu.course.source import LessonError, Place
from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.notation import excerpt
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.printables.handouts.source import SPOTS, Spot, Worksheet, sections_of

DOCUMENTS = ("worksheet", "guide", "slides")
Outline = list[tuple[str, int]]


def paper_faults(lesson: Lesson) -> list[str]:
    """Each fault as "file:line: cause". A lesson needs none of the three documents."""
    faults: list[LessonError] = []
    for name in DOCUMENTS:
        try:
            faults += _faults(lesson, name)
        except LessonError as error:
            faults.append(error)
    return [fault.message for fault in faults]


def cannot_be_shown(address: str, place: Place) -> LessonError:
    """A picture file beside the text is copied nowhere, and would show as broken."""
    message = _("“{text}” cannot be shown here. Use picture:NAME.")
    return place.fault(message.format(text=excerpt(address)))


def _faults(lesson: Lesson, name: str) -> Iterator[LessonError]:
    texts = {lang: lesson.document(name, lang) or "" for lang in lesson.languages}
    model: tuple[str, Outline] | None = None
    for lang, text in texts.items():
        path = lesson.document_path(name, lang)
        if not text.strip():
            if any(texts.values()):
                message = _("This file is missing or empty, but another language has it.")
                yield Place(path).fault(message)
            continue
        for line, address in references(IMAGE, text):
            if address.startswith("picture:"):
                try:
                    lesson.picture(address.removeprefix("picture:"), lang, MONO)
                except KitError as error:
                    yield Place(path, line).fault(error.message)
            elif name == "guide" or not address.lower().startswith(SPOTS):
                yield cannot_be_shown(address, Place(path, line))
        try:
            outline = _outline(lesson, name, lang, text)
        except LessonError as error:
            yield error
            continue
        model = model or (path.name, outline)
        for (theirs, _line), (ours, line) in zip(model[1], outline, strict=False):
            if theirs != ours:
                message = _("Here is {ours}, where {file} has {theirs}.")
                said = message.format(ours=ours, theirs=theirs, file=model[0])
                yield Place(path, line).fault(said)
                break


def _outline(lesson: Lesson, name: str, lang: str, text: str) -> Outline:
    """The puzzles, blanks and rules in order, which all languages must share."""
    if name == "guide":
        return []
    if name == "worksheet":
        Worksheet.of(lesson, lang)
    outline: Outline = []
    for at, parts in enumerate(sections_of(lesson, name, lang)):
        outline += [("---", parts[0].line)] if at else []
        for spot in (part for part in parts if isinstance(part, Spot)):
            said = f"puzzle:{spot.kind}/{spot.number}" if spot.is_puzzle else f"blank:{spot.kind}"
            outline.append((said, spot.line))
    return [*outline, (_("the end of the file"), len(text.splitlines()))]
