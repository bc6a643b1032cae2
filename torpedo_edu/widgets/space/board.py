"""The board, and the instruments that follow a flight on it."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from torpedo_edu.grid import Cell
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.gauge import fuel_picture
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Group, Picture
from torpedo_edu.pictures.space import centre, world_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Game, World
from torpedo_edu.spaceship.game import Turn
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.rules import CLASSIC
from torpedo_edu.widgets.base.controls import Html, column, row
from torpedo_edu.widgets.base.playback import FRAME_SECONDS, Playback, flight_film
from torpedo_edu.widgets.base.rack import DiceRack
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
from torpedo_edu.widgets.space import signs
from torpedo_edu.widgets.space.commentary import flight_words, turn_remarks

LANDING_SECONDS = 0.45
_ROOMY = ("dice", "slots", "procedure_slots")


class Board:
    """What the game and the companion both show. They lay the parts out as they like."""

    def __init__(
        self,
        screen: Screen,
        match: CrewedGame,
        rack: DiceRack,
        on_step: Callable[[int | None], object],
        on_end: Callable[[], object],
    ) -> None:
        self._screen, self.match, self._rack, self._on_step = screen, match, rack, on_step
        self.surface = Surface(self._picture(match.game.world), "space-board")
        self.gauge, self.crews = Html(css="space-fuel"), Html(css="space-crew-list")
        self.goal, self.drift = Html(css="space-goal"), Html(css="space-drift")
        self.playback = Playback(screen, self._follow, on_end)

    @property
    def running(self) -> tuple[int | None, int | None]:
        """The slot and the place in the tray of the latest step's die, ready for `light`."""
        begun = self.playback.position
        if not begun or begun > len(steps := self._turn.flight.steps):
            return None, None
        return steps[begun - 1].slot, steps[begun - 1].tray_slot

    def stage(self, *parts: Any) -> Any:
        """The parts side by side, in a box that the style sheet fits to the window."""
        rules = self.match.game.rules
        usual = all(getattr(rules, name) <= getattr(CLASSIC, name) for name in _ROOMY)
        self._parts = row(*parts, css="space-game kit-top" + " space-crowded" * (not usual))
        return column(self._parts, css="space-stage")

    def mark_over(self, over: bool) -> None:
        """A result is laid out otherwise than a turn."""
        (self._parts.add_class if over else self._parts.remove_class)("space-over")

    def words(self, index: int) -> str:
        """What a step of the loaded turn did."""
        return " ".join(remark.what for remark in turn_remarks(self._turn, index, self.match.names))

    def summary(self, turn: Turn) -> str:
        """Who flew, and what came of it."""
        words = flight_words(turn.flight, turn.drift, self.match.names)
        return f"{self.match.name(turn.flight.ship)}: {words}"

    def show_game(self, game: Game) -> None:
        """The fuel, the crews and the goal."""
        burnt = game.rolled.fuel if game.rolled else 0
        self.gauge.html = to_svg(fuel_picture(game.fuel, game.rules.fuel, burnt=burnt))
        self._show_crews(game.world, None if game.over else game.turn)

    def show_world(self, world: World | None, **marks: Any) -> None:
        """Draw a world, with any of the marks that `world_picture` takes."""
        self.stop()
        self.surface.show(self._picture(world, **marks))

    def land(self, before: World, after: World, cell: Cell) -> None:
        """The new asteroid falls onto its cell."""
        began = monotonic()

        def frame() -> None:
            height = 1 - (monotonic() - began) / LANDING_SECONDS
            if height <= 0 or not self._screen.animated:
                self.show_world(after, highlight=[cell])
                return
            x, y = centre(cell)
            rock = Group(sprites.rock(SCREEN), x, y - 60 * height, 200 * height, 1 + 2 * height)
            self.surface.show(self._picture(before, highlight=[cell]).plus(rock))
            self._screen.after(FRAME_SECONDS, frame, "landing")

        self.stop()
        frame()

    def load(self, turn: Turn) -> None:
        self.stop()
        with self._rack.hold_sync():
            self._rack.enable(False)
            self._rack.deal(turn.roll.dice, turn.program, ship=turn.flight.ship)
        self._turn = turn
        film = flight_film(self.surface, turn.flight, turn.drift, names=self.match.names)
        self.playback.load(film)

    def stop(self) -> None:
        self._screen.cancel("landing")
        self.playback.load(None)

    def _follow(self, index: int | None) -> None:
        flight, begun = self._turn.flight, self.playback.position
        self._rack.light(*self.running)
        drifted = self._turn.drift[: max(0, begun - len(flight.steps))]
        self.drift.html = signs.drift_dice(each.face for each in drifted)
        worlds = [flight.start, *(each.world for each in flight.steps[:begun])]
        self._show_crews(drifted[-1].world if drifted else worlds[-1], flight.ship)
        self._on_step(index)

    def _picture(self, world: World | None, **marks: Any) -> Picture:
        return world_picture(world, names=self.match.names, **marks)

    def _show_crews(self, world: World, active: int | None) -> None:
        self.crews.html = signs.crews(self.match, world, active)
        self.goal.html = signs.goal(self.match.game, world)
