"""Outside the lessons: free play in a world of one's own, and endless missions for practice."""

from random import Random

from torpedo_edu.course.judges.flights import Aim, die_place
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run, sentences
from torpedo_edu.language import _
from torpedo_edu.spaceship import Program, Rules, World, fly
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.python import to_python
from torpedo_edu.spaceship.solver.missions import LEVELS, mission
from torpedo_edu.widgets.base.controls import AnswerBox, Html, set_visible, tag
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.builder import Builder
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.notebook import saved_world, this_notebook
from torpedo_edu.widgets.lesson.pads import DicePad
from torpedo_edu.widgets.lesson.task_card import flight_words

SUPPLY = "F F F F F R R R L L L P P P"


class Editor(Card):
    """Its `mode` is "build", "dice" or "text". Cells of Python fly in its `world`."""

    def __init__(self, world: World) -> None:
        super().__init__("course-editor")
        self.world, self.mode = world, "build"
        self.pad = DicePad(self, Scene(world), parse_dice(SUPPLY), Rules())
        self.pad.put("")
        self.entry = AnswerBox(_("Use this world"), lambda: None, self.guarded(self._paste))
        self.entry.ask(_("Paste a world here"), _("Paste a world here"))
        self.builder, self._text = Builder(self, self._change), Html(css="course-palette")
        self.pointer, self.click = self.builder.pointer, self.builder.click
        self.lay_out(self.builder.box, self._text, *self.pad.parts, self.entry)
        self._draw()

    def act(self, action: str) -> None:
        kind, _colon, name = action.partition(":")
        if kind == "go":
            flight = fly(self.world, program := Program.parse(self.pad.answer))
            run = Run(Scene(self.world, flight=flight, program=program))
            self.play([run], lambda: self.say(flight_words(flight, die_place(flight))))
        elif kind == "python":
            self.note.html = markup.to_copy(to_python(self.pad.answer) or "pass")
        elif kind == "mode":
            self.mode = name
            self._draw()
        else:
            self.builder.act(action)

    def _paste(self) -> None:
        self._change(World.parse(self.entry.text))
        self.entry.write("")

    def _change(self, world: World) -> None:
        self.world = this_notebook().world = world
        self.desk.logbook.keep("world", world.drawing())
        self._draw()

    def _draw(self) -> None:
        self.calm()
        self.pad.scene = Scene(self.world)
        self.builder.open(self.world if self.mode == "build" else None)
        if self.mode != "build":
            self.player.show(self.pad.scene)
        self.pad.light(Run(self.pad.scene), None)
        modes = {"build": _("Build"), "dice": _("Fly with dice"), "text": _("As text")}
        self.head.html = self.asleep + "".join(
            button(f"mode:{mode}", label, pressed=mode == self.mode)
            for mode, label in modes.items()
        )
        set_visible(self.pad.parts[0], self.mode == "dice")
        set_visible(self.entry, self.mode == "text")
        self._text.html = self.tools.html = self.note.html = ""
        if self.mode == "build":
            self.say(_("Choose a piece, then click the board. Click a ship to turn it."))
        elif self.mode == "dice":
            self.tools.html = button("go", self.pad.go, "play", "kit-primary course-go")
            self.tools.html += button("python", _("Copy as Python"), "code", "course-quiet")
            self.say(self.pad.advice)
        else:
            self._text.html = markup.to_copy(self.world.drawing())
            self.say(_("Copy your world for a friend, or paste in theirs."))


def free_play(world: World | str | None = None) -> Editor:
    """Show the world editor. From now on, any cell with the ship's commands flies in its world."""
    notebook = this_notebook()
    if world is not None:
        notebook.world = world if isinstance(world, World) else World.parse(world)
    notebook.world = notebook.world or saved_world()
    return Editor(notebook.world).present()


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
        score = tag("b", f"✔ {len(self.won)} · ★ {sum(self.won.values())}", "course-score")
        self.head.html = self.asleep + tag("h3", _("Level")) + levels + score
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
