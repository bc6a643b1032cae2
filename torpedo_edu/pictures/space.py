"""The board of Space Heroes, with its ships and rocks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from torpedo_edu.grid import Cell, Heading, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.gauge import fuel_picture as fuel_picture
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
)
from torpedo_edu.spaceship import Flight, Ship, World
from torpedo_edu.spaceship.board import GAME_BOARD, SIZE, Board
from torpedo_edu.spaceship.world import MAX_SHIPS

CELL, MARGIN, BOARD = 58, 26, 380
BIG_NAMES = ("I", "II", "III")


def centre(cell: Cell) -> Point:
    """The middle of a cell, in the picture of the game's board. Other sizes are `fitted`."""
    return MARGIN + (cell.column - 0.5) * CELL, MARGIN + (cell.row - 0.5) * CELL


def fitted(shape: Shape, size: int) -> Shape:
    """Every board's picture is equally large, so what is drawn for 6 × 6 is scaled to its cells."""
    shift = MARGIN * (1 - SIZE / size)
    return shape if size == SIZE else Group((shape,), shift, shift, scale=SIZE / size)


def cell_at(x: float, y: float, size: int = SIZE) -> Cell | None:
    """The cell under a point of the picture."""
    column, row = (int((each - MARGIN) // (CELL * SIZE / size)) + 1 for each in (x, y))
    return Cell(column, row) if 1 <= column <= size and 1 <= row <= size else None


def world_picture(
    world: World | None,
    *,
    path: Flight | None = None,
    goal: str | None = None,
    selected: str | None = None,
    highlight: str | Iterable[str] = (),
    palette: Palette = SCREEN,
    towards: World | None = None,
    share: float = 0,
    board: Board = GAME_BOARD,
    names: Sequence[str] = (),
) -> Picture:
    """`path` is drawn as a trail, `goal` gets a flag, and `selected` a cursor.

    For one frame of a flight, ships and big asteroids are `share` of the way to `towards`.
    With no world, the picture is of the empty `board`. `names` are the crews', for a reader.
    """
    board = world.board if world else board
    shapes = [_frame(cell, palette.accent, palette) for cell in parse_cells(highlight)]
    if goal:
        goal = cell_on_board(goal, board.size)
        shapes += [_frame(goal, None, palette), _flag(goal, goal == board.earth, palette)]
    if path:
        shapes += _trail(path, palette)
    if world:
        shapes += _pieces(world, towards or world, share, goal, palette)
    if path and path.stopped:
        shapes.append(_bump(path.world.ships[path.ship], palette))
    elif path and path.steps and not towards and world != path.world:
        shapes.append(_pointer(path, palette))
    if selected:
        x, y = centre(cell_on_board(selected, board.size))
        shapes.append(Rect(x - 27, y - 27, 54, 54, None, palette.on_space, 4, 8))
    shapes = [_sky(board, palette), *(fitted(shape, board.size) for shape in shapes)]
    return Picture(BOARD, BOARD, tuple(shapes), describe(world, goal, board, names))


def flight_picture(flight: Flight, palette: Palette = SCREEN) -> Picture:
    """The world after a flight, with the way that the ship came."""
    return world_picture(flight.world, path=flight, palette=palette)


def ship_picture(number: int = 0, palette: Palette = SCREEN, heading: str = "north") -> Picture:
    """One ship, counted from 0 as always in code: ship 0 shows a 1."""
    check_number("ship", number, 0, MAX_SHIPS - 1)
    shapes = sprites.ship(number, _angle(Heading.parse(heading)), palette)
    return _piece(shapes, _("Ship {number}").format(number=number + 1))


def asteroid_picture(palette: Palette = SCREEN) -> Picture:
    """One asteroid."""
    return _piece((Group(sprites.rock(palette), scale=1.3),), _("Asteroid"))


def big_asteroid_picture(palette: Palette = SCREEN) -> Picture:
    """One big asteroid."""
    return _piece(sprites.big_rock(palette), _("Big asteroid"))


def earth_picture(palette: Palette = SCREEN) -> Picture:
    """Earth."""
    return _piece(sprites.earth(palette), _("Earth"))


def wall_picture(palette: Palette = SCREEN) -> Picture:
    """One cell of wall."""
    return _piece(sprites.wall(palette), _("Wall"))


def haul_sign(cell: Cell, count: int, palette: Palette = SCREEN) -> Shape:
    """A sparkle over a ship that has just collected."""
    x, y = centre(cell)
    words = Text(0, 0, f"+{count}", 12, palette.ink, bold=True)
    return Group((sprites.burst(19, palette.accent, palette.ink), words), x - 18, y - 18)


def describe(
    world: World | None,
    goal: str | None = None,
    board: Board = GAME_BOARD,
    names: Sequence[str] = (),
) -> str:
    """A world in words."""
    board = world.board if world else board
    sentences = [_("A board of {size} by {size} cells.").format(size=board.size)]
    if board.earth:
        sentences.append(_("Earth is at {cell}.").format(cell=board.earth))
    for seat, ship in enumerate(world.ships if world else ()):
        name = (names and names[seat]) or _("Ship {number}").format(number=seat + 1)
        words = _("{name}: {cell}, facing {heading}, cargo {cargo}.")
        sentences.append(
            words.format(name=name, cell=ship.cell, heading=ship.heading.word, cargo=ship.cargo)
        )
        if ship.damaged:
            sentences.append(_("It is damaged."))
    if world and world.asteroids:
        sentences.append(_("Asteroids: {cells}.").format(cells=", ".join(world.asteroids)))
    if world and world.big_asteroids:
        sentences.append(_("Big asteroids: {cells}.").format(cells=", ".join(world.big_asteroids)))
    if goal:
        sentences.append(_("The flag is at {cell}.").format(cell=goal))
    if board.walls:
        sentences.append(_("Walls: {cells}.").format(cells=", ".join(sorted(board.walls))))
    return " ".join(sentences)


@lru_cache(maxsize=64)
def _sky(board: Board, palette: Palette) -> Group:
    size, far, side = board.size, MARGIN + SIZE * CELL, CELL * SIZE / board.size
    shapes: list[Shape] = [Rect(0, 0, BOARD, BOARD, palette.space, radius=8)]
    if not palette.on_paper:
        for x, y, colour in ((128, 278, "#7e3ace14"), (282, 128, "#2f8fe010")):
            shapes += [Circle(x, y, radius, colour) for radius in (90, 66, 42)]
        for star in range(1, 27):
            x, y = MARGIN + 4 + star * 131 % 340, MARGIN + 4 + star * star * 53 % 337
            shapes.append(Circle(x, y, (0.8, 1.1, 1.6)[star % 3], ("#ffffff", "#9fb4ff")[star % 2]))
    # One winding line makes a far shorter SVG than fourteen straight ones.
    ends = ((MARGIN, far), (far, MARGIN))
    winding = tuple((MARGIN + at * side, end) for at in range(size + 1) for end in ends[at % 2])
    winding += ((far, far),) * (size % 2)
    shapes += [Line(winding + tuple((y, x) for x, y in reversed(winding)), palette.space_line)]
    for at in range(1, size + 1):
        middle = MARGIN + (at - 0.5) * side
        shapes.append(Text(middle, 14, Cell(at, at).letter, 17, palette.on_space, bold=True))
        shapes.append(Text(13, middle, str(at), 17, palette.on_space, bold=True))
    fixed = [Group(sprites.wall(palette), *centre(cell)) for cell in sorted(board.walls)]
    fixed += [Group(sprites.earth(palette), *centre(board.earth))] if board.earth else []
    return Group((*shapes, *(fitted(shape, size) for shape in fixed)))


def _pieces(
    world: World, towards: World, share: float, goal: str | None, palette: Palette
) -> list[Shape]:
    """Asteroids that share a cell with something else step aside into a corner, on top."""
    crowded = {world.board.earth, goal, *world.big_asteroids, *(ship.cell for ship in world.ships)}
    stacks = Counter(world.asteroids).items()
    shapes = [_rocks(cell, count, False, palette) for cell, count in stacks if cell not in crowded]
    bigs = world.big_asteroids
    for at, (cell, to) in enumerate(zip(bigs, towards.big_asteroids, strict=True)):
        name = _badge(-17 + 17 * at, -19, BIG_NAMES[at], palette) if 1 < len(bigs) <= 3 else ()
        shapes.append(Group((*sprites.big_rock(palette), *name), *_between(cell, to, share)))
    for number, (ship, then) in enumerate(zip(world.ships, towards.ships, strict=True)):
        turn = (_angle(then.heading) - _angle(ship.heading) + 180) % 360 - 180
        angle, place = _angle(ship.heading) + turn * share, _between(ship.cell, then.cell, share)
        shapes.append(_ship(number, place, angle, ship.cargo, ship.damaged, palette))
    return shapes + [
        _rocks(cell, count, True, palette) for cell, count in stacks if cell in crowded
    ]


@lru_cache(maxsize=256)
def _ship(
    number: int, place: Point, angle: float, cargo: int, damaged: bool, palette: Palette
) -> Shape:
    shapes = sprites.ship(number, angle, palette)
    if cargo:
        hold = Group(sprites.rock(palette)[:1], 18, -18, scale=0.65)
        shapes += (
            hold,
            Text(18, -18, str(cargo), 13 if cargo < 10 else 11, palette.ink, bold=True),
        )
    if damaged:
        shapes += (Group(sprites.damage(palette), -17, 17),)
    return Group(shapes, *place)


@lru_cache(maxsize=256)
def _flag(cell: Cell, aside: bool, palette: Palette) -> Shape:
    """Over Earth's middle it would be a blot in black and white."""
    (x, y), flag = centre(cell), sprites.flag(palette)
    return Group(flag, x + 14, y - 15, 20, 0.6) if aside else Group(flag, x, y)


def _rocks(cell: Cell, count: int, aside: bool, palette: Palette) -> Shape:
    (x, y), rock = centre(cell), sprites.rock(palette)
    if aside:
        label = _badge(3, 21, f"×{count}", palette) if count > 1 else ()
        return Group((Group(rock, 18, 18, scale=0.6), *label), x, y)
    if count == 1:
        return Group(rock, x, y, angle=cell.column * 70 + cell.row * 50 - 120, scale=1.1)
    heap = (Group(rock[:1], -8, -8, 40, 0.9), Group(rock, 2, 2))
    return Group((*heap, *_badge(15, 18, f"×{count}", palette)), x, y)


def _badge(x: float, y: float, text: str, palette: Palette) -> tuple[Shape, ...]:
    width = 8 + 8 * len(text) - 2 * text.count("I")
    return (
        Rect(x - width / 2, y - 8, width, 16, palette.paper, palette.ink, radius=6),
        Text(x, y, text, 12, palette.ink, bold=True),
    )


def _trail(flight: Flight, palette: Palette) -> list[Shape]:
    worlds = (flight.start, *(step.world for step in flight.steps))
    points = tuple(centre(world.ships[flight.ship].cell) for world in worlds)
    points = tuple(point for at, point in enumerate(points) if not at or point != points[at - 1])
    colour = palette.ink if palette.on_paper else palette.ships[flight.ship]
    shapes: list[Shape] = [Circle(*points[0], 6, colour)]
    if len(points) > 1:
        # A student's loop may fly the same legs thousands of times.
        legs = dict.fromkeys(tuple(sorted(leg)) for leg in pairwise(points))
        lines = [points] if len(points) <= 60 else list(legs)
        shapes += [Line(line, colour, 4, (3, 8.6)) for line in lines]
    taken = {step.world.ships[flight.ship].cell for step in flight.steps if step.collected}
    return shapes + [Circle(*centre(cell), 23, None, colour, 2) for cell in sorted(taken)]


def _pointer(flight: Flight, palette: Palette) -> Shape:
    """Where a flight that is only planned would end, and facing which way."""
    end = flight.world.ships[flight.ship]
    colour = palette.paper if palette.on_paper else palette.ships[flight.ship]
    head = Polygon(sprites.outline(0, -27, 11, -11, 0, -15, -11, -11), colour, palette.ink, 1.5)
    return Group((head,), *centre(end.cell), _angle(end.heading))


def _bump(ship: Ship, palette: Palette) -> Shape:
    """A bang at the nose of a ship that was stopped."""
    (x, y), (across, down) = centre(ship.cell), ship.heading.offset
    cross = (Line(((-3, -3), (3, 3)), palette.paper, 2), Line(((3, -3), (-3, 3)), palette.paper, 2))
    bang = sprites.burst(11, palette.bad, palette.paper)
    return Group((bang, *cross), x + across * 24, y + down * 24)


def _frame(cell: Cell, colour: str | None, palette: Palette) -> Shape:
    x, y = centre(cell)
    stroke = palette.ink if palette.on_paper else palette.accent
    return Rect(x - 27, y - 27, 54, 54, colour and f"{colour}55", stroke, 2.5 if colour else 1, 6)


def _between(start: Cell, end: Cell, share: float) -> Point:
    (x, y), (to_x, to_y) = centre(start), centre(end)
    return x + (to_x - x) * share, y + (to_y - y) * share


def _angle(heading: Heading) -> float:
    return 90 * list(Heading).index(heading)


def _piece(shapes: tuple[Shape, ...], words: str) -> Picture:
    return Picture(CELL, CELL, (Group(shapes, CELL / 2, CELL / 2),), words)
