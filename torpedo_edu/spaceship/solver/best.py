"""The best program for a roll: the most asteroids, with the fewest dice."""

from collections.abc import Iterable
from functools import lru_cache

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.spaceship.dice import Die, parse_dice
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.rules import CLASSIC, Rules, rules_or_classic
from torpedo_edu.spaceship.solver.paths import LETTERS, Fork, Hand, count_programs, path_tree
from torpedo_edu.spaceship.solver.places import survey
from torpedo_edu.spaceship.world import World

# Any roll of ten dice stays below this, whatever the slots and the tray.
MAX_PROGRAMS = 500_000


def best_program(
    world: World, roll: str | Iterable[str], ship: int = 0, rules: Rules | None = None
) -> Program:
    """The program that collects the most, and of those one with the fewest dice. It is exact.

    A roll that allows more than `MAX_PROGRAMS` programs is refused with a RuleError.
    """
    rules = rules_or_classic(rules)
    place, quarter, damaged, asteroids, big_asteroids, stops, next_to, earth, _size = survey(
        world, ship
    )
    most, best = 0, Fork(0, 0, "", "", [])

    def follow(forks: list[Fork], place: int, damaged: bool, cargo: int) -> None:
        nonlocal most, best
        for fork in forks:
            ahead = next_to[place][(quarter + fork.turned) % 4]
            if ahead in stops:
                continue
            hurt = (damaged or ahead in big_asteroids) and ahead != earth
            if taken := not hurt and asteroids[ahead]:
                if (cargo + taken, -fork.dice) > (most, -best.dice):
                    most, best = cargo + taken, fork
                asteroids[ahead] = 0
                follow(fork.onward, ahead, hurt, cargo + taken)
                asteroids[ahead] = taken
            elif fork.onward:
                follow(fork.onward, ahead, hurt, cargo)

    follow(_tree(_hand(parse_dice(roll), rules), rules), place, damaged, 0)
    return program_of(best.slots, best.tray)


@lru_cache(maxsize=4096)
def program_of(slots: str, tray: str = "") -> Program:
    """The program that a search found, from its English letters."""
    return Program(tuple(map(Die, slots)), tuple(map(Die, tray)))


def _hand(roll: tuple[Die, ...], rules: Rules) -> Hand:
    """More dice of a kind than there is room for change nothing."""
    room = rules.slots + rules.procedure_slots
    limits = (room, room, room, rules.slots if rules.procedure_slots else 0)
    return tuple(map(min, map(roll.count, LETTERS), limits))


def _tree(hand: Hand, rules: Rules) -> list[Fork]:
    shape = (hand, rules.slots, rules.procedure_slots)
    small = sum(hand) <= CLASSIC.dice
    if not small and count_programs(*shape, MAX_PROGRAMS) > MAX_PROGRAMS:
        message = _(
            "These dice allow more than {limit} programs, too many to find the best. "
            "Use fewer dice or fewer slots."
        )
        raise RuleError("too_many_programs", message.format(limit=MAX_PROGRAMS))
    return path_tree(*shape)
