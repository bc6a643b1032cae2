"""Tasks that ask what a program will do. The rules engine knows the answer."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from torpedo_edu.course.judges.flights import die_place, ending, line_place
from torpedo_edu.course.judges.namespace import starting_names
from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.running import run_code
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Heading, cell_on_board
from torpedo_edu.language import _
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.spaceship.world import SIZE

QUESTIONS = ["cell", "heading", "cargo", "output"]


class PredictionJudge:
    """Asks for the ship's last cell, heading or cargo, or for what is printed."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        self.scenes: tuple[Scene, ...] = (read_scene(table),)
        self.code = table.get("code", str, "").strip("\n")
        self.question = table.get("ask", str, "cell")
        self._setup, self._table = setup, table
        if self.question not in QUESTIONS:
            raise table.where("ask").fault(unknown(self.question, QUESTIONS))
        if self.question != "output":
            table.get("world", str)
        if self.question == "output" or not self.scenes[0].program:
            table.get("code", str)

    @property
    def solution(self) -> str:
        flight = self._run.scene.flight
        if self.question == "output" or flight is None:
            return self._run.output.strip()
        return str(getattr(flight.world.ships[0], self.question))

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        guess, run = self._read(given_answer(answer)), self._run
        # Three lines that each hold a digit are often typed as "101".
        if guess.replace(" ", "") == self._read(self.solution).replace(" ", ""):
            return Verdict(None, sentences(_("You predicted it!"), self._outcome()), runs=(run,))
        if self.question == "cell":
            run = replace(run, scene=replace(run.scene, highlight=(cell_on_board(guess, SIZE),)))
        said = Heading(guess).word if self.question == "heading" else guess
        message = _("Your prediction was {guess}, but that is not what happens.")
        advice = _("Follow the program one step at a time, then try again.")
        message = sentences(message.format(guess=excerpt(said)), advice)
        return Verdict("wrong_prediction", message, runs=(run,), symptom=guess)

    @cached_property
    def _run(self) -> Run:
        scene = self.scenes[0]
        if scene.program and not self.code:
            return Run(scene.flown(scene.program))
        with self._table.where("code").blamed():
            outcome = run_code(self.code, scene.world, names=starting_names(self._setup, scene))
        if outcome.problem:
            raise self._table.where("code").fault(outcome.problem.message)
        flown = replace(scene, flight=outcome.flight)
        return Run(flown, self.code, outcome.lines, output=outcome.output)

    def _read(self, typed: str) -> str:
        if self.question == "cell":
            return cell_on_board(typed, SIZE)
        if self.question == "heading":
            return Heading.parse(typed.strip("\"'. "))
        if self.question == "cargo" and len(numbers := re.findall(r"[0-9]+", tidy(typed))) != 1:
            raise NotationError("not_a_number", _("Answer with one number, such as 3."))
        if self.question == "cargo":
            return str(numbers[0].lstrip("0") or "0")
        # What is printed counts; quotation marks, brackets, commas and capitals do not.
        return " ".join(re.findall(r"-?\w+(?:\.\d+)?", without_accents(tidy(typed)).upper()))

    def _outcome(self) -> str:
        flight, lines = self._run.scene.flight, self._run.lines
        if self.question == "output" or flight is None:
            return _("It prints “{output}”.").format(output=excerpt(self.solution, 80))
        where = line_place(lines[-1]) if lines else die_place(flight)
        cargo = _("Cargo: {count}.").format(count=flight.world.ships[0].cargo)
        return sentences(ending(flight, where), cargo if self.question == "cargo" else None)
