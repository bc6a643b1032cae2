"""A lesson's worksheet and exit ticket, and the puzzles of each variant."""

from dataclasses import dataclass
from string import ascii_uppercase

from torpedo_edu.chance import child_seed
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.printables.handouts.source import (
    PaperError,
    Part,
    PuzzleSpot,
    sections,
    split_title,
)
from torpedo_edu.printables.puzzles import Puzzle, make_puzzle

USUAL_SEED, USUAL_VARIANTS = 0, 2
_TRIES = 12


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
        """The lesson's worksheet in that language, if it has one."""
        sheet, *tickets = sections(lesson.document("worksheet", lang) or "") or [[]]
        if len(tickets) > 1:
            message = _("A worksheet has one --- at most, before its exit ticket.")
            raise PaperError(tickets[1][0].line, message)
        ticket = split_title(tickets[0] if tickets else [])
        return cls(lesson.id, *split_title(sheet), *ticket) if sheet else None

    @property
    def spots(self) -> list[PuzzleSpot]:
        """The places of its puzzles, in the order of their numbers."""
        return [part for part in self.parts + self.ticket if isinstance(part, PuzzleSpot)]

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
                    if (puzzle := make_puzzle(spot.kind, spot.level, own_seed)).key not in taken:
                        break
                puzzles.append(puzzle)
            made[letter] = before = puzzles
        return made
