"""Asks a computer pilot for its program. One that a student wrote may loop or raise anything."""

from torpedo_edu.errors import KitError
from torpedo_edu.guard.adopting import SECONDS_PER_TURN, guarded
from torpedo_edu.guard.budget import Budget, NeverEnds, outcome_of
from torpedo_edu.language import _
from torpedo_edu.mistakes import explain
from torpedo_edu.spaceship import Game, Program
from torpedo_edu.spaceship.simulation.pilots import PILOTS, Pilot, pilot_program


def ask_pilot(game: Game, pilot: Pilot) -> Program:
    """What it flies with the dice that lie on the table. Otherwise a KitError for its author."""
    if pilot in PILOTS.values():
        return pilot_program(game, pilot)
    with guarded(pilot, game.seed, len(game.turns)):
        answer = outcome_of(lambda: pilot_program(game, pilot), Budget(SECONDS_PER_TURN))
    if isinstance(answer, NeverEnds):
        raise KitError("never_ends", _("It thought for too long. Look for a loop that never ends."))
    if isinstance(answer, Program):
        return answer
    problem = explain(answer)
    place = _("Line {line}:").format(line=problem.line) if problem.line else ""
    raise KitError(problem.code, f"{place} {problem.message}".lstrip())
