"""Computer pilots. A pilot is a function from what a player sees to a program."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

from torpedo_edu.chance import child_seed
from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.grid import Cell, Heading
from torpedo_edu.language import _, languages, pgettext, using_language
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.spaceship.dice import Die
from torpedo_edu.spaceship.game import Game
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.solver.best import best_program
from torpedo_edu.spaceship.world import EARTH, Ship, World

# The beginner's two limits. Both are guesses: no child was measured.
ASTEROIDS_NOTICED = 3
MIX_UP_CHANCE = 0.15

_MIRRORED = {Die.RIGHT: Die.LEFT, Die.LEFT: Die.RIGHT}


@dataclass(frozen=True)
class Cockpit:
    """What a pilot sees: the world, the dice that can be slotted, and which ship is its own."""

    world: World
    dice: tuple[Die, ...]
    ship: int
    rules: Rules
    seed: int = 0

    @cached_property
    def random(self) -> Random:
        """For pilots that need chance."""
        return Random(self.seed)


Pilot = Callable[[Cockpit], Program | str]


def random_pilot(cockpit: Cockpit) -> Program:
    """Shuffle the dice and fill the slots; what is left over fills the tray."""
    dice, rules = cockpit.random.sample(cockpit.dice, len(cockpit.dice)), cockpit.rules
    slots, spare = dice[: rules.slots], dice[rules.slots :]
    tray = [die for die in spare if die is not Die.PROCEDURE][: rules.procedure_slots]
    return Program(slots, tray if Die.PROCEDURE in slots else [])


def beginner(cockpit: Cockpit) -> Program:
    """A model of a child in a first game. It is a guess, not fitted to real children.

    It looks at the three nearest asteroids and goes for one, by a route with one corner at most.
    If the dice reach none, it flies as near as they allow. It never uses a procedure, overlooks
    whatever is in the way, and makes for Earth when damaged. In about one program out of
    seven it mixes up left and right.
    """
    ship = cockpit.world.ships[cockpit.ship]
    plan = _plan(cockpit, [EARTH] if ship.damaged else _nearest(cockpit, ship))
    if cockpit.random.random() < MIX_UP_CHANCE:
        plan = _as_far_as_dice_go(tuple(_MIRRORED.get(die, die) for die in plan), cockpit)
    return Program(plan)


def optimal(cockpit: Cockpit) -> Program:
    """The most asteroids in this turn, with no thought for the next, except to get repaired."""
    try:
        program = best_program(cockpit.world, cockpit.dice, cockpit.ship, cockpit.rules)
    except RuleError as error:
        if error.code != "too_many_programs":
            raise
        # Past the limit of the exact search it does the best it can with a slot fewer.
        return optimal(
            replace(cockpit, rules=replace(cockpit.rules, slots=cockpit.rules.slots - 1))
        )
    if not program.slots and cockpit.world.ships[cockpit.ship].damaged:
        return Program(_plan(cockpit, [EARTH]))
    return program


PILOTS: dict[str, Pilot] = {"random": random_pilot, "beginner": beginner, "optimal": optimal}


def pilot_program(game: Game, name: str | Pilot) -> Program:
    """What a pilot would fly for the seat whose turn it is. Asking again gives the same."""
    pilot = find_pilot(name)
    dice = game.rules.usable(game.roll_to_fly().dice)
    seed = child_seed(game.seed, "pilot", len(game.turns))
    return Program.parse(pilot(Cockpit(game.world, dice, game.turn, game.rules, seed)))


def pilot_title(name: str) -> str:
    """A pilot's name in the user's language."""
    titles = {
        "random": pgettext("pilot", "Random"),
        "beginner": pgettext("pilot", "Beginner"),
        "optimal": pgettext("pilot", "Optimal"),
    }
    return titles.get(name, name)


def find_pilot(name: str | Pilot) -> Pilot:
    """The pilot with this name or title, in any of the kit's languages. A function is its own."""
    if callable(name):
        return name
    if isinstance(name, str) and name in PILOTS:
        return PILOTS[name]
    for lang in languages():
        with using_language(lang):
            titled = {without_accents(pilot_title(key).lower()): key for key in PILOTS}
        if key := titled.get(without_accents(tidy(name))):
            return PILOTS[key]
    message = _("There is no pilot called “{name}”. The pilots are: {names}.")
    raise NotationError(
        "unknown_pilot", message.format(name=excerpt(name), names=", ".join(PILOTS))
    )


def _nearest(cockpit: Cockpit, ship: Ship) -> list[Cell]:
    cells = [cell for cell in dict.fromkeys(cockpit.world.asteroids) if cell != ship.cell]
    # Ties left in reading order would draw every ship north, and favour some seats.
    cockpit.random.shuffle(cells)
    cells.sort(key=lambda cell: abs(cell.column - ship.cell.column) + abs(cell.row - ship.cell.row))
    return cells[:ASTEROIDS_NOTICED]


def _plan(cockpit: Cockpit, goals: list[Cell]) -> tuple[Die, ...]:
    """The first route that the dice can finish, or else the one that leaves least to fly."""
    ship = cockpit.world.ships[cockpit.ship]
    best: tuple[Die, ...] = ()
    least = None
    for goal in goals:
        across, down = goal.column - ship.cell.column, goal.row - ship.cell.row
        for route in _routes(ship.heading, across, down):
            flown = _as_far_as_dice_go(route, cockpit)
            if flown == route:
                return route
            if least is None or len(route) - len(flown) < least:
                best, least = flown, len(route) - len(flown)
    return best


@lru_cache(maxsize=512)
def _routes(heading: Heading, across: int, down: int) -> list[tuple[Die, ...]]:
    """Along the row and then the column, or the other way round; the shorter first."""
    legs = [
        (Heading.EAST if across > 0 else Heading.WEST, abs(across)),
        (Heading.SOUTH if down > 0 else Heading.NORTH, abs(down)),
    ]
    routes = []
    for order in (legs, legs[::-1]):
        for about_turn in ([Die.RIGHT] * 2, [Die.LEFT] * 2):
            route: list[Die] = []
            facing = heading
            for way, cells in order:
                if cells:
                    turns = {facing: [], facing.right: [Die.RIGHT], facing.left: [Die.LEFT]}
                    route += turns.get(way, about_turn) + [Die.FORWARD] * cells
                    facing = way
            routes.append(tuple(route))
    return sorted(dict.fromkeys(routes), key=len)


def _as_far_as_dice_go(route: tuple[Die, ...], cockpit: Cockpit) -> tuple[Die, ...]:
    spare = list(cockpit.dice)
    for slot, die in enumerate(route):
        if slot == cockpit.rules.slots or die not in spare:
            return route[:slot]
        spare.remove(die)
    return route
