"""Joining a class, and what a pupil can do there."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from torpedo_edu import spaceship, submarines
from torpedo_edu.arena.referee import BotError, take_shot
from torpedo_edu.chance import seed_or_new
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.games import Entry, Leaderboard, Match, MatchState, Table, TableState
from torpedo_edu.classroom.joining import take_seat
from torpedo_edu.classroom.protocol import (
    MAX_BOT_NAME,
    MAX_WAIT_SECONDS,
    Record,
    ServerAway,
    parse_address,
)
from torpedo_edu.classroom.seats import (
    Seat,
    is_for,
    saved_seats,
)
from torpedo_edu.course.names import parse_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.submarines import Mark, Submarine, View
from torpedo_edu.submarines.bots import Bot


@dataclass(frozen=True)
class Offer:
    """Somebody else's game that has a free place. `names[0]` opened it."""

    id: int
    kind: Literal["match", "table"]
    names: tuple[str, ...]
    places: int
    rules: submarines.Rules | spaceship.Rules

    @classmethod
    def from_record(cls, record: Record) -> "Offer":
        game = submarines if record["kind"] == "match" else spaceship
        values: Record = {"names": tuple(record["names"]), "rules": game.Rules(**record["rules"])}
        return cls(**record | values)


@dataclass(frozen=True)
class Snapshot:
    """All that a pupil's screen shows. Equal revisions mean that nothing has changed.

    `matches` and `tables` are mine, by id and newest first: the unfinished, and the last few ended.
    `notices` has "skipped" or "dropped" for each table that went on without me.
    """

    revision: str
    name: str
    lobby: tuple[Offer, ...]
    matches: dict[int, MatchState]
    tables: dict[int, TableState]
    notices: dict[int, str] = field(default_factory=dict)


class Pupil:
    """A seat in a class. Any call may raise ServerAway, and may then be repeated."""

    def __init__(self, connection: Connection, code: str, name: str) -> None:
        self._connection = connection
        self.url, self.secret = connection.url, connection.secret
        self.code = code
        self.name = name

    @classmethod
    def at(cls, seat: Seat) -> "Pupil":
        """Whoever holds a saved seat. This makes no call."""
        return cls(
            Connection(parse_address(seat.url), seat.secret), seat.code, seat.label or seat.name
        )

    def snapshot(self, since: Snapshot | None = None, wait: float = 10) -> Snapshot:
        """How things stand. With `since`, first wait up to `wait` seconds for a change.

        If nothing changed, `since` itself comes back.
        """
        wait = max(0, min(wait, MAX_WAIT_SECONDS))
        record = self._connection.ask("snapshot", since=since and since.revision, wait=wait)
        return self._snapshot(record, since)

    async def news(self, since: Snapshot | None = None) -> Snapshot:
        """The same, for a screen's loop: the kernel goes on while it waits."""
        asked = self._connection.ask_later("snapshot", since=since and since.revision, wait=10)
        return self._snapshot(await asked, since)

    async def standings(self) -> Leaderboard:
        """`leaderboard`, for a screen's loop."""
        asked = self._connection.ask_later("leaderboard", unfinished=True)
        return Leaderboard.from_record(await asked)

    def _snapshot(self, record: Record, since: Snapshot | None) -> Snapshot:
        if since and record["revision"] == since.revision:
            return since
        self.name = record["name"]
        return Snapshot(
            record["revision"],
            record["name"],
            tuple(map(Offer.from_record, record["lobby"])),
            {each["id"]: MatchState.from_record(each) for each in record["match"]},
            {each["id"]: TableState.from_record(each) for each in record["table"]},
            dict(record.get("notices", ())),
        )

    def lobby(self) -> tuple[Offer, ...]:
        """The games that I could join."""
        return self.snapshot().lobby

    def open_match(self, rules: submarines.Rules | None = None) -> Match:
        """Open a game of Torpedo. Asking twice before anything happens gives the same one."""
        settings = asdict(rules or submarines.Rules())
        return self.match(self._connection.tell("open_match", rules=settings))

    def join_match(self, id: int | str) -> Match:
        """Take the free place in a match, or return to one of mine."""
        return self.match(self._connection.tell("join_match", id=id))

    def match(self, id: int) -> Match:
        """One of my matches. This makes no call."""
        return Match(self._connection, id)

    def open_table(self, ships: int = 2, rules: spaceship.Rules | None = None) -> Table:
        """Open a game of Space Heroes for one to four ships."""
        settings = (rules or spaceship.Rules()).as_record()
        return self.table(self._connection.tell("open_table", ships=ships, rules=settings))

    def join_table(self, id: int | str) -> Table:
        """Take the next ship at a table, or return to mine."""
        return self.table(self._connection.tell("join_table", id=id))

    def table(self, id: int) -> Table:
        """One of my tables. This makes no call."""
        return Table(self._connection, id)

    def enter(
        self,
        bot: Bot,
        name: str | None = None,
        on_round: Callable[[int, int], object] | None = None,
        on_away: Callable[[ServerAway], object] | None = None,
    ) -> Entry:
        """Run a bot in the class tournament; BotError if it fails.

        `on_round(finished, games)` is called after each round of shots. With `on_away`, a
        server that does not answer costs no try: the run goes on each time that it returns.
        """
        name = excerpt(name or getattr(bot, "__name__", "bot"), MAX_BOT_NAME)

        def tell(action: str, **fields: object) -> Any:
            while True:
                try:
                    return self._connection.tell(action, **fields)
                except ServerAway as error:
                    if not on_away:
                        raise
                    on_away(error)

        rules = submarines.Rules()
        # A bot that cannot make its first move must not use up a try.
        take_shot(bot, View(rules, seed=seed_or_new(None)))
        entry = tell("enter", bot=name)
        views = [View(rules, seed=seed_or_new(None)) for _game in range(entry["games"])]
        # All the fleets are played side by side, with one shot at each in a request.
        while any(view.afloat for view in views):
            try:
                cells = [take_shot(bot, view) if view.afloat else None for view in views]
            except BotError as error:
                used = _("This run counts as try number {tries}. Test your bot in the arena first.")
                error.add_note(used.format(tries=entry["tries"]))
                raise
            answers = tell("volley", entry=entry["id"], cells=cells)
            views = [
                _after(view, cell, *answer) if cell else view
                for view, cell, answer in zip(views, cells, answers, strict=True)
            ]
            if on_round:
                on_round(sum(not view.afloat for view in views), len(views))
        return Entry(name, tuple(len(view.marks) for view in views), entry["tries"])

    def leaderboard(self) -> Leaderboard:
        """The class tournament as it stands."""
        return Leaderboard.from_record(self._connection.ask("leaderboard", unfinished=True))

    def send_progress(self, progress: Progress) -> None:
        """Add my progress to what the teacher sees. Drafts and saved games stay here."""
        try:
            self._connection.ask("send_progress", progress=replace(progress, slots={}).to_json())
        except NotationError as error:
            if error.code != "newer_version":
                raise
            self._connection.ask("send_progress", progress=progress.to_json(version=1))

    def ask_name(self) -> str:
        """What the class calls me now. Asking does not make me count as online."""
        self.name = parse_name(self._connection.ask("name"))
        return self.name

    def __repr__(self) -> str:
        return f"<Pupil {self.name} at {self.url}>"


def join(
    url: str, code: str, name: str, folder: Path | str | None = None, *, student: str = ""
) -> Pupil:
    """Take a seat in a class, or return to the one that this work folder holds under that name.

    `code` is the class's, or the secret on the pupil's card, which works from any folder.
    `student` is the name of the pupil whose seat it is. Then no other pupil's seat is taken.
    """
    seat, called = take_seat(url, code, name, Path(folder) if folder else None, student)
    return Pupil(Connection(seat.url, seat.secret), seat.code, called)


def rejoin(folder: Path | str | None = None, name: str | None = None) -> Pupil | None:
    """The seat last taken from this work folder (under `name`, if given), or None. No call."""
    seats = (seat for seat in saved_seats(folder) if name is None or is_for(seat, name))
    return next(map(Pupil.at, seats), None)


def _after(view: View, cell: Cell, mark: str, wreck: str | None) -> View:
    sunk = (Submarine.parse(wreck),) if wreck else ()
    marks = {**view.marks, cell: Mark(mark)} | {part: Mark.SUNK for each in sunk for part in each}
    return View(view.rules, marks, view.wrecks + sunk, view.seed)
