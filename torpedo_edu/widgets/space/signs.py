"""The markup beside the board: the crews, the goal, the small dice, the clock and the result."""

from collections.abc import Iterable
from html import escape

from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures.dice import dice_picture, drift_picture, plain_die_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import asteroid_picture, ship_picture
from torpedo_edu.pictures.space_end import end_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Drift, Game, World
from torpedo_edu.spaceship.play.crews import CrewedGame

MOST_ROCKS = 12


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
    """The letter die and the number die."""
    faces = (cell.letter, cell.row) if cell else "??"
    return " ".join(_svg(plain_die_picture(face), 40) for face in faces)


def drift_dice(faces: Iterable[Drift], room: int = 4) -> str:
    """The latest rolls of the drift die."""
    return " ".join(_svg(drift_picture(face), 40) for face in list(faces)[-room:])


def clock(seconds: int, limit: int) -> str:
    """The time that is left for arranging the dice."""
    css = "space-clock" + " space-hurry" * (seconds <= 5)
    time = f"{seconds // 60}:{seconds % 60:02}"
    label = escape(_("Time left"))
    face = f"<b>{time}</b>{_bar(seconds / limit)}"
    return f'<div class="{css}" role="timer" aria-label="{label}">{face}</div>'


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
