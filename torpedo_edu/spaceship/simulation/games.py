"""Many games played by computer pilots, and what came of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _, get_language
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.game import Game
from torpedo_edu.spaceship.rules import Rules, rules_or_classic
from torpedo_edu.spaceship.simulation.pilots import Pilot, find_pilot, pilot_program

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from torpedo_edu.pictures.shapes import Picture

MAX_GAMES = 100_000
MAX_TURNS = 2_000_000
Crew = str | Pilot | Sequence[str | Pilot]


@dataclass(frozen=True)
class Simulation:
    """One entry per game: all the ships' asteroids, the flights flown, and the winning ships."""

    rules: Rules
    players: int
    seed: int
    collected: tuple[int, ...] = field(repr=False)
    turns: tuple[int, ...] = field(repr=False)
    winners: tuple[tuple[int, ...], ...] = field(repr=False)

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self.turns)

    @property
    def win_chance(self) -> float:
        """The share of games that somebody won. Only cooperative games can be lost."""
        return fmean(map(bool, self.winners))

    @property
    def seat_shares(self) -> tuple[float, ...]:
        """Each seat's share of the wins. A tied win is split."""
        return tuple(
            fmean(1 / len(won) if seat in won else 0 for won in self.winners)
            for seat in range(self.players)
        )

    def chance_of(self, target: int) -> float:
        """The share of games that would have been won with this cooperative target."""
        if self.rules.target is not None and target > self.rules.target:
            message = _("These games ended at {target} asteroids. Simulate with no target.")
            raise RuleError("bad_setting", message.format(target=self.rules.target))
        return fmean(collected >= target for collected in self.collected)

    def plot(self) -> "Figure | Picture":
        """Charts of game length, asteroids, the chance of each target, and the seats' wins."""
        if not find_spec("matplotlib"):
            from torpedo_edu.pictures.lab_picture import lab_picture

            return lab_picture(self)
        from torpedo_edu.pictures.lab_charts import lab_figure

        return lab_figure(self)

    def __repr__(self) -> str:
        text = _("Games: {games}. On average, turns: {turns}; asteroids: {asteroids}.")
        turns, asteroids = one_decimal(fmean(self.turns)), one_decimal(fmean(self.collected))
        return text.format(games=self.games, turns=turns, asteroids=asteroids)


def margin(share: float, games: int) -> float:
    """How far luck may have moved a share, 19 times in 20. It is not 0 even at 0% or 100%."""
    adjusted = (share * games + 2) / (games + 4)
    return 1.96 * sqrt(adjusted * (1 - adjusted) / (games + 4))


def one_decimal(value: float) -> str:
    """With the decimal mark of the user's language."""
    from babel.numbers import format_decimal

    return format_decimal(value, "0.0", locale=get_language())


def simulate(
    rules: Rules | None = None,
    players: int = 2,
    games: int = 1000,
    pilot: Crew = "optimal",
    seed: int | None = None,
) -> Simulation:
    """Play whole games. `pilot` is a name or a function, or a list with one for each seat."""
    rules, seed = rules_or_classic(rules), seed_or_new(seed)
    played = play_games(rules, players, games, pilot, seed)
    outcomes = [(game.collected, len(game.turns), game.winners) for game in played]
    return Simulation(rules, players, seed, *zip(*outcomes, strict=True))


def play_games(rules: Rules, players: int, games: int, pilot: Crew, seed: int) -> Iterator[Game]:
    """Finished games, one by one. With the same seed, other pilots meet the same dice."""
    check_number("players", players, 1, len(rules.starts))
    check_number("games", games, 1, min(MAX_GAMES, int(MAX_TURNS / rules.usual_turns)))
    crew = [pilot] * players if isinstance(pilot, str) or not isinstance(pilot, Sequence) else pilot
    check_number(_("The number of pilots"), len(crew), players, players)
    pilots = [find_pilot(each) for each in crew]
    for number in range(games):
        game = Game(players, rules, child_seed(seed, "game", number))
        while not game.over:
            game.roll()
            if not game.over:
                game.fly(pilot_program(game, pilots[game.turn]))
        yield game
