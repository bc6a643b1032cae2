"""What the classic rules of Space Heroes give, and what procedures are worth.

python benchmarks/space_figures.py
"""

from statistics import fmean

from torpedo_edu.spaceship import Rules, simulate

GAMES, SEED = 2000, 1
COLUMNS = [
    ("random", Rules()),
    ("beginner", Rules()),
    ("optimal", Rules(procedure_slots=0)),
    ("optimal", Rules()),
]

if __name__ == "__main__":
    print(
        "| Ships | Turns | Random | Beginner | Optimal, no procedures | Optimal | Procedures add |"
    )
    for players in (1, 2, 3, 4):
        results = [simulate(rules, players, GAMES, pilot, SEED) for pilot, rules in COLUMNS]
        means = [fmean(result.collected) for result in results]
        figures = " | ".join(f"{mean:.1f}" for mean in (fmean(results[0].turns), *means))
        print(f"| {players} | {figures} | {means[3] / means[2] - 1:.0%} |", flush=True)
    for equal_turns in (False, True):
        shares = simulate(Rules(equal_turns=equal_turns), 3, GAMES, "optimal", SEED).seat_shares
        print(f"Three optimal pilots, equal_turns={equal_turns}:", *(f"{s:.0%}" for s in shares))
