"""The variant with big asteroids: after each flight they drift."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.spaceship.dice import Drift, parse_drift
from torpedo_edu.spaceship.world import EARTH, SIZE, World, trusted_world


@dataclass(frozen=True)
class DriftStep:
    """One roll of the drift die for one big asteroid, and the world after it."""

    asteroid: int
    face: Drift
    world: World


def drift_all(world: World, faces: Iterable[Drift]) -> Iterator[DriftStep]:
    """Each big asteroid in order takes one roll, and two more for every +2."""
    rolls = iter(faces)
    for asteroid in range(len(world.big_asteroids)):
        owed = 1
        while owed:
            face = next(rolls, None)
            if face is None:
                raise _wrong_count()
            owed += 1 if face is Drift.TWICE else -1
            world = _drift_one(world, asteroid, face)
            yield DriftStep(asteroid, face, world)


def drift_by_chance(world: World, chance: Random) -> tuple[DriftStep, ...]:
    """Roll the drift die as often as it takes."""
    return tuple(drift_all(world, (chance.choice(list(Drift)) for _roll in count())))


def drift_as_typed(world: World, typed: str | Iterable[str]) -> tuple[DriftStep, ...]:
    """Real drift dice, in the order rolled. Too many or too few are refused."""
    faces = parse_drift(typed)
    steps = tuple(drift_all(world, faces))
    if len(steps) != len(faces):
        raise _wrong_count()
    return steps


def _wrong_count() -> RuleError:
    message = _("The drift dice do not add up: each big asteroid takes one, and each +2 two more.")
    return RuleError("wrong_dice_count", message)


def _drift_one(world: World, asteroid: int, face: Drift) -> World:
    """A step off the board is skipped. A ship that is stepped onto is damaged, except on Earth."""
    cell = world.big_asteroids[asteroid].step(face.heading, SIZE) if face.heading else None
    if cell is None:
        return world
    ships = [
        replace(ship, damaged=True) if ship.cell == cell != EARTH else ship for ship in world.ships
    ]
    big_asteroids = list(world.big_asteroids)
    big_asteroids[asteroid] = cell
    return trusted_world(tuple(ships), world.asteroids, tuple(big_asteroids))
