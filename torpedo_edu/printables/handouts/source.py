"""Worksheets and slides as they are written, and what an author should mend in them.

They are Markdown, cut by `---`, with a line for a puzzle.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from torpedo_edu.chance import child_seed
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import IMAGE, code_lines, references
from torpedo_edu.course.source import LessonError, Place
from torpedo_edu.errors import KitError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.printables.puzzles import KINDS, LEVELS, Puzzle, check_kind, make_puzzle
from torpedo_edu.printables.puzzles.blanks import BLANKS

SPOTS = ("puzzle:", "blank:")
_TRIES = 12
USUAL_SEED, USUAL_VARIANTS = 0, 2
DOCUMENTS = ("worksheet", "guide", "slides")
Outline = list[tuple[str, int]]


class Words(NamedTuple):
    """Plain Markdown."""

    text: str
    line: int


class Spot(NamedTuple):
    """`![caption](puzzle:KIND/LEVEL)` or `![caption](blank:KIND/NUMBER)`"""

    is_puzzle: bool
    kind: str
    number: int
    caption: str
    line: int


Part = Words | Spot


def sections(text: str, path: Path) -> list[list[Part]]:
    """The parts between the `---` rules. A spot that cannot be read is a LessonError."""
    found: list[list[Part]] = [[]]
    code = code_lines(lines := text.split("\n"))
    for number, line in enumerate(lines, 1):
        parts, place = found[-1], Place(path, number)
        spots = list(filter(_is_spot, IMAGE.finditer(line)))
        if number not in code and re.fullmatch(r" {0,3}-{3,}\s*", line):
            found.append([])
        elif number not in code and spots:
            if IMAGE.sub(lambda each: "" if _is_spot(each) else each[0], line).strip():
                raise place.fault(_("A puzzle or a blank needs a line of its own."))
            parts += [_spot(each[1], each[2], place) for each in spots]
        elif parts and isinstance(last := parts[-1], Words):
            parts[-1] = Words(f"{last.text}\n{line}", last.line)
        elif line.strip():
            parts.append(Words(line, number))
    return [parts for parts in found if parts]


def sections_of(lesson: Lesson, name: str, lang: str) -> list[list[Part]]:
    """Those of a lesson's "worksheet" or "slides", or none if it lacks that document."""
    return sections(lesson.document(name, lang) or "", lesson.document_path(name, lang))


def _split_title(parts: list[Part]) -> tuple[str, list[Part]]:
    """The heading that the parts start with, if any, and the rest."""
    first = parts[0] if parts else None
    if not isinstance(first, Words) or not (found := re.match(r"#{1,2} +(.*)", first.text)):
        return "", parts
    rest = first.text[found.end() :]
    return found[1].strip(), [Words(rest, first.line), *parts[1:]] if rest.strip() else parts[1:]


def _is_spot(image: re.Match[str]) -> bool:
    return image[2].lower().startswith(SPOTS)


def _spot(caption: str, address: str, place: Place) -> Spot:
    family, _colon, name = address.lower().partition(":")
    kind, _slash, number = map(str.strip, name.partition("/"))
    is_puzzle = family == "puzzle"
    with place.blamed():
        check_kind(kind, KINDS if is_puzzle else BLANKS)
    allowed = range(1, LEVELS + 1) if is_puzzle else BLANKS[kind].numbers
    if number and number not in map(str, allowed):
        message = _("After “{kind}/” comes a number from {lowest} to {highest}.")
        raise place.fault(message.format(kind=kind, lowest=allowed[0], highest=allowed[-1]))
    usual = 1 if is_puzzle else BLANKS[kind].usual
    return Spot(is_puzzle, kind, int(number or usual), caption.strip(), place.line)


@dataclass(frozen=True)
class Worksheet:
    """What the author wrote. An empty title is one that was left to the kit."""

    lesson: str
    title: str
    parts: list[Part]
    ticket_title: str
    ticket: list[Part]

    @classmethod
    def of(cls, lesson: Lesson, lang: str) -> "Worksheet | None":
        sheet, *tickets = sections_of(lesson, "worksheet", lang) or [[]]
        if len(tickets) > 1:
            message = _("A worksheet has one --- at most, before its exit ticket.")
            place = Place(lesson.document_path("worksheet", lang), tickets[1][0].line)
            raise place.fault(message)
        ticket = _split_title(tickets[0] if tickets else [])
        return cls(lesson.id, *_split_title(sheet), *ticket) if sheet else None

    @property
    def spots(self) -> list[Spot]:
        """The places of its puzzles, in the order of their numbers."""
        return [p for p in self.parts + self.ticket if isinstance(p, Spot) and p.is_puzzle]

    def variants(self, seed: int, count: int) -> dict[str, list[Puzzle]]:
        """The puzzles of variants A, B and so on.

        Where it can be, an answer is unlike the neighbour's, and unlike the others of its kind.
        """
        check_number("variants", count, 1, len(ascii_uppercase))
        made: dict[str, list[Puzzle]] = {}
        before: list[Puzzle] = []
        for letter in ascii_uppercase[:count]:
            puzzles: list[Puzzle] = []
            for at, spot in enumerate(self.spots):
                twins = [each for each in puzzles if each.kind == spot.kind][-1:]
                taken = {each.key for each in twins + before[at : at + 1]}
                for attempt in range(_TRIES):
                    own_seed = child_seed(seed, self.lesson, letter, at, attempt)
                    if (puzzle := make_puzzle(spot.kind, spot.number, own_seed)).key not in taken:
                        break
                puzzles.append(puzzle)
            made[letter] = before = puzzles
        return made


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
