"""Free play: build a world, then fly in it with dice or with Python."""

from dataclasses import replace
from html import escape

from torpedo_edu.course.judges.flights import die_place
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures.space import asteroid_picture, big_asteroid_picture, ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Program, Rules, Ship, World, fly
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.python import to_python
from torpedo_edu.spaceship.world import MAX_SHIPS
from torpedo_edu.widgets.base.answer_box import AnswerBox
from torpedo_edu.widgets.base.controls import Html, action_button, set_visible
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.flying import flight_words
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.notebook import saved_world, this_notebook
from torpedo_edu.widgets.lesson.pads import DicePad, Pointer

MAX_STACK = 3
SUPPLY = "F F F F F R R R L L L P P P"


def edited(world: World, tool: str, cell: Cell) -> World:
    """The world after a click. A click on a ship turns it, with any tool but the eraser."""
    ships, rocks, big = list(world.ships), list(world.asteroids), list(world.big_asteroids)
    there = next((at for at, ship in enumerate(ships) if ship.cell == cell), None)
    if tool == "erase":
        if there == 0 and cell not in rocks + big:
            raise RuleError("own_ship", _("Your own ship stays. Choose it above to move it."))
        ships = ships[:1] + [ship for ship in ships[1:] if ship.cell != cell]
        return World(ships, *([each for each in old if each != cell] for old in (rocks, big)))
    if there is not None:
        ships[there] = replace(ships[there], heading=ships[there].heading.right)
    elif tool == "ship":
        ships[0] = replace(ships[0], cell=cell)
    elif tool == "other" and len(ships) == MAX_SHIPS:
        raise RuleError(
            "too_many_ships", _("There is room for {limit} ships.").format(limit=MAX_SHIPS)
        )
    elif tool == "other":
        ships.append(Ship(cell))
    elif tool == "big":
        big = [each for each in big if each != cell] if cell in big else [*big, cell]
    else:
        full = rocks.count(cell) >= MAX_STACK
        rocks = [each for each in rocks if each != cell] if full else [*rocks, cell]
    return World(ships, rocks, big)


class Editor(Card):
    """Its `mode` is "build", "dice" or "text". Cells of Python fly in its `world`."""

    def __init__(self, world: World) -> None:
        super().__init__("course-editor")
        self.world, self.mode, self.tool = world, "build", "asteroid"
        self.pad = DicePad(self, Scene(world), parse_dice(SUPPLY), Rules())
        self.pad.put("")
        self.entry = AnswerBox(_("Use this world"), lambda: None, self.guarded(self._paste))
        self.entry.ask(_("Paste a world here"), _("Paste a world here"))
        self._palette = Html(css="course-palette", on_action=self.guarded(self.act))
        self.pointer = Pointer(self, Scene(world), self.click, self._draw)
        self.lay_out(self._palette, *self.pad.parts, self.entry)
        self._draw()

    def act(self, action: str) -> None:
        kind, _colon, name = action.partition(":")
        if kind == "go":
            flight = fly(self.world, program := Program.parse(self.pad.answer))
            run = Run(Scene(self.world, flight=flight, program=program))
            self.play([run], lambda: self.say(flight_words(flight, die_place(flight))))
        elif kind == "python":
            self.note.html = markup.to_copy(to_python(self.pad.answer) or "pass")
        elif kind == "clear":
            self._change(World(self.world.ships[:1]))
        else:
            self.mode, self.tool = (name, self.tool) if kind == "mode" else (self.mode, name)
            self._draw()

    def click(self, cell: Cell) -> None:
        """Use the chosen tool on a cell."""
        if self.mode == "build":
            self._change(edited(self.world, self.tool, cell))

    def _paste(self) -> None:
        """A pasted drawing loses its line ends, so every six signs are taken as a row."""
        signs = self.entry.text.split()
        self._change(
            World.parse("\n".join(" ".join(signs[at : at + 6]) for at in range(0, len(signs), 6)))
        )
        self.entry.write("")

    def _change(self, world: World) -> None:
        self.world = this_notebook().world = world
        self.desk.note(world=world.drawing())
        self._draw()

    def _draw(self) -> None:
        self.calm()
        self.pad.scene = Scene(self.world)
        self.player.show(self.pad.scene, self.pointer.cursor)
        self.pad.light(Run(self.pad.scene), None)
        modes = {"build": _("Build"), "dice": _("Fly with dice"), "text": _("As text")}
        self.head.html = self.asleep + "".join(
            button(f"mode:{mode}", label, pressed=mode == self.mode)
            for mode, label in modes.items()
        )
        set_visible(self.pad.parts[0], self.mode == "dice")
        set_visible(self.entry, self.mode == "text")
        self._palette.html = self.tools.html = self.note.html = ""
        if self.mode == "build":
            self._palette.html = self._tools()
            self.tools.html = button("clear", _("Clear"), "trash", "course-quiet")
            self.say(_("Choose a piece, then click the board. Click a ship to turn it."))
        elif self.mode == "dice":
            self.tools.html = button("go", self.pad.go, "play", "kit-primary course-go")
            self.tools.html += button("python", _("Copy as Python"), "code", "course-quiet")
            self.say(self.pad.advice)
        else:
            self._palette.html = markup.to_copy(self.world.drawing())
            self.say(_("Copy your world for a friend, or paste in theirs."))

    def _tools(self) -> str:
        pieces = {
            "asteroid": (_("Asteroid"), to_svg(asteroid_picture())),
            "big": (_("Big asteroid"), to_svg(big_asteroid_picture())),
            "ship": (_("Your ship"), to_svg(ship_picture(0))),
            "other": (_("Another ship"), to_svg(ship_picture(1))),
            "erase": (_("Eraser"), '<i class="fa fa-eraser"></i>'),
        }
        buttons, css = "", "kit-button course-piece"
        for tool, (label, picture) in pieces.items():
            inside = f'<span aria-hidden="true">{picture}</span>{escape(label)}'
            buttons += action_button(f"tool:{tool}", inside, css, pressed=tool == self.tool)
        return buttons


def free_play(world: World | str | None = None) -> Editor:
    """Show the world editor. From now on, any cell with the ship's commands flies in its world."""
    notebook = this_notebook()
    if world is not None:
        notebook.world = world if isinstance(world, World) else World.parse(world)
    notebook.world = notebook.world or saved_world()
    return Editor(notebook.world).present()
