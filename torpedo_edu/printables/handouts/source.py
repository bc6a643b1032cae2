"""Worksheets and slides as they are written, and what an author should mend in them.

They are Markdown, cut by `---`, with a line for a puzzle.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple, TypeGuard

from torpedo_edu.chance import child_seed
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import IMAGE, PICTURE, code_lines, references
from torpedo_edu.course.source import LessonError, Place
from torpedo_edu.errors import KitError, excerpt
from torpedo_edu.language import COMPLETE, _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.pictures.shapes import Image
from torpedo_edu.printables.handouts.questions import Version, own_question, read_versions
from torpedo_edu.printables.puzzles import KINDS, LEVELS, Puzzle, check_kind, make_puzzle
from torpedo_edu.printables.puzzles.blanks import BLANKS
from torpedo_edu.printables.supplies import needs_of

SPOTS = ("puzzle:", "blank:")
_TRIES = 12
# After an easier sheet's letter. A word would label the child who gets it.
EASIER = "•"
USUAL_SEED, USUAL_VARIANTS = 0, 2
DOCUMENTS = ("worksheet", "guide", "slides")
Outline = list[tuple[str, int]]


class Words(NamedTuple):
    """Plain Markdown."""

    text: str
    line: int


class Spot(NamedTuple):
    """`![caption](puzzle:KIND/LEVEL)` or `![caption](blank:KIND/NUMBER)`

    A blank with `versions` is the author's own question. A `worked` puzzle shows its answer.
    """

    is_puzzle: bool
    kind: str
    number: int
    caption: str
    line: int
    versions: tuple[Version, ...] = ()
    worked: bool = False

    @property
    def has_key(self) -> bool:
        return self.is_puzzle or bool(self.versions)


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


def _with_answers(parts: list[Part], lesson: Lesson, lang: str) -> list[Part]:
    """Code and quotes under a blank become part of it. In format 1, an empty line parts them."""
    path, gaps = lesson.document_path("worksheet", lang), lesson.format > 1
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        under = isinstance(last, Spot) and (
            part.line == last.line + 1 or (gaps and not last.is_puzzle)
        )
        if isinstance(part, Words) and isinstance(last, Spot) and under:
            versions, rest = read_versions(part.text, Place(path, part.line))
            if versions and last.is_puzzle:
                message = _("A puzzle brings its own answer. Only a blank takes one.")
                raise Place(path, part.line).fault(message)
            joined[-1] = last._replace(versions=versions)
            line = part.line + part.text.count("\n") - rest.count("\n")
            joined += [Words(rest, line)] if rest.strip() else []
        else:
            joined.append(part)
    return joined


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
    is_easier: bool = False

    @classmethod
    def of(cls, lesson: Lesson, lang: str) -> "Worksheet | None":
        path, written = (
            lesson.document_path("worksheet", lang),
            sections_of(lesson, "worksheet", lang),
        )
        sheet, *tickets = [_with_answers(parts, lesson, lang) for parts in written] or [[]]
        if len(tickets) > 1:
            message = _("A worksheet has one --- at most, before its exit ticket.")
            raise Place(path, tickets[1][0].line).fault(message)
        ticket = _split_title(tickets[0] if tickets else [])
        return cls(lesson.id, *_split_title(sheet), *ticket) if sheet else None

    @property
    def spots(self) -> list[Spot]:
        """The places of its puzzles and of its own questions, in order."""
        return [p for p in self.parts + self.ticket if isinstance(p, Spot) and p.has_key]

    def easier(self) -> "Worksheet":
        """Puzzles of the first level, each after a worked one of its kind; and the author's hints.

        It has no more cards than before, so there is room for two kinds or so: the ticket's first.
        """
        puzzles, ticket = (
            [p for p in parts if _is_puzzle(p)] for parts in (self.parts, self.ticket)
        )
        first = {spot.kind: spot._replace(number=1, caption="") for spot in reversed(puzzles)}
        tested = {spot.kind for spot in ticket}
        ranked = sorted(first.values(), key=lambda spot: (spot.kind not in tested, spot.line))
        kept = sorted(ranked[: max(1, len(puzzles) // 2)], key=lambda spot: spot.line)
        waiting = [each for spot in kept for each in (spot._replace(worked=True), spot)]
        waiting += (kept * len(puzzles))[: max(0, len(puzzles) - len(waiting))]
        parts: list[Part] = []
        for part in self.parts:
            taken = len(waiting) if puzzles and part is puzzles[-1] else int(_is_puzzle(part))
            parts += waiting[:taken] if taken else [part]
            del waiting[:taken]
        lowered = [p._replace(number=1) if _is_puzzle(p) else p for p in self.ticket]
        return replace(self, parts=parts, ticket=lowered, is_easier=True)

    def variants(self, seed: int, count: int) -> dict[str, list[Puzzle]]:
        """The puzzles of variants A, B and so on.

        Where it can be, an answer is unlike the neighbour's, and unlike the others of its kind.
        """
        check_number("variants", count, 1, len(ascii_uppercase))
        made: dict[str, list[Puzzle]] = {}
        before: list[Puzzle] = []
        for turn, plain in enumerate(ascii_uppercase[:count]):
            letter, puzzles = plain + EASIER * self.is_easier, list[Puzzle]()
            for at, spot in enumerate(filter(_is_puzzle, self.spots)):
                twins = [each for each in puzzles if each.kind == spot.kind]
                twins = twins if self.is_easier else twins[-1:]
                taken = {each.key for each in twins + before[at : at + 1]}
                for attempt in range(_TRIES):
                    own_seed = child_seed(seed, self.lesson, letter, at, attempt)
                    if (puzzle := make_puzzle(spot.kind, spot.number, own_seed)).key not in taken:
                        break
                puzzles.append(puzzle)
            before, drawn = puzzles, iter(puzzles)
            made[letter] = [next(drawn) if s.is_puzzle else self._own(s, turn) for s in self.spots]
        return made

    def keys(self, seed: int, count: int) -> dict[str, list[Puzzle]]:
        """Of each variant, the puzzles that have a number."""
        return {
            letter: [
                each for spot, each in zip(self.spots, puzzles, strict=True) if not spot.worked
            ]
            for letter, puzzles in self.variants(seed, count).items()
        }

    def _own(self, spot: Spot, turn: int) -> Puzzle:
        version, words = spot.versions[turn % len(spot.versions)], spot.caption
        hint = version.hint or spot.versions[0].hint
        if hint and self.is_easier:
            words += "\n" + _("Hint: {hint}").format(hint=hint)
        return own_question(words, spot.kind, spot.number, version)


def _is_puzzle(part: Part) -> TypeGuard[Spot]:
    return isinstance(part, Spot) and part.is_puzzle


def paper_faults(lesson: Lesson) -> list[str]:
    """Each fault as "file:line: cause". A lesson needs none of the three documents."""
    faults: list[LessonError] = []
    for name in DOCUMENTS:
        try:
            faults += _faults(lesson, name)
        except LessonError as error:
            faults.append(error)
    try:
        needs_of(lesson)
    except LessonError as error:
        faults.append(error)
    return [fault.message for fault in faults]


def picture_faults(lesson: Lesson, lang: str, address: str, place: Place) -> Iterator[LessonError]:
    """Whether what an image in the Markdown names can be drawn, also on paper."""
    if not PICTURE.fullmatch(f"![]({address})"):
        message = _(
            "“{text}” cannot be shown here. Use picture:NAME, or a file's name with no spaces."
        )
        yield place.fault(message.format(text=excerpt(address)))
        return
    try:
        picture = lesson.picture(address.removeprefix("picture:"), lang, MONO)
        for image in (shape for shape in picture.shapes if isinstance(shape, Image)):
            from torpedo_edu.pictures.pdf_images import decoded

            decoded(image)
    except KitError as error:
        yield place.fault(error.message)


def _faults(lesson: Lesson, name: str) -> Iterator[LessonError]:
    texts = {lang: lesson.document(name, lang) or "" for lang in lesson.written}
    model: tuple[str, Outline] | None = None
    for lang, text in texts.items():
        path = lesson.document_path(name, lang)
        if not text.strip():
            if lang in COMPLETE and any(texts.values()):
                message = _("This file is missing or empty, but another language has it.")
                yield Place(path).fault(message)
            continue
        for line, address in references(IMAGE, text):
            if name == "guide" or not address.lower().startswith(SPOTS):
                yield from picture_faults(lesson, lang, address, Place(path, line))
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
    written = sections_of(lesson, name, lang)
    if name == "worksheet":
        Worksheet.of(lesson, lang)
        written = [_with_answers(parts, lesson, lang) for parts in written]
    outline: Outline = []
    for at, parts in enumerate(written):
        outline += [("---", parts[0].line)] if at else []
        for spot in (part for part in parts if isinstance(part, Spot)):
            said = f"puzzle:{spot.kind}/{spot.number}" if spot.is_puzzle else f"blank:{spot.kind}"
            outline.append((said + " >" * len(spot.versions), spot.line))
    return [*outline, (_("the end of the file"), len(text.splitlines()))]
