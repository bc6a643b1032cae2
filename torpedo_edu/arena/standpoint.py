"""All that one player may know during a battle, and how to put it into words."""

from dataclasses import dataclass

from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.submarines import Duel, Fleet, Mark, View


@dataclass(frozen=True)
class Standpoint:
    """It has no place for the opponent's fleet, so a screen drawn from it can give none away.

    `view` holds the player's own shots, and `their_view` the opponent's. `name` is empty where
    only one person uses the screen. `waiting` means that the opponent is still placing.
    """

    fleet: Fleet
    view: View
    their_view: View
    my_turn: bool
    their_name: str
    name: str = ""
    waiting: bool = False

    @classmethod
    def of(cls, duel: Duel, player: int, their_name: str, name: str = "") -> "Standpoint":
        """One player's side of a duel."""
        views = duel.view(player), duel.view(1 - player)
        my_turn = duel.turn == player and not duel.over
        return cls(duel.fleets[player], *views, my_turn, their_name, name)

    @classmethod
    def before_battle(cls, fleet: Fleet, their_name: str) -> "Standpoint":
        """The side of a player who is ready first."""
        return cls(fleet, View(fleet.rules), View(fleet.rules), False, their_name, waiting=True)

    @property
    def over(self) -> bool:
        """Whether either fleet is sunk."""
        return not (self.view.afloat and self.their_view.afloat)

    def news(self) -> str:
        """The latest shots, and what to do next."""
        if self.waiting:
            return _("Your fleet is ready. Waiting for {name}…").format(name=self.their_name)
        told = []
        if (cell := last_shot(self.view)) and not (self.name and self.my_turn):
            told.append(_("Your shot: {result}").format(result=result(cell, self.view[cell])))
        if (cell := last_shot(self.their_view)) and (self.my_turn or not self.their_view.afloat):
            told.append(f"{self.their_name}: {result(cell, self.their_view[cell])}")
        if self.my_turn:
            told.append(_("Select a cell on the target grid, then press Fire!"))
        elif not self.over:
            told.append(_("Next to shoot: {name}.").format(name=self.their_name))
        return " ".join(told)


def last_shot(view: View) -> Cell | None:
    """The cell that was shot at last, if any."""
    return next(reversed(tuple(view.marks)), None)


def result(cell: Cell, mark: Mark | None) -> str:
    """A shot and its answer, as players call them out."""
    if mark == Mark.SUNK:
        return _("{cell}, hit and sunk!").format(cell=cell)
    return (_("{cell}, hit!") if mark == Mark.HIT else _("{cell}, miss.")).format(cell=cell)
