"""Tasks answered with dice: arrange them, or repair a program."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from torpedo_edu.course.judges.flights import Aim, die_place, flight_symptom
from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.language import _
from torpedo_edu.spaceship import Die, Program, Rules, World, fly


class DiceJudge:
    """Any program from the roll that fits the ship and reaches the aim. No roll: any dice."""

    shown = 1

    def __init__(self, table: Settings, setup: str) -> None:
        with table.where("world").blamed():
            self.world = World.parse(table.get("world", str))
        scene, start = read_scene(table), table.parsed("starter", Program.parse)
        self.roll = scene.dice
        self.scenes: tuple[Scene, ...] = (
            replace(scene, program=start, dice=()) if start else scene,
        )
        self.rules = Rules(
            slots=table.get("slots", int, 5), procedure_slots=table.get("tray", int, 0)
        )
        self.aim = Aim.read(table, may_bump=True)
        self.star = table.get("star", bool, False)
        self.starter = str(start or "")
        self.solution = table.get("solution", str)

    @property
    def supply(self) -> tuple[Die, ...]:
        """The dice to offer on screen: the roll or, without one, plenty of each."""
        solution, starter = Program.parse(self.solution).dice, Program.parse(self.starter).dice
        plenty = {Die.FORWARD: 4, Die.RIGHT: 2, Die.LEFT: 2, Die.PROCEDURE: 3}
        counts = {d: max(n, solution.count(d), starter.count(d)) for d, n in plenty.items()}
        return self.rules.usable(self.roll or (d for d, n in counts.items() for _copy in range(n)))

    @cached_property
    def par(self) -> int:
        """The fewest dice that the solver, or else the author, needs."""
        from torpedo_edu.spaceship import best_program, shortest_program

        scene, candidates = self.scenes[0], [Program.parse(self.solution)]
        if self.roll:
            candidates.append(best_program(self.world, self.roll, rules=self.rules))
        if found := shortest_program(
            self.world, self.rules, goal_cell=scene.goal, may_stop=self.aim.may_bump
        ):
            candidates.append(found)
        return min(
            len(each.dice) for each in candidates if each is candidates[0] or self._solves(each)
        )

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        program = Program.parse(given_answer(answer))
        verdict = replace(self._flown(program), cost=len(program.dice))
        if not (verdict.passed and self.star):
            return verdict
        if len(program.dice) <= self.par:
            message = sentences(verdict.message, _("No program is shorter: you earn a star!"))
            return replace(verdict, message=message, star=True)
        challenge = _("For a star, do it with {par} dice.").format(par=self.par)
        return replace(verdict, message=sentences(verdict.message, challenge))

    def _flown(self, program: Program) -> Verdict:
        self.rules.check_program(program, self.roll or None)
        flight = fly(self.world, program)
        scene = replace(self.scenes[0], program=program, dice=(), flight=flight)
        code, message = self.aim.judge(scene, flight, die_place(flight))
        return Verdict(code, message, runs=(Run(scene),), symptom=flight_symptom(flight))

    def _solves(self, program: Program) -> bool:
        rolled = not self.roll or all(program.dice.count(d) <= self.roll.count(d) for d in Die)
        return rolled and self._flown(program).passed
