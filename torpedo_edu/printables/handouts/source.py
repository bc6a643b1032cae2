"""How worksheets and slides are written: Markdown, cut by `---`, with a line for each puzzle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.notation import excerpt
from torpedo_edu.printables.puzzles import KINDS, LEVELS
from torpedo_edu.printables.puzzles.blanks import BLANKS

_SPOT = re.compile(r"!\[([^\[\]]*)\]\(\s*(puzzle|blank):([^()]*)\)", re.IGNORECASE)


class PaperError(NotationError):
    """A fault on one line of a lesson's Markdown."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__("bad_paper", message)
        self.line = line


@dataclass(frozen=True)
class Words:
    """Plain Markdown."""

    text: str
    line: int


@dataclass(frozen=True)
class PuzzleSpot:
    """`![caption](puzzle:KIND/LEVEL)`"""

    kind: str
    level: int
    caption: str
    line: int


@dataclass(frozen=True)
class BlankSpot:
    """`![caption](blank:KIND/NUMBER)`"""

    kind: str
    number: int
    caption: str
    line: int


Part = Words | PuzzleSpot | BlankSpot


def sections(text: str) -> list[list[Part]]:
    """The parts between the `---` rules. A spot that cannot be read is a PaperError."""
    found: list[list[Part]] = [[]]
    for number, line, in_code in numbered_lines(text):
        parts = found[-1]
        if not in_code and re.fullmatch(r" {0,3}-{3,}\s*", line):
            found.append([])
        elif not in_code and _SPOT.search(line):
            if _SPOT.sub("", line).strip():
                raise PaperError(number, _("A puzzle or a blank needs a line of its own."))
            parts += [_spot(match, number) for match in _SPOT.finditer(line)]
        elif parts and isinstance(last := parts[-1], Words):
            parts[-1] = Words(f"{last.text}\n{line}", last.line)
        elif line.strip():
            parts.append(Words(line, number))
    return [parts for parts in found if parts]


def numbered_lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line with its number, and whether it belongs to fenced code."""
    fence = ""
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        marker = re.match(r"[\s>]*(`{3,}(?!.*`)|~{3,})", line)
        yield number, line, bool(fence or marker)
        if marker and not fence:
            fence = marker[1]
        elif marker and marker[1].startswith(fence):
            fence = ""


def split_title(parts: list[Part]) -> tuple[str, list[Part]]:
    """The heading that the parts start with, if any, and the rest."""
    first = parts[0] if parts else None
    if not isinstance(first, Words) or not (found := re.match(r"#{1,2} +(.*)", first.text)):
        return "", parts
    rest = first.text[found.end() :]
    return found[1].strip(), [Words(rest, first.line), *parts[1:]] if rest.strip() else parts[1:]


def _spot(match: re.Match[str], line: int) -> Part:
    caption, is_puzzle = match[1].strip(), match[2].lower() == "puzzle"
    kind, _slash, number = (piece.strip() for piece in match[3].lower().partition("/"))
    kinds = KINDS if is_puzzle else BLANKS
    if kind not in kinds:
        message = _("There is no kind of puzzle called “{text}”. The kinds are: {kinds}.")
        raise PaperError(line, message.format(text=excerpt(kind), kinds=", ".join(kinds)))
    allowed = range(1, LEVELS + 1) if is_puzzle else BLANKS[kind].numbers
    if number and number not in map(str, allowed):
        message = _("After “{kind}/” comes a number from {lowest} to {highest}.")
        raise PaperError(line, message.format(kind=kind, lowest=allowed[0], highest=allowed[-1]))
    if is_puzzle:
        return PuzzleSpot(kind, int(number or 1), caption, line)
    return BlankSpot(kind, int(number or BLANKS[kind].usual), caption, line)
