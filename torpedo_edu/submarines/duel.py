"""Two players, one shot each in turn."""

from dataclasses import asdict
from operator import index
from typing import NamedTuple

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.storage import dump_record, load_record, reading_record
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import Ocean
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.view import Mark, View

FORMAT, VERSION = "duel", 1


class Shot(NamedTuple):
    """Who shot where, and the answer that they got."""

    player: int
    cell: Cell
    mark: Mark


class Duel:
    """A game of Torpedo: two fleets, a seed and the shots. Player 0 opened it, and shoots first."""

    def __init__(self, fleet: Fleet | str, other: Fleet | str, seed: int | None = None) -> None:
        first = Fleet.parse(fleet, other.rules if isinstance(other, Fleet) else None)
        self.rules = first.rules
        self.fleets = (first, Fleet.parse(other, self.rules))
        self.seed = seed_or_new(seed)
        self.shots: tuple[Shot, ...] = ()
        self.winner: int | None = None
        self._targets = [
            Ocean(self.fleets[1 - player], child_seed(self.seed, "view", player))
            for player in (0, 1)
        ]

    @property
    def turn(self) -> int:
        """The player who shoots next. A hit gives no extra shot."""
        return len(self.shots) % 2

    @property
    def over(self) -> bool:
        """Whether somebody has won."""
        return self.winner is not None

    def fire(self, cell: str) -> Mark:
        """The player whose turn it is shoots. The first to sink the whole fleet wins."""
        if self.over:
            raise RuleError("game_over", _("The game is over."))
        player, target = self.turn, self._targets[self.turn]
        mark = target.fire(cell)
        self.shots += (Shot(player, Cell.parse(cell), mark),)
        if target.cleared:
            self.winner = player
        return mark

    def view(self, player: int) -> View:
        """What this player knows of the opponent's water."""
        return self._targets[player].view

    def after(self, shots: int) -> "Duel":
        """The game as it stood after this many shots, both players' counted together."""
        earlier = Duel(*self.fleets, seed=self.seed)
        for shot in self.shots[:shots]:
            earlier.fire(shot.cell)
        return earlier

    def to_json(self) -> str:
        """The whole game as text. It holds both fleets, so keep it from the players."""
        record = {
            "rules": asdict(self.rules),
            "seed": self.seed,
            "fleets": [str(fleet) for fleet in self.fleets],
            "shots": [shot.cell for shot in self.shots],
        }
        return dump_record(FORMAT, VERSION, record)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Duel":
        """Resume a saved game."""
        record = load_record(text, FORMAT, VERSION)
        with reading_record():
            rules = Rules(**record["rules"])
            first, second = record["fleets"]
            seed = index(record["seed"])
            duel = cls(Fleet.parse(first, rules), Fleet.parse(second, rules), seed)
            for cell in list.copy(record["shots"]):
                duel.fire(cell)
        return duel
