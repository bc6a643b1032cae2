"""The last part of a bot task: whole games against fleets that the student has not seen."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from types import FunctionType
from typing import Any

from torpedo_edu.chance import child_seed
from torpedo_edu.course.judges.namespace import missing_at, starting_names
from torpedo_edu.course.running import prepare, run_code, too_slow
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Run, Verdict, problem_verdict, sentences
from torpedo_edu.guard.isolation import Printout, isolated
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake
from torpedo_edu.notation import check_number
from torpedo_edu.submarines import Fleet
from torpedo_edu.submarines.ocean import shot_at

SEED = 2015
# A bot that dawdles at every shot would hold the notebook for hours.
MAX_STEPS_A_GAME = 25_000_000
PRINTED_LINES = 20
# A bot that never looks in some corner sinks most fleets. These are played too, and not scored.
CORNERED = [f"{at} C3-G3 C5-F5 C7-E7 G7-I7 C9-D9 F9-G9" for at in ("A1", "J1", "A10", "J10")]


@dataclass(frozen=True)
class BotTrial:
    """The function `name` must sink `games` fleets, in at most `mean` shots on average."""

    name: str
    games: int
    mean: float
    star_mean: float

    @classmethod
    def read(cls, table: Settings) -> "BotTrial | None":
        name, games = table.get("bot", str, ""), table.get("games", int, 40)
        with table.where("games").blamed():
            check_number("games", games, 1, 200)
        mean, star = table.get("mean_at_most", float, 100), table.get("star_at_most", float, 0)
        return cls(name, games, mean, star) if name else None

    def judge(self, answer: str, setup: str, names: Mapping[str, Any], so_far: Verdict) -> Verdict:
        # A lesson with no bot in it opens without the arena.
        from torpedo_edu.arena.benchmarks import arena_fleets, progress_bar
        from torpedo_edu.arena.referee import attempt
        from torpedo_edu.guard.adopting import adopted

        played: list[Run] = []
        fleets = [*arena_fleets(self.games, SEED), *map(Fleet.parse, CORNERED)]
        with progress_bar(len(fleets), after=1) as advance, isolated():
            for number, fleet in enumerate(fleets):
                # Each game gets a fresh run, so a bot may keep its notes in global variables.
                outcome = run_code(answer, names={**names, **starting_names(setup)})
                try:
                    bot = outcome.function(self.name)
                except Mistake as mistake:
                    return replace(problem_verdict(mistake.problem), names=so_far.names)
                printout = Printout(lines=PRINTED_LINES)
                with redirect_stdout(printout), adopted(bot), _without_rivals(setup):
                    game = attempt(bot, fleet, child_seed(SEED, number))
                output = outcome.output + printout.text
                again = partial(self._again, answer, setup, names, fleet, number)
                played.append(Run(Scene(), answer, (), fleet, game.shots, output, again))
                if game.error and game.error.code == "borrowed":
                    message = _(
                        "The bots of the kit are your rivals. Choose the cell with your own code."
                    )
                    return replace(
                        so_far, code="needs_construct", message=message, symptom="borrowed"
                    )
                if error := game.error:
                    when = _("Game {game}, shot {shot}:")
                    message = sentences(
                        when.format(game=number + 1, shot=len(game.shots) + 1), error.message
                    )
                    return Verdict(
                        error.code,
                        message,
                        error.line,
                        runs=(_with_board(played[-1], fleet),),
                        symptom=error.code,
                        names=so_far.names,
                        missing=missing_at(prepare(answer)[1], error.line, outcome.names),
                    )
                if game.steps > MAX_STEPS_A_GAME:
                    return replace(problem_verdict(too_slow().problem), names=so_far.names)
                advance()
        return self._judge_mean(played[: self.games], so_far)

    def _again(
        self, answer: str, setup: str, names: Mapping[str, Any], fleet: Fleet, number: int
    ) -> None:
        from torpedo_edu.arena.referee import attempt

        bot = run_code(answer, names={**names, **starting_names(setup)}).function(self.name)
        with redirect_stdout(Printout(lines=PRINTED_LINES)):
            attempt(bot, fleet, child_seed(SEED, number))

    def _judge_mean(self, played: list[Run], so_far: Verdict) -> Verdict:
        mean = fmean(len(game.shots) for game in played)
        typical = min(played, key=lambda game: abs(len(game.shots) - mean))
        runs = (_with_board(typical, typical.fleet),) if typical.fleet else ()
        message = _("Your bot sank all {games} fleets. Shots it needed on average: {mean}.")
        message = message.format(games=self.games, mean=round(mean))
        verdict = replace(
            so_far, message=message, runs=runs, star=mean <= self.star_mean, cost=mean
        )
        if mean > self.mean:
            message = _("Your bot needs {mean} shots on average. Get it down to {limit}.")
            message = message.format(
                mean=max(round(mean), int(self.mean) + 1), limit=f"{self.mean:g}"
            )
            return replace(verdict, code="too_many_shots", message=message, symptom="slow")
        if verdict.star:
            return replace(verdict, message=sentences(message, _("That earns a star!")))
        challenge = _("For a star, get it down to {limit}.").format(limit=f"{self.star_mean:g}")
        return replace(verdict, message=sentences(message, challenge if self.star_mean else None))


@contextmanager
def _without_rivals(setup: str) -> Iterator[None]:
    """Inside, the kit's bots and their parts refuse to work, under whatever name they are called.

    A set-up that names one of them lends it, and with it the parts.
    """
    from torpedo_edu.submarines import bots, hit_chances

    parts = [each for each in (*vars(bots).values(), hit_chances) if type(each) is FunctionType]
    parts = [each for each in parts if each.__module__.startswith(bots.__name__)]
    if lent := {each.__name__ for each in parts} & set(re.findall(r"\w+", setup)):
        parts = [each for each in parts if each.__name__ in bots.LADDER.keys() - lent]
    originals = {each: each.__code__ for each in parts}
    try:
        for each in parts:
            each.__code__ = _refuse.__code__
        yield
    finally:
        for each, code in originals.items():
            each.__code__ = code


def _refuse(*_args: object, **_options: object) -> None:
    # Imported here, because this code runs among another module's globals.
    from torpedo_edu.arena.referee import BotError

    raise BotError("borrowed", "")


def _with_board(run: Run, fleet: Fleet) -> Run:
    view = shot_at(fleet, run.shots).view
    return replace(run, scene=Scene(size=view.size, submarines=fleet.submarines, view=view))
