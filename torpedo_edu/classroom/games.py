"""The class server's matches, tables and tournament, as a player sees them."""

import time
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import fmean
from typing import Generic, Literal, TypeVar

from torpedo_edu import spaceship
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.protocol import MAX_WAIT_SECONDS, Record
from torpedo_edu.grid import Cell
from torpedo_edu.spaceship import Flight, Game, Program, Roll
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


@dataclass(frozen=True)
class TableState:
    """A table at one moment. `names`, `online` and `left` go by ship; `seat` is my ship.

    `game` is None until the table starts. It is a copy, rebuilt from the dice rolled so far:
    playing on it changes nothing at the table, and tells nothing of the dice to come.
    """

    id: int
    rules: spaceship.Rules
    ships: int
    seat: int
    phase: Literal["open", "playing", "over"]
    names: tuple[str, ...]
    online: tuple[bool, ...]
    left: tuple[bool, ...]
    my_turn: bool
    can_skip: bool
    game: Game | None

    @classmethod
    def from_record(cls, record: Record) -> "TableState":
        values: Record = {key: tuple(record[key]) for key in ("names", "online", "left")}
        values["rules"] = spaceship.Rules(**record["rules"])
        values["game"] = record["game"] and Game.from_json(record["game"])
        return cls(**record | values)


State = TypeVar("State", MatchState, TableState)


class _RemoteGame(Generic[State]):
    """Every property asks the server. A screen reads one `state()` or a snapshot instead."""

    _kind: str
    _state_class: type[State]

    def __init__(self, connection: Connection, id: int) -> None:
        self._connection = connection
        self.id = id

    def state(self) -> State:
        """The whole game as the server knows it now."""
        return self._state_class.from_record(self._connection.ask(self._kind, id=self.id))

    @property
    def my_turn(self) -> bool:
        """Whether the game is on, and the next move is mine."""
        return self.state().my_turn

    def wait(self, seconds: float = 60) -> State:
        """Wait until it is my turn or the game is over, for `seconds` at most."""
        give_up, revision = time.monotonic() + seconds, None
        while True:
            wait = max(0, min(MAX_WAIT_SECONDS, give_up - time.monotonic()))
            revision = self._connection.ask("snapshot", since=revision, wait=wait)["revision"]
            state = self.state()
            if state.my_turn or state.phase == "over" or not wait:
                return state

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class Match(_RemoteGame[MatchState]):
    """A game of Torpedo between two players."""

    _kind, _state_class = "match", MatchState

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

    def resign(self) -> None:
        """Give up. A match that nobody has joined is withdrawn."""
        self._connection.tell("resign", id=self.id)

    def rematch(self) -> "Match":
        """Offer the same opponent another match, or accept their offer. Who offers, opens."""
        return Match(self._connection, self._connection.tell("rematch", id=self.id))


class Table(_RemoteGame[TableState]):
    """A game of Space Heroes, one ship each."""

    _kind, _state_class = "table", TableState

    @property
    def game(self) -> Game | None:
        """A copy of the game, or None while the table waits for players."""
        return self.state().game

    def start(self) -> None:
        """Begin with those who are here. A full table begins by itself."""
        self._connection.tell("start_table", id=self.id)

    def roll(self) -> Roll:
        """Have the server roll for my turn."""
        rolled = Game.from_json(self._connection.tell("roll", id=self.id)).rolled
        assert rolled
        return rolled

    def fly(self, program: Program | str = "") -> Flight:
        """Fly a program made from my roll. "" is a pass."""
        game = self._connection.tell("fly", id=self.id, program=str(Program.parse(program)))
        return Game.from_json(game).turns[-1].flight

    def skip(self) -> None:
        """Pass for a ship that keeps the others waiting. `state().can_skip` says when."""
        self._connection.tell("skip", id=self.id)

    def drop(self) -> None:
        """Like `skip`, but that ship passes in every round, until its pilot joins again."""
        self._connection.tell("drop", id=self.id)

    def leave(self) -> None:
        """Get up. My ship passes from now on, unless I join the table again."""
        self._connection.tell("leave_table", id=self.id)


@dataclass(frozen=True)
class Entry:
    """A bot's run: the shots that each fleet took, and which try of the pupil's it was."""

    bot: str
    shots: tuple[int, ...]
    tries: int

    @property
    def mean(self) -> float:
        return fmean(self.shots)


@dataclass(frozen=True)
class Standing:
    """A pupil's best run. Only `first_mean` was surely made without having met the fleets.

    `suspicious` marks a mean too far below the best built-in bot's to come from fair play.
    """

    name: str
    bot: str
    mean: float
    tries: int
    first_mean: float | None
    suspicious: bool


@dataclass(frozen=True)
class Leaderboard:
    """The best first, and suspicious runs last. `marks` are the built-in bots' means, by name.

    `unfinished` counts, by pupil, the tries that failed or are still running.
    """

    round: int
    games: int
    tries_allowed: int | None
    standings: tuple[Standing, ...]
    marks: dict[str, float]
    marks_ready: bool
    unfinished: dict[str, int] = field(default_factory=dict)

    @classmethod
    def from_record(cls, record: Record) -> "Leaderboard":
        values: Record = {"standings": tuple(Standing(**row) for row in record["standings"])}
        return cls(**record | values)
