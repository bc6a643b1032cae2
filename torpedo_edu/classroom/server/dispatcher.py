"""Where requests meet the event loop: holding guesses back, committing, and waking the waiting."""

import asyncio
import logging
import sqlite3
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from torpedo_edu.classroom.protocol import MAX_WAIT_SECONDS, Record, ServerAway
from torpedo_edu.classroom.server import actions, register
from torpedo_edu.classroom.server.rivals import RivalProcess
from torpedo_edu.classroom.server.room import Room, bad_request
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

# A change in the lobby concerns everybody, so a burst of them is announced once.
LOBBY_SECONDS = 0.25
# In a burst of moves, those who made them are answered before those who watch.
NEWS_SECONDS = 0.08
log = logging.getLogger(__name__)
FREE_MISTAKES = 20
FORGIVEN_AFTER_SECONDS = 5.0
SECONDS_BETWEEN_CHECKS = 0.1
LONGEST_QUEUE_SECONDS = 3.0
MAX_ADDRESSES = 4096


class Dispatcher:
    """No reply, not even a refusal, leaves before the state that it speaks of is on the disk."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.stopping = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._guesses = Guesses()
        self._commit: asyncio.Future[bool] | None = None
        self._waiting: defaultdict[int, set[asyncio.Event]] = defaultdict(set)
        # The revision that a pupil was last given, while no change has been announced since.
        self._up_to_date: dict[int, str] = {}
        self._lobby_due = False
        self._rivals = RivalProcess(room)

    async def answer(self, action: str, secret: str, fields: Any, address: str) -> Any:
        if action == "join" and not register.seat_with(self.room, secret):
            return await self._join(secret, fields, address)
        if action == "snapshot" and isinstance(fields, dict) and fields.get("since"):
            return await self._next_snapshot(secret, fields)
        result = await self._perform(action, secret, fields)
        if action in ("enter", "leaderboard", "new_round"):
            self._rivals.start()
        elif action == "erase":
            self._settle()
            self.room.store.drop_traces()
        elif action == "stop":
            self._loop.call_later(0.05, self.stopping.set)
        return result

    def close(self) -> None:
        self._settle()
        self._rivals.stop()

    async def _perform(self, action: str, secret: str, fields: object) -> Any:
        if self._commit is None:
            self._commit = self._loop.create_future()
            self._loop.call_soon(self._settle)
        commit = self._commit
        try:
            return actions.perform(self.room, action, secret, fields)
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
        pupil, since = register.identify(self.room, secret), fields["since"]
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
        try:
            return await self._perform("join", secret, fields)
        except RuleError as error:
            if error.code != "wrong_code":
                raise
            self._guesses.wrong(address)
            raise too_many_guesses() if delay else error from None


@dataclass
class _Tally:
    forgiven_at: float = 0.0
    next_check: float = 0.0


class Guesses:
    """Slows down whoever guesses at the join code.

    A whole class may share one address, so an address is never shut out. After too many wrong
    codes, its attempts, right or wrong, queue up and are checked a few a second.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._tallies: OrderedDict[str, _Tally] = OrderedDict()

    def delay(self, address: str) -> float:
        """How long this attempt must wait for its check. Refused if the queue is full."""
        tally, now = self._tallies.get(address), self._clock()
        if not tally or tally.forgiven_at - now <= (FREE_MISTAKES - 1) * FORGIVEN_AFTER_SECONDS:
            return 0
        turn = max(tally.next_check, now) + SECONDS_BETWEEN_CHECKS
        if turn - now > LONGEST_QUEUE_SECONDS:
            raise too_many_guesses()
        tally.next_check = turn
        return turn - now

    def wrong(self, address: str) -> None:
        tally, now = self._tallies.setdefault(address, _Tally()), self._clock()
        longest = 2 * FREE_MISTAKES * FORGIVEN_AFTER_SECONDS
        tally.forgiven_at = min(max(tally.forgiven_at, now) + FORGIVEN_AFTER_SECONDS, now + longest)
        self._tallies.move_to_end(address)
        if len(self._tallies) > MAX_ADDRESSES:
            self._tallies.popitem(last=False)


def too_many_guesses() -> RuleError:
    message = _("Too many wrong codes were typed. Check the code, wait a moment, and try again.")
    return RuleError("too_many_guesses", message)
