"""The class tournament. A bot runs in its author's kernel, against fleets on the server."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from torpedo_edu.arena.referee import take_shot
from torpedo_edu.chance import seed_or_new
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.protocol import Record, ServerAway
from torpedo_edu.grid import Cell
from torpedo_edu.submarines import Mark, Rules, Submarine, View
from torpedo_edu.submarines.bots import Bot


@dataclass(frozen=True)
class Entry:
    """A bot's run: the shots that each fleet took, and which try of the pupil's it was."""

    bot: str
    shots: tuple[int, ...]
    tries: int

    @property
    def mean(self) -> float:
        return fmean(self.shots)


@dataclass(frozen=True)
class Standing:
    """A pupil's best run. Only `first_mean` was surely made without having met the fleets.

    `suspicious` marks a mean too far below the best built-in bot's to come from fair play.
    """

    name: str
    bot: str
    mean: float
    tries: int
    first_mean: float | None
    suspicious: bool


@dataclass(frozen=True)
class Leaderboard:
    """The best first, and suspicious runs last. `marks` are the built-in bots' means, by name."""

    round: int
    games: int
    tries_allowed: int | None
    standings: tuple[Standing, ...]
    marks: dict[str, float]
    marks_ready: bool

    @classmethod
    def from_record(cls, record: Record) -> "Leaderboard":
        values: Record = {"standings": tuple(Standing(**row) for row in record["standings"])}
        return cls(**record | values)


def run_entry(
    connection: Connection,
    bot: Bot,
    name: str,
    on_round: Callable[[int, int], object] | None,
    on_away: Callable[[ServerAway], object] | None,
) -> Entry:
    """Play all the fleets side by side, with one shot at each in a request."""

    def tell(action: str, **fields: object) -> Any:
        while True:
            try:
                return connection.tell(action, **fields)
            except ServerAway as error:
                if not on_away:
                    raise
                on_away(error)

    rules = Rules()
    # A bot that cannot make its first move must not use up a try.
    take_shot(bot, View(rules, seed=seed_or_new(None)))
    entry = tell("enter", bot=name)
    views = [View(rules, seed=seed_or_new(None)) for _game in range(entry["games"])]
    while any(view.afloat for view in views):
        cells = [take_shot(bot, view) if view.afloat else None for view in views]
        answers = tell("volley", entry=entry["id"], cells=cells)
        views = [
            _after(view, cell, *answer) if cell else view
            for view, cell, answer in zip(views, cells, answers, strict=True)
        ]
        if on_round:
            on_round(sum(not view.afloat for view in views), len(views))
    return Entry(name, tuple(len(view.marks) for view in views), entry["tries"])


def _after(view: View, cell: Cell, mark: str, wreck: str | None) -> View:
    sunk = (Submarine.parse(wreck),) if wreck else ()
    marks = {**view.marks, cell: Mark(mark)} | {part: Mark.SUNK for each in sunk for part in each}
    return View(view.rules, marks, view.wrecks + sunk, view.seed)
