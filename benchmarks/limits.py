"""How long it takes to refuse an input beyond each limit: python benchmarks/limits.py

The goal is one second of processor time for each.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.limits import try_all

GOAL = 1.0


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = try_all(Path(folder))
    timed = sorted(((took, name) for name, (*_codes, took) in results.items()), reverse=True)
    print(f"{len(timed)} refusals, median {timed[len(timed) // 2][0]:.4f} s; the slowest:")
    for took, name in timed[:5]:
        print(f"  {name}: {took:.3f} s, {took / GOAL:.2f} of the goal")
    return timed[0][0] > GOAL


if __name__ == "__main__":
    sys.exit(main())
