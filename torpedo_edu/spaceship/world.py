"""The board of Space Heroes at one moment."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass

from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.grid import Cell, Heading, board_cells, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import check_number, check_switch, limited, tidy
from torpedo_edu.spaceship.board import EARTH as EARTH
from torpedo_edu.spaceship.board import GAME_BOARD, Board
from torpedo_edu.spaceship.board import SIZE as SIZE

MAX_SHIPS = 4
MAX_CARGO = 1_000_000

_ARROWS = dict(zip("^>v<", Heading, strict=True))
_SHIP_SIGN = re.compile(r"([1-4]?)([\^>v<])(!?)")
_SIZE_LINE = re.compile(r"([0-9]{1,3}) ?[x×] ?([0-9]{1,3})\b[:;,]?")


@dataclass(frozen=True, init=False)
class Ship:
    """Where a ship is, which way it faces, and what it carries."""

    cell: Cell
    heading: Heading
    cargo: int
    damaged: bool

    def __init__(
        self, cell: str, heading: str = Heading.EAST, cargo: int = 0, damaged: bool = False
    ) -> None:
        check_number("cargo", cargo, 0, MAX_CARGO)
        check_switch("damaged", damaged)
        cell, heading = Cell.parse(cell), Heading.parse(heading)
        vars(self).update(cell=cell, heading=heading, cargo=cargo, damaged=damaged)

    @classmethod
    def parse(cls, text: "str | Ship") -> "Ship":
        """Read a cell and a heading, such as "A1 east"."""
        if isinstance(text, Ship):
            return text
        if found := re.fullmatch(r"(.{2,20}?)[\s,;:]{1,9}([^\W\d_]+)\W{0,3}", tidy(text)):
            return cls(found[1], found[2])
        message = _("“{text}” is not a ship. Write a cell and a direction, like: A1 {direction}")
        raise NotationError(
            "not_a_ship", message.format(text=excerpt(text), direction=Heading.EAST.word)
        )

    @property
    def ahead(self) -> Cell | None:
        """The cell in front of it on the game's board. For any board, ask `World.ahead`."""
        return self.cell.step(self.heading, SIZE)

    def __str__(self) -> str:
        return f"{self.cell} {self.heading}"


@dataclass(frozen=True, init=False)
class World:
    """Ships in playing order; one entry per asteroid, in reading order; big ones in drift order."""

    ships: tuple[Ship, ...]
    asteroids: tuple[Cell, ...]
    big_asteroids: tuple[Cell, ...]
    board: Board = GAME_BOARD

    def __init__(
        self,
        ships: Iterable[Ship | str] = ("A1 east",),
        asteroids: str | Iterable[str] = (),
        big_asteroids: str | Iterable[str] = (),
        board: Board = GAME_BOARD,
    ) -> None:
        listed = ships if isinstance(ships, Iterable) and not isinstance(ships, str) else [ships]
        object.__setattr__(self, "ships", tuple(map(Ship.parse, limited(listed))))
        object.__setattr__(self, "asteroids", tuple(sorted(_on(board, asteroids))))
        object.__setattr__(self, "big_asteroids", _on(board, big_asteroids))
        object.__setattr__(self, "board", board)
        check_number(_("The number of ships"), len(self.ships), 1, MAX_SHIPS)
        cells = [board.open_cell(ship.cell) for ship in self.ships]
        if shared := [cell for cell in cells if cells.count(cell) > 1]:
            message = _("Two ships cannot be on one cell: {cell}.")
            raise RuleError("ships_overlap", message.format(cell=shared[0]))

    @classmethod
    def parse(cls, drawing: str) -> "World":
        """Read a world drawn as rows of signs, with spaces between the cells.

        `.` is empty, `*` an asteroid, `@` a big one, and `E` Earth, which is at D2 whether drawn
        or not. `^ > v <` is a ship, `2>` the second ship and `>!` a damaged one. Signs on one cell
        stand together, as in `**`. What is left out at the right and the bottom is empty.

        In a training world `#` is a wall. After a first line such as `8x8` the board has that
        size, and Earth only where it is drawn.
        """
        ships, asteroids, big_asteroids = [], [], []
        blank, rows = _rows(tidy(drawing))
        size, earth, walls = blank.size, blank.earth, []
        for row, signs in enumerate(rows, 1):
            if row > size or len(signs) > size:
                message = _("A world has at most {size} rows of {size} cells. Look at row {row}.")
                raise NotationError("world_too_big", message.format(size=size, row=row))
            for column, sign in enumerate(signs, 1):
                cell = Cell(column, row)
                earth = earth or (cell if "e" in sign else None)
                if sign == "#":
                    walls.append(cell)
                elif _SHIP_SIGN.sub("", sign).strip(".*@e" if cell == earth else ".*@") or (
                    ".." in sign
                ):
                    message = _(
                        "“{text}” at {cell} cannot be read. Draw a world with . # * @ ^ > v <, "
                        "and a space between cells. There is one Earth (E): at D2, unless the "
                        "first line gives a size, such as 8x8."
                    )
                    raise NotationError(
                        "unknown_sign", message.format(text=excerpt(sign), cell=cell)
                    )
                for number, arrow, damaged in _SHIP_SIGN.findall(sign):
                    ships.append((number, Ship(cell, _ARROWS[arrow], damaged=bool(damaged))))
                asteroids += [cell] * sign.count("*")
                big_asteroids += [cell] * sign.count("@")
        ships.sort(key=lambda numbered: numbered[0])
        numbers = [number for number, _ship in ships]
        if any(numbers) and numbers != list("1234"[: len(ships)]):
            message = _("Number the ships 1, 2, 3… with each number once, or number none of them.")
            raise NotationError("bad_ship_numbers", message)
        if earth in walls:
            message = _("Earth is at D2. For a world without it, start with the line 6x6.")
            raise NotationError("wall_on_earth", message)
        board = Board(size, walls, earth)
        return cls([ship for _number, ship in ships], asteroids, big_asteroids, board)

    def drawing(self) -> str:
        """The text that `parse` reads. Cargo and the order of the big asteroids are not drawn."""
        size, walls, earth = self.board.size, self.board.walls, self.board.earth
        signs = {cell: "#" * (cell in walls) + "E" * (cell == earth) for cell in board_cells(size)}
        for number, ship in enumerate(self.ships, 1):
            arrow = "^>v<"[list(Heading).index(ship.heading)]
            signs[ship.cell] += f"{number if self.ships[1:] else ''}{arrow}{'!' * ship.damaged}"
        for sign, cells in (("*", self.asteroids), ("@", self.big_asteroids)):
            for cell in cells:
                signs[cell] += sign
        width = max(map(len, signs.values()))
        padded = [(sign or ".").ljust(width) for sign in signs.values()]
        rows = [" ".join(padded[at : at + size]).rstrip() for at in range(0, size**2, size)]
        return "\n".join(rows if (size, earth) == (SIZE, EARTH) else [f"{size}x{size}", *rows])

    def ahead(self, ship: int = 0) -> Cell | None:
        """The cell in front of a ship, or None at the edge."""
        return self.ships[ship].cell.step(self.ships[ship].heading, self.board.size)

    def with_ship(self, number: int, ship: Ship) -> "World":
        """The same world with one ship changed."""
        ships = (*self.ships[:number], ship, *self.ships[number + 1 :])
        return World(ships, self.asteroids, self.big_asteroids, self.board)

    def with_asteroid(self, cell: Cell) -> "World":
        """The same world with one more asteroid."""
        at = bisect(self.asteroids, self.board.open_cell(cell))
        asteroids = (*self.asteroids[:at], Cell.parse(cell), *self.asteroids[at:])
        return trusted_world(self.ships, asteroids, self.big_asteroids, self.board)

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)


def trusted_world(
    ships: tuple[Ship, ...],
    asteroids: tuple[Cell, ...],
    big_asteroids: tuple[Cell, ...],
    board: Board = GAME_BOARD,
) -> World:
    """A world that a legal move led to. Checking it again would be most of a simulation's time."""
    world = object.__new__(World)
    vars(world).update(ships=ships, asteroids=asteroids, big_asteroids=big_asteroids, board=board)
    return world


def _on(board: Board, cells: str | Iterable[str]) -> tuple[Cell, ...]:
    return tuple([board.open_cell(cell) for cell in parse_cells(cells)])


def _rows(text: str) -> tuple[Board, list[list[str]]]:
    """The empty board, and the signs. A whole board may be on one line, as a paste leaves it."""
    board = GAME_BOARD
    if found := _SIZE_LINE.match(text):
        if int(found[1]) != int(found[2]):
            message = _("A board is square, such as 8x8. Make it narrower with walls (#).")
            raise NotationError("not_square", message)
        board, text = Board(int(found[1])), text[found.end() :]
    rows, size = [line.split() for line in text.splitlines() if line.strip()], board.size
    if len(rows) == 1 and len(rows[0]) == size**2:
        rows = [rows[0][at : at + size] for at in range(0, size**2, size)]
    return board, rows
