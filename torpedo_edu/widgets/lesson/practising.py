"""Endless missions with dice, each with a par and hints."""

from html import escape
from random import Random

from torpedo_edu.course.judges.flights import Aim, die_place
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run, sentences
from torpedo_edu.language import _
from torpedo_edu.spaceship import Program, fly
from torpedo_edu.spaceship.solver.missions import LEVELS, mission
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.pads import DicePad


class Practice(Card):
    """`won` holds each solved mission, and whether it earned a star. Nothing is saved."""

    def __init__(self, level: int, seed: int | None) -> None:
        self._chance = Random(seed)
        self.level, self.mission = level, mission(level, self._chance.getrandbits(53))
        super().__init__("course-practice")
        self.won: dict[object, bool] = {}
        self._hints = 0
        self._begin()

    def act(self, action: str) -> None:
        if action == "go":
            self._fly()
        elif action == "hint":
            self._hints = min(self._hints + 1, max(2, len(self.mission.solution.slots) + 1))
            self.note.html = markup.hint(self._hints, self._hint())
        else:
            self.level = int(action.partition(":")[2] or self.level)
            self.mission = mission(self.level, self._chance.getrandbits(53))
            self._begin()

    def refresh(self) -> None:
        levels = "".join(button(f"level:{n}", str(n), pressed=n == self.level) for n in LEVELS)
        title = escape(_("Level"))
        score = f"✔ {len(self.won)} · ★ {sum(self.won.values())}"
        self.head.html = f'{self.asleep}<h3>{title}</h3>{levels}<b class="course-score">{score}</b>'
        first, second = ("", "kit-primary") if self.mission in self.won else ("kit-primary", "")
        self.tools.html = (
            button("go", self.pad.go, "play", f"{first} course-go")
            + button("hint", _("Hint"), "lightbulb-o", "course-hint")
            + button("next", _("New mission"), "random", second)
        )

    def _begin(self) -> None:
        found, self._hints, self.note.html = self.mission, 0, ""
        self.pad = DicePad(self, Scene(found.world), found.rules.usable(found.roll), found.rules)
        goal = _("Asteroids to collect: {count}. For a star, use only {par} dice.")
        self.pad.advice = goal.format(count=found.goal, par=found.par)
        self.pad.put("")
        self.lay_out(*self.pad.parts)
        self.pad.edited()
        self.refresh()

    def _fly(self) -> None:
        found, program = self.mission, Program.parse(self.pad.answer)
        if not program.dice:
            self.say(sentences(_("There is no answer yet."), self.pad.advice))
            return
        flight = fly(found.world, program)
        scene = Scene(found.world, flight=flight, program=program)
        code, message = Aim(found.goal, may_bump=True).judge(scene, flight, die_place(flight))
        star = len(program.dice) <= found.par

        def tell() -> None:
            if code:
                self.say(message, "bad")
                return
            self.won[found] = star or self.won.get(found, False)
            praise = _("No program is shorter: you earn a star!")
            challenge = _("For a star, do it with {par} dice.").format(par=found.par)
            self.say(sentences(message, praise if star else challenge), "good")
            self.add_class("course-won")
            self.refresh()

        self.calm()
        self.play([Run(scene)], tell)

    def _hint(self) -> str:
        """First the cells to visit, then the best program one die at a time."""
        solution = self.mission.solution
        if self._hints == 1:
            steps = fly(self.mission.world, solution).steps
            cells = " → ".join(step.world.ships[0].cell for step in steps if step.collected)
            return _("Head for these asteroids: {cells}.").format(cells=cells)
        begun = Program(solution.slots[: self._hints - 1], solution.tray)
        return _("Begin like this: {dice}").format(dice=f"`{begun.spelled}`")


def practice(level: int = 1, seed: int | None = None) -> Practice:
    """Show one mission after another, at a level from 1 to 5."""
    return Practice(level, seed).present()
