"""Building a world, one click at a time."""

from dataclasses import replace

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _
from torpedo_edu.spaceship.board import Board
from torpedo_edu.spaceship.world import MAX_SHIPS, Ship, World

MAX_STACK = 3


def edited(world: World, tool: str, cell: Cell, stack: int = MAX_STACK) -> World:
    """The world after a click. A click on a ship turns it, with any tool but the eraser."""
    there = next((at for at, ship in enumerate(world.ships) if ship.cell == cell), None)
    if tool == "erase":
        if there == 0 and _erased(world, cell) == world:
            raise RuleError("own_ship", _("Your own ship stays. Choose it above to move it."))
        return _erased(world, cell)
    if there is not None:
        ship = world.ships[there]
        return world.with_ship(there, replace(ship, heading=ship.heading.right))
    if cell in world.board.walls:
        world = _erased(world, cell)
    elif tool == "wall":
        world = _erased(world, cell)
        return replace(world, board=replace(world.board, walls=world.board.walls | {cell}))
    return world if tool == "wall" else _with_piece(world, tool, cell, stack)


def resized(world: World, size: int) -> World:
    """The same world on a larger or a smaller board. Nothing may fall off its edge."""
    old = world.board
    used = {*old.walls, old.earth, *world.asteroids, *world.big_asteroids}
    used |= {ship.cell for ship in world.ships}
    if lost := [cell for cell in board_cells(old.size) if cell in used and not cell.on_board(size)]:
        message = _("{cell} would fall off the smaller board. Erase or move what is there first.")
        raise RuleError("off_board", message.format(cell=lost[0]))
    return replace(world, board=replace(old, size=size))


def cleared(world: World) -> World:
    """Only the first ship and Earth are left."""
    return World(world.ships[:1], board=replace(world.board, walls=frozenset()))


def _erased(world: World, cell: Cell) -> World:
    old = world.board
    board = Board(old.size, old.walls - {cell}, None if old.earth == cell else old.earth)
    ships = [ship for at, ship in enumerate(world.ships) if not at or ship.cell != cell]
    rocks = [each for each in world.asteroids if each != cell]
    return World(ships, rocks, [each for each in world.big_asteroids if each != cell], board)


def _with_piece(world: World, tool: str, cell: Cell, stack: int) -> World:
    ships, rocks, big = list(world.ships), list(world.asteroids), list(world.big_asteroids)
    board = world.board
    if tool == "ship":
        ships[0] = replace(ships[0], cell=cell)
    elif tool == "earth":
        board = replace(board, earth=None if board.earth == cell else cell)
    elif tool == "other" and len(ships) == MAX_SHIPS:
        raise RuleError(
            "too_many_ships", _("There is room for {limit} ships.").format(limit=MAX_SHIPS)
        )
    elif tool == "other":
        ships.append(Ship(cell))
    elif tool == "big":
        big = [each for each in big if each != cell] if cell in big else [*big, cell]
    else:
        full = rocks.count(cell) >= stack
        rocks = [each for each in rocks if each != cell] if full else [*rocks, cell]
    return World(ships, rocks, big, board)
