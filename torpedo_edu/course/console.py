"""What a plain program prints and asks. Nothing waits for a key, as a browser's Python cannot.

A program that asks for more than has been typed is stopped. It goes on by being run again from
the start, with the same seed and one more answer.
"""

from collections.abc import Iterable
from typing import NamedTuple

from torpedo_edu.course.commands import ShipStopped
from torpedo_edu.errors import RuleError
from torpedo_edu.guard.budget import running_budget, spend
from torpedo_edu.guard.isolation import Printout
from torpedo_edu.language import _

MAX_CHARACTERS = 30_000
MAX_PROMPT = 300
CALL_PROMPT = ">>> "


class Waiting(ShipStopped):
    """Skips the rest of a program that has asked for an answer which is not there yet."""


class Question(NamedTuple):
    """One `input()`, after `at` printed characters. `answer` is None while it waits."""

    at: int
    prompt: str
    answer: str | None


class Transcript(NamedTuple):
    """`text` is what was printed: the questions are no part of it."""

    text: str = ""
    questions: tuple[Question, ...] = ()

    @property
    def waiting(self) -> bool:
        return bool(self.questions) and self.questions[-1].answer is None

    @property
    def typed(self) -> tuple[str, ...]:
        return tuple(each.answer for each in self.questions if each.answer is not None)

    def turns(self) -> list[tuple[str, Question | None]]:
        """Each stretch of printed text, with the question that ended it."""
        ends = [*(each.at for each in self.questions), len(self.text)]
        texts = (self.text[start:end] for start, end in zip([0, *ends], ends, strict=False))
        return list(zip(texts, [*self.questions, None], strict=True))


class Console(Printout):
    """Stands in for the screen and the keyboard of one run."""

    def __init__(self, typed: Iterable[str] = ()) -> None:
        super().__init__()
        self.begin(typed)

    def begin(self, typed: Iterable[str]) -> None:
        """Forget all so far, and take these answers."""
        self.text, self.cut, self._typed = "", False, iter(typed)
        self.questions: tuple[Question, ...] = ()

    @property
    def transcript(self) -> Transcript:
        return Transcript(self.text, self.questions)

    def write(self, text: str) -> int:
        spend(2 + len(text) // 50)
        if not self.cut and not self.transcript.waiting:
            self.text += text[: MAX_CHARACTERS + 1 - len(self.text)]
            if len(self.text) > MAX_CHARACTERS:
                self.cut = True
                self.text += "\n" + _("… and so on. The rest is too long to show.") + "\n"
        return len(text)

    def ask(self, prompt: object = "", *more: object) -> str:
        """What `input` does."""
        if more:
            message = _(
                "input() takes one text, not several with commas. "
                'Join them in an f-string: input(f"Your turn, {name}: ")'
            )
            raise RuleError("bad_arguments", message)
        if not self.transcript.waiting:
            answer = next(self._typed, None)
            self.questions += (Question(len(self.text), str(prompt)[:MAX_PROMPT], answer),)
            if answer is not None:
                return answer
        raise running_budget.get().halt(Waiting())

    def announce(self, code: str) -> None:
        """Show a call that the task makes, as Python's own prompt would."""
        for line in code.split("\n"):
            self.questions += (Question(len(self.text), CALL_PROMPT, line),)
