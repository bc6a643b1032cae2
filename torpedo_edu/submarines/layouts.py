"""Random layouts of a fleet.

A submarine's footprint is its cells plus the gap to their right and below, on a board that is
wider and taller by that gap. A layout is legal exactly when no two footprints overlap, and with
footprints as bit masks that is one `&`.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import floor
from random import Random

from torpedo_edu.grid import Cell
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.submarine import Submarine

# The usual fleet takes about 900 picks on 10×10, and 70,000 on 8×8.
UNIFORM_PICKS = 600_000
SEARCH_STEPS = 12_000
# How readily each search leaves a cell empty: scattered layouts first, then the tightest.
SEARCH_LOOSENESS = (1.0, 0.5, 0.2, 0.0, 0.0, 0.0, 0.0, 0.0)

# The top left cell's place among the bits, the length, and whether it lies across.
Berth = tuple[int, int, bool]


def random_layout(rules: Rules, chance: Random) -> list[Submarine]:
    """Drawn uniformly where that is quick enough; on a crowded board, any that a search finds."""
    berths = _draw_uniformly(rules, chance)
    for looseness in SEARCH_LOOSENESS:
        berths = berths or _search(rules, chance, looseness)
    if not berths:
        raise rules.too_crowded()
    width = rules.size + rules.gap
    return [
        Submarine(Cell(place % width + 1, place // width + 1), length, across)
        for place, length, across in berths
    ]


def _draw_uniformly(rules: Rules, chance: Random) -> list[Berth] | None:
    """Starts the whole fleet again on a clash: retrying only the last submarine is biased."""
    choices = [_choices(rules, length) for length in rules.fleet]
    fraction, picks = chance.random, 0
    while picks < UNIFORM_PICKS:
        taken, placed = 0, []
        for options, count in choices:
            berth, footprint = options[floor(fraction() * count)]
            if footprint & taken:
                break
            taken |= footprint
            placed.append(berth)
        else:
            return placed
        picks += len(placed) + 1
    return None


@lru_cache(maxsize=64)
def _choices(rules: Rules, length: int) -> tuple[list[tuple[Berth, int]], float]:
    options = list(_berths(rules, length).items())
    return options, float(len(options))


def _search(rules: Rules, chance: Random, looseness: float) -> list[Berth] | None:
    """Depth first: the first free cell either starts a submarine or stays empty."""
    lengths = sorted(set(rules.fleet), reverse=True)
    footprints = [_berths(rules, length) for length in lengths]
    State = tuple[int, tuple[int, ...], int]  # taken bits, how many are left of each length, room

    def moves(state: State) -> Iterator[tuple[Berth | None, State]]:
        taken, left, room = state
        place = (~taken & (taken + 1)).bit_length() - 1
        options: list[tuple[Berth | None, State]] = []
        ways = (True, False) if chance.random() < 1 - looseness / 2 else (False, True)
        for index, length in enumerate(lengths):
            for across in ways if left[index] else ():
                footprint = footprints[index].get((place, length, across))
                if footprint and not footprint & taken:
                    fewer = (*left[:index], left[index] - 1, *left[index + 1 :])
                    options.append(((place, length, across), (taken | footprint, fewer, room)))
        if chance.random() < max(looseness, 0.1):
            chance.shuffle(options)
        if room:
            early = chance.random() < looseness * room / (room + 4 * sum(left))
            options.insert(
                0 if early else len(options), (None, (taken | 1 << place, left, room - 1))
            )
        return iter(options)

    path: list[Berth | None] = []
    stack = [moves((0, tuple(map(rules.fleet.count, lengths)), rules.spare_room))]
    seen: set[State] = set()
    while stack and len(seen) < SEARCH_STEPS:
        move = next(stack[-1], None)
        if move is None:
            stack.pop()
            del path[-1:]
        elif move[1] not in seen:
            seen.add(move[1])
            path.append(move[0])
            if not any(move[1][1]):
                return [berth for berth in path if berth]
            stack.append(moves(move[1]))
    return None


@lru_cache(maxsize=64)
def _berths(rules: Rules, length: int) -> dict[Berth, int]:
    """Every way to lay one submarine on the empty board, with its footprint."""
    width = rules.size + rules.gap
    found = {}
    for across in (True, False) if length > 1 else (True,):
        wide, tall = (length, 1) if across else (1, length)
        line = (1 << (wide + rules.gap)) - 1
        shape = sum(line << (row * width) for row in range(tall + rules.gap))
        for row in range(rules.size - tall + 1):
            for column in range(rules.size - wide + 1):
                place = row * width + column
                found[place, length, across] = shape << place
    return found
