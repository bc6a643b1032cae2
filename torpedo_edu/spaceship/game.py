"""A game of Space Heroes: its rules, its seed and its turns."""

from dataclasses import dataclass
from random import Random
from typing import Any

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.drift import DriftStep, drift_as_typed, drift_by_chance
from torpedo_edu.spaceship.flight import Flight, fly
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.rolling import Roll, Typed, roll_dice, set_up
from torpedo_edu.spaceship.rules import Rules, rules_or_classic
from torpedo_edu.spaceship.world import World
from torpedo_edu.storage import dump_record, load_record, reading_record

FORMAT, VERSION = "space-game", 1
MAX_SAVED_TURNS = 5000


@dataclass(frozen=True)
class Turn:
    """A turn that was flown."""

    roll: Roll
    program: Program
    flight: Flight
    drift: tuple[DriftStep, ...]


class Game:
    """Players `roll` and `fly` in turn. Real dice may be typed in; those left out are rolled."""

    def __init__(
        self,
        players: int = 2,
        rules: Rules | None = None,
        seed: int | None = None,
        asteroids: Typed = None,
        big_asteroids: Typed = None,
    ) -> None:
        self.rules = rules_or_classic(rules)
        check_number("players", players, 1, len(self.rules.starts))
        self.players = players
        self.seed = seed_or_new(seed)
        self.turns: tuple[Turn, ...] = ()
        self.rolled: Roll | None = None
        self.fuel = self.rules.fuel
        self.start = set_up(self.rules, players, self._chance("set-up"), asteroids, big_asteroids)
        self.world = self.start

    @property
    def turn(self) -> int:
        """The ship whose turn it is."""
        return len(self.turns) % self.players

    @property
    def collected(self) -> int:
        """The asteroids in all the ships together."""
        return sum(ship.cargo for ship in self.world.ships)

    @property
    def target_reached(self) -> bool:
        """Whether a cooperative game is won."""
        return self.rules.target is not None and self.collected >= self.rules.target

    @property
    def over(self) -> bool:
        """At the target, or at fuel 0; with equal turns, once the last seat has flown too."""
        round_goes_on = self.rules.equal_turns and (self.turn > 0 or self.rolled is not None)
        return self.target_reached or (self.fuel == 0 and not round_goes_on)

    @property
    def winners(self) -> tuple[int, ...]:
        """Everyone or no one in a cooperative game; else the ships with the most asteroids."""
        if self.target_reached:
            return tuple(range(self.players))
        if not self.over or self.rules.target is not None:
            return ()
        most = max(ship.cargo for ship in self.world.ships)
        return tuple(seat for seat, ship in enumerate(self.world.ships) if ship.cargo == most)

    def roll(self, dice: Typed = None, asteroid: str | None = None) -> Roll:
        """Roll all the dice, land the new asteroid, and move the fuel marker down."""
        self._check_not_over()
        if self.rolled:
            raise RuleError("already_rolled", _("The dice are rolled already. Now fly."))
        roll = roll_dice(self.rules, self._chance("roll"), dice, asteroid)
        self.world = self.world.with_asteroid(roll.asteroid)
        self.fuel = max(0, self.fuel - roll.fuel)
        self.rolled = roll
        return roll

    def fly(self, program: Program | str = "", drift: Typed = None) -> Flight:
        """Fly a program made from the roll; then the big asteroids drift. "" is a pass."""
        roll = self.roll_to_fly()
        program = Program.parse(program)
        self.rules.check_program(program, roll.dice)
        flight = fly(self.world, program, self.turn)
        drifted = self._drift(flight.world, drift)
        self.world = drifted[-1].world if drifted else flight.world
        self.turns += (Turn(roll, program, flight, drifted),)
        self.rolled = None
        return flight

    def roll_to_fly(self) -> Roll:
        """The roll that waits for a program; a RuleError if there is none."""
        self._check_not_over()
        if not self.rolled:
            raise RuleError("not_rolled_yet", _("Roll the dice first."))
        return self.rolled

    def to_json(self) -> str:
        """The whole game as text, with every die that was rolled."""
        turns = [
            _roll_record(turn.roll)
            | {"program": str(turn.program), "drift": " ".join(step.face for step in turn.drift)}
            for turn in self.turns
        ]
        record = {
            "rules": self.rules.as_record(),
            "players": self.players,
            "seed": self.seed,
            "asteroids": self.start.asteroids,
            "big_asteroids": self.start.big_asteroids,
            "turns": turns,
            "rolled": _roll_record(self.rolled) if self.rolled else None,
        }
        return dump_record(FORMAT, VERSION, record)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Resume a saved game. The dice to come are those that it would have had."""
        record = load_record(text, FORMAT, VERSION)
        with reading_record():
            first = _fields(record, seed=int, asteroids=list, big_asteroids=list)
            game = cls(record["players"], Rules(**record["rules"]), *first)
            (turns,) = _fields(record, turns=list)
            check_number("turns", len(turns), 0, MAX_SAVED_TURNS)
            for turn in turns:
                game.roll(*_fields(turn, dice=str, asteroid=str))
                game.fly(*_fields(turn, program=str, drift=str))
            if record["rolled"] is not None:
                game.roll(*_fields(record["rolled"], dice=str, asteroid=str))
        return game

    def _repr_svg_(self) -> str:
        return self.world._repr_svg_()

    def _chance(self, purpose: str) -> Random:
        """Each turn has its own generator, so typed dice and resuming change no later roll."""
        return Random(child_seed(self.seed, purpose, len(self.turns)))

    def _drift(self, world: World, typed: Typed) -> tuple[DriftStep, ...]:
        if typed is not None:
            return drift_as_typed(world, typed)
        return drift_by_chance(world, self._chance("drift")) if world.big_asteroids else ()

    def _check_not_over(self) -> None:
        if self.over:
            raise RuleError("game_over", _("The game is over."))


def _fields(record: dict[str, Any], **kinds: type) -> list[Any]:
    """A null in a damaged file must not pass for dice that were left out, and be rolled afresh."""
    if any(not isinstance(record[name], kind) for name, kind in kinds.items()):
        raise TypeError
    return [record[name] for name in kinds]


def _roll_record(roll: Roll) -> dict[str, str]:
    return {"dice": " ".join(roll.dice), "asteroid": roll.asteroid}
