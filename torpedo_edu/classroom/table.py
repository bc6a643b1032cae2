"""A game of Space Heroes on the class server, one ship each."""

from dataclasses import dataclass
from typing import Literal

from torpedo_edu.classroom.connection import Connection, wait_for_turn
from torpedo_edu.classroom.protocol import Record
from torpedo_edu.spaceship import Flight, Game, Program, Roll, Rules


@dataclass(frozen=True)
class TableState:
    """A table at one moment. `names`, `online` and `left` go by ship; `seat` is my ship.

    `game` is None until the table starts. It is a copy, rebuilt from the dice rolled so far:
    playing on it changes nothing at the table, and tells nothing of the dice to come.
    """

    id: int
    rules: Rules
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
        values["rules"] = Rules(**record["rules"])
        values["game"] = record["game"] and Game.from_json(record["game"])
        return cls(**record | values)


class Table:
    """Every property asks the server. A screen reads one `state()` or a snapshot instead."""

    def __init__(self, connection: Connection, id: int) -> None:
        self._connection = connection
        self.id = id

    def state(self) -> TableState:
        """The whole table as the server knows it now."""
        return TableState.from_record(self._connection.ask("table", id=self.id))

    @property
    def my_turn(self) -> bool:
        """Whether my ship is the next to roll or fly."""
        return self.state().my_turn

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

    def wait(self, seconds: float = 60) -> TableState:
        """Wait until it is my turn or the game is over, for `seconds` at most."""
        return TableState.from_record(wait_for_turn(self._connection, "table", self.id, seconds))

    def skip(self) -> None:
        """Pass for a ship that keeps the others waiting. `state().can_skip` says when."""
        self._connection.tell("skip", id=self.id)

    def leave(self) -> None:
        """Get up. My ship passes from now on, unless I join the table again."""
        self._connection.tell("leave_table", id=self.id)

    def __repr__(self) -> str:
        return f"<Table {self.id}>"
