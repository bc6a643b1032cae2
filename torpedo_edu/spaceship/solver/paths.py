"""The distinct paths that a roll allows, as a tree that is built once and kept.

Thousands of programs fly the same few paths, and a path's shape does not depend on the board.
Dice are plain letters here, for speed.
"""

from functools import cache, lru_cache
from itertools import product
from math import factorial, prod
from typing import NamedTuple

# How many forward, right, left and P dice.
Hand = tuple[int, ...]
# For each cell entered, the heading in quarter turns to the right of the first.
Path = tuple[int, ...]
LETTERS = "FRLP"


class Fork(NamedTuple):
    """One more cell of a path, with the cheapest program that gets at least this far."""

    turned: int
    dice: int
    slots: str
    tray: str
    onward: list["Fork"]


@lru_cache(maxsize=2048)
def path_tree(hand: Hand, slots: int, tray: int) -> list[Fork]:
    """The first steps of every path that these dice can fly."""
    forks: dict[Path, Fork] = {(): Fork(0, 0, "", "", [])}

    def grow(path: Path, dice: int, program: tuple[str, str]) -> None:
        if path[:-1] not in forks:
            grow(path[:-1], dice, program)
        forks[path] = Fork(path[-1], dice, *program, [])
        forks[path[:-1]].onward.append(forks[path])

    for used in _parts(hand, slots + tray):
        for path, program in _paths_using(used, slots, tray):
            if path not in forks:
                grow(path, sum(used), program)
    return forks[()].onward


@lru_cache(maxsize=4096)
def count_programs(hand: Hand, slots: int, tray: int, enough: int) -> int:
    """How many programs these dice allow, with no tray unless there is a P. Stops past `enough`."""
    total = 0
    for in_tray in _parts((*hand[:3], 0), tray):
        for in_slots in _parts(_without(hand, in_tray), slots):
            if bool(in_slots[3]) == any(in_tray):
                total += _count_orders(in_slots) * _count_orders(in_tray)
        if total > enough:
            break
    return total


@cache
def orders(hand: Hand) -> tuple[str, ...]:
    """Every order of exactly these dice in which no turn is undone at once."""
    if not any(hand):
        return ("",)
    return tuple(
        letter + rest
        for at, letter in enumerate(LETTERS)
        if hand[at]
        for rest in orders((*hand[:at], hand[at] - 1, *hand[at + 1 :]))
        if not (letter + rest).startswith(("RL", "LR", "RRRR", "LLLL"))
    )


def trays(size: int) -> list[str]:
    """Every sensible filling of a tray, shortest first, beginning with the empty one."""
    return [order for hand in _parts((size, size, size, 0), size) for order in orders(hand)]


@lru_cache(maxsize=2048)
def _paths_using(hand: Hand, slots: int, tray: int) -> list[tuple[Path, tuple[str, str]]]:
    """Short paths come first, so that of two equal programs the one that flies less is kept."""
    found: dict[Path, tuple[str, str]] = {}
    for in_tray in _parts((*hand[:3], 0), tray):
        in_slots = _without(hand, in_tray)
        if hand[0] and sum(in_slots) <= slots and bool(hand[3]) == any(in_tray):
            for called, order in product(orders(in_tray), orders(in_slots)):
                if order[-1] in "FP":
                    found.setdefault(_path(order.replace("P", called)), (order, called))
    return sorted(found.items(), key=lambda item: len(item[0]))


def _path(moves: str) -> Path:
    path, turned = [], 0
    for move in moves:
        if move == "F":
            path.append(turned % 4)
        else:
            turned += 1 if move == "R" else -1
    return tuple(path)


@lru_cache(maxsize=4096)
def _parts(hand: Hand, most: int) -> list[Hand]:
    """Every way to pick up to `most` of these dice, fewest first."""
    picks = product(*(range(min(count, most) + 1) for count in hand))
    return sorted((pick for pick in picks if sum(pick) <= most), key=sum)


def _without(hand: Hand, taken: Hand) -> Hand:
    return tuple(had - gone for had, gone in zip(hand, taken, strict=True))


@cache
def _count_orders(hand: Hand) -> int:
    return factorial(sum(hand)) // prod(map(factorial, hand))
