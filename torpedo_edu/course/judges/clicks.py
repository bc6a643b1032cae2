"""Tasks answered on a board: pick cells, or place a fleet."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.scene import Scene, cells_on, read_scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Run, Verdict, listed
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _, ngettext
from torpedo_edu.submarines import Fleet, Rules
from torpedo_edu.submarines.submarine import parse_submarines


class ClickJudge:
    """All the cells of `solution` and no other; with `any_one`, one of them."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        scene = read_scene(table)
        self.scenes: tuple[Scene, ...] = (scene if scene.board_size else replace(scene, size=10),)
        with table.where("solution").blamed():
            self.cells = cells_on(table.get("solution", str), self.scenes[0].board_size)
        self.any_one = table.get("any_one", bool, False)
        self.count = 1 if self.any_one else len(self.cells)
        self.solution = " ".join(self.cells[: self.count])

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        readings = _readings(given_answer(answer), self.scenes[0].board_size)
        chosen = tuple(sorted(min(readings, key=lambda cells: len(cells ^ {*self.cells}))))
        stray = [cell for cell in chosen if cell not in self.cells]
        code: str | None = "wrong_cell"
        if stray:
            message = _("Not this one: {cells}.").format(cells=listed(stray))
        elif len(chosen) > self.count:
            message = _("Write just one cell here, not “{text}”.").format(text=listed(chosen))
        elif missing := self.count - len(chosen):
            message = ngettext(
                "Right so far. {count} more cell is missing.",
                "Right so far. {count} more cells are missing.",
                missing,
            ).format(count=missing)
        else:
            code, message = None, _("Right: {cells}.").format(cells=listed(chosen, 12))
        run = Run(replace(self.scenes[0], highlight=chosen))
        return Verdict(code, message, runs=(run,), symptom=chosen)


def _readings(typed: str, size: int) -> list[set[Cell]]:
    """A dash may part two cells, or join the ends of a line of them. "And" says nothing."""
    typed = re.sub(r"(?i)(?<=\w),?\s+(?:and|és|meg|y)\s+(?=[a-z]\s?\d)", " ", typed)
    readings = [set(cells_on(typed, size))]
    with suppress(KitError):
        readings.append({cell for line in parse_submarines(typed) for cell in line.cells})
    return readings


class FleetJudge:
    """Any legal fleet that covers the cells of `cover`, and none of `avoid`."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        lengths = table.get("lengths", list, list(Rules().fleet))
        self.rules = Rules(table.get("size", int, 10), tuple(lengths))
        self.cover = table.parsed("cover", lambda text: cells_on(text, self.rules.size)) or ()
        self.avoid = table.parsed("avoid", lambda text: cells_on(text, self.rules.size)) or ()
        self.scenes: tuple[Scene, ...] = (
            Scene(size=self.rules.size, highlight=self.cover or self.avoid),
        )
        self.solution = table.get("solution", str)

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        fleet = Fleet.parse(given_answer(answer), self.rules)
        runs = (Run(replace(self.scenes[0], submarines=fleet.submarines)),)
        if bare := [cell for cell in self.cover if cell not in fleet.cells]:
            message = _("The fleet is legal, but no submarine lies on: {cells}.")
            return Verdict(
                "wrong_cell", message.format(cells=listed(bare)), runs=runs, symptom="bare"
            )
        if taken := [cell for cell in self.avoid if cell in fleet.cells]:
            message = _("The fleet is legal, but these cells must stay empty: {cells}.")
            return Verdict(
                "wrong_cell", message.format(cells=listed(taken)), runs=runs, symptom="taken"
            )
        return Verdict(None, _("The fleet is legal, and ready for battle."), runs=runs)
