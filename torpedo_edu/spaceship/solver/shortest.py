"""The shortest program that clears a world, when any dice may be used."""

from collections.abc import Iterator
from functools import cache

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import cell_on_board
from torpedo_edu.language import _
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.rules import Rules, rules_or_classic
from torpedo_edu.spaceship.solver.best import program_of
from torpedo_edu.spaceship.solver.paths import trays
from torpedo_edu.spaceship.solver.places import Survey, places, survey
from torpedo_edu.spaceship.world import World

MAX_POSITIONS = 400_000

# A place, a heading in quarter turns, and whether the ship is damaged.
Pose = tuple[int, int, bool]


def shortest_program(
    world: World,
    rules: Rules | None = None,
    *,
    goal_cell: str | None = None,
    may_stop: bool = True,
) -> Program | None:
    """The fewest dice, in slots and tray together, with which the first ship takes every asteroid.

    With a `goal_cell` it must end there too. With `may_stop=False` it may not be stopped by the
    edge, a wall or a ship on its last die. None if no program fits the slots. A search through more
    than `MAX_POSITIONS` positions is given up with a RuleError.
    """
    rules = rules_or_classic(rules)
    size = world.board.size
    goal = None if goal_cell is None else places(size)[cell_on_board(goal_cell, size)]
    board, budget = survey(world, 0), iter(range(MAX_POSITIONS))
    best, to_beat = None, (rules.slots + rules.procedure_slots, 2)
    for tray in trays(rules.procedure_slots):
        if len(tray) == 1:
            continue
        # A tie is worth looking for only if the best so far ends in a stop.
        slots = min(rules.slots, to_beat[0] - len(tray) - (not to_beat[1]))
        for order, stopped in _solutions(board, goal, tray, slots, budget):
            if (may_stop or not stopped) and (len(order + tray), stopped) < to_beat:
                best, to_beat = program_of(order, tray), (len(order + tray), stopped)
            if not stopped:
                break
    return best


def _solutions(
    board: Survey, goal: int | None, tray: str, slots: int, budget: Iterator[int]
) -> Iterator[tuple[str, bool]]:
    """Fillings of the slots that do the job with this tray, shortest first, and if they stop."""
    stride, size = max(1, tray.count("F")), board.size
    dice = {"F": "F", "R": "R", "L": "L"} | ({"P": tray} if tray else {})

    @cache
    def onward(pose: Pose) -> list[tuple[str, Pose, int, bool]]:
        return [(die, *_run(board, pose, moves)) for die, moves in dice.items()]

    wanted = sum(1 << place for place, count in enumerate(board.asteroids) if count)
    if not wanted and goal in (None, board.place):
        yield "", False
    goal_bit = 0 if goal is None else 1 << goal
    start = ((board.place, board.quarter, board.damaged), wanted)
    frontier, seen = [(start, "")], {start}
    for slots_left in reversed(range(slots)):
        reach, parents, frontier = slots_left * stride, frontier, []
        for (before, wanted), order in parents:
            if next(budget, None) is None:
                message = _("This world has too many routes to try. Use fewer slots or asteroids.")
                raise RuleError("too_many_programs", message)
            for die, pose, cleared, stopped in onward(before):
                left = wanted & ~cleared
                if not left and goal in (None, pose[0]):
                    yield order + die, stopped
                elif stopped or (pose, left) in seen or left.bit_count() > reach:
                    continue
                elif not (left | goal_bit) & _beyond(pose[0], reach, size):
                    seen.add((pose, left))
                    frontier.append(((pose, left), order + die))


def _run(board: Survey, pose: Pose, moves: str) -> tuple[Pose, int, bool]:
    """Where the moves end, the places cleared as bits, and whether the ship was stopped."""
    (place, quarter, damaged), cleared = pose, 0
    for move in moves:
        if move != "F":
            quarter = (quarter + (1 if move == "R" else -1)) % 4
        elif board.ahead[place][quarter] in board.stops:
            return (place, quarter, damaged), cleared, True
        else:
            place = board.ahead[place][quarter]
            damaged = (damaged or place in board.big_asteroids) and place != board.earth
            cleared |= 0 if damaged else 1 << place
    return (place, quarter, damaged), cleared, False


@cache
def _beyond(place: int, steps: int, size: int) -> int:
    """The places more than `steps` away, as bits."""
    row, column = divmod(place, size)
    far = (at for at in range(size**2) if abs(at // size - row) + abs(at % size - column) > steps)
    return sum(1 << at for at in far)
