"""Shots a second, against two other Battleship engines, in one run.

In an environment of its own: pip install . popgym open_spiel
Then: python benchmarks/torpedo_peers.py

Each engine gets the same shuffled cells, in the form that it takes most quickly, on a 10×10 board
with our seven lengths. A game runs to its last sinking. Laying out the fleets is not timed.
"""

import sys
import time
from random import Random

import pyspiel
from popgym.envs.battleship import Battleship

from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import Ocean, Rules, arena_fleets

GAMES, SPIEL_GAMES, ROUNDS = 500, 10, 7
GOALS = {"popgym": 2, "OpenSpiel": 50}
LENGTHS = list(Rules().fleet)
ORDERS = [Random(game).sample(range(100), 100) for game in range(GAMES)]
FLEETS = arena_fleets(GAMES)


def torpedo():
    for fleet, order in zip(FLEETS, ORDERS, strict=True):
        cells = [board_cells(10)[place] for place in order]
        yield Ocean(fleet).fire, cells[: max(map(cells.index, fleet.cells)) + 1]


def popgym():
    for seed, order in enumerate(ORDERS):
        game = Battleship(10, LENGTHS)
        game.reset(seed=seed)
        cells = [divmod(place, 10) for place in order]
        yield game.step, cells[: max(at for at, cell in enumerate(cells) if game.board[cell]) + 1]


def open_spiel():
    settings = {
        "ship_sizes": f"[{';'.join(map(str, LENGTHS))}]",
        "ship_values": f"[{';'.join(['1.0'] * len(LENGTHS))}]",
        "num_shots": 100,
    }
    game = pyspiel.load_game("battleship", settings)
    for seed, order in enumerate(ORDERS[:SPIEL_GAMES]):
        state, chance = game.new_initial_state(), Random(seed)
        for _ship in range(2 * len(LENGTHS)):
            state.apply_action(chance.choice(state.legal_actions()))
        trial, shots = state.clone(), []
        while not trial.is_terminal():
            shots.append(order[len(shots) // 2])
            trial.apply_action(shots[-1])
        yield state.apply_action, shots


def shots_a_second(engine) -> float:
    games = list(engine())
    started = time.process_time()
    for fire, cells in games:
        for cell in cells:
            fire(cell)
    return sum(len(cells) for _fire, cells in games) / (time.process_time() - started)


def main() -> int:
    engines = {"torpedo-edu": torpedo, "popgym": popgym, "OpenSpiel": open_spiel}
    rounds = [
        {name: shots_a_second(engine) for name, engine in engines.items()} for _ in range(ROUNDS)
    ]
    best = {name: max(each[name] for each in rounds) for name in engines}
    for name, rate in best.items():
        print(f"{name:12} {rate:12,.0f} shots a second")
    for name, goal in GOALS.items():
        print(f"{best['torpedo-edu'] / best[name]:.1f} times {name} (goal: {goal})")
    return 0 if all(best["torpedo-edu"] >= goal * best[name] for name, goal in GOALS.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
