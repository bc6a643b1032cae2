"""Multiple choice. An answer is a choice's name, which is the same in every language."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _

MAX_CHOICES = 6


class ChoiceJudge:
    """`code` is what the question is about, and `shows` the code of those choices that are code."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        self.scenes: tuple[Scene, ...] = (read_scene(table),)
        self.code = table.get("code", str, "").strip("\n")
        self.choices, shows = table.texts("choices"), table.table("shows")
        names = {name for name in self.choices if re.fullmatch(r"[a-z0-9][a-z0-9-]+", name)}
        if not 2 <= len(names) == len(self.choices) <= MAX_CHOICES:
            message = _(
                "List from 2 to {limit} different names, each of two or more small letters, "
                "digits or dashes, like this: {example}"
            )
            example = 'choices = ["turns", "stops", "goes-on"]'
            raise table.where("choices").fault(message.format(limit=MAX_CHOICES, example=example))
        self.solution = table.get("solution", str)
        if self.solution not in self.choices:
            raise table.where("solution").fault(unknown(self.solution, self.choices))
        self.shows = {name: shows.get(name, str, "").strip("\n") for name in self.choices}
        shows.finish()
        self.wrong = {name: name for name in self.choices if name != self.solution}

    def letter(self, name: str) -> str:
        """What stands before the choice, on screen and on paper."""
        return ascii_uppercase[self.choices.index(name)]

    def read(self, answer: str) -> str:
        """The choice with this name or letter."""
        typed = given_answer(answer).strip("\"'().: ").lower()
        for name in self.choices:
            if typed in (name, self.letter(name).lower()):
                return name
        letters = ", ".join(map(self.letter, self.choices))
        message = _("Answer with one of these: {marks}.").format(marks=letters)
        raise NotationError("no_answer", message)

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        chosen = self.read(answer)
        if chosen == self.solution:
            return Verdict(None, _("That is right!"))
        return Verdict("wrong_choice", _("Not this one."), known_as=chosen, symptom=chosen)
