"""A game of Torpedo on the class server, as one of its two players sees it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from torpedo_edu.classroom.connection import Connection, wait_for_turn
from torpedo_edu.classroom.protocol import Record
from torpedo_edu.grid import Cell
from torpedo_edu.submarines import Fleet, Mark, Rules, Shot, Submarine, View

# Every snapshot brings the same fleets again.
_known_fleet = lru_cache(maxsize=1024)(Fleet.parse)


@dataclass(frozen=True)
class MatchState:
    """A match at one moment. `seat` is 0 for the opener, who shoots first."""

    id: int
    rules: Rules
    seat: int
    phase: Literal["open", "placing", "battle", "over"]
    opponent: str | None
    opponent_online: bool
    opponent_placed: bool
    fleet: Fleet | None
    shots: tuple[Shot, ...]
    wrecks: tuple[tuple[Submarine, ...], ...]  # by the seat that sank them
    my_turn: bool
    won: bool | None  # None until the end, and for a match that nobody joined
    ending: Literal["sunk", "resigned", "cancelled"] | None
    opponent_fleet: Fleet | None  # None until the end
    rematch: int | None  # the next match's id, once either player has asked for one
    rematch_offered: bool  # the opponent is waiting there

    @cached_property
    def view(self) -> View:
        """What I know of the opponent's water: the right grid."""
        return self._view_of(self.seat)

    @cached_property
    def opponent_view(self) -> View:
        """The opponent's shots at my fleet: the marks on the left grid."""
        return self._view_of(1 - self.seat)

    def _view_of(self, seat: int) -> View:
        marks = {shot.cell: shot.mark for shot in self.shots if shot.player == seat}
        marks.update({cell: Mark.SUNK for wreck in self.wrecks[seat] for cell in wreck})
        return View(self.rules, marks, self.wrecks[seat], seed=2 * self.id + seat)

    @classmethod
    def from_record(cls, record: Record) -> "MatchState":
        rules = Rules(**record["rules"])
        values: Record = {
            "rules": rules,
            "shots": tuple(
                Shot(number % 2, Cell.parse(cell), Mark(mark))
                for number, (cell, mark) in enumerate(record["shots"])
            ),
            "wrecks": tuple(tuple(map(Submarine.parse, sunk)) for sunk in record["wrecks"]),
        }
        for key in ("fleet", "opponent_fleet"):
            values[key] = record[key] and _known_fleet(record[key], rules)
        return cls(**record | values)


class Match:
    """Every property asks the server. A screen reads one `state()` or a snapshot instead."""

    def __init__(self, connection: Connection, id: int) -> None:
        self._connection = connection
        self.id = id

    def state(self) -> MatchState:
        """The whole match as the server knows it now."""
        return MatchState.from_record(self._connection.ask("match", id=self.id))

    @property
    def my_turn(self) -> bool:
        """Whether the battle is on, and the next shot is mine."""
        return self.state().my_turn

    @property
    def view(self) -> View:
        """What I know of the opponent's water."""
        return self.state().view

    @property
    def won(self) -> bool | None:
        """None until the end."""
        return self.state().won

    def place(self, fleet: Fleet | str) -> None:
        """Hand in my fleet. It may be changed until the battle begins."""
        self._connection.tell(
            "place", id=self.id, fleet=str(Fleet.parse(fleet, self.state().rules))
        )

    def fire(self, cell: str) -> Mark:
        """Shoot. Out of turn, or at a cell already shot at, this is a RuleError."""
        return Mark(self._connection.tell("fire", id=self.id, cell=Cell.parse(cell)))

    def wait(self, seconds: float = 60) -> MatchState:
        """Wait until it is my turn or the match is over, for `seconds` at most."""
        return MatchState.from_record(wait_for_turn(self._connection, "match", self.id, seconds))

    def resign(self) -> None:
        """Give up. A match that nobody has joined is withdrawn."""
        self._connection.tell("resign", id=self.id)

    def rematch(self) -> "Match":
        """Offer the same opponent another match, or accept their offer. Who offers, opens."""
        return Match(self._connection, self._connection.tell("rematch", id=self.id))

    def __repr__(self) -> str:
        return f"<Match {self.id}>"
