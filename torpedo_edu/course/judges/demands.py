"""What a Python task asks of an answer, as its author wrote it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from torpedo_edu.course.judges.cases import CASE_KEYS, Case
from torpedo_edu.course.judges.flights import Aim
from torpedo_edu.course.judges.namespace import names_in
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, unknown
from torpedo_edu.language import _
from torpedo_edu.spaceship import World

if TYPE_CHECKING:
    from torpedo_edu.course.judges.games import BotTrial

MAX_CASES = 40
# The keys of `CONSTRUCTS`, which a lesson opens without.
NEEDS = (
    *("for", "while", "loop", "nested loop", "break", "if", "elif", "else", "and", "or", "not"),
    *("comparison", "in", "def", "parameter", "return", "variable", "list", "index", "len"),
    *("append", "dict", "print", "input", "int", "f-string", "text method", "import", "assert"),
    "comment",
)
_OF_A_TALK = {"exact", "says", "values"}
_DRAWN = re.compile(r"\b(world|view) *=")


class Demands:
    """`asked` are the names that the task looks for in an answer.

    A task has a `console` in place of a board if it has no scene, or if its program asks.
    """

    def __init__(self, table: Settings, setup: str) -> None:
        self.setup = f"{setup}\n{table.get('setup', str, '')}"
        self.solution = table.get("solution", str).strip("\n")
        self.starter = table.get("starter", str, "").strip("\n")
        self.shown = table.count("show", 1, 1, MAX_CASES)
        self.aim = Aim.read(table, may_bump=False)
        self.bot = _read_bot(table)
        self.needs = table.texts("needs")
        self.uses = table.texts("uses")
        self.draws = table.get("draws", str, "")
        self.max_lines = table.count("max_lines", 0, 1, 1000)
        self.star = table.get("star", bool, False)
        self.continues = table.get("continues", str, "")
        self.take_home = table.get("take_home", str, "")
        self.without_kit = table.get("without_kit", bool, bool(self.take_home))
        if not re.fullmatch(r"[a-z0-9_]{0,40}", self.take_home):
            raise table.miswritten("take_home", '"my_game"')
        for construct in set(self.needs) - set(NEEDS):
            raise table.where("needs").fault(unknown(construct, list(NEEDS)))
        if not all(part.isidentifier() for name in self.uses for part in name.split(".")):
            raise table.miswritten("uses", '["fuel", "fly"]')
        scene = read_scene(table)
        self.cases = tuple(replace(case, draws=self.draws) for case in _read_cases(table, scene))
        self.cases = tuple(
            case if case.seed or case.inputs else replace(case, seed=number)
            for number, case in enumerate(self.cases)
        )
        asks = "input(" in self.solution or any(case.typed for case in self.cases)
        boards = scene.board_size or any(case.scene.board_size for case in self.cases)
        talks = _OF_A_TALK & table.fields.keys()
        drawn = self.bot or self.draws or any(_DRAWN.search(case.inputs) for case in self.cases)
        self.console = asks or not (boards or drawn)
        table.taken |= _OF_A_TALK
        if self.console or talks:
            from torpedo_edu.course.judges.replies import Ear
            from torpedo_edu.course.judges.talks import Talk

            ear = Ear.read(table)
            self.cases = tuple(Talk.of(case, ear, self.solution) for case in self.cases)
            if "checklist" in table and not self.cases:
                self.cases = (Talk(scene, free=True),)
        least = 0 if "checklist" in table else 1
        if not least <= len(self.cases) + bool(self.bot) <= MAX_CASES:
            message = _("A task needs from 1 to {limit} worlds or cases, or a bot to try.")
            raise table.place.fault(message.format(limit=MAX_CASES))
        if len(self.cases) == 1 and self.cases[0].ask.isidentifier() and not self.cases[0].inputs:
            # Copying the expected value of this one variable would solve the whole task.
            self.cases = (replace(self.cases[0], secret=True),)
        own = (scene,) if scene.board_size and "worlds" not in table else ()
        self.scenes: tuple[Scene, ...] = own or tuple(
            dict.fromkeys(case.scene for case in self.cases if case.scene.board_size)
        )
        asked = "\n".join(f"{case.then}\n{case.ask}" for case in self.cases)
        self.asked = {*names_in(asked), *([self.bot.name] if self.bot else [])} - {"run_with"}


def _read_bot(table: Settings) -> "BotTrial | None":
    table.taken |= (keys := {"bot", "games", "mean_at_most", "star_at_most"})
    if not keys & table.fields.keys():
        return None
    from torpedo_edu.course.judges.games import BotTrial

    return BotTrial.read(table)


def _read_cases(task: Settings, scene: Scene) -> Iterator[Case]:
    worlds, cases = task.texts("worlds"), task.tables("cases")
    own = Case.read(task, scene)
    # The keys beside `inputs` are about the generated cases, which come last.
    drawn = Case(scene) if own.inputs else own
    for drawing in worlds:
        with task.where("worlds").blamed():
            yield replace(drawn, scene=replace(scene, world=World.parse(drawing)))
    # These speak of all its cases, and make one only if there are no others.
    keys = set(CASE_KEYS) - (_OF_A_TALK if cases else set())
    asks = not own.inputs and any(key in task for key in keys)
    if not worlds and (asks or (scene.world and not cases and not (own.inputs and own.then))):
        yield drawn
    for table in cases:
        case = Case.read(table)
        table.finish()
        yield case if case.scene.board_size else replace(case, scene=replace(scene, highlight=()))
    if own.inputs:
        yield own
