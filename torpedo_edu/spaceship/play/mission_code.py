"""A mission as a short code: a letter for the version, the mission as one number, and a check.

The number holds the world and the length of its maker's program, and no part of that program.
Codes live in exercise books for years. A change to what any code means needs a new letter.
"""

from collections.abc import Collection, Sequence
from math import comb

from torpedo_edu.codes import ALPHABET, signs_of
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.language import _
from torpedo_edu.spaceship.board import MIN_SIZE, Board
from torpedo_edu.spaceship.play.own_mission import MAX_LINES, OwnMission
from torpedo_edu.spaceship.world import Ship, World

VERSION_SIGN = "M"
SHORTEST, LONGEST = 7, 200
_BASE, _SIZES, _CHECK_SIGNS = len(ALPHABET), 10, 3
# A prime just below 23³. Any one slip or swap changes the remainder, and so is always caught.
_PRIME, _REMAINDER = 12_163, 1


def write_mission(mission: OwnMission) -> str:
    """Such as "M7KD-3XP2-94FH-WC"."""
    world, board = mission.world, mission.world.board
    cells, ship = board_cells(board.size), world.ships[0]
    free = [cell for cell in cells if cell not in board.walls]
    digits = [
        (board.size - MIN_SIZE, _SIZES),
        *_subset(board.walls, cells),
        *_subset(world.asteroids, free),
        (free.index(ship.cell), len(free)),
        (list(Heading).index(ship.heading), len(Heading)),
        ([None, *free].index(board.earth), len(free) + 1),
    ]
    number, signs = min(mission.lines, MAX_LINES), ""
    for digit, base in reversed(digits):
        number = number * base + digit
    while number:
        signs, number = ALPHABET[number % _BASE] + signs, number // _BASE
    signs = VERSION_SIGN + signs.rjust(SHORTEST - 1 - _CHECK_SIGNS, ALPHABET[0])
    check = (_REMAINDER - _number(signs) * _BASE**_CHECK_SIGNS) % _PRIME
    signs += "".join(ALPHABET[check // _BASE**at % _BASE] for at in reversed(range(_CHECK_SIGNS)))
    return "-".join(signs[at : at + 4] for at in range(0, len(signs), 4))


def read_mission(text: str) -> OwnMission:
    """Read a code in any case, with or without spaces and dashes."""
    signs = signs_of(text)
    if not SHORTEST <= len(signs) <= LONGEST:
        message = _("A mission's code starts with M, and has several groups of four signs.")
        raise NotationError("code_length", message)
    if strangers := [sign for sign in signs if sign not in ALPHABET]:
        message = _("No mission's code has “{text}” in it. Look at that sign again.")
        raise NotationError("code_character", message.format(text=strangers[0]))
    if _number(signs) % _PRIME == _REMAINDER:
        if signs[0] != VERSION_SIGN:
            message = _("This code is mistyped, or a newer version of the kit made it.")
            raise NotationError("newer_version", message)
        if mission := _mission(_number(signs[1:-_CHECK_SIGNS])):
            return mission
    message = _("A sign is wrong or missing in “{text}”. Compare the code again, group by group.")
    raise NotationError("code_mistyped", message.format(text=excerpt(text, 80).upper()))


def read_proven(text: str) -> OwnMission:
    """A mission may be passed on only after its maker has solved it."""
    if not (mission := read_mission(text)).lines:
        raise NotationError("not_proven", _("The maker of this mission has not solved it yet."))
    return mission


def _mission(number: int) -> OwnMission | None:
    def take(base: int) -> int:
        nonlocal number
        number, digit = divmod(number, base)
        return digit

    def subset(cells: Sequence[Cell]) -> list[Cell]:
        count, chosen = take(len(cells) + 1), list[Cell]()
        rank = take(comb(len(cells), count))
        for at in reversed(range(len(cells))):
            if len(chosen) < count and (skipped := comb(at, count - len(chosen))) <= rank:
                chosen.append(cells[at])
                rank -= skipped
        return chosen

    size = take(_SIZES) + MIN_SIZE
    walls = subset(board_cells(size))
    if not (free := [cell for cell in board_cells(size) if cell not in walls]):
        return None
    asteroids = subset(free)
    ship = Ship(free[take(len(free))], list(Heading)[take(len(Heading))])
    board = Board(size, walls, [None, *free][take(len(free) + 1)])
    return None if number > MAX_LINES else OwnMission(World([ship], asteroids, (), board), number)


def _subset(chosen: Collection[Cell], cells: Sequence[Cell]) -> list[tuple[int, int]]:
    """How many, and which of the ways to choose so many: a few cells make a short code."""
    places = [at for at, cell in enumerate(cells) if cell in chosen]
    rank = sum(comb(at, count) for count, at in enumerate(places, 1))
    return [(len(places), len(cells) + 1), (rank, comb(len(cells), len(places)))]


def _number(signs: str) -> int:
    return sum(ALPHABET.index(sign) * _BASE**at for at, sign in enumerate(reversed(signs)))
