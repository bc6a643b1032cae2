"""The room that every action works in: who is here, their games, and who must be told."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server.served_site import ServedSite
from torpedo_edu.classroom.server.store import Store
from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.language import _
from torpedo_edu.submarines import Duel, Ocean

ONLINE_SECONDS = 30
# A lesson in which nothing happens calls about twice a minute.
IN_TOUCH_SECONDS = 75
STALE_SECONDS = 15 * 60
MAX_UNFINISHED_GAMES = 30
DAY_SECONDS = 24 * 60 * 60
# Long enough for a weekly class that misses a week.
ABANDONED_DAYS = 15
TEACHER = 0
Value = TypeVar("Value")


@dataclass
class Sitting:
    """A match or a table. `record["pupils"]` are the players' ids, by seat."""

    id: int
    kind: str
    phase: str
    changed: float
    record: Record

    @property
    def pupils(self) -> list[int]:
        pupils: list[int] = self.record["pupils"]
        return pupils

    def welcomes(self, pupil: int) -> bool:
        """A rematch keeps its second place for the earlier opponent."""
        return not self.pupils or self.record.get("invited") in (None, pupil)


@dataclass(frozen=True)
class Request:
    """Who calls, and what they sent. Nothing in `fields` is trusted."""

    caller: int
    fields: Record

    def text(self, name: str) -> str:
        return self.get(name, str).encode("utf-8", "replace").decode()

    def get(self, name: str, kind: type[Value]) -> Value:
        value = self.fields.get(name)
        if type(value) is not kind:
            raise bad_request(name)
        return value

    def number(self, name: str) -> int:
        """An id, which a pupil may have typed."""
        text = excerpt(self.fields.get(name)).lstrip("#")
        if not text.isdecimal() or len(text) > 15:
            raise bad_request(name)
        return int(text)

    def rules(self, kind: Callable[..., Value]) -> Value:
        try:
            return kind(**self.get("rules", dict))
        except (TypeError, AttributeError):
            raise bad_request("rules") from None


def bad_request(part: str) -> NotationError:
    message = _("The class server cannot read this part of the request: {part}.")
    return NotationError("bad_request", message.format(part=part))


class Room:
    """`to_tell` and `lobby_changed` gather whose screens the uncommitted changes concern."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self.clock = clock
        self.awake_since = clock()
        self.site = ServedSite()
        self.seen: dict[int, float] = {}
        self.in_touch: dict[int, float] = {}
        self.to_tell: set[int] = set()
        self.lobby_changed = False
        # Only shortcuts past replaying what is stored: battles by id, tournament runs by pupil.
        self.duels: dict[int, Duel] = {}
        self.oceans: dict[int, tuple[object, list[Ocean]]] = {}

    def online(self, pupil: int) -> bool:
        return pupil in self.seen and self.clock() - self.seen[pupil] < ONLINE_SECONDS

    def connected(self, pupil: int) -> bool:
        """Also one who is thinking over a task, whom no opponent should wait for."""
        return self.online(pupil) or self.clock() - self.in_touch.get(pupil, 0) < IN_TOUCH_SECONDS

    def idle(self, game: Sitting) -> float:
        """Seconds without a move, in which a move could have been made."""
        return self.clock() - max(game.changed, self.awake_since)

    def expire(self) -> None:
        """End the games that nobody will come back to."""
        now, condition = self.clock(), "WHERE phase IN ('open', 'placing', 'battle', 'playing')"
        for game in self.games(f"{condition} AND changed < ?", now - DAY_SECONDS):
            unwanted = game.phase == "open" and self.gone_home(game)
            if unwanted or now - game.changed > ABANDONED_DAYS * DAY_SECONDS:
                self._call_off(game)

    def _call_off(self, game: Sitting) -> None:
        game.phase, game.record["ending"], self.lobby_changed = "over", "cancelled", True
        self.save(game)

    def gone_home(self, game: Sitting) -> bool:
        """Whether an open game is left over from an earlier lesson."""
        last = max(game.changed, *(self.seen.get(pupil, 0) for pupil in game.pupils))
        return self.clock() - last > STALE_SECONDS

    def name(self, pupil: int) -> str:
        row = self.store.one("SELECT name FROM pupils WHERE id = ?", pupil)
        return str(row["name"]) if row else "?"

    def games(self, condition: str, *values: object) -> list[Sitting]:
        """`condition` is SQL written in this package, never a caller's text."""
        rows = self.store.run(f"SELECT games.* FROM games {condition}", *values)
        return [
            Sitting(id, kind, phase, at, json.loads(text)) for id, kind, phase, at, text in rows
        ]

    def unfinished(self, pupil: int) -> list[Sitting]:
        return self.games("JOIN players ON game = id WHERE pupil = ? AND phase != 'over'", pupil)

    def game(self, kind: str, request: Request) -> Sitting:
        found = self.games("WHERE id = ? AND kind = ?", request.number("id"), kind)
        if not found:
            raise RuleError("no_such_game", _("There is no such game. Choose one from the list."))
        return found[0]

    def my_game(self, kind: str, request: Request) -> tuple[Sitting, int]:
        """The game that the request names, and the caller's seat in it."""
        game = self.game(kind, request)
        if request.caller not in game.pupils:
            raise RuleError("not_your_game", _("You are not playing in this game."))
        return game, game.pupils.index(request.caller)

    def open_game(self, kind: str, pupil: int, record: Record) -> Sitting:
        """A second click finds the game that the first one opened."""
        record = json.loads(json.dumps(record | {"pupils": [pupil]}))
        for game in self.unfinished(pupil):
            if (game.kind, game.phase, game.record) == (kind, "open", record):
                return game
        row = self.store.run("INSERT INTO games VALUES (NULL, ?, 'open', 0, '')", kind)
        game = Sitting(row.lastrowid or 0, kind, "open", 0, record | {"pupils": []})
        self.sit_down(game, pupil)
        return game

    def sit_down(self, game: Sitting, pupil: int) -> None:
        if game.phase != "open" or not game.welcomes(pupil):
            raise RuleError("game_full", _("This game has no free place. Choose another one."))
        if len(unfinished := self.unfinished(pupil)) >= MAX_UNFINISHED_GAMES:
            oldest = min(unfinished, key=lambda each: each.changed)
            if self.clock() - oldest.changed <= STALE_SECONDS:
                message = _("You have too many unfinished games. Finish or leave one first.")
                raise RuleError("too_many_games", message)
            self._call_off(oldest)
        game.pupils.append(pupil)
        self.store.run("INSERT INTO players VALUES (?, ?)", pupil, game.id)
        self.lobby_changed = True

    def save(self, game: Sitting) -> None:
        values = (game.phase, self.clock(), json.dumps(game.record), game.id)
        self.store.run("UPDATE games SET phase = ?, changed = ?, record = ? WHERE id = ?", *values)
        self.to_tell.update(game.pupils)
        if game.phase == "over":
            self.duels.pop(game.id, None)


Action = Callable[[Room, Request], Any]


def game_over() -> RuleError:
    return RuleError("game_over", _("The game is over."))


def not_your_turn(name: str) -> RuleError:
    return RuleError("not_your_turn", _("It is not your turn. Next: {name}.").format(name=name))
