"""Where requests meet the event loop: holding guesses back, committing, and waking the waiting."""

import asyncio
import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from torpedo_edu.classroom.protocol import MAX_WAIT_SECONDS, Record, ServerAway, parse_card
from torpedo_edu.classroom.server import actions, seating
from torpedo_edu.classroom.server.guesses import CardGuesses, Guesses, too_many_guesses
from torpedo_edu.classroom.server.rivals import RivalProcess
from torpedo_edu.classroom.server.room import Request, Room, bad_request
from torpedo_edu.course.names import name_key, parse_name
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

# A change in the lobby concerns everybody, so a burst of them is announced once.
LOBBY_SECONDS = 0.25
# In a burst of moves, those who made them are answered before those who watch.
NEWS_SECONDS = 0.08
# A longer gap between two heartbeats means that the computer slept.
BEAT_SECONDS, ASLEEP_SECONDS = 2, 10
log = logging.getLogger(__name__)


class Dispatcher:
    """No reply, not even a refusal, leaves before the state that it speaks of is on the disk."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.stopping = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._guesses, self._cards = Guesses(), CardGuesses(room.clock)
        self._commit: asyncio.Future[bool] | None = None
        self._waiting: defaultdict[int, set[asyncio.Event]] = defaultdict(set)
        # The revision that a pupil was last given, while no change has been announced since.
        self._up_to_date: dict[int, str] = {}
        self._lobby_due = False
        self._rivals = RivalProcess(room)
        self._last_beat = time.time()
        self._beat()

    async def answer(self, action: str, secret: str, fields: Any, address: str) -> Any:
        self._notice_sleep()
        if action == "join" and not seating.seat_with(self.room, secret):
            return await self._join(secret, fields, address)
        if action == "snapshot" and isinstance(fields, dict) and fields.get("since"):
            return await self._next_snapshot(secret, fields)
        result = await self._perform(action, secret, fields)
        if action in ("enter", "leaderboard", "new_round"):
            self._rivals.start()
        elif action == "erase":
            self._settle()
            self.room.store.drop_traces()
        elif action == "renew":
            self._cards.forgive()
        elif action == "stop":
            self._loop.call_later(0.05, self.stopping.set)
        return result

    def close(self) -> None:
        self._settle()
        self._rivals.stop()

    def _beat(self) -> None:
        self._notice_sleep()
        self._loop.call_later(BEAT_SECONDS, self._beat)

    def _notice_sleep(self) -> None:
        before, self._last_beat = self._last_beat, time.time()
        if self._last_beat - before > ASLEEP_SECONDS:
            self.room.awake_since = self.room.clock()

    async def _perform(
        self,
        action: str,
        secret: str,
        fields: object,
        refused: Callable[[RuleError], object] = bool,
    ) -> Any:
        if self._commit is None:
            self._commit = self._loop.create_future()
            self._loop.call_soon(self._settle)
        commit = self._commit
        try:
            return actions.perform(self.room, action, secret, fields)
        except RuleError as error:
            refused(error)
            raise
        except sqlite3.Error as error:
            # SQLite may have dropped the whole transaction, other requests' changes included.
            self._fail(error)
        finally:
            if not await commit:
                message = _("The class server cannot save. Tell your teacher: is the disk full?")
                raise ServerAway("cannot_save", message)

    def _settle(self) -> None:
        try:
            self.room.store.commit()
        except sqlite3.Error as error:
            self._fail(error)
        self._announce(saved=True)
        if self.room.to_tell:
            self._loop.call_later(NEWS_SECONDS, self._wake, self.room.to_tell)
        if self.room.lobby_changed and not self._lobby_due:
            self._lobby_due = True
            self._loop.call_later(LOBBY_SECONDS, self._wake_everybody)
        self.room.to_tell, self.room.lobby_changed = set(), False

    def _fail(self, error: sqlite3.Error) -> None:
        log.error("SQLite: %s", error)
        self._announce(saved=False)
        self.room.duels.clear()
        self.room.store.roll_back()

    def _announce(self, saved: bool) -> None:
        commit, self._commit = self._commit, None
        if commit and not commit.done():
            commit.set_result(saved)

    def _wake(self, pupils: Iterable[int]) -> None:
        for pupil in pupils:
            self._up_to_date.pop(pupil, None)
            for event in self._waiting.get(pupil, ()):
                event.set()

    def _wake_everybody(self) -> None:
        self._lobby_due = False
        self._wake(self._waiting)

    async def _next_snapshot(self, secret: str, fields: Record) -> Any:
        wait = fields.get("wait", 0)
        if not isinstance(wait, int | float) or not 0 <= wait <= MAX_WAIT_SECONDS:
            raise bad_request("wait")
        give_up, changed = self._loop.time() + wait, asyncio.Event()
        pupil, since = seating.identify(self.room, secret), fields["since"]
        self._waiting[pupil].add(changed)
        try:
            while True:
                if self._up_to_date.get(pupil) == since:
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(give_up):
                            await changed.wait()
                changed.clear()
                result = await self._perform("snapshot", secret, {"since": since})
                if not changed.is_set():
                    self._up_to_date[pupil] = result["revision"]
                if result["revision"] != since or self._loop.time() >= give_up:
                    return result
        finally:
            self._waiting[pupil].discard(changed)

    async def _join(self, secret: str, fields: object, address: str) -> Any:
        if delay := self._guesses.delay(address):
            await asyncio.sleep(delay)
        given = Request(-1, fields if isinstance(fields, dict) else {})
        # A name's words are taken in any order, which must not give a guesser more tries.
        name = "".join(sorted(name_key(parse_name(given.text("name")))))
        if parse_card(given.text("code")):
            self._cards.check(name, address)
        try:
            return await self._perform("join", secret, fields, partial(self._wrong, name, address))
        except RuleError as error:
            raise too_many_guesses() if delay and error.code == "wrong_code" else error from None

    def _wrong(self, name: str, address: str, error: RuleError) -> None:
        """Counted before the commit is awaited, or guesses sent together would all be checked."""
        if error.code in ("wrong_code", "wrong_card"):
            self._guesses.wrong(address)
        if error.code == "wrong_card":
            self._cards.wrong(name, address)
