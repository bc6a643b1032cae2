"""Tasks that ask how a shot will be answered: miss, hit or sunk."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from torpedo_edu.course.judges.typed import given_answer
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Run, Verdict
from torpedo_edu.errors import NotationError
from torpedo_edu.grid import cell_on_board
from torpedo_edu.language import _, languages, using_language
from torpedo_edu.submarines import Fleet, Mark, Rules
from torpedo_edu.submarines.ocean import shot_at


class CallJudge:
    """The pupil sees the submarines and the marks so far, and predicts the answer to `fire`."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        table.get("submarines", str)
        scene = read_scene(table)
        with table.where("fire").blamed():
            self.cell = cell_on_board(table.get("fire", str), scene.board_size)
            rules = Rules(scene.board_size, tuple(map(len, scene.submarines)))
            ocean = shot_at(Fleet(scene.submarines, rules), scene.view or ())
            self.solution = ocean.fire(self.cell).value
        self.scenes: tuple[Scene, ...] = (scene,)
        self._after = Run(replace(scene, view=ocean.view))

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        guess = _mark(given_answer(answer))
        if guess == self.solution:
            message = _("Right: {cells}.").format(cells=f"{self.cell}, {guess.word}")
            return Verdict(None, message, runs=(self._after,))
        message = _("Not this one: {cells}.").format(cells=guess.word)
        runs = (Run(replace(self.scenes[0], highlight=(self.cell,))),)
        return Verdict("wrong_prediction", message, runs=runs, symptom=guess)


def _mark(typed: str) -> Mark:
    from torpedo_edu.course.judges.guesses import gist

    for lang in (None, *languages()):
        with using_language(lang):
            for mark in Mark:
                if gist(typed) in ([mark], gist(mark.word)):
                    return mark
    message = _("Answer with one of these: {marks}.")
    raise NotationError("unknown_mark", message.format(marks=", ".join(mark.word for mark in Mark)))
