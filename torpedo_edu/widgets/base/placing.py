"""Moving the submarines from the dock to the grid."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

import ipywidgets

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures import sea
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.sea_scenes import preview_shape
from torpedo_edu.pictures.shapes import Picture, Rect
from torpedo_edu.submarines import Fleet, Rules, Submarine
from torpedo_edu.submarines.fleet import check_berth
from torpedo_edu.widgets.base.controls import Html, column, row, tag
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import ARROW_KEYS, CONFIRM_KEYS, Surface, moved


class Placing(ipywidgets.Box):  # type: ignore[misc]
    """The grid, the dock and their buttons. Ready calls `on_ready` with the whole, legal fleet.

    A submarine that is picked up from the grid keeps its place until it is given another, so a
    stray click or a refused move loses nothing. The `marked` cells have a frame.
    """

    def __init__(
        self,
        screen: Screen,
        rules: Rules,
        on_ready: Callable[[Fleet], object],
        *,
        begun: Mapping[int, Submarine] | None = None,
        marked: Iterable[Cell] = (),
        title: str = "",
        seed: int | None = None,
        buttons: Iterable[Any] = (),
    ) -> None:
        self.screen, self.rules = screen, rules
        frame = (Rect(-14, -14, 28, 28, None, SCREEN.right, 3, 5),)
        self._frames = [sea.on_cell(rules.size, cell, frame) for cell in marked]
        self._chance = Random(seed)
        self._placed: dict[int, Submarine] = dict(begun or {})
        self._held: int | None = None  # a berth's number, as are the keys above
        self._latest: int | None = None
        self._across, self._grip, self._from_grid = True, 0, False
        self._cursor: Cell | None = None
        self._lifted_at: Cell | None = None

        guarded, button = screen.guarded, screen.button
        self.grid = Surface(self._grid_picture(), "torpedo-own")
        self.grid.listen(
            press=guarded(self._press),
            move=guarded(lambda x, y: self._point(sea.cell_at(rules.size, x, y))),
            release=guarded(self._release),
            leave=guarded(lambda: self._point(None)),
            key=guarded(self._key),
        )
        self.dock = Surface(sea.dock_picture(rules.fleet, self._placed, None), "torpedo-dock")
        self.dock.listen(
            press=guarded(self._press_dock),
            release=guarded(self._release_dock),
            key=guarded(self._key_dock),
        )
        self._read_out = Html(css="torpedo-read-out")
        self._put_back = button(_("Put back"), self.put_back, "torpedo-put-back", "undo")
        self._ready = button(
            _("Ready"),
            lambda: on_ready(Fleet(self.submarines, rules)),
            "torpedo-ready kit-primary",
            "check",
        )
        controls = column(
            button(_("Rotate"), self.rotate, "torpedo-rotate", "rotate-right"),
            self._put_back,
            button(_("Random"), self.shuffle, "torpedo-random kit-repeats", "random"),
            button(_("Clear"), lambda: self.lay_out({}), "torpedo-clear", "eraser"),
            self._ready,
            self._read_out,
            *buttons,
            css="torpedo-side",
        )
        heading = Html(tag("h2", title or _("Place your fleet")))
        parts = [heading, row(self.grid, self.dock, controls, css="kit-top torpedo-harbour")]
        super().__init__(parts, _dom_classes=["kit-column", "torpedo-placing"])
        self.refresh()

    @property
    def submarines(self) -> tuple[Submarine, ...]:
        """Those on the grid, longest first."""
        return tuple(self._placed[berth] for berth in sorted(self._placed))

    @property
    def begun(self) -> dict[int, Submarine]:
        """The layout so far, by berth. Give it to another `Placing` to go on from there."""
        return dict(self._placed)

    def rotate(self) -> None:
        """Turn the submarine in hand, or else the one placed last, where it lies."""
        if self._held is None:
            self._hold(self._next_berth() if self._latest is None else self._latest)
        if self._held is not None and (lying := self._placed.get(self._held)):
            self._across, self._grip, self._cursor = not lying.across, 0, lying.start
            self._drop()
        else:
            self._turn()

    def put_back(self) -> None:
        """Return the submarine in hand, or else the one placed last, to the dock."""
        berth = self._latest if self._held is None else self._held
        if berth is not None:
            self._placed.pop(berth, None)
        self.lay_out(self._placed)

    def shuffle(self) -> None:
        self.lay_out(dict(enumerate(Fleet.random(self._chance.getrandbits(53), self.rules))))

    def lay_out(self, placed: Mapping[int, Submarine]) -> None:
        """Put these submarines on the grid, by berth, and the rest in the dock."""
        self._placed = dict(placed)
        self._held = self._latest = self._lifted_at = None
        self.refresh()

    def refresh(self) -> None:
        """Draw the layout, and say what to do next."""
        self.grid.show(self._grid_picture())
        self.dock.show(sea.dock_picture(self.rules.fleet, self._placed, self._held))
        count = _("Placed: {placed} of {all}")
        count = count.format(placed=len(self._placed), all=len(self.rules.fleet))
        cells = " ".join(f"<code>{submarine}</code>" for submarine in self.submarines)
        self._read_out.html = f"<b>{count}</b><p>{cells}</p>"
        self._put_back.disabled = self._held is None and self._latest is None
        self._ready.disabled = self._next_berth() is not None
        self.screen.status.say(self._advice())

    def _press_dock(self, x: float, y: float) -> None:
        berth, self._lifted_at = sea.berth_at(self.rules.fleet, x, y), None
        if berth is not None and berth == self._held and self._from_grid:
            self.put_back()
        elif berth is not None:
            self._hold(berth)

    def _release_dock(self, _x: float, _y: float) -> None:
        if self._lifted_at:
            self.put_back()

    def _key_dock(self, key: str) -> None:
        if key in ARROW_KEYS:
            step = sum(ARROW_KEYS[key].offset)
            self._hold(0 if self._held is None else (self._held + step) % len(self.rules.fleet))
        elif key in CONFIRM_KEYS and self._held is None:
            self._hold(self._next_berth())
        else:
            self._key(key)

    def _press(self, x: float, y: float) -> None:
        self._cursor, self._lifted_at = sea.cell_at(self.rules.size, x, y), None
        from_dock = self._held is not None and self._held not in self._placed
        if not from_dock and self._lift():
            self._lifted_at = self._cursor
        else:
            self.refresh()

    def _release(self, x: float, y: float) -> None:
        lifted_at, self._lifted_at = self._lifted_at, None
        self._cursor = sea.cell_at(self.rules.size, x, y)
        if self._cursor != lifted_at:
            self._drop()

    def _key(self, key: str) -> None:
        if key in ARROW_KEYS:
            self._point(moved(self._cursor, key, self.rules.size))
            self.screen.status.say(f"{self._cursor}. {self._advice()}")
        elif key in CONFIRM_KEYS:
            self._cursor = self._cursor or Cell(1, 1)
            if self._held is not None:
                self._drop()
            elif not self._lift():
                self._hold(self._next_berth())
        elif key.lower() == "r":
            self.rotate() if self._held is None else self._turn()
        elif key in ("Delete", "Backspace"):
            self.put_back()
        elif key == "Escape":
            self._hold(None)

    def _point(self, cell: Cell | None) -> None:
        if cell != self._cursor:
            self._cursor = cell
            self.grid.show(self._grid_picture())

    def _turn(self) -> None:
        self._across = not self._across
        self.refresh()

    def _next_berth(self) -> int | None:
        return next((n for n in range(len(self.rules.fleet)) if n not in self._placed), None)

    def _lift(self) -> bool:
        for berth, submarine in self._placed.items():
            if self._cursor in submarine.cells:
                self._hold(berth, submarine.cells.index(self._cursor))
                return True
        return False

    def _hold(self, berth: int | None, grip: int | None = None) -> None:
        if berth is not None and berth in self._placed:
            self._across = self._placed[berth].across
        elif berth != self._held:
            self._across = True
        self._held, self._grip, self._from_grid = berth, grip or 0, grip is not None
        self.refresh()

    def _drop(self) -> None:
        if self._held is None or self._cursor is None:
            return
        try:
            self._placed[self._held] = self._fitted(self._held, self._cursor)
            self._held, self._latest = None, self._held
        finally:
            self.refresh()

    def _start(self, cursor: Cell) -> Cell:
        if self._across:
            return Cell(max(1, cursor.column - self._grip), cursor.row)
        return Cell(cursor.column, max(1, cursor.row - self._grip))

    def _fitted(self, berth: int, cursor: Cell) -> Submarine:
        start, length = self._start(cursor), self.rules.fleet[berth]
        if (start.column if self._across else start.row) + length - 1 > self.rules.size:
            message = _("At {cell}, a submarine of length {length} reaches off the board.")
            raise RuleError("off_board", message.format(cell=cursor, length=length))
        submarine = Submarine(start, length, self._across)
        check_berth(submarine, [s for n, s in self._placed.items() if n != berth], self.rules)
        return submarine

    def _grid_picture(self) -> Picture:
        size, berth, cursor = self.rules.size, self._held, self._cursor
        lit = ([cursor] if cursor else []) if berth is None else self._placed.get(berth, ())
        picture = sea.grid_picture(size, self.submarines, highlight=lit)
        if berth is not None and cursor:
            try:
                allowed = bool(self._fitted(berth, cursor))
            except RuleError:
                allowed = False
            start, length = self._start(cursor), self.rules.fleet[berth]
            picture = picture.plus(preview_shape(size, start, length, self._across, allowed))
        return picture.plus(*self._frames)

    def _advice(self) -> str:
        if self._held is not None:
            across = _("Length {length}, across. Choose its place, or rotate it (key R).")
            down = _("Length {length}, down. Choose its place, or rotate it (key R).")
            return (across if self._across else down).format(length=self.rules.fleet[self._held])
        if self._next_berth() is None:
            return _("All are placed. Move any of them again, or press Ready.")
        return _("Drag a submarine from the dock to the grid, or click it and then its place.")
