"""Tasks answered in Python: written, repaired, or put in order."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from torpedo_edu.course.judges.cases import CASE_KEYS, Case
from torpedo_edu.course.judges.constructs import (
    CONSTRUCTS,
    borrows_a_bot,
    length,
    request_for,
    uses,
)
from torpedo_edu.course.judges.flights import Aim
from torpedo_edu.course.judges.games import BotTrial
from torpedo_edu.course.judges.namespace import names_in
from torpedo_edu.course.running import prepare, read
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.course.verdict import Verdict, sentences
from torpedo_edu.guard.isolation import isolated, seed_global_chance
from torpedo_edu.language import _
from torpedo_edu.spaceship import World

MAX_CASES = 40


class PythonJudge:
    """The answer must pass every case, then have the shape asked for, then play its games."""

    def __init__(self, table: Settings, setup: str) -> None:
        self.setup = f"{setup}\n{table.get('setup', str, '')}"
        self.solution = table.get("solution", str).strip("\n")
        self.starter = table.get("starter", str, "").strip("\n")
        self.shown = table.count("show", 1, 1, MAX_CASES)
        self.aim = Aim.read(table, may_bump=False)
        self.bot = BotTrial.read(table)
        self.needs = table.texts("needs")
        self.max_lines = table.count("max_lines", 0, 1, 1000)
        self.star = table.get("star", bool, False)
        for construct in set(self.needs) - set(CONSTRUCTS):
            raise table.where("needs").fault(unknown(construct, list(CONSTRUCTS)))
        scene = read_scene(table)
        self.cases = tuple(_read_cases(table, scene))
        if not 0 < len(self.cases) + bool(self.bot) <= MAX_CASES:
            message = _("A task needs from 1 to {limit} worlds or cases, or a bot to try.")
            raise table.place.fault(message.format(limit=MAX_CASES))
        own = (scene,) if scene.board_size and "worlds" not in table else ()
        self.scenes: tuple[Scene, ...] = own or tuple(
            dict.fromkeys(case.scene for case in self.cases if case.scene.board_size)
        )
        asked = "\n".join(f"{case.then}\n{case.ask}" for case in self.cases)
        self._asked = names_in(asked) | ({self.bot.name} if self.bot else set())

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        # What the task asks about must come from this answer, not from an earlier cell.
        names = {name: value for name, value in names.items() if name not in self._asked}
        with isolated():
            verdict = self._try_cases(answer, names)
        if verdict.passed:
            verdict = self._judge_shape(answer, verdict)
        if verdict.passed and self.bot:
            verdict = self.bot.judge(answer, self.setup, names, verdict)
        return verdict

    def _try_cases(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        results: list[Verdict] = []
        for number, case in enumerate(self.cases or [Case(Scene())]):
            seed_global_chance(number)
            results.append(case.judge(answer, self.setup, names, self.aim))
            # After a wrong value the other cases run too, to tell one fault from another.
            if results[-1].code not in (None, "wrong_value", "wrong_output"):
                break
        failed = next((number for number, each in enumerate(results) if not each.passed), None)
        shown = results if failed is None else results[: failed + 1]
        runs = tuple(run for each in shown for run in each.runs)
        flown = sum(bool(case.scene.world) for case in self.cases) == len(self.cases)
        if failed is None:
            every = _("It works in all {count} worlds.") if flown else _("All {count} checks pass.")
            summary = every.format(count=len(results)) if results[1:] else None
            return replace(results[0], message=sentences(results[0].message, summary), runs=runs)
        worked = (
            _("It works in world 1. Now look at world {number}.")
            if failed == 1
            else _("It works in the first worlds. Now look at world {number}.")
        )
        lead = worked.format(number=failed + 1) if failed and flown else None
        return replace(
            results[failed],
            message=sentences(lead, results[failed].message),
            runs=runs,
            symptom=tuple(None if each.passed else (each.code, each.symptom) for each in results),
            names=results[0].names,
        )

    def _judge_shape(self, answer: str, verdict: Verdict) -> Verdict:
        tree = read(*reversed(prepare(answer)))
        if self.bot and borrows_a_bot(tree):
            message = _("The bots of the kit are your rivals. Choose the cell with your own code.")
            return replace(verdict, code="needs_construct", message=message, symptom="borrowed")
        for construct in self.needs:
            if not uses(tree, construct, self._asked):
                message = sentences(_("It works!"), request_for(construct))
                return replace(verdict, code="needs_construct", message=message, symptom=construct)
        if self.max_lines and length(tree) > self.max_lines:
            message = _("It works, but it has {count} lines. Make it {limit} or fewer.")
            message = message.format(count=length(tree), limit=self.max_lines)
            return replace(verdict, code="too_many_lines", message=message, symptom="long")
        if not self.star:
            return verdict
        par = length(ast.parse(self.solution))
        if length(tree) <= par:
            message = sentences(verdict.message, _("Short and neat: you earn a star!"))
            return replace(verdict, message=message, star=True)
        challenge = _("For a star, do it in {par} lines.").format(par=par)
        return replace(verdict, message=sentences(verdict.message, challenge))


class OrderJudge(PythonJudge):
    """Starts from the solution's lines, shuffled, each with its indentation."""

    def __init__(self, table: Settings, setup: str) -> None:
        super().__init__(table, setup)
        lines = [line for line in self.solution.splitlines() if line.strip()]
        chance = Random(table.get("id", str))
        shuffles = (sorted(lines, key=lambda _line: chance.random()) for _try in range(20))
        furthest = min(shuffles, key=lambda order: sum(map(str.__eq__, order, lines)))
        self.starter = self.starter or "\n".join(furthest)

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        verdict = super().judge(answer, names)
        if verdict.code not in ("indentation", "misplaced"):
            return verdict
        # The usual advice is to add or delete spaces, and here lines can only be moved.
        message = _(
            "This line does not fit here. Each line that ends in a colon needs a line "
            "right below it that starts one step further in."
        )
        return replace(verdict, message=message)


def _read_cases(task: Settings, scene: Scene) -> Iterator[Case]:
    worlds, cases = task.texts("worlds"), task.tables("cases")
    own = Case.read(task, scene)
    for drawing in worlds:
        with task.where("worlds").blamed():
            yield replace(own, scene=replace(scene, world=World.parse(drawing)))
    if not worlds and (any(key in task for key in CASE_KEYS) or (scene.world and not cases)):
        yield own
    for table in cases:
        case = Case.read(table)
        table.finish()
        yield case if case.scene.board_size else replace(case, scene=replace(scene, highlight=()))
