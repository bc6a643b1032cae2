"""Measures bots. Every bot meets the same fleets, and a seed repeats a run exactly."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from math import inf
from threading import RLock
from time import perf_counter

from torpedo_edu.arena.referee import NEVER_ENDS, BotError, as_bot, attempt
from torpedo_edu.arena.results import BotGame, Result
from torpedo_edu.arena.standings import Standings
from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.guard.adopting import adopted
from torpedo_edu.guard.budget import Room, too_big
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.submarines.bots import Bot
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.rules import Rules, rules_or_classic

MAX_GAMES, MAX_BOTS = 100_000, 100
# A bot that is stuck in this many games in a row forfeits the rest. One that fills the memory may
# keep what it took, so it has fewer tries.
MAX_STUCK, MAX_TOO_BIG = 10, 3
# The kit's own record of a game is not the bot's doing.
BYTES_A_GAME, BYTES_A_CELL = 2_000, 25


def arena_fleets(games: int = 200, seed: int = 1, rules: Rules | None = None) -> list[Fleet]:
    """The fleets that every bot meets with this seed. More games only add to the end."""
    check_number("games", games, 1, MAX_GAMES)
    seed = seed_or_new(seed)
    return [_fleet(seed, number, rules) for number in range(games)]


def benchmark(
    bot: Bot | str,
    games: int = 200,
    seed: int | None = 1,
    rules: Rules | None = None,
    progress: bool = True,
) -> Result:
    """How many shots the bot needs to sink each of `games` random fleets."""
    return tournament([bot], games, seed, rules, progress).results[0]


def tournament(
    bots: Iterable[Bot | str] | Mapping[str, Bot | str],
    games: int = 200,
    seed: int | None = 1,
    rules: Rules | None = None,
    progress: bool = True,
) -> Standings:
    """Benchmark the bots on the same fleets, and rank them. A dictionary gives them names."""
    named, seed = _named(bots), seed_or_new(seed)
    check_number("games", games, 1, MAX_GAMES)
    rules = rules_or_classic(rules)
    fleet_of = cache(lambda number: _fleet(seed, number, rules))
    results = []
    with progress_bar(len(named) * games, 0 if progress else inf) as advance, isolated():
        for name, bot in named.items():
            played = []
            with adopted(bot):
                for game in _games(bot, map(fleet_of, range(games)), seed):
                    played.append(game)
                    advance()
            results.append(Result(name, tuple(played), rules, seed))
    return Standings(tuple(results))


def _games(bot: Bot, fleets: Iterable[Fleet], seed: int) -> Iterator[BotGame]:
    """A game against each fleet, until the bot keeps getting stuck or hoards the memory."""
    room, forfeit = Room(), None
    stuck, was_stuck = 0, False
    for number, fleet in enumerate(fleets):
        records = number * (BYTES_A_GAME + BYTES_A_CELL * fleet.rules.size**2)
        if not forfeit and room.stays_full(excused=records):
            forfeit = BotError("too_big", too_big().message)
        if forfeit:
            yield BotGame.of(number, fleet, (), forfeit)
            continue
        game = attempt(bot, fleet, child_seed(seed, "view", number), was_stuck)
        code = game.error.code if game.error else ""
        stuck = stuck + 1 if code in (NEVER_ENDS, "too_big") else 0
        was_stuck = was_stuck or stuck > 0
        if stuck >= (MAX_TOO_BIG if code == "too_big" else MAX_STUCK):
            message = _("Not played, because the bot got stuck in {count} games in a row.")
            forfeit = BotError(code, message.format(count=stuck))
        yield BotGame.of(number, fleet, game.shots, game.error)


def _fleet(seed: int, number: int, rules: Rules | None) -> Fleet:
    return Fleet.random(child_seed(seed, "fleet", number), rules)


def _named(bots: Iterable[Bot | str] | Mapping[str, Bot | str]) -> dict[str, Bot]:
    """In a class, half of the bots are called my_bot: repeats get a number."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        message = _("A tournament needs a list of bots, such as [my_bot, bots.hunter].")
        raise RuleError("not_a_bot", message)
    named: dict[str, Bot] = {}
    seen: Counter[str] = Counter()
    labelled: Iterable[tuple[str | None, Bot | str]]
    labelled = bots.items() if isinstance(bots, Mapping) else ((None, bot) for bot in bots)
    for label, entry in labelled:
        bot = as_bot(entry)
        given = getattr(bot, "__name__", "bot") if label is None else label
        name = stem = excerpt(given, 30)
        while name in named:
            seen[stem] += 1
            name = f"{stem} ({seen[stem] + 1})"
        named[name] = bot
        if len(named) > MAX_BOTS:
            break
    check_number(_("The number of bots"), len(named), 1, MAX_BOTS)
    return named


@contextmanager
def progress_bar(games: int, after: float) -> Iterator[Callable[[], None]]:
    """Gives a function to call at the end of each game. The bar shows `after` so many seconds."""
    due, screen, done, bar = perf_counter() + after, sys.stderr, 0, None

    def advance(games_done: int = 1) -> None:
        nonlocal done, bar
        done += games_done
        if bar is not None:
            bar.update()
        elif perf_counter() >= due:
            from tqdm.auto import tqdm

            # Left to itself, tqdm starts a thread and takes a lock between processes.
            plain = type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": RLock()})
            layout = "{desc} {bar} {n_fmt}/{total_fmt}  {remaining}"
            bar = plain(
                total=games,
                initial=done,
                desc=_("Games"),
                bar_format=layout,
                leave=False,
                file=screen,
            )

    advance(0)
    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
