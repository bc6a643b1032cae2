"""Shots a second, against two other Battleship engines, in one run.

In an environment of its own: pip install . popgym open_spiel
Then: python benchmarks/torpedo_peers.py

Each engine gets the same shuffled cells, in the form that it takes most quickly, on a 10×10 board
with our seven lengths. A game runs to its last sinking. Laying out the fleets is not timed.

Ours and popgym's shots return their answer. OpenSpiel's do not, so it is timed twice: doing our
job (refusing a repeated shot, and telling the shooter what happened), and bare, with neither.
"""

import sys
import time
from functools import partial
from random import Random

import pyspiel
from popgym.envs.battleship import Battleship

from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import Ocean, Rules, arena_fleets

GAMES, SPIEL_GAMES, ROUNDS = 500, 10, 5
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


def open_spiel(answered: bool):
    settings = {
        "ship_sizes": f"[{';'.join(map(str, LENGTHS))}]",
        "ship_values": f"[{';'.join(['1.0'] * len(LENGTHS))}]",
        "num_shots": 100,
        "allow_repeated_shots": not answered,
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
        yield partial(shoot_and_look, state) if answered else state.apply_action, shots


def shoot_and_look(state, shot: int) -> str:
    player = state.current_player()
    state.apply_action(shot)
    return state.observation_string(player)


def shots_a_second(engine) -> float:
    games = list(engine())
    started = time.process_time()
    for fire, cells in games:
        for cell in cells:
            fire(cell)
    return sum(len(cells) for _fire, cells in games) / (time.process_time() - started)


def main() -> int:
    engines = {
        "torpedo-edu": torpedo,
        "popgym": popgym,
        "OpenSpiel": partial(open_spiel, answered=True),
        "OpenSpiel, bare": partial(open_spiel, answered=False),
    }
    rounds = [
        {name: shots_a_second(engine) for name, engine in engines.items()} for _ in range(ROUNDS)
    ]
    best = {name: max(each[name] for each in rounds) for name in engines}
    for name, rate in best.items():
        print(f"{name:17} {rate:12,.0f} shots a second")
    for name in list(engines)[1:]:
        goal = f" (goal: {GOALS[name]})" if name in GOALS else ""
        print(f"{best['torpedo-edu'] / best[name]:.1f} times {name}{goal}")
    return 0 if all(best["torpedo-edu"] >= goal * best[name] for name, goal in GOALS.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
