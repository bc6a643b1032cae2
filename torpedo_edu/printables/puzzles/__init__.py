"""Paper puzzles. A kind, a level and a seed make one, and its short code makes it again."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.printables.puzzles import (
    conditions,
    coordinates,
    fleets,
    mazes,
    programs,
    repeats,
    scores,
    searches,
    sequences,
    values,
)
from torpedo_edu.printables.puzzles.codes import (
    LEVELS,
    SEEDS,
    Recipe,
    from_a_newer_kit,
    read_code,
    write_code,
)
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial

__all__ = ["KINDS", "LEVELS", "Puzzle", "Trial", "check_kind", "make_puzzle", "puzzle_from_code"]


class Kind(NamedTuple):
    """What makes a puzzle, and the first lesson that it suits."""

    make: Callable[[int, StableRandom], Puzzle]
    lesson: int


# A printed code holds a kind's place in this list, so a new kind goes at the end.
KINDS = {
    "name-cells": Kind(coordinates.name_cells, 1),
    "mark-cells": Kind(coordinates.mark_cells, 1),
    "answer-shots": Kind(coordinates.answer_shots, 1),
    "where-ends": Kind(sequences.where_ends, 2),
    "write-route": Kind(sequences.write_route, 2),
    "bad-die": Kind(sequences.bad_die, 3),
    "trace-table": Kind(sequences.trace_table, 3),
    "find-repeat": Kind(repeats.find_repeat, 4),
    "unroll-loop": Kind(repeats.unroll_loop, 4),
    "fly-loop": Kind(repeats.fly_loop, 4),
    "fly-tray": Kind(repeats.fly_tray, 5),
    "fit-route": Kind(repeats.fit_route, 5),
    "fuel-marker": Kind(values.fuel_marker, 6),
    "trace-variables": Kind(values.trace_variables, 6),
    "follow-cards": Kind(conditions.follow_cards, 7),
    "choose-card": Kind(conditions.choose_card, 7),
    "list-cells": Kind(values.list_cells, 8),
    "neighbours": Kind(values.neighbours, 8),
    "list-index": Kind(values.list_index, 8),
    "legal-fleet": Kind(fleets.legal_fleet, 9),
    "expose-referee": Kind(fleets.expose_referee, 9),
    "count-shots": Kind(searches.count_shots, 10),
    "sure-pattern": Kind(searches.sure_pattern, 10),
    "next-shot": Kind(searches.next_shot, 11),
    "known-water": Kind(searches.known_water, 11),
    "follow-strategy": Kind(searches.follow_strategy, 11),
    "histogram": Kind(scores.histogram, 12),
    "mean-median": Kind(scores.mean_median, 12),
    "luck-or-skill": Kind(scores.luck_or_skill, 12),
    "what-prints": Kind(programs.what_prints, 19),
    "missing-line": Kind(programs.missing_line, 19),
    "grid-places": Kind(programs.grid_places, 23),
    "game-loop": Kind(programs.game_loop, 23),
    "follow-maze": Kind(mazes.follow_maze, 15),
    "which-is-true": Kind(mazes.which_is_true, 15),
    "open-the-way": Kind(mazes.open_the_way, 16),
    "wall-to-wall": Kind(mazes.wall_to_wall, 16),
}


def make_puzzle(kind: str, level: int = 1, seed: int | None = None) -> Puzzle:
    """A puzzle in the language in use. The same seed gives the same puzzle in every language."""
    check_kind(kind, KINDS)
    check_number("level", level, 1, LEVELS)
    seed = seed_or_new(seed) % SEEDS
    puzzle = KINDS[kind].make(level, StableRandom(child_seed(seed, kind, level)))
    code = write_code(Recipe(list(KINDS).index(kind), level, seed))
    return replace(puzzle, kind=kind, level=level, code=code)


def puzzle_from_code(code: str) -> Puzzle:
    """The puzzle that was printed with this code."""
    kind, level, seed = read_code(code)
    if kind >= len(KINDS):
        raise from_a_newer_kit()
    return make_puzzle(list(KINDS)[kind], level, seed)


def check_kind(kind: str, kinds: Collection[str]) -> None:
    """Refuse a kind of puzzle, or of blank, that is not one of these."""
    if kind not in kinds:
        message = _("There is no kind of puzzle called “{text}”. The kinds are: {kinds}.")
        said = message.format(text=excerpt(kind), kinds=", ".join(kinds))
        raise NotationError("unknown_puzzle", said)
