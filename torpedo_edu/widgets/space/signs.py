"""What stands beside the board: the crews, the goal, small dice, the clock, advice, the result."""

from collections.abc import Callable, Iterable
from html import escape
from math import ceil
from time import monotonic

from torpedo_edu.grid import Cell
from torpedo_edu.language import _, ngettext
from torpedo_edu.pictures.dice import dice_picture, drift_picture, plain_die_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import asteroid_picture, ship_picture
from torpedo_edu.pictures.space_end import end_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Die, Drift, Flight, Game, Program, World
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.world import EARTH
from torpedo_edu.widgets.base.controls import Html
from torpedo_edu.widgets.base.screen import Screen

MOST_ROCKS, MOST_DRIFT_DICE = 12, 4


def crews(match: CrewedGame, world: World, active: int | None) -> str:
    """A card for each ship. The one whose turn it is has an arrow as well as a colour."""
    cards = []
    for seat, ship in enumerate(world.ships):
        name = escape(match.name(seat))
        note = _("damaged") if ship.damaged else _("robot") if match.seats[seat].pilot else ""
        turn = ' space-active" aria-current="true' * (seat == active)
        cards.append(
            f'<li class="space-crew{turn}">{_svg(ship_picture(seat), 34)}'
            f'<div><b title="{name}">{name}</b><span>{_svg(asteroid_picture(), 20)}'
            f'<strong class="space-cargo">{ship.cargo}</strong> '
            f'<small class="{"space-damaged" * ship.damaged}">{escape(note)}</small>'
            "</span></div></li>"
        )
    return f'<ul class="space-crews">{"".join(cards)}</ul>'


def goal(game: Game, world: World) -> str:
    """How far a cooperative game has come, or how a competitive one is won."""
    if (target := game.rules.target) is None:
        return escape(_("Most asteroids wins"))
    collected = sum(ship.cargo for ship in world.ships)
    words = _("Together: {count} of {target}").format(count=collected, target=target)
    return f"<p><b>{escape(words)}</b></p>{_bar(collected / target)}"


def cell_dice(cell: Cell | None) -> str:
    faces = (cell.letter, cell.row) if cell else "??"
    return " ".join(_svg(plain_die_picture(face), 40) for face in faces)


def drift_dice(faces: Iterable[Drift]) -> str:
    return " ".join(_svg(drift_picture(face), 40) for face in list(faces)[-MOST_DRIFT_DICE:])


class Countdown(Html):
    """`limit` is what a full bar stands for, and `on_end()` is called when the time is up.

    `on_tick(left)` hears what is left, every second and as the clock is stopped.
    """

    def __init__(
        self,
        screen: Screen,
        limit: int | None,
        on_tick: Callable[[float], object],
        on_end: Callable[[], object],
    ) -> None:
        super().__init__()
        self._screen, self._limit, self._on_tick, self._on_end = screen, limit, on_tick, on_end
        self._deadline: float | None = None

    def start(self, seconds: float) -> None:
        """A clock that is running goes on as it is."""
        if self._deadline is None:
            self._deadline = monotonic() + seconds
        self._tick(self._deadline)

    def stop(self) -> None:
        self._screen.cancel("clock")
        self.html = ""
        deadline, self._deadline = self._deadline, None
        if deadline is not None:
            self._on_tick(max(0, deadline - monotonic()))

    def _tick(self, deadline: float) -> None:
        left = deadline - monotonic()
        if left <= 0:
            self._on_end()
            return
        seconds, label = ceil(left), escape(_("Time left"))
        css = "space-clock" + " space-hurry" * (seconds <= 5)
        face = f"<b>{seconds // 60}:{seconds % 60:02}</b>{_bar(seconds / (self._limit or seconds))}"
        self.html = f'<div class="{css}" role="timer" aria-label="{label}">{face}</div>'
        self._screen.after(left % 1 or 1, lambda: self._tick(deadline), "clock")
        self._on_tick(left)


def arranging_words(name: str, program: Program, game: Game) -> str:
    calls = Die.PROCEDURE in program.slots
    if program.tray and not calls:
        words = _("{name}, the tray runs only if there is a P in the ship's slots.")
    elif calls and not program.tray:
        words = _(
            "{name}, a P runs the tray. Click an empty place in the tray, then the dice for it."
        )
    elif program.slots:
        words = _("{name}, press Fly when you are ready. Click a die in a slot to take it back.")
    elif game.world.ships[game.turn].damaged:
        words = _("{name}, your ship is damaged: fly through Earth. Click dice, then press Fly.")
    else:
        words = _("{name}, click dice to put them in the slots, then press Fly.")
    return words.format(name=name)


def hint_cells(best: Flight) -> list[Cell]:
    """Where the best flight collects or, for a damaged ship, Earth."""
    cells = [step.world.ships[best.ship].cell for step in best.steps if step.collected]
    return cells or ([EARTH] if best.start.ships[best.ship].damaged else [])


def hint_words(best: Flight, revealed: bool) -> str:
    if revealed:
        return _("Here is one best program. Follow it with your finger, then press Fly.")
    again = _("Press Hint again to see how.") if best.steps else ""
    if best.collected:
        count = best.collected
        words = ngettext(
            "You can collect {count} asteroid.", "You can collect {count} asteroids.", count
        )
        return f"{words.format(count=count)} {again}"
    if best.start.ships[best.ship].damaged:
        return _("Head for Earth, to be repaired.") + f" {again}".rstrip()
    return _("These dice reach no asteroid. Fly closer to one for your next turn.")


def verdict(match: CrewedGame, game: Game) -> str:
    """Who won, in a sentence."""
    if game.target_reached:
        return _("Mission complete: everyone wins!")
    if game.rules.target is not None:
        return _("Out of fuel. The mission is lost.")
    names = ", ".join(map(match.name, game.winners))
    words = _("A shared win: {names}!") if game.winners[1:] else _("The winner: {names}!")
    return words.format(names=names)


def ending(game: Game) -> str:
    """Why the game is over."""
    if game.rules.target is None:
        return _("The fuel has run out.")
    words = _("Asteroids collected: {count}. The target was {target}.")
    return words.format(count=game.collected, target=game.rules.target)


def result(match: CrewedGame, game: Game) -> str:
    """The end screen: a banner, and each ship's haul from most to least."""
    ships, lines = game.world.ships, []
    for seat in sorted(range(game.players), key=lambda seat: -ships[seat].cargo):
        rocks = _svg(asteroid_picture(), 22) * min(ships[seat].cargo, MOST_ROCKS)
        lines.append(
            f"<li>{_svg(ship_picture(seat), 30)}<b>{'★ ' * (seat in game.winners)}"
            f"{escape(match.name(seat))}</b><strong>{ships[seat].cargo}</strong>"
            f'<span aria-hidden="true">{rocks}</span></li>'
        )
    last = ""
    if game.rolled:
        label, dice = _("The last roll:"), dice_picture(game.rolled.dice)
        last = f"<p>{escape(label)} {_svg(dice, dice.width / 2)}</p>"
    banner = to_svg(end_picture(game.winners))
    return (
        f'<div class="space-banner">{banner}<h2>{escape(verdict(match, game))}</h2></div>'
        f'<ol class="space-hauls">{"".join(lines)}</ol>{last}'
    )


def _bar(share: float) -> str:
    return f'<div class="space-bar"><div style="width:{min(share, 1):.0%}"></div></div>'


def _svg(picture: Picture, width: float) -> str:
    return to_svg(picture.scaled(width / picture.width))
