from torpedo_edu.pictures.sea import grid_picture
from torpedo_edu.pictures.shapes import Picture, beside
from torpedo_edu.pictures.space import flight_picture
from torpedo_edu.spaceship import World, fly
from torpedo_edu.submarines import Fleet
from torpedo_edu.submarines.ocean import shot_at


def both_games() -> Picture:
    fleet = Fleet.parse("B2-F2 I4-I7 B5-B7 E9-G9 E5-F5 I1-J1 B10")
    ocean = shot_at(fleet, ["D7", "E5", "F5", "H3", "C2", "D2", "A9"])
    sea = grid_picture(10, fleet.submarines, ocean.view)
    world = World(["A1 east", "F6 west"], ["C1", "C3", "E4", "B5"], big_asteroids=["F2"])
    space = flight_picture(fly(world, "F F R F F"))
    return beside([each.scaled(230 / each.height) for each in (sea, space)], gap=24)
