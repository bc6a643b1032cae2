"""Asks a computer pilot for its program. One that a student wrote may loop or raise anything."""

from torpedo_edu.chance import child_seed
from torpedo_edu.errors import KitError
from torpedo_edu.guard.isolation import bot_surroundings, seed_global_chance
from torpedo_edu.guard.stopwatch import OutOfTime, Stopwatch
from torpedo_edu.language import _
from torpedo_edu.mistakes import explain
from torpedo_edu.spaceship import Game, Program
from torpedo_edu.spaceship.simulation.pilots import PILOTS, Pilot, pilot_program


def ask_pilot(game: Game, pilot: Pilot) -> Program:
    """What it flies with the dice that lie on the table. Otherwise a KitError for its author."""
    if pilot in PILOTS.values():
        return pilot_program(game, pilot)
    answers: list[Program | BaseException] = []

    def work() -> None:
        try:
            answers.append(pilot_program(game, pilot))
        except OutOfTime:
            raise
        except BaseException as error:  # even exit() must not end the kernel
            answers.append(error)

    with bot_surroundings():
        seed_global_chance(child_seed(game.seed, "global", len(game.turns)))
        stuck = Stopwatch().run(work) is not None
    if stuck:
        raise KitError("never_ends", _("It thought for too long. Look for a loop that never ends."))
    if isinstance(answer := answers[0], Program):
        return answer
    problem = explain(answer)
    place = _("Line {line}:").format(line=problem.line) if problem.line else ""
    raise KitError(problem.code, f"{place} {problem.message}".lstrip())
