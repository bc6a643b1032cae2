"""The settings of a game of Space Heroes."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import check_number, check_switch
from torpedo_edu.spaceship.dice import Die, parse_dice
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.world import Ship, World

STARTS = (Ship("A1", "east"), Ship("F6", "west"), Ship("F1", "south"), Ship("A6", "north"))
LIMITS = {
    "fuel": (1, 99),
    "slots": (1, 10),
    "procedure_slots": (0, 5),
    "target": (1, 999),
    "big_asteroids": (0, 3),
    "dice": (1, 20),
    "time_limit": (1, 3600),
    "first_asteroids": (0, 20),
}
_OPTIONAL = ("target", "time_limit", "first_asteroids")


@dataclass(frozen=True)
class Rules:
    """The defaults are the game as its author described it.

    With a `target` the game is cooperative, and without one competitive. `faces` and `starts` take
    text too. `time_limit` is in seconds, and is kept by whoever holds the clock.
    `first_asteroids` is how many the set-up places, if not one for each player.
    """

    fuel: int = 11
    slots: int = 5
    procedure_slots: int = 3
    target: int | None = None
    big_asteroids: int = 0
    equal_turns: bool = False
    dice: int = 10
    faces: tuple[Die, ...] = (Die.FORWARD, *Die)
    starts: tuple[Ship, ...] = STARTS
    time_limit: int | None = None
    first_asteroids: int | None = None

    def __post_init__(self) -> None:
        for name, limits in LIMITS.items():
            if getattr(self, name) is not None or name not in _OPTIONAL:
                check_number(name, getattr(self, name), *limits)
        check_switch("equal_turns", self.equal_turns)
        starts = tuple(Ship(ship.cell, ship.heading) for ship in World(self.starts).ships)
        object.__setattr__(self, "starts", starts)
        object.__setattr__(self, "faces", parse_dice(self.faces))
        check_number(_("The number of faces"), len(self.faces), 1, 20)
        if Die.FUEL not in self.faces:
            message = _("One face must be fuel, or the game would never end.")
            raise RuleError("bad_setting", message)

    @property
    def fuel_per_roll(self) -> float:
        """How much fuel a roll burns on average."""
        return self.dice * self.faces.count(Die.FUEL) / len(self.faces)

    @property
    def usual_turns(self) -> float:
        """About how many rolls the fuel lasts, however many play."""
        return max(1, self.fuel / self.fuel_per_roll)

    def usable(self, roll: Iterable[Die]) -> tuple[Die, ...]:
        """The rolled dice that can be slotted: never fuel, and P only if there is a tray."""
        blanks = (Die.FUEL,) if self.procedure_slots else (Die.FUEL, Die.PROCEDURE)
        return tuple(die for die in roll if die not in blanks)

    def check_program(self, program: Program, roll: Iterable[Die] | None = None) -> None:
        """Refuse a program that does not fit the ship or, if one is given, the roll."""
        if not self.procedure_slots and (program.tray or Die.PROCEDURE in program.slots):
            message = _("Procedures are off in this game, so a P is a blank.")
            raise RuleError("no_procedures", message)
        if len(program.slots) > self.slots:
            message = _("Too many dice for the ship: {count}. Its slots hold {limit}.")
            raise RuleError(
                "too_many_dice", message.format(count=len(program.slots), limit=self.slots)
            )
        if len(program.tray) > self.procedure_slots:
            message = _("Too many dice for the tray: {count}. It holds {limit}.")
            raise RuleError(
                "tray_full", message.format(count=len(program.tray), limit=self.procedure_slots)
            )
        dice = program.dice
        rolled = dice if roll is None else parse_dice(roll)
        for die in dict.fromkeys(dice):
            if (used := dice.count(die)) > (had := rolled.count(die)):
                message = _(
                    "Not enough “{die}” dice: the program uses {used}, the roll has {rolled}."
                )
                raise RuleError("not_rolled", message.format(die=die.word, used=used, rolled=had))

    def as_record(self) -> dict[str, object]:
        """Plain values for JSON. `Rules(**record)` gives the rules back."""
        record = {field.name: getattr(self, field.name) for field in fields(self)}
        return record | {"faces": " ".join(self.faces), "starts": list(map(str, self.starts))}


CLASSIC = Rules()


def rules_or_classic(rules: Rules | None) -> Rules:
    """The given rules, or the game as written."""
    if rules is None or isinstance(rules, Rules):
        return rules or CLASSIC
    message = _("Rules are needed here, like Rules(fuel=11) or preset('easy', 2), not {value}.")
    raise RuleError("bad_setting", message.format(value=excerpt(rules)))
