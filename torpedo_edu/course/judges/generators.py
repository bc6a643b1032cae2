"""The words of a task's `inputs`. Each makes its value from a few whole numbers, its choices.

Smaller and fewer choices give a simpler value, so an input is made smaller by changing them.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, Heading, board_cells, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship import Board, Ship, World
from torpedo_edu.spaceship.board import ANY_BOARD, EARTH, MIN_SIZE, SIZE
from torpedo_edu.spaceship.play.mazes import maze
from torpedo_edu.spaceship.world import MAX_SHIPS
from torpedo_edu.submarines import Fleet, Rules, Submarine, View
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.submarines.rules import MAX_SIZE

WORDS: tuple[str, ...] = (
    "number",
    "numbers",
    "pick",
    "some",
    "cell",
    "cells",
    "submarine",
    "fleet",
    "sea",
)
WORDS += ("world", "maze")
MAX_LENGTH, MAX_NUMBER = 100, 10**9
Span = tuple[int, int]
Item = tuple[int, ...]
# For each call of a word, the items that it made; for each item, its numbers.
Choices = tuple[tuple[Item, ...], ...]
# The first inputs: which end of its span every length takes, and which every other number.
_EXTREMES = ((0, 0), (1, 1), (1, 0), (0, 1))


class Chooser:
    """Makes the choices of one input: the `recorded` ones again, or else those of a seed."""

    def __init__(self, seed: int = 0, recorded: Choices | None = None) -> None:
        self.made: Choices = ()
        self._seed, self._recorded = seed, recorded
        # Only random() is promised to give the same numbers in every version of Python.
        self._chance = Random(seed).random
        self._earlier: dict[tuple[int, Span], list[int]] = {}

    def items(self, length: Span, *spans: Span) -> tuple[Item, ...]:
        """Some items, each with a number from every span."""
        if self._recorded is None:
            count = self._length(*length)
            items = [tuple(map(self._number, range(len(spans)), spans)) for _n in range(count)]
        else:
            items = [*(*self._recorded[len(self.made) :], ())[0][: length[1]]]
            items += [()] * (length[0] - len(items))
            items = [tuple(map(_within, (*item, *[0] * len(spans)), spans)) for item in items]
        self.made += (tuple(items),)
        return tuple(items)

    def _length(self, low: int, high: int) -> int:
        if self._seed < len(_EXTREMES):
            return (low, high)[_EXTREMES[self._seed][0]]
        if self._seed == len(_EXTREMES):
            return _within(1, (low, high))
        return _within(self._between(low, high + 1), (low, high))

    def _number(self, place: int, span: Span) -> int:
        if self._seed < len(_EXTREMES):
            return span[_EXTREMES[self._seed][1]]
        earlier = self._earlier.setdefault((place, span), [])
        at_an_edge, near_another = ((0, 0), (0.4, 0.2), (0, 0.9), (0.15, 0.4))[self._seed % 4]
        luck = self._chance()
        if luck < at_an_edge:
            number = self._any_of([*span, 0])
        elif earlier and luck < at_an_edge + near_another:
            number = self._any_of(earlier) + self._any_of([0, 0, 1, -1, 1, -1, 2, -2])
        else:
            number = self._between(*span)
        earlier.append(_within(number, span))
        return earlier[-1]

    def _between(self, low: int, high: int) -> int:
        return low + int(self._chance() * (high - low + 1))

    def _any_of(self, numbers: list[int]) -> int:
        return numbers[self._between(0, len(numbers) - 1)]


class Words:
    """What an author may call. It notes the sea's `side` and its `submarines`, for the picture."""

    def __init__(self, chooser: Chooser) -> None:
        self._items = chooser.items
        self.side = 0
        self.submarines: list[Submarine] = []

    def number(self, low: int = 0, high: int = 10) -> int:
        return self.numbers(low, high, 1)[0]

    def numbers(self, low: int = 0, high: int = 10, length: int | Span = (0, 6)) -> list[int]:
        check_number("low", low, -MAX_NUMBER, MAX_NUMBER)
        check_number("high", high, low, MAX_NUMBER)
        return [number for (number,) in self._items(_span("length", length), (low, high))]

    def pick(self, first: Any, *others: Any) -> Any:
        """One of several values, or of one list's."""
        options = [first, *others] if others else _in_order(first)
        if not options:
            raise AssertionError
        return options[self.number(0, len(options) - 1)]

    def some(self, items: Iterable[Any], length: int | Span = (0, MAX_LENGTH)) -> list[Any]:
        """Different ones, in any order."""
        options = _in_order(items)
        options = [each for at, each in enumerate(options) if each not in options[:at]]
        least, most = _span("length", length)
        if least > len(options):
            raise AssertionError
        places = self._items((least, min(most, len(options))), (0, len(options) - 1))
        return _different(options, [place for (place,) in places])

    def cell(self, size: int = 10) -> str:
        return self.cells(size, 1)[0]

    def cells(self, size: int = 10, length: int | Span = (0, 6)) -> list[str]:
        return [str(cell) for cell in self._cells(self._sea(size), _span("length", length))]

    def submarine(self, size: int = 10, length: int | Span = (1, 4)) -> list[str]:
        return self.fleet(size, 1, length)[0]

    def fleet(
        self,
        size: int = 10,
        count: int | Span = (0, 5),
        length: int | Span = (1, 3),
        legal: bool = False,
    ) -> list[list[str]]:
        """Its submarines never overlap, and may touch unless it is `legal`."""
        side, lengths = (1, self._sea(size)), _span("length", length, 1, size)
        taken: set[Cell] = set()
        fleet = []
        for column, row, long, down in self._items(
            _span("count", count), side, side, lengths, (0, 1)
        ):
            last = size - long + 1
            column, row = (column, min(row, last)) if down else (min(column, last), row)
            board, at = board_cells(size), (row - 1) * size + column - 1
            starts = (c for c in board[at:] + board[:at] if (c.row if down else c.column) <= last)
            berths = (Submarine(start, long, not down) for start in starts)
            if not (submarine := next((each for each in berths if taken.isdisjoint(each)), None)):
                raise AssertionError
            taken |= {*submarine, *(submarine.ring(size) if legal else ())}
            self.submarines.append(submarine)
            fleet.append([str(cell) for cell in submarine])
        return fleet

    def sea(self, size: int = 10, count: int | Span = (1, 3), shots: int | Span = (0, 8)) -> View:
        """A game that is not over. `shots` go anywhere, besides those aimed at the submarines."""
        fleet = self.fleet(size, _span("count", count, 1), (1, 4), legal=True)
        del self.submarines[-len(fleet) :]
        parts = [cell for submarine in fleet for cell in submarine]
        fired = [*dict.fromkeys(self.some(parts) + self.cells(size, _span("shots", shots)))]
        if set(parts) <= set(fired):
            fired.remove(parts[-1])
        return shot_at(Fleet(fleet, Rules(size, tuple(map(len, fleet)))), fired).view

    def world(
        self,
        start: str | None = None,
        heading: str | None = None,
        asteroids: int | Span | str | Iterable[str] = (0, 6),
        ships: int | Span = 0,
        size: int | Span = SIZE,
        walls: int | Span | str | Iterable[str] = 0,
        earth: str | None = EARTH,
    ) -> World:
        """`asteroids` and `walls` are how many, or their cells. `ships` stand in the way."""
        side = self._side(size)
        cell = cell_on_board(start, side) if start else self._cells(side, (1, 1))[0]
        others = self._cells(side, _span("ships", ships, 0, MAX_SHIPS - 1))
        fleet = [Ship(cell, heading or self.pick(Heading))]
        fleet += [Ship(other) for other in others if other != cell]
        rocks, taken = self._spread("asteroids", asteroids, side), {cell, *others}
        earth = None if earth is EARTH and size != SIZE else earth
        spared = {*taken, earth and Cell.parse(earth)}
        blocked = set(self._spread("walls", walls, side) if walls else ()) - spared
        rocks = [rock for rock in rocks if rock not in taken | blocked]
        return World(fleet, rocks, board=Board(side, blocked, earth))

    def maze(
        self, size: int | Span = (4, 7), forks: bool = True, asteroids: int | Span = 0
    ) -> World:
        """Earth is at the far end. Without `forks` it is one winding tunnel."""
        world = maze(self._side(size), self.number(0, 999), forks)
        taken = {*world.board.walls, world.ships[0].cell}
        free = [cell for cell in board_cells(world.board.size) if cell not in taken]
        return replace(world, asteroids=tuple(self.some(free, _span("asteroids", asteroids))))

    def _side(self, size: int | Span) -> int:
        low, high = _span("size", size, MIN_SIZE, ANY_BOARD.size)
        return low if low == high else self.number(low, high)

    def _spread(self, name: str, given: int | Span | str | Iterable[str], side: int) -> list[Cell]:
        if given == "everywhere":
            return [*board_cells(side)]
        if isinstance(given, int | tuple):
            return self._cells(side, _span(name, given, 0, ANY_BOARD.size**2))
        return [*parse_cells(given)]

    def _sea(self, size: int) -> int:
        check_number("size", size, 4, MAX_SIZE)
        self.side = max(self.side, size)
        return size

    def _cells(self, size: int, length: Span) -> list[Cell]:
        check_number("length", length[0], 0, size**2)
        spots = self._items((length[0], min(length[1], size**2)), (1, size), (1, size))
        return _different([*board_cells(size)], [(y - 1) * size + x - 1 for x, y in spots])


def _span(name: str, given: Any, lowest: int = 0, highest: int = MAX_LENGTH) -> Span:
    ends = (given, given) if isinstance(given, int) else given
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        message = _("“{field}” should be written like this: {field} = {example}")
        raise RuleError("bad_setting", message.format(field=name, example="(1, 3)"))
    check_number(name, ends[0], lowest, highest)
    check_number(name, ends[1], ends[0], highest)
    return ends[0], ends[1]


def _within(number: int, span: Span) -> int:
    return max(span[0], min(number, span[1]))


def _in_order(items: Iterable[Any]) -> list[Any]:
    """A set's own order changes from one start of Python to the next."""
    return sorted(items) if isinstance(items, set | frozenset) else list(items)


def _different(options: list[Any], places: list[int]) -> list[Any]:
    """The options at these places. A place that is taken gives way to the next free one."""
    taken: list[int] = []
    for place in places:
        while place in taken:
            place = (place + 1) % len(options)
        taken.append(place)
    return [options[place] for place in taken]
