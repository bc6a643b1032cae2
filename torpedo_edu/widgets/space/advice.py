"""What the screen tells a player who is arranging dice."""

from torpedo_edu.grid import Cell
from torpedo_edu.language import _, ngettext
from torpedo_edu.spaceship import Die, Flight, Game, Program
from torpedo_edu.spaceship.world import EARTH


def arranging_words(name: str, program: Program, game: Game) -> str:
    """What to do next."""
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
    """What the best flight is worth."""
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
