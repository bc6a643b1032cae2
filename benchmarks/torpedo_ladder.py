"""The built-in bots on the same fleets: python benchmarks/torpedo_ladder.py [GAMES [SEED]]

It takes about five minutes, and fails unless each bot beats the one below with 95% confidence.
"""

import sys
import time
from itertools import pairwise

from torpedo_edu.submarines import benchmark, bots


def main(games: int = 4000, seed: int = 2) -> int:
    results = []
    for name, bot in bots.LADDER.items():
        started = time.process_time()
        result = benchmark(bot, games, seed)
        each = (time.process_time() - started) / sum(result.shots)
        print(f"{name:13} {result.mean:.2f} ± {result.margin:.2f} shots", end="  ")
        print(f"{each * 1000:.3f} ms a move  {len(result.failures)} failures", flush=True)
        results.append(result)
    steps = [upper.compare(lower) for lower, upper in pairwise(results)]
    for step in steps:
        print(f"{step.first} saves {step.saved:.2f} ± {step.margin:.2f} shots on {step.second}")
    return 0 if all(step.interval[0] > 0 for step in steps) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
