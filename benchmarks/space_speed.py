"""How quick are the searches, the simulations and the lab of Space Heroes?

python benchmarks/space_speed.py

Times are of the processor. It exits with 1 if a goal that is a ratio is missed; the goals in
seconds depend on the computer, and are a guide.
"""

import sys
import time
import tracemalloc
from pathlib import Path

from torpedo_edu.spaceship import Game, Rules, World, best_program, shortest_program, simulate
from torpedo_edu.spaceship.rules import CLASSIC
from torpedo_edu.widgets.lab import Lab

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.spaceship.plainly import best_score, score

POSITIONS = 40
# Ten times the games cannot cost less than ten times the work, so noise needs some room.
GROWTH_GOAL = 12


def timed(action):
    start = time.process_time()
    result = action()
    return time.process_time() - start, result


def best_against_plain() -> bool:
    games = [Game(3, Rules(big_asteroids=1, first_asteroids=6), seed) for seed in range(POSITIONS)]
    rolls = [game.roll().dice for game in games]
    positions = [(game.world, roll) for game, roll in zip(games, rolls, strict=True)]
    cold, found = timed(lambda: [best_program(*position) for position in positions])
    warm = timed(lambda: [best_program(*position) for position in positions * 20])[0] / 20
    plain, scores = timed(lambda: [best_score(*position, 0, CLASSIC) for position in positions])
    agree = scores == [score(game.world, best) for game, best in zip(games, found, strict=True)]
    print(f"best_program: {1000 * warm / POSITIONS:.3f} ms; agrees with every program: {agree}")
    print(f"  {plain / warm:.0f} times quicker than trying them all (goal: 100)")
    print(f"  {plain / cold:.0f} times on the first {POSITIONS} rolls, building their trees")
    return agree and plain / warm >= 100


def simulations() -> bool:
    def play(games):
        return simulate(players=3, games=games, seed=1)

    def peak(games):
        tracemalloc.start()
        play(games)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    print(f"1,000 games of three optimal pilots: {timed(lambda: play(1000))[0]:.1f} s (guide: 3)")
    play(3000)
    slower = timed(lambda: play(3000))[0] / timed(lambda: play(300))[0]
    bigger = peak(500) / peak(50)
    print(f"  ten times the games: {slower:.1f} times the time, {bigger:.1f} times the memory")
    return max(slower, bigger) <= GROWTH_GOAL


def lab_sliders() -> None:
    lab, times = Lab(), {}
    for pilot in ("random", "beginner", "optimal"):
        lab.pilot.value = pilot
        times[f"{pilot} pilots"] = timed(lab.skip)[0]
    for name in ("players", "fuel", "slots", "big_asteroids", "forward_faces"):
        lab.sliders[name].value = lab.sliders[name].max
        times[f"{name} at its end"] = timed(lab.skip)[0]
    slowest = max(times, key=times.get)
    print(f"lab slider: {min(times.values()):.1f} to {times[slowest]:.1f} s, {slowest} (guide: 2)")


def hard_searches() -> None:
    worlds = [World("A1 east", "F1 F6 A6"), World("C3 north", "B2 D2 E3 D4 B4 A3 C1 C5")]
    slowest = max(timed(lambda w=w: shortest_program(w, Rules(slots=10)))[0] for w in worlds)
    print(f"shortest_program with 10 slots and a tray of 3: up to {slowest:.2f} s")
    largest = Rules(slots=10, procedure_slots=5)
    seconds = timed(lambda: best_program(worlds[1], "FFFRRLLPPP", rules=largest))[0]
    print(f"best_program with ten dice, 10 slots and a tray of 5: {seconds:.2f} s the first time")


if __name__ == "__main__":
    met = [best_against_plain(), simulations()]
    lab_sliders()
    hard_searches()
    sys.exit(not all(met))
