"""Mazes from a seed. Printed codes rely on them, so what a seed gives must never change."""

from random import Random

from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.spaceship.board import Board
from torpedo_edu.spaceship.world import Ship, World


def maze(size: int, seed: int, forks: bool = True) -> World:
    """One way leads from the ship to Earth, and none in a circle. The ship faces an open cell.

    Without `forks` there is only that way: a winding tunnel.
    """
    # Only random() is promised to give the same numbers in every version of Python.
    chance, cells = Random(seed).random, board_cells(Board(size).size)
    start = cells[int(chance() * len(cells))]
    routes, trail = {start: [start]}, [start]
    while trail:
        here = trail[-1]
        if onward := [cell for cell in here.neighbours(size) if _can_dig(cell, here, routes, size)]:
            trail.append(onward[int(chance() * len(onward))])
            routes[trail[-1]] = trail.copy()
        else:
            trail.pop()
    way = max(routes.values(), key=len)
    heading = next(each for each in Heading if start.step(each, size) == way[1])
    walls = set(cells) - set(routes if forks else way)
    return World([Ship(start, heading)], board=Board(size, walls, way[-1]))


def _can_dig(cell: Cell, here: Cell, dug: dict[Cell, list[Cell]], size: int) -> bool:
    """A new cell touches only the passage that it comes from, even at its corners."""
    behind = {here, *here.neighbours(size)}
    return cell not in dug and all(each in behind for each in cell.ring(size) if each in dug)
