"""What a benchmark found: each game, the average, and how two bots compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from math import fsum, inf, sqrt
from statistics import NormalDist, fmean
from types import ModuleType
from typing import Any

from torpedo_edu.arena.referee import BotError
from torpedo_edu.arena.summary import Shown, Summary, decimal
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _, ngettext
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.view import View

# With fewer, even a clean sweep happens by chance more than once in twenty times.
LEAST_GAMES_TO_JUDGE = 6
# Student's t for 1 to 6 degrees of freedom, where its series is too rough.
_SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)
_PICTURES = "torpedo_edu.arena.chart_pictures"


def charts() -> ModuleType:
    """The module that draws a chart as a matplotlib Figure or, failing that, as a Picture."""
    return import_module("torpedo_edu.arena.charts" if find_spec("matplotlib") else _PICTURES)


@dataclass(frozen=True, repr=False)
class BotGame(Shown):
    """A bot's shots at one fleet. If it failed, `code`, `message` and `line` say why."""

    number: int
    fleet: Fleet
    shots: tuple[Cell, ...]
    code: str | None = None
    message: str = ""
    line: int | None = None

    @classmethod
    def of(
        cls, number: int, fleet: Fleet, shots: tuple[Cell, ...], error: BotError | None
    ) -> "BotGame":
        """The record of a game that ended with this error, or with none."""
        why = (error.code, error.message, error.line) if error else ()
        return cls(number, fleet, shots, *why)

    @property
    def score(self) -> int:
        """The shots taken. A failed game counts as every cell of the board, so it never pays."""
        return self.fleet.rules.size**2 if self.code else len(self.shots)

    @property
    def view(self) -> View:
        """What the bot knew at the end: call the bot with it to see a failure again."""
        return shot_at(self.fleet, self.shots).view

    @property
    def problem(self) -> str:
        """The message, with the line of the bot's code if one is to blame."""
        if self.line is None:
            return self.message
        return _("Line {line}: {message}").format(line=self.line, message=self.message)

    def replay(self) -> object:
        """A screen with a slider that steps through the shots."""
        from torpedo_edu.widgets.torpedo.ending import replay_under

        return replay_under(self.summary().html(), self.fleet, self.shots)

    def summary(self) -> Summary:
        count = len(self.shots)
        if self.code:
            title = _("Game {number}: the bot failed at shot {count}.")
            count += 1
        else:
            title = ngettext("Game {number}: {count} shot.", "Game {number}: {count} shots.", count)
        notes = (self.problem,) if self.code else ()
        return Summary(title.format(number=self.number + 1, count=count), notes=notes)

    def _repr_html_(self) -> str:
        return f"{self.summary().html()}{import_module(_PICTURES).game_svg(self)}"


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Two bots on the same fleets. `saved` is how many shots fewer the first needs on average."""

    first: str
    second: str
    saved: float
    margin: float
    wins: int
    draws: int
    losses: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `saved`."""
        return self.saved - self.margin, self.saved + self.margin

    @property
    def may_be_luck(self) -> bool:
        """Whether other fleets could well give the opposite order."""
        games = self.wins + self.draws + self.losses
        return games < LEAST_GAMES_TO_JUDGE or abs(self.saved) <= self.margin

    @property
    def win_share(self) -> float:
        """The share of the fleets that the first sank sooner. A draw counts as half."""
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)

    def summary(self) -> Summary:
        better, worse = (self.first, self.second)[:: 1 if self.saved >= 0 else -1]
        title = _("{better} needs {shots} fewer shots than {worse}, on average.")
        verdict = _("That is too much to be luck (95% confidence).")
        if self.may_be_luck:
            verdict = _("This may be luck. Play more games to find out.")
        if not self.saved:
            title = _("{better} and {worse} need the same number of shots, on average.")
        tally = _("{name}: won {wins}, drew {draws}, lost {losses}.").format(
            name=self.first, wins=self.wins, draws=self.draws, losses=self.losses
        )
        shots = decimal(abs(self.saved), self.margin)
        return Summary(
            title.format(better=better, worse=worse, shots=shots), notes=(verdict, tally)
        )


@dataclass(frozen=True, repr=False)
class Result(Shown):
    """One bot's games, in the order of the fleets."""

    name: str
    games: tuple[BotGame, ...]
    rules: Rules
    seed: int

    @cached_property
    def shots(self) -> tuple[int, ...]:
        """The shots needed in each game. A failed game counts as every cell of the board."""
        return tuple(game.score for game in self.games)

    @cached_property
    def mean(self) -> float:
        """The average of `shots`."""
        return fmean(self.shots)

    @cached_property
    def margin(self) -> float:
        """With 95% confidence, the bot's true average is this near to `mean`."""
        return _margin(self.shots)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `mean`."""
        return self.mean - self.margin, self.mean + self.margin

    @property
    def failures(self) -> list[BotGame]:
        """The games in which the bot crashed, got stuck or broke a rule."""
        return [game for game in self.games if game.code]

    @property
    def best(self) -> BotGame:
        """The game with the fewest shots."""
        return min(self.games, key=lambda game: (bool(game.code), game.score))

    @property
    def worst(self) -> BotGame:
        """The first failure if there is one, else the game with the most shots."""
        return max(self.games, key=lambda game: (bool(game.code), game.score))

    def heat(self, first: int | None = None) -> dict[Cell, float]:
        """For each cell, the share of the games in which it was shot at, or among the `first`."""
        counts = Counter(cell for game in self.games for cell in game.shots[:first])
        return {cell: counts[cell] / len(self.games) for cell in board_cells(self.rules.size)}

    def compare(self, other: "Result") -> Comparison:
        """Set the two bots side by side, fleet by fleet."""
        if not isinstance(other, Result) or self._fleets != other._fleets:
            message = _("Compare two results of benchmark with the same games, seed and rules.")
            raise RuleError("other_fleets", message)
        saved = [theirs - ours for ours, theirs in zip(self.shots, other.shots, strict=True)]
        wins, draws = sum(each > 0 for each in saved), saved.count(0)
        losses = len(saved) - wins - draws
        return Comparison(self.name, other.name, fmean(saved), _margin(saved), wins, draws, losses)

    def plot(self) -> Any:
        """A histogram of the shots needed."""
        return charts().histogram(self)

    def plot_heat(self, first: int | None = None) -> Any:
        """A map of where the bot shoots: in whole games, or with its `first` shots of each."""
        return charts().heat_map(self, first)

    def failure_notes(self) -> list[str]:
        """How many games failed, and the first message of each of the commonest kinds."""
        if not (failures := self.failures):
            return []
        summary = _("{name} failed in {failed} of {games} games. Each counts as {shots} shots.")
        counts = {"failed": len(failures), "games": len(self.games), "shots": self.rules.size**2}
        first_of_kind = {game.code: game for game in reversed(failures)}
        kinds = Counter(game.code for game in failures).most_common(3)
        problems = [first_of_kind[code].problem for code, _count in kinds]
        return [summary.format(name=self.name, **counts), *problems]

    def summary(self) -> Summary:
        title = _("{name}: {shots} shots on average")
        header = (_("Games"), _("Fewest shots"), _("Most shots"), _("Failed games"))
        row = (len(self.games), min(self.shots), max(self.shots), len(self.failures))
        notes = self.failure_notes()
        if notes:
            notes.append(_("Watch the first failure with: {code}").format(code=".worst.replay()"))
        elif len(self.games) > 1:
            note = _("The true average is very likely between {low} and {high} (95% confidence).")
            low, high = (min(max(end, 0), self.rules.size**2) for end in self.interval)
            notes.append(note.format(low=decimal(low), high=decimal(high)))
        title = title.format(name=self.name, shots=decimal(self.mean, self.margin))
        return Summary(title, header, (tuple(map(str, row)),), tuple(notes))

    @property
    def _fleets(self) -> tuple[int, int, Rules]:
        return len(self.games), self.seed, self.rules


def _margin(values: Sequence[float]) -> float:
    """Half the width of the mean's 95% confidence interval."""
    count, mean = len(values), fmean(values)
    if count < 2:
        return inf
    variance = fsum([(value - mean) ** 2 for value in values]) / (count - 1)
    return _student_t(count - 1) * sqrt(variance / count)


def _student_t(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3
