"""A mission in miniature. A whole class's must be light enough for one page."""

from torpedo_edu.grid import Cell, Heading
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Circle, Group, Picture, Point, Polygon, Rect, Shape
from torpedo_edu.pictures.space import describe
from torpedo_edu.spaceship import World

SIDE = 96


def thumbnail(world: World) -> Picture:
    """Walls are squares, asteroids dots, Earth a ring, and the ship an arrowhead."""

    def middle(cell: Cell) -> Point:
        return 10 * cell.column - 5, 10 * cell.row - 5

    board, ship = world.board, world.ships[0]
    shapes: list[Shape] = [
        Rect(x - 5, y - 5, 10, 10, "#6c7aa3") for x, y in map(middle, sorted(board.walls))
    ]
    if board.earth:
        shapes.append(Circle(*middle(board.earth), 3.8, SCREEN.land, SCREEN.ocean, 2))
    shapes += [Circle(*middle(cell), 2.6, SCREEN.accent) for cell in world.asteroids]
    arrow = Polygon(((0, -4.5), (4, 4), (0, 2), (-4, 4)), SCREEN.ships[0])
    shapes.append(Group((arrow,), *middle(ship.cell), 90 * list(Heading).index(ship.heading)))
    pieces = Group(tuple(shapes), scale=SIDE / 10 / board.size)
    return Picture(SIDE, SIDE, (Rect(0, 0, SIDE, SIDE, SCREEN.space), pieces), describe(world))
