"""Tasks about a pupil's own missions: design one, and fly one's own or a classmate's."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from torpedo_edu.course.judges.cases import Case
from torpedo_edu.course.judges.constructs import length
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.judges.trial import Trial
from torpedo_edu.course.running import prepare
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.play.mission_code import read_mission, write_mission
from torpedo_edu.spaceship.play.own_mission import MAX_LINES, OwnMission

WHOSE = ["own", "other"]
_STAMP = re.compile(r"\n?^# mission (M[\w-]+) *$", re.MULTILINE)
_REMARK = re.compile(r"^# *[^\W\d_]{2}.*", re.MULTILINE)


def scene_of(world: World) -> Scene:
    """A mission's flag stands on Earth."""
    return Scene(world, world.board.earth)


class DesignJudge:
    """Any solvable mission that has `at_least` so much. An answer is the world's drawing."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        with table.where("world").blamed():
            self.start = World.parse(table.get("world", str))
        self.scenes: tuple[Scene, ...] = (scene_of(self.start),)
        self.solution, least = table.get("solution", str).strip(), table.table("at_least")
        with table.where("solution").blamed():
            names = self.measure(self.solution)
        self.least = {name: least.count(name, 0, 1, 144) for name in names}
        least.finish()

    def read(self, answer: str) -> World:
        if not (drawing := _REMARK.sub("", answer).strip()):
            raise NotationError("no_answer", _("There is no answer yet."))
        return World.parse(drawing)

    def measure(self, answer: str) -> dict[str, int]:
        return OwnMission(self.read(answer)).counts

    def picture(self, answer: str) -> Picture | None:
        return scene_of(self.read(answer)).board()

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        counts, runs = self.measure(answer), (Run(scene_of(self.read(answer))),)
        requests = {
            "size": _("Make the board at least {wanted} cells wide. It has {count}."),
            "walls": _("Walls so far: {count}. Build at least {wanted}."),
            "asteroids": _("Asteroids so far: {count}. Place at least {wanted}."),
            "earth": _("Put Earth on the board: the mission ends there."),
        }
        if lacking := [name for name, count in counts.items() if count < self.least[name]]:
            said = (requests[n].format(count=counts[n], wanted=self.least[n]) for n in lacking)
            return Verdict("mission_too_small", sentences(*said), runs=runs, symptom=lacking[0])
        return Verdict(None, _("Your mission is ready for its test flight."), runs=runs, cost=1)


class PilotJudge(PythonJudge):
    """A Python task in the mission that the answer's last line names, or else in the `example`.

    The card writes that line, so that the verdict still depends on the answer alone.
    """

    def __init__(self, table: Settings, setup: str) -> None:
        super().__init__(table, setup)
        self.whose = table.get("mission", str)
        if self.whose not in WHOSE:
            raise table.where("mission").fault(unknown(self.whose, WHOSE))
        with table.where("solution").blamed():
            lines = length(ast.parse(self.solution))
        with table.where("world").blamed():
            self.example = OwnMission(World.parse(table.get("world", str)), lines)
        self.scenes = (scene_of(self.example.world),)
        self.cases = (Case(self.scenes[0]),)

    def stamped(self, program: str, mission: OwnMission) -> str:
        """The answer that flies this program in this mission."""
        return f"{_STAMP.sub('', program).rstrip()}\n# mission {write_mission(mission)}"

    def mission_of(self, answer: str) -> OwnMission:
        codes = _STAMP.findall(answer)
        return read_mission(codes[-1]) if codes else self.example

    def measure(self, answer: str) -> dict[str, int]:
        with suppress(KitError):
            return self.mission_of(answer).counts
        return {}

    def picture(self, answer: str) -> Picture | None:
        return scene_of(self.mission_of(answer).world).board()

    def judge(self, answer: str, names: Mapping[str, Any], shrink: bool = True) -> Verdict:
        mission, there = self.mission_of(answer), copy(self)
        there.cases, there.star = (Case(scene_of(mission.world)),), False
        verdict = Trial(there, {}).judge(_STAMP.sub("", answer), names, shrink)
        if not verdict.passed:
            return verdict
        # Missions differ, so the latest answer is the best, and not the shortest.
        verdict = replace(verdict, cost=1)
        if not self.star:
            return verdict
        star = lines_of(answer) <= mission.lines
        praise = _("As short as its maker's program, or shorter: you earn a star!")
        challenge = _("For a star, do it in {par} lines.").format(par=mission.lines)
        message = sentences(verdict.message, praise if star else challenge)
        return replace(verdict, message=message, star=star)


def lines_of(answer: str) -> int:
    """The length of a program that has run."""
    return min(length(ast.parse(prepare(answer)[1])), MAX_LINES)
