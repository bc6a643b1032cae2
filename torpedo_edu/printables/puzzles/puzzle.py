"""A paper puzzle, the chance that makes it, and what comes of trying an answer to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.spaceship import Flight

T = TypeVar("T")
Drawing = Callable[[Palette], Picture]


@dataclass(frozen=True)
class Trial:
    """A verdict, with the flights to play or else a drawing of the answer, if there is either."""

    passed: bool
    message: str
    flights: tuple[Flight, ...] = ()
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Puzzle:
    """Its texts are in the language that was in use when it was made.

    `drawing` leaves room to answer on paper. `key` is one right answer, as it would be typed, and
    `how_to_type` tells a pupil the form. `remark` is for the teacher, and `solved` draws the key.
    """

    question: str
    drawing: Drawing = field(compare=False, repr=False)
    key: str
    judge: Callable[[str], Trial] = field(compare=False, repr=False)
    how_to_type: str
    solved: Drawing | None = field(default=None, compare=False, repr=False)
    remark: str = ""
    kind: str = ""
    level: int = 1
    code: str = ""
    key_is_code: bool = False

    def picture(self, palette: Palette = SCREEN) -> Picture:
        """The puzzle as the pupil gets it."""
        return self.drawing(palette)

    def key_picture(self, palette: Palette = SCREEN) -> Picture | None:
        """The answer, where a picture says it better than words."""
        return self.solved(palette) if self.solved else None

    @property
    def full_key(self) -> str:
        """The key with its remark."""
        return f"{self.key} ({self.remark})" if self.remark else self.key

    def attempt(self, answer: str) -> Trial:
        """Try a typed answer. One that cannot be read fails with the reason, and never raises."""
        try:
            if not tidy(answer):
                return Trial(False, _("Type your answer first."))
            return self.judge(answer)
        except KitError as error:
            return Trial(False, error.message)

    def check(self, answer: str) -> tuple[bool, str]:
        """Whether the answer is right, and what to tell the pupil."""
        trial = self.attempt(answer)
        return trial.passed, trial.message


class StableRandom:
    """Chance that stays the same for as long as a printed code is about.

    It is built on `Random.random` alone: Python promises to keep no other method's sequence.
    """

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def number(self, lowest: int, highest: int) -> int:
        """A whole number; both ends are possible."""
        return lowest + int(self._random() * (highest - lowest + 1))

    def pick(self, items: Iterable[T]) -> T:
        """One of the items. They must come in a fixed order, so never give it a set."""
        listed = list(items)
        return listed[self.number(0, len(listed) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _item: self._random())

    def some(self, items: Iterable[T], count: int) -> list[T]:
        """That many different items."""
        return self.shuffled(items)[:count]
