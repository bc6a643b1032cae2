"""Which fuel and target give the game that a teacher wants."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from math import ceil
from statistics import fmean

from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.rules import LIMITS, Rules, rules_or_classic
from torpedo_edu.spaceship.simulation.games import Crew, play_games

MAX_FUEL, MAX_TARGET = LIMITS["fuel"][1], LIMITS["target"][1]
MAX_TURNS_EACH = 20


@dataclass(frozen=True)
class Setting:
    """A fuel and a target, the chance to win with them, and the turns each that it lasts."""

    fuel: int
    target: int
    chance: float
    turns_each: float


def recommend(
    rules: Rules | None = None,
    players: int = 3,
    turns_each: int = 4,
    chance: float = 0.7,
    pilot: Crew = "beginner",
    games: int = 1000,
    seed: int = 1,
) -> Setting:
    """The fuel and target for, say, three teams, about four turns each and a 70% chance to win."""
    rules = rules_or_classic(rules)
    check_number("players", players, 1, len(rules.starts))
    check_number("turns_each", turns_each, 1, MAX_TURNS_EACH)
    if not isinstance(chance, int | float) or not 0 < chance < 1:
        message = _("A chance lies between 0 and 1, like 0.7 for 70%. It cannot be {value}.")
        raise RuleError("bad_setting", message.format(value=excerpt(chance)))
    middle = fuel_for(rules, players, turns_each)
    fuels = range(max(1, middle - 2), min(MAX_FUEL, middle + 2) + 1)
    # Half a turn each too many is as bad as a chance that is five points out.
    return min(
        settings(rules, players, fuels, pilot, games, seed),
        key=lambda each: abs(each.chance - chance) + abs(each.turns_each - turns_each) / 10,
    )


def fuel_for(rules: Rules, players: int, turns_each: int) -> int:
    """About the fuel that lasts so long. The last roll is not flown, unless turns are equal."""
    rolls = players * turns_each + (-players / 2 if rules.equal_turns else 0.5)
    return min(MAX_FUEL, max(1, round(rolls * rules.fuel_per_roll)))


def settings(
    rules: Rules, players: int, fuels: Iterable[int], pilot: Crew, games: int, seed: int
) -> list[Setting]:
    """Every target with each of these fuels, measured in one run.

    Pilots pay no heed to the gauge, so a game with less fuel is the start of one with more.
    """
    ends: dict[int, list[tuple[int, int]]] = {fuel: [] for fuel in fuels}
    longest = replace(rules, fuel=max(ends), target=None)
    for game in play_games(longest, players, games, pilot, seed):
        burnt = list(accumulate(turn.roll.fuel for turn in game.turns))
        collected = [0, *accumulate(turn.flight.collected for turn in game.turns)]
        for fuel, outcomes in ends.items():
            flights = bisect_left(burnt, fuel)
            if rules.equal_turns:
                flights = ceil((flights + 1) / players) * players
            outcomes.append((flights, collected[flights]))
    found = []
    for fuel, outcomes in ends.items():
        turns_each = fmean(flights for flights, _haul in outcomes) / players
        hauls = sorted(haul for _flights, haul in outcomes)
        for target in range(1, min(MAX_TARGET, hauls[-1] + 1) + 1):
            chance = (games - bisect_left(hauls, target)) / games
            found.append(Setting(fuel, target, chance, turns_each))
    return found


def affordable_games(rules: Rules, players: int, turns: int) -> int:
    """How many games take about so many turns in all, for answers that must come quickly."""
    return max(2, int(turns / (rules.usual_turns + players * rules.equal_turns)))
