"""A flight as a film, for the game, the lessons and the puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from torpedo_edu.pictures.space import haul_sign, world_picture
from torpedo_edu.spaceship import Flight
from torpedo_edu.spaceship.drift import DriftStep
from torpedo_edu.widgets.base.playback import Film
from torpedo_edu.widgets.base.surface import Surface

STEP_SECONDS, LONGEST_SECONDS = 0.55, 15


def flight_film(
    surface: Surface, flight: Flight, drift: Sequence[DriftStep] = (), **marks: Any
) -> Film:
    """The flight's steps, then the drift's. `marks`, such as a goal, go to `world_picture`."""
    worlds = [flight.start, *(step.world for step in flight.steps)]
    worlds += [step.world for step in drift]

    def draw(position: int, share: float) -> None:
        done = position - (share < 1)
        steps = flight.steps[:done]
        path = replace(flight, steps=steps) if steps else None
        picture = world_picture(
            worlds[done], path=path, towards=worlds[position], share=share, **marks
        )
        if steps and steps[-1].collected and done == len(steps) and share == 1:
            cell = steps[-1].world.ships[flight.ship].cell
            picture = picture.plus(haul_sign(cell, steps[-1].collected))
        surface.show(picture)

    length = len(worlds) - 1
    seconds = min(STEP_SECONDS, LONGEST_SECONDS / max(1, length))
    bump = len(flight.steps) if flight.stopped else None
    return Film(length, draw, seconds, glides=True, lingers_at=bump)
