"""The pieces and the size buttons with which a world is built on a card's board."""

from collections.abc import Callable
from html import escape

from torpedo_edu.course.scene import Scene
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures import space
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.board import MAX_SIZE, MIN_SIZE
from torpedo_edu.spaceship.play.editing import MAX_STACK, cleared, edited, resized
from torpedo_edu.widgets.base.controls import Html, action_button, column, set_visible, tag
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.player import Pointer

PIECES: tuple[str, ...] = ("asteroid", "wall", "earth", "big", "ship", "other", "erase")
MISSION_PIECES: tuple[str, ...] = ("wall", "asteroid", "earth", "ship", "erase")
MAX_UNDO = 100


class Builder:
    """While it is open, clicks on the board change the world, and `on_change` gets the new one."""

    def __init__(
        self, card: Card, on_change: Callable[[World], object], for_mission: bool = False
    ) -> None:
        self._card, self._on_change, self._for_mission = card, on_change, for_mission
        self._offered, self._stack = (MISSION_PIECES, 1) if for_mission else (PIECES, MAX_STACK)
        self.tool = self._offered[0]
        self.world: World | None = None
        self._earlier: list[World] = []
        self._pieces = Html(css="course-palette", on_action=card.guarded(self.act))
        self._sizes = Html(css="course-tools", on_action=card.guarded(self.act))
        self.box = column(self._pieces, self._sizes, css="course-builder")
        self.pointer = Pointer(card.player, Scene(), self.click, lambda: self.open(self.world))

    def open(self, world: World | None) -> None:
        """Build on this world, or with None go out of sight."""
        self.world = world
        set_visible(self.box, world is not None)
        if world is None:
            return
        size, cursor = world.board.size, self.pointer.cursor
        self.pointer.scene = Scene(world, world.board.earth if self._for_mission else None)
        self.pointer.cursor = cursor if cursor and cursor.on_board(size) else None
        self._card.player.show(self.pointer.scene, self.pointer.cursor)
        self._pieces.html = "".join(map(self._piece, self._offered))
        self._sizes.html = (
            button("size:-1", _("Smaller board"), "minus", "course-icon")
            + tag("b", f"{size} × {size}")
            + button("size:1", _("Larger board"), "plus", "course-icon")
            + button("undo", _("Undo"), "undo", "course-quiet")
            + button("clear", _("Clear"), "trash", "course-quiet")
        )

    def forget(self) -> None:
        """Another world begins, which Undo must not replace."""
        self._earlier.clear()

    def use(self, world: World) -> None:
        """Go on with another world. Undo brings this one back."""
        self._change(self.world or world, world)

    def click(self, cell: Cell) -> None:
        if self.world:
            self._change(self.world, edited(self.world, self.tool, cell, self._stack))

    def act(self, action: str) -> None:
        kind, _colon, name = action.partition(":")
        if (world := self.world) is None:
            return
        if kind == "tool":
            self.tool = name
            self.open(world)
        elif kind == "clear":
            self._change(world, cleared(world))
        elif kind == "undo" and self._earlier:
            self._on_change(self._earlier.pop())
        elif kind == "size" and MIN_SIZE <= world.board.size + int(name) <= MAX_SIZE:
            self._change(world, resized(world, world.board.size + int(name)))
        elif kind == "size":
            message = _("A board has from {least} to {most} cells on a side.")
            self._card.say(message.format(least=MIN_SIZE, most=MAX_SIZE))

    def _change(self, old: World, new: World) -> None:
        if new != old:
            self._earlier = [*self._earlier[-MAX_UNDO:], old]
        self._on_change(new)

    def _piece(self, tool: str) -> str:
        label, picture = {
            "asteroid": (_("Asteroid"), space.asteroid_picture()),
            "wall": (_("Wall"), space.wall_picture().scaled(0.8)),
            "earth": (_("Earth"), space.earth_picture()),
            "big": (_("Big asteroid"), space.big_asteroid_picture()),
            "ship": (_("Your ship"), space.ship_picture(0)),
            "other": (_("Another ship"), space.ship_picture(1)),
            "erase": (_("Eraser"), None),
        }[tool]
        face = to_svg(picture) if picture else '<i class="fa fa-eraser"></i>'
        inside, css = f'<span aria-hidden="true">{face}</span>{escape(label)}', "course-piece"
        return action_button(f"tool:{tool}", inside, f"kit-button {css}", pressed=tool == self.tool)
