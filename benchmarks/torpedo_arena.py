"""The arena's speed and growth, in processor time: python benchmarks/torpedo_arena.py"""

import random
import time
import tracemalloc
from functools import partial

from torpedo_edu.submarines import (
    Ocean,
    Rules,
    arena_fleets,
    benchmark,
    bots,
    hit_chances,
    tournament,
)


def in_order(view):
    return view.untried[0]


def anywhere(view):
    return random.choice(view.untried)


def next_to_a_hit(view):
    for hit in view.hits:
        for cell in hit.neighbours():
            if cell in view.untried:
                return cell
    return view.random.choice(view.untried)


def chessboard(view):
    for hit in view.hits:
        for cell in hit.neighbours():
            if view[cell] is None:
                return cell
    for cell in view.untried:
        if (cell.column + cell.row) % 2 == 0:
            return cell
    return view.untried[0]


def no_rings(view):
    return random.choice([cell for cell in view.untried if cell not in view.known_water])


CLASS = [in_order, anywhere, next_to_a_hit, chessboard, no_rings] * 6


def seconds(work) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_bytes(work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def slowest_advice() -> float:
    ocean, times = Ocean(arena_fleets(1, rules=Rules())[0], seed=1), []
    while not ocean.cleared:
        times.append(seconds(partial(hit_chances, ocean.view)))
        ocean.fire(bots.hunter(ocean.view))
    return max(times[1:])


def main() -> None:
    density = partial(benchmark, bots.density, progress=False)
    density(50)
    few, many = (seconds(partial(density, games)) for games in (100, 1000))
    print(f"1,000 games of density: {many:.1f} s (guide: 3 s)")
    whole_class = seconds(partial(tournament, CLASS, 200, progress=False))
    print(f"{len(CLASS)} students' bots on 200 fleets: {whole_class:.1f} s (guide: 10 s)")
    simple = partial(benchmark, in_order, progress=False)
    small, large = (peak_bytes(partial(simple, games)) for games in (30, 300))
    print(f"Ten times the games: {many / few:.1f} times the time, {large / small:.1f} the memory")
    print(f"The coach's slowest advice in a game: {slowest_advice() * 1000:.0f} ms")


if __name__ == "__main__":
    main()
