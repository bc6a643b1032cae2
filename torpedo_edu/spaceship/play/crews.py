"""A game together with who sits at it."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import MAX_NAME, check_number
from torpedo_edu.spaceship import Game, Program
from torpedo_edu.spaceship.rules import LIMITS
from torpedo_edu.spaceship.simulation.pilots import PILOTS, Pilot, find_pilot
from torpedo_edu.spaceship.world import MAX_SHIPS
from torpedo_edu.storage import load_json, reading_record

Players = int | str | Iterable[str]
Pilots = Sequence[str | Pilot | None] | Mapping[int, str | Pilot | None]


@dataclass(frozen=True)
class Crew:
    """A player or a team; with a `pilot`, the computer."""

    name: str = ""
    pilot: Pilot | None = None

    @property
    def function(self) -> str:
        """The name of a pilot that a student wrote, or else nothing."""
        if self.pilot is None or self.pilot in PILOTS.values():
            return ""
        return excerpt(getattr(self.pilot, "__name__", type(self.pilot).__name__))


def seats_of(players: Players, pilots: Pilots | None = None) -> tuple[Crew, ...]:
    """From a number or names, and each seat's pilot: None for a person, a name, or a function."""
    if isinstance(players, str):
        typed = players.strip()
        players = int(typed) if re.fullmatch(r"[0-9]{1,3}", typed) else re.findall(r"[^,;]+", typed)
    if not isinstance(players, Iterable):
        check_number("players", players, 1, MAX_SHIPS)
        players = [""] * players
    names = [excerpt(name or "", MAX_NAME) for name in players]
    check_number("players", len(names), 1, MAX_SHIPS)
    chosen = dict(enumerate(pilots)) if isinstance(pilots, list | tuple) else pilots or {}
    if not isinstance(chosen, Mapping) or not set(chosen) <= set(range(len(names))):
        message = _("Give the pilots seat by seat, no more than there are ships: {example}")
        raise RuleError("bad_setting", message.format(example='pilots=[None, "beginner"]'))
    found = {seat: find_pilot(pilot) for seat, pilot in chosen.items() if pilot is not None}
    return tuple(Crew(name, found.get(seat)) for seat, name in enumerate(names))


class CrewedGame:
    """Everyone is at this computer, and it rolls the dice.

    For a game that is kept elsewhere, override `may_act`, `roll` and `fly`, and put each newer
    state in `game`: the screen animates whatever it has not yet shown.
    """

    hints = True
    arranged = Program()  # the dice that are slotted, and not yet flown
    clock: float | None = None  # the seconds left for them, once the clock has run
    absent: tuple[str, ...] = ()  # students' pilots that a saved game names, and were not at hand

    def __init__(self, game: Game, seats: Sequence[Crew] = ()) -> None:
        self.game = game
        self.seats = tuple(seats) or (Crew(),) * game.players
        check_number("players", len(self.seats), game.players, game.players)

    @property
    def names(self) -> list[str]:
        """As they were given: "" for a crew without one."""
        return [seat.name for seat in self.seats]

    def name(self, seat: int) -> str:
        """What the screen calls a ship's crew."""
        return self.seats[seat].name or _("Ship {number}").format(number=seat + 1)

    def may_act(self, seat: int) -> bool:
        """Whether this ship is flown from this computer."""
        return True

    def seconds_left(self) -> float | None:
        """How long the player has for the roll that is being shown; None if there is no limit."""
        limit = self.game.rules.time_limit
        return limit if limit is None or self.clock is None else min(self.clock, limit)

    def roll(self) -> None:
        """Roll for the ship whose turn it is."""
        self.game.roll()

    def fly(self, program: Program) -> None:
        """Fly the ship whose turn it is."""
        self.game.fly(program)

    def to_json(self) -> str:
        """A saved game with the seats added. Of a student's pilot only the name is kept."""
        known = {pilot: name for name, pilot in PILOTS.items()}
        seats = [
            {"name": seat.name, "pilot": seat.pilot and known.get(seat.pilot)}
            | ({"function": seat.function} if seat.function else {})
            for seat in self.seats
        ]
        record = json.loads(self.game.to_json()) | {"seats": seats} | self.turn_so_far()
        return json.dumps(record, ensure_ascii=False, indent=1)

    def turn_so_far(self) -> dict[str, object]:
        """What has been done in this turn that `game` does not hold, as plain values for JSON."""
        record: dict[str, object] = {}
        if self.game.rolled and self.arranged.dice:
            record["arranged"] = str(self.arranged)
        if self.game.rolled and self.clock is not None:
            record["milliseconds_left"] = int(self.clock * 1000)
        return record

    def take_up(self, record: Mapping[str, Any]) -> None:
        """Go on from a `turn_so_far`."""
        self.arranged = Program.parse(record.get("arranged", ""))
        if (left := record.get("milliseconds_left")) is not None:
            check_number("milliseconds_left", left, 0, LIMITS["time_limit"][1] * 1000)
            self.clock = left / 1000

    @classmethod
    def from_json(cls, text: str | bytes, at_hand: Iterable[Crew] = ()) -> Self:
        """Read what `to_json` or `Game.to_json` wrote. Students' pilots come from `at_hand`."""
        game = Game.from_json(text)
        with reading_record():
            record = load_json(text)
            seats = list.copy(record.get("seats", []))
            names, pilots = ([seat[part] for seat in seats] for part in ("name", "pilot"))
            functions = {seat.function: seat.pilot for seat in at_hand if seat.function}
            wanted = [excerpt(seat.get("function", "")) for seat in seats]
            pilots = [functions.get(name, each) for name, each in zip(wanted, pilots, strict=True)]
            match = cls(game, seats_of(names, pilots) if seats else ())
            match.take_up(record)
        match.absent = tuple(name for name in wanted if name and name not in functions)
        return match
