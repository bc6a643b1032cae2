"""Building a world, one click at a time."""

from dataclasses import replace

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.spaceship.world import MAX_SHIPS, Ship, World

MAX_STACK = 3


def edited(world: World, tool: str, cell: Cell) -> World:
    """The world after a click. A click on a ship turns it, with any tool but the eraser."""
    ships, rocks, big = list(world.ships), list(world.asteroids), list(world.big_asteroids)
    there = next((at for at, ship in enumerate(ships) if ship.cell == cell), None)
    if tool == "erase":
        if there == 0 and cell not in rocks + big:
            raise RuleError("own_ship", _("Your own ship stays. Choose it above to move it."))
        ships = ships[:1] + [ship for ship in ships[1:] if ship.cell != cell]
        return World(ships, *([each for each in old if each != cell] for old in (rocks, big)))
    if there is not None:
        ships[there] = replace(ships[there], heading=ships[there].heading.right)
    elif tool == "ship":
        ships[0] = replace(ships[0], cell=cell)
    elif tool == "other" and len(ships) == MAX_SHIPS:
        raise RuleError(
            "too_many_ships", _("There is room for {limit} ships.").format(limit=MAX_SHIPS)
        )
    elif tool == "other":
        ships.append(Ship(cell))
    elif tool == "big":
        big = [each for each in big if each != cell] if cell in big else [*big, cell]
    else:
        full = rocks.count(cell) >= MAX_STACK
        rocks = [each for each in rocks if each != cell] if full else [*rocks, cell]
    return World(ships, rocks, big)
