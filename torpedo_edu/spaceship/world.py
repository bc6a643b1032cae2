"""The board of Space Heroes at one moment."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass

from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.grid import Cell, Heading, board_cells, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import check_number, check_switch, limited, tidy

SIZE = 6
EARTH = Cell.parse("D2")
MAX_SHIPS = 4
MAX_CARGO = 1_000_000

_ARROWS = dict(zip("^>v<", Heading, strict=True))
_SHIP_SIGN = re.compile(r"([1-4]?)([\^>v<])(!?)")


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
        cell, heading = cell_on_board(cell, SIZE), Heading.parse(heading)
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
        """The cell in front of it, or None at the edge."""
        return self.cell.step(self.heading, SIZE)

    def __str__(self) -> str:
        return f"{self.cell} {self.heading}"


@dataclass(frozen=True, init=False)
class World:
    """Ships in playing order; one entry per asteroid, in reading order; big ones in drift order."""

    ships: tuple[Ship, ...]
    asteroids: tuple[Cell, ...]
    big_asteroids: tuple[Cell, ...]

    def __init__(
        self,
        ships: Iterable[Ship | str] = ("A1 east",),
        asteroids: str | Iterable[str] = (),
        big_asteroids: str | Iterable[str] = (),
    ) -> None:
        listed = ships if isinstance(ships, Iterable) and not isinstance(ships, str) else [ships]
        object.__setattr__(self, "ships", tuple(map(Ship.parse, limited(listed))))
        object.__setattr__(self, "asteroids", tuple(sorted(_on_board(asteroids))))
        object.__setattr__(self, "big_asteroids", _on_board(big_asteroids))
        check_number(_("The number of ships"), len(self.ships), 1, MAX_SHIPS)
        cells = [ship.cell for ship in self.ships]
        if shared := [cell for cell in cells if cells.count(cell) > 1]:
            message = _("Two ships cannot be on one cell: {cell}.")
            raise RuleError("ships_overlap", message.format(cell=shared[0]))

    @classmethod
    def parse(cls, drawing: str) -> "World":
        """Read a world drawn as rows of signs, with spaces between the cells.

        `.` is empty, `*` an asteroid, `@` a big one, and `E` Earth, which is at D2 whether drawn
        or not. `^ > v <` is a ship, `2>` the second ship and `>!` a damaged one. Signs on one cell
        stand together, as in `**`. What is left out at the right and the bottom is empty.
        """
        ships, asteroids, big_asteroids = [], [], []
        rows = [line.split() for line in tidy(drawing).splitlines() if line.strip()]
        for row, signs in enumerate(rows, 1):
            if row > SIZE or len(signs) > SIZE:
                message = _("A world has at most {size} rows of {size} cells. Look at row {row}.")
                raise NotationError("world_too_big", message.format(size=SIZE, row=row))
            for column, sign in enumerate(signs, 1):
                cell = Cell(column, row)
                if _SHIP_SIGN.sub("", sign).strip(".*@e" if cell == EARTH else ".*@") or (
                    ".." in sign
                ):
                    message = _(
                        "“{text}” at {cell} cannot be read. Draw a world with . * @ ^ > v <, "
                        "and a space between cells. Earth (E) is always at D2."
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
        return cls([ship for _number, ship in ships], asteroids, big_asteroids)

    def drawing(self) -> str:
        """The text that `parse` reads. Cargo and the order of the big asteroids are not drawn."""
        signs = dict.fromkeys(board_cells(SIZE), "") | {EARTH: "E"}
        for number, ship in enumerate(self.ships, 1):
            arrow = "^>v<"[list(Heading).index(ship.heading)]
            signs[ship.cell] += f"{number if self.ships[1:] else ''}{arrow}{'!' * ship.damaged}"
        for sign, cells in (("*", self.asteroids), ("@", self.big_asteroids)):
            for cell in cells:
                signs[cell] += sign
        width = max(map(len, signs.values()))
        padded = [(sign or ".").ljust(width) for sign in signs.values()]
        return "\n".join(
            " ".join(padded[at : at + SIZE]).rstrip() for at in range(0, SIZE**2, SIZE)
        )

    def with_ship(self, number: int, ship: Ship) -> "World":
        """The same world with one ship changed."""
        ships = (*self.ships[:number], ship, *self.ships[number + 1 :])
        return World(ships, self.asteroids, self.big_asteroids)

    def with_asteroid(self, cell: Cell) -> "World":
        """The same world with one more asteroid."""
        at = bisect(self.asteroids, cell_on_board(cell, SIZE))
        asteroids = (*self.asteroids[:at], Cell.parse(cell), *self.asteroids[at:])
        return trusted_world(self.ships, asteroids, self.big_asteroids)

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)


def trusted_world(
    ships: tuple[Ship, ...], asteroids: tuple[Cell, ...], big_asteroids: tuple[Cell, ...]
) -> World:
    """A world that a legal move led to. Checking it again would be most of a simulation's time."""
    world = object.__new__(World)
    vars(world).update(ships=ships, asteroids=asteroids, big_asteroids=big_asteroids)
    return world


def _on_board(cells: str | Iterable[str]) -> tuple[Cell, ...]:
    return tuple([cell_on_board(cell, SIZE) for cell in parse_cells(cells)])
