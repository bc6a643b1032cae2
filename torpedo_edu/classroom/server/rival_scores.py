"""The tournament's fleets, and the built-in bots' means on them.

Run as a module it reads a seed and a number of games, and prints the means. A process of its own
keeps that work from slowing the server.
"""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from statistics import fmean

from torpedo_edu.chance import child_seed
from torpedo_edu.submarines import Fleet, Ocean, bots


@lru_cache(maxsize=2)
def fleets(seed: int, games: int) -> tuple[Fleet, ...]:
    return tuple(Fleet.random(child_seed(seed, "fleet", game)) for game in range(games))


def mean_shots(bot: bots.Bot, seed: int, games: int) -> float:
    oceans = [
        Ocean(fleet, child_seed(seed, "view", game))
        for game, fleet in enumerate(fleets(seed, games))
    ]
    for ocean in oceans:
        while not ocean.cleared:
            ocean.fire(bot(ocean.view))
    return fmean(len(ocean.shots) for ocean in oceans)


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)
    seed, games = json.load(sys.stdin)
    means = {name: mean_shots(bot, seed, games) for name, bot in bots.LADDER.items()}
    with suppress(OSError):  # the server may have been killed meanwhile
        os.write(sys.stdout.fileno(), json.dumps(means).encode())


if __name__ == "__main__":
    main()
