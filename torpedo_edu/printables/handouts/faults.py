"""What an author should mend in a lesson's worksheet, guide and slides."""

import re
from collections.abc import Iterator

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import LessonError
from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.notation import excerpt
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.printables.handouts.source import (
    BlankSpot,
    PaperError,
    PuzzleSpot,
    numbered_lines,
    sections,
)
from torpedo_edu.printables.handouts.worksheet import Worksheet

DOCUMENTS = ("worksheet", "guide", "slides")
Outline = list[tuple[str, int]]


def paper_faults(lesson: Lesson) -> list[str]:
    """Each fault as "file:line: cause". A lesson needs none of the three documents."""
    faults = []
    for name in DOCUMENTS:
        try:
            for lang, line, cause in _faults(lesson, name):
                faults.append(f"{lesson.folder / f'{lang}.{name}.md'}:{line}: {cause}")
        except LessonError as error:
            faults.append(error.message)
    return faults


def _faults(lesson: Lesson, name: str) -> Iterator[tuple[str, int, str]]:
    texts = {lang: lesson.document(name, lang) for lang in lesson.languages}
    outlines: dict[str, Outline] = {}
    for lang, text in texts.items():
        if not text or not text.strip():
            if any(texts.values()):
                yield lang, 1, _("This file is missing or empty, but another language has it.")
            continue
        yield from ((lang, *fault) for fault in _picture_faults(lesson, name, lang, text))
        try:
            if name == "worksheet":
                Worksheet.of(lesson, lang)
            outlines[lang] = [] if name == "guide" else _outline(text)
        except PaperError as error:
            yield lang, error.line, error.message
    for lang in list(outlines)[1:]:
        first = next(iter(outlines))
        for (theirs, _line), (ours, line) in zip(outlines[first], outlines[lang], strict=False):
            if theirs != ours:
                message = _("Here is {ours}, where {file} has {theirs}.")
                yield (
                    lang,
                    line,
                    message.format(ours=ours, theirs=theirs, file=f"{first}.{name}.md"),
                )
                break


def _outline(text: str) -> Outline:
    """The puzzles, blanks and rules in order, which all languages must share."""
    outline: Outline = []
    for at, parts in enumerate(sections(text)):
        outline += [("---", parts[0].line)] if at else []
        for part in parts:
            if isinstance(part, PuzzleSpot):
                outline.append((f"puzzle:{part.kind}/{part.level}", part.line))
            elif isinstance(part, BlankSpot):
                outline.append((f"blank:{part.kind}", part.line))
    return [*outline, (_("the end of the file"), len(text.splitlines()))]


def _picture_faults(lesson: Lesson, name: str, lang: str, text: str) -> Iterator[tuple[int, str]]:
    spots = () if name == "guide" else ("puzzle:", "blank:")
    for number, line, in_code in numbered_lines(text):
        prose = "" if in_code else re.sub(r"`[^`]*`", "", line)
        for address in map(str.strip, re.findall(r"!\[[^\[\]]*\]\(([^()]*)\)", prose)):
            if address.startswith("picture:"):
                try:
                    lesson.picture(address.removeprefix("picture:"), lang, MONO)
                except KitError as error:
                    yield number, error.message
            elif not address.lower().startswith(spots):
                message = _("“{text}” cannot be shown here. Use picture:NAME.")
                yield number, message.format(text=excerpt(address))
