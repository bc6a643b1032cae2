"""An author's own question on a worksheet: a blank, with code and an answer right under it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from torpedo_edu.course.source import Place
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, stacked
from torpedo_edu.printables.puzzles import Puzzle, Trial, figures
from torpedo_edu.printables.puzzles.blanks import BLANKS

MAX_LINES, MAX_LETTERS = 12, 60
_FENCE = r" {0,3}```[^`\n]*\n(?P<code>(?:.*\n)*?) {0,3}``` *\n"
_VERSION = re.compile(rf"(?:{_FENCE})?(?P<quote>(?: {{0,3}}>.*\n)*)")
_HINT = re.compile(r"^ *hint *: *(.*)\n", re.IGNORECASE | re.MULTILINE)


class Version(NamedTuple):
    """What one sheet asks. The answer is words, a program, or both."""

    code: str
    answer: str
    program: str
    hint: str


@dataclass(frozen=True)
class OwnQuestion(Puzzle):
    """It has no code to open it on screen. `program` is the part of its key that is Python."""

    program: str = ""


def read_versions(text: str, place: Place) -> tuple[tuple[Version, ...], str]:
    """Those that the text starts with, and the rest of it. An empty line ends them."""
    versions, text = [], text + "\n"
    while (found := _VERSION.match(text)) and found["quote"]:
        quote = re.sub(r"(?m)^ {0,3}> ?", "", found["quote"])
        hint, quote = " ".join(_HINT.findall(quote)), _HINT.sub("", quote)
        fence = re.search(_FENCE, quote)
        words = " ".join(re.sub(_FENCE, "", quote).split())
        code, program = _tidy(found["code"] or "", place), _tidy(fence[1] if fence else "", place)
        if not words and not program:
            raise place.fault(_("This question has a hint, but no answer."))
        versions.append(Version(code, words, program, hint))
        text = text[found.end() :]
    return tuple(versions), text[:-1]


def _tidy(code: str, place: Place) -> str:
    lines = code.expandtabs(4).rstrip().split("\n")
    if len(lines) > MAX_LINES or max(map(len, lines)) > MAX_LETTERS:
        message = _("A question's code has at most {lines} lines of {letters} characters.")
        raise place.fault(message.format(lines=MAX_LINES, letters=MAX_LETTERS))
    return "\n".join(lines)


def own_question(words: str, blank: str, number: int, version: Version) -> OwnQuestion:
    """The question as a puzzle, so that it is numbered, drawn and keyed like the others."""

    def drawing(palette: Palette) -> Picture:
        room = BLANKS[blank].draw(number, palette)
        return stacked([_plate(version.code, palette), room], 0) if version.code else room

    solved = (lambda palette: _plate(version.program, palette)) if version.program else None
    return OwnQuestion(
        words, drawing, version.answer, _unjudged, "", solved, program=version.program
    )


def _plate(code: str, palette: Palette) -> Picture:
    return figures.code(code.split("\n"), palette, figures.CARD, figures.ROOMY_TYPE)


def _unjudged(_answer: str) -> Trial:
    raise NotImplementedError("Only a teacher reads the answer to an author's own question.")
