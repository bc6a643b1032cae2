"""The rules of Space Heroes in pictures."""

from torpedo_edu.pictures.dice import (
    dice_picture,
    drift_picture,
    plain_die_picture,
    program_picture,
)
from torpedo_edu.pictures.shapes import Picture, beside, stacked
from torpedo_edu.pictures.space import big_asteroid_picture, fuel_picture, world_picture
from torpedo_edu.spaceship import Drift, World, fly

SMALL = 0.7


def roll() -> Picture:
    cell = [plain_die_picture("C"), plain_die_picture(3)]
    dice = beside([dice_picture("F F R F L fuel P F fuel R"), *cell], 6)
    return stacked([dice, fuel_picture(9, 11, burnt=2)]).scaled(0.85)


def flight() -> Picture:
    return _before_and_after(World(["A1 east"], "B1 C3 E5"), "F F R F F")


def stop() -> Picture:
    return _before_and_after(World(["A1 east", "C2 west"], "D3"), "F F R F L")


def procedure() -> Picture:
    return _before_and_after(World(["A1 east"], "D1 C4 D4"), "P R P; P = F F F")


def drift() -> Picture:
    return beside([big_asteroid_picture(), *map(drift_picture, Drift)], 6)


def _before_and_after(world: World, program: str) -> Picture:
    flown = fly(world, program)
    before, after = world_picture(world), world_picture(flown.world, path=flown)
    dice = program_picture(program, slots=5).scaled(0.8)
    return beside([before.scaled(SMALL), dice, after.scaled(SMALL)])
