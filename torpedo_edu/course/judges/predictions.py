"""Tasks that ask what a program will do. The rules engine knows the answer."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from torpedo_edu.course.judges.flights import die_place, ending, line_place
from torpedo_edu.course.judges.namespace import starting_names
from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.running import Outcome, run_code
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Heading, cell_on_board
from torpedo_edu.language import _

QUESTIONS = ["cell", "heading", "cargo", "output"]


class PredictionJudge:
    """Asks for the ship's last cell, heading or cargo, or for what is printed."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        self.scenes: tuple[Scene, ...] = (read_scene(table),)
        self.code = table.get("code", str, "").strip("\n")
        self.question = table.get("ask", str, "cell")
        self.typed, self._exact = table.texts("typed"), table.get("exact", bool, False)
        self.console = bool(self.code) and (bool(self.typed) or not self.scenes[0].board_size)
        self._setup, self._table = setup, table
        if self.question not in QUESTIONS:
            raise table.where("ask").fault(unknown(self.question, QUESTIONS))
        if self.question != "output":
            table.get("world", str)
        if self.question == "output" or not self.scenes[0].program:
            table.get("code", str)

    @property
    def solution(self) -> str:
        flight = self.run.scene.flight
        if self.question == "output" or flight is None:
            return self.run.output.strip()
        return str(getattr(flight.world.ships[0], self.question))

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        """A wrong guess gets no flight and no output, so a second try is still a prediction."""
        guess = self._read(given_answer(answer))
        if guess == self._read(self.solution):
            message = sentences(_("You predicted it!"), self._outcome())
            return Verdict(None, message, runs=(self.run,))
        scene = replace(self.scenes[0], flight=None)
        if self.question == "cell":
            scene = replace(scene, highlight=(cell_on_board(guess, scene.board_size),))
        said = Heading(guess).word if self.question == "heading" else guess
        said = " ".join(given_answer(answer).split()) if self.question == "output" else said
        message = _("Your prediction was {guess}, but that is not what happens.")
        advice = _("Follow the program one step at a time, then try again.")
        message = sentences(message.format(guess=excerpt(said)), advice)
        return Verdict("wrong_prediction", message, runs=(Run(scene),), symptom=guess)

    @cached_property
    def run(self) -> Run:
        """What really happens."""
        scene = self.scenes[0]
        if scene.program and not self.code:
            return Run(scene.flown(scene.program))
        with self._table.where("code").blamed():
            outcome = self._again()
        if outcome.problem:
            raise self._table.where("code").fault(outcome.problem.message)
        flown = replace(scene, flight=outcome.flight)
        return Run(flown, self.code, outcome.lines, output=outcome.output, again=self._again)

    def _again(self) -> Outcome:
        console = None
        if self.console:
            from torpedo_edu.course.console import Console

            console = Console(self.typed)
        scene = self.scenes[0]
        names = starting_names(self._setup, scene)
        return run_code(self.code, scene.world, names=names, console=console)

    def _read(self, typed: str) -> str:
        """The guess in a plain form, or a KitError that asks for the form."""
        from torpedo_edu.course.judges.guesses import gist, read_values, tokens

        if self._exact:
            return " ".join(typed.strip("\"'“”„").split())
        if self.question == "cell":
            meant = gist(typed)
            named = len(meant) == 1 and re.fullmatch(r"[a-z][0-9]+", meant[0])
            return cell_on_board(meant[0] if named else typed, self.scenes[0].board_size)
        if self.question == "heading":
            # A letter is read as typed, since its accent counts.
            word = " ".join(gist(typed))
            return Heading.parse(word if len(word) > 1 else typed.strip("\"'. "))
        foreseen = map(str, self._table.table("wrong").fields.values())
        if tokens(typed) in map(tokens, foreseen):
            return " ".join(tokens(typed))
        printed = tokens(" ".join(re.findall(r"print\((\w+)\)", self.code)))
        values = read_values(typed, tokens(self.solution), labels=printed)
        if self.question == "cargo" and len(values or ()) != 1:
            raise NotationError("not_a_number", _("Answer with one number, such as 3."))
        if values is None:
            message = _(
                "Type only what the program prints, just as it prints it: in the same order, "
                "with a space between the values, and with no other words."
            )
            raise NotationError("no_answer", message)
        return " ".join(values)

    def _outcome(self) -> str:
        flight, lines = self.run.scene.flight, self.run.lines
        if self.question == "output" or flight is None:
            return _("It prints “{output}”.").format(output=excerpt(self.solution, 80))
        where = line_place(lines[-1]) if lines else die_place(flight)
        cargo = _("Cargo: {count}.").format(count=flight.world.ships[0].cargo)
        return sentences(ending(flight, where), cargo if self.question == "cargo" else None)
