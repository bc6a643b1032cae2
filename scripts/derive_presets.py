"""Derive the presets of Space Heroes from simulated games, and check them on fresh seeds.

python scripts/derive_presets.py              all of them, in about four minutes
python scripts/derive_presets.py fair-3 ...   only these: team-1 … team-4, fair-2 … fair-4

It writes spaceship/simulation/presets.json, and exits with 1 if a preset misses its aim.
"""

import json
import sys
from dataclasses import replace
from statistics import fmean

from torpedo_edu import Cell
from torpedo_edu.spaceship import Rules, Ship, simulate
from torpedo_edu.spaceship.rules import CLASSIC
from torpedo_edu.spaceship.simulation.presets import AIMS, TABLE
from torpedo_edu.spaceship.simulation.tuning import fuel_for, settings
from torpedo_edu.spaceship.world import SIZE
from torpedo_edu.storage import write_atomically

SEARCH_SEED, FINAL_SEED, TEAM_CHECK_SEED, FAIR_CHECK_SEED = 1, 101, 1001, 2001
TURNS_EACH = 4
PILOTS = ("beginner", "optimal")
TEAM_GAMES, FAIR_GAMES = 3000, 4000
TEAM_TOLERANCE, FAIR_TOLERANCE = 0.04, 0.03
STEPS, STEP_GAMES = 9, 800
FINALISTS, FINAL_GAMES = 3, 2000
# Starts in the north-west quarter, from the middle of the board out to a corner.
LADDER = ("C3 west", "B3 east", "B2 east", "A2 east", "A1 east", "A2 north", "A1 north")
# Each seat's quarter of the board, in quarter turns clockwise from the north-west.
QUARTERS = {2: (0, 2), 3: (0, 2, 1), 4: (0, 2, 1, 3)}


def team_presets(players: int) -> dict[str, dict]:
    """Whole-number targets are coarse, so the fuel may differ a little between the three."""
    middle = max(CLASSIC.fuel, fuel_for(CLASSIC, players, TURNS_EACH))
    fuels = range(middle - 3, middle + 4)
    measured = settings(CLASSIC, players, fuels, "beginner", TEAM_GAMES, SEARCH_SEED)
    chosen = {
        name: min(
            measured, key=lambda each: abs(each.chance - aim) + abs(each.fuel - middle) / 1000
        )
        for name, aim in AIMS.items()
    }
    fresh = {
        pilot: {
            (each.fuel, each.target): each
            for each in settings(CLASSIC, players, fuels, pilot, games, TEAM_CHECK_SEED)
        }
        for pilot, games in zip(PILOTS, (TEAM_GAMES, TEAM_GAMES // 6), strict=True)
    }
    entries = {}
    for name, setting in chosen.items():
        checked = {pilot: fresh[pilot][setting.fuel, setting.target] for pilot in PILOTS}
        same_fuel = [each.chance for each in measured if each.fuel == middle]
        entries[name] = {
            "rules": {"fuel": setting.fuel, "target": setting.target},
            "win_chance": {pilot: round(each.chance, 3) for pilot, each in checked.items()},
            "turns_each": round(checked["beginner"].turns_each, 1),
            "nearest_by_target_alone": round(min(same_fuel, key=lambda p: abs(p - AIMS[name])), 3),
            "meets_aim": abs(checked["beginner"].chance - AIMS[name]) <= TEAM_TOLERANCE,
        }
    return entries


def fair_preset(players: int) -> dict[str, dict]:
    """Start cells and first asteroids that are fair to beginners and to optimal pilots alike.

    Later seats find more asteroids landed, so they must start farther out. Many first asteroids
    help the first seat instead, but only if its pilot is good enough to take them.
    """
    rungs, first, gaps = [2] * players, players, {}
    for step in range(STEPS):
        rules = race(rungs, first)
        by_pilot = shares(rules, STEP_GAMES, SEARCH_SEED + step)
        print(*rules.starts, first, by_pilot, sep=", ", file=sys.stderr)
        gaps.setdefault(rules, []).append(widest_gap(by_pilot))
        lead = [fmean(seat) - 1 / players for seat in zip(*by_pilot.values(), strict=True)]
        for seat, ahead in enumerate(lead):
            if abs(ahead) > FAIR_TOLERANCE / 2:
                rungs[seat] = min(len(LADDER) - 1, max(0, rungs[seat] + (1 if ahead > 0 else -1)))
        beginners, experts = (seats[0] - seats[-1] for seats in by_pilot.values())
        if abs(experts - beginners) > 2 * FAIR_TOLERANCE:
            first = max(1, first + (-1 if experts > beginners else 1))
    finalists = sorted(gaps, key=lambda each: fmean(gaps[each]))[:FINALISTS]
    best = min(finalists, key=lambda each: widest_gap(shares(each, FINAL_GAMES, FINAL_SEED)))
    checked, record = shares(best, FAIR_GAMES, FAIR_CHECK_SEED), best.as_record()
    entry = {
        "rules": {key: record[key] for key in ("fuel", "equal_turns", "starts", "first_asteroids")},
        "seat_shares": checked,
        "meets_aim": widest_gap(checked) <= FAIR_TOLERANCE,
    }
    return {"fair": entry}


def race(rungs: list[int], first_asteroids: int) -> Rules:
    starts = []
    for rung, quarter in zip(rungs, QUARTERS[len(rungs)], strict=True):
        ship = Ship.parse(LADDER[rung])
        for _turn in range(quarter):
            ship = Ship(Cell(SIZE + 1 - ship.cell.row, ship.cell.column), ship.heading.right)
        starts.append(ship)
    rules = Rules(equal_turns=True, starts=starts, first_asteroids=first_asteroids)
    return replace(rules, fuel=fuel_for(rules, len(starts), TURNS_EACH))


def shares(rules: Rules, games: int, seed: int) -> dict[str, list[float]]:
    results = {pilot: simulate(rules, len(rules.starts), games, pilot, seed) for pilot in PILOTS}
    return {
        pilot: [round(share, 3) for share in each.seat_shares] for pilot, each in results.items()
    }


def widest_gap(by_pilot: dict[str, list[float]]) -> float:
    return max(abs(share - 1 / len(seats)) for seats in by_pilot.values() for share in seats)


def main(wanted: list[str]) -> int:
    jobs = {f"team-{players}": (team_presets, players) for players in (1, 2, 3, 4)}
    jobs |= {f"fair-{players}": (fair_preset, players) for players in QUARTERS}
    if set(wanted) - set(jobs):
        print(__doc__)
        return 2
    missed = False
    for derive, players in map(jobs.get, wanted or jobs):
        entries = derive(players)
        table = json.loads(TABLE.read_text(encoding="utf-8"))
        for name, entry in entries.items():
            print(name, players, json.dumps(entry), flush=True)
            table["presets"].setdefault(name, {})[str(players)] = entry
            missed |= not entry["meets_aim"]
        write_atomically(TABLE, json.dumps(table, indent=1) + "\n")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
