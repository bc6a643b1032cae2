"""The battle: own grid on the left, target grid on the right, Fire below."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from html import escape
from typing import Any

import ipywidgets

from torpedo_edu.arena.standpoint import Standpoint, last_shot
from torpedo_edu.grid import Cell
from torpedo_edu.language import _, pgettext
from torpedo_edu.pictures import sea
from torpedo_edu.pictures.sea_scenes import badge_picture, burst_shape
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.submarines import Mark, View
from torpedo_edu.submarines.bots.coach import hit_chances
from torpedo_edu.submarines.ocean import condition
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import ARROW_KEYS, CONFIRM_KEYS, Surface, moved

BURST_FRAMES, FRAME_SECONDS = 4, 0.08


class Battle(ipywidgets.Box):  # type: ignore[misc]
    """Shows a standpoint, and calls `on_fire` with a fresh cell, on the player's turn only.

    Call `show` after every shot of either side. `aid` hatches the rings around wrecks, and `coach`
    shades the chances of a hit; None leaves the coach out. Where wrecks may touch there is no aid.
    """

    def __init__(
        self,
        screen: Screen,
        standpoint: Standpoint,
        on_fire: Callable[[Cell], object],
        aid: bool = False,
        coach: bool | None = False,
        buttons: Iterable[Any] = (),
    ) -> None:
        self.screen, self.standpoint, self._on_fire = screen, standpoint, on_fire
        rings = None if standpoint.view.rules.may_touch else aid
        self.aid, self.coach = bool(rings), bool(coach)
        self._size = standpoint.view.size
        self._cursor: Cell | None = None
        self._chances: tuple[View | None, dict[Cell, float]] = None, {}
        self._bursts: dict[Surface, int] = {}
        self._offered: Callable[[], object] | None = None

        self.own = Surface(sea.grid_picture(self._size), "torpedo-own")
        self.target = Surface(sea.grid_picture(self._size), "torpedo-target")
        self.target.listen(
            press=screen.guarded(lambda x, y: self.select(sea.cell_at(self._size, x, y))),
            key=screen.guarded(self._key),
        )
        self._headings = Html(), Html()
        self._lists = Html(css="torpedo-fleet"), Html(css="torpedo-fleet torpedo-afloat")
        self._fire = screen.button(_("Fire!"), self.fire, "torpedo-fire", "crosshairs")
        css = "torpedo-next kit-primary kit-focus"
        self._offer = screen.button("", lambda: self._offered and self._offered(), css)
        helps = ("aid", _("Beginner's aid"), rings), ("coach", _("Coach"), coach)
        switches = [
            screen.switch(label, on, partial(self._switch, name), f"torpedo-{name}")
            for name, label, on in helps
            if on is not None
        ]
        left = waters(self._headings[0], self.own, self._lists[0])
        right = waters(self._headings[1], self.target, self._lists[1])
        parts = [
            row(left, right, css="torpedo-seas"),
            row(
                row(self._fire, self._offer, css="torpedo-trigger"),
                row(*switches, css="torpedo-switches"),
                row(*buttons, css="torpedo-buttons"),
                css="torpedo-bar",
            ),
        ]
        super().__init__(parts, _dom_classes=["kit-column", "torpedo-battle"])
        self.show(standpoint)

    def show(self, standpoint: Standpoint) -> None:
        """Draw how things stand now, and say so. A single new shot lands with a burst."""
        before, self.standpoint = self.standpoint, standpoint
        same_player = (before.name, before.fleet) == (standpoint.name, standpoint.fleet)
        fired = len(standpoint.view.marks) - len(before.view.marks)
        taken = len(standpoint.their_view.marks) - len(before.their_view.marks)
        for surface, shots in ((self.target, fired), (self.own, taken)):
            if same_player and shots == 1 and self.screen.animated:
                self._bursts[surface] = 0
                self.screen.after(FRAME_SECONDS, self._spread, "burst")
        self._draw()
        self.offer("", None)
        self._describe()
        cell = last_shot(standpoint.view)
        hit = cell and not standpoint.my_turn and standpoint.view[cell] != Mark.MISS
        self.screen.status.say(standpoint.news(), "good" if hit else "plain")
        self._consult_coach()

    def offer(self, label: str, action: Callable[[], object] | None) -> None:
        """Put another button in the place of Fire, until the next `show`."""
        self._offered, self._offer.description = action, label
        set_visible(self._offer, action is not None)
        set_visible(self._fire, action is None)

    def conceal(self) -> None:
        """Wipe both grids, before the other player of the same screen looks."""
        self.screen.cancel("burst")
        self._bursts, self._cursor, self._chances = {}, None, (None, {})
        for surface in (self.own, self.target):
            surface.show(sea.grid_picture(self._size))

    def select(self, cell: Cell | None) -> None:
        """Aim. This is allowed while the opponent thinks, but not once the player is done."""
        if cell is None or self._offered or self.standpoint.over:
            return
        self._cursor = cell
        self._draw_target()
        if not self.standpoint.my_turn:
            return
        if cell in self.standpoint.view:
            message = _("{cell} has been shot at already. Choose another cell.")
        elif self.coach:
            message = _("Aiming at {cell}, with a {chance:.0%} chance of a hit. Press Fire!")
        else:
            message = _("Aiming at {cell}. Press Fire!")
        self.screen.status.say(message.format(cell=cell, chance=self._chances[1].get(cell, 0)))

    def fire(self) -> None:
        if self._cursor and self._live():
            self._on_fire(self._cursor)

    def close(self) -> None:
        self.screen.cancel("burst")
        super().close()

    def _live(self) -> bool:
        mine = self.standpoint
        return mine.my_turn and self._cursor is not None and self._cursor not in mine.view

    def _key(self, key: str) -> None:
        if key in ARROW_KEYS:
            self.select(moved(self._cursor, key, self._size))
        elif key in CONFIRM_KEYS:
            self.fire() if self._live() else self.select(self._cursor or Cell(1, 1))

    def _switch(self, name: str, on: bool) -> None:
        setattr(self, name, on)
        self._consult_coach()
        self._draw()
        if on and name == "aid":
            self.screen.status.say(_("Hatched cells touch a wreck, so they must be water."))
        elif on:
            self.screen.status.say(_("The bigger the purple square, the likelier a hit."))

    def _consult_coach(self) -> None:
        view = self.standpoint.view
        if self.coach and self._chances[0] != view and not self.standpoint.over:
            self._chances = view, hit_chances(view)
            self._draw()

    def _spread(self) -> None:
        self._bursts = {each: n + 1 for each, n in self._bursts.items() if n + 1 < BURST_FRAMES}
        self._draw()
        if self._bursts:
            self.screen.after(FRAME_SECONDS, self._spread, "burst")

    def _draw(self) -> None:
        self._draw_target()
        theirs = self.standpoint.their_view
        own = sea.grid_picture(self._size, self.standpoint.fleet, theirs, last=last_shot(theirs))
        self._paint(self.own, own, theirs)

    def _draw_target(self) -> None:
        mine, size = self.standpoint.view, self._size
        chances = self._chances[1] if self.coach else {}
        likeliest = max(chances.values(), default=1) or 1
        target = sea.grid_picture(
            size,
            view=mine,
            last=last_shot(mine),
            selected=None if self._cursor == last_shot(mine) else self._cursor,
            shading={cell: chance / likeliest for cell, chance in chances.items()},
            ruled_out=mine.known_water.difference(mine.marks) if self.aid else (),
        )
        self._paint(self.target, target, mine)
        self._fire.disabled = not self._live()

    def _paint(self, surface: Surface, picture: Picture, view: View) -> None:
        if surface in self._bursts and (cell := last_shot(view)):
            age = self._bursts[surface] / BURST_FRAMES
            picture = picture.plus(burst_shape(self._size, cell, view.marks[cell], age))
        surface.show(picture)

    def _describe(self) -> None:
        mine = self.standpoint
        own = _("Your fleet, {name}") if mine.name else _("Your fleet")
        titles = own.format(name=mine.name), _("Target: {name}").format(name=mine.their_name)
        for heading, title in zip(self._headings, titles, strict=True):
            heading.html = f"<h3>{escape(title)}</h3>"
        states = {
            "intact": (None, pgettext("submarine", "intact")),
            "hit": (Mark.HIT, pgettext("submarine", "hit")),
            "sunk": (Mark.SUNK, pgettext("submarine", "sunk")),
            "afloat": (None, pgettext("submarine", "afloat")),
        }
        ours = [(len(each), states[condition(each, mine.their_view)]) for each in mine.fleet]
        theirs = [(length, states["afloat"]) for length in mine.view.afloat]
        theirs += [(len(wreck), states["sunk"]) for wreck in mine.view.wrecks]
        for shown, entries in zip(self._lists, (ours, theirs), strict=True):
            entries.sort(key=lambda entry: -entry[0])
            shown.html = f"<ul>{''.join(_entry(length, *state) for length, state in entries)}</ul>"


def waters(heading: Html, grid: Surface, *fleet_list: Html) -> Any:
    """One player's half of the screen. The grid is as big as the half allows."""
    return row(column(heading, grid, css="torpedo-sea"), *fleet_list, css="torpedo-waters")


@lru_cache(maxsize=128)
def _entry(length: int, mark: Mark | None, word: str) -> str:
    picture = to_svg(badge_picture(length, mark))
    return f'<li class="torpedo-{mark or "whole"}">{picture}<b>{length}</b> {escape(word)}</li>'
