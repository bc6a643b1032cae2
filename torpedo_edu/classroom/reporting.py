"""Keeps a pupil's record here and in their class the same. A lesson never waits for it."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.protocol import (
    TEACHERS_SLOTS,
    Record,
    ServerAway,
    course_mark,
    parse_address,
)
from torpedo_edu.classroom.seats import Seat, keep, saved_seats, seat_of
from torpedo_edu.course.catalogue import COURSE_SLOT
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.widgets.base.background import Background

FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 2.0, 30.0
_background = Background()
_links: dict[tuple[Path, str, str], "Link"] = {}
# What was sent, and the reply to it.
Exchange = tuple[Progress, Awaitable[Record]]


class Link:
    """One seat's. `trouble` is why the last call failed, if it did."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.connection = seat, Connection(parse_address(seat.url), seat.secret)
        self.trouble: KitError | None = None
        self._agreed, self._revision = Progress(), ""

    def news(self, record: Progress) -> Progress | None:
        """The part of the record that the class is not known to have."""
        agreed = self._agreed
        tasks = {key: task for key, task in record.tasks.items() if agreed.tasks.get(key) != task}
        slots = {key: slot for key, slot in record.slots.items() if agreed.slots.get(key) != slot}
        slots = {key: slot for key, slot in slots.items() if not key.startswith(TEACHERS_SLOTS)}
        return replace(record, tasks=tasks, slots=slots) if tasks or slots else None

    def exchange(self, logbook: Logbook) -> None:
        """Send the news, wait for the class's, and merge it in."""
        record = logbook.progress
        self._take(logbook, record, self.connection.ask("sync", **self._fields(record)))

    def begin(self, record: Progress) -> Exchange:
        """The same, without waiting. `end` finishes it."""
        return record, self.connection.ask_later("sync", **self._fields(record))

    async def end(self, logbook: Logbook, exchange: Exchange) -> None:
        record, asked = exchange
        try:
            try:
                self._take(logbook, record, await asked)
            except NotationError as error:
                if error.code not in ("unknown_action", "too_big") or self.seat.member:
                    raise
                await self._tell_first_release(record)
        except KitError as error:
            self.trouble = error

    def _fields(self, record: Progress) -> Record:
        news = self.news(record)
        sent = {"progress": news.to_json(), "now": time.time()} if news else {}
        return {"since": self._revision, "course": course_mark(record.kept(COURSE_SLOT))} | sent

    def _take(self, logbook: Logbook, sent: Progress, reply: Record) -> None:
        theirs = Progress.from_json(reply["progress"]) if reply["progress"] else None
        self._agreed, self._revision, self.trouble = theirs or sent, reply["revision"], None
        here, before = the_desk().key in sent.keys, logbook.progress
        # Two pupils here never share a name, so the label is this computer's own.
        news = replace(theirs or Progress(), student="", renames=0)
        changed = vars(before.merged(news)) != vars(before)
        if changed:
            logbook.change(lambda mine: mine.merged(news))
        if isinstance(course := reply.get("course"), str):
            logbook.keep(COURSE_SLOT, course)
        if here:
            _hear(self.seat.secret, reply)
        if here and changed:
            the_desk().changed()

    async def _tell_first_release(self, record: Progress) -> None:
        """Its server takes answers, and gives none back."""
        if (news := self.news(record)) and news.tasks:
            await self.connection.ask_later("send_progress", progress=record.to_json(version=1))
        self._agreed, self.trouble = record, None
        hear_name(self.seat.secret, await self.connection.ask_later("name"))


def link_of(record: Progress) -> Link | None:
    """The seat is read anew each time, as its address may have changed."""
    if not (seat := seat_of(record)):
        return None
    key = work_folder(), seat.url, seat.secret
    link = _links.get(key) or _links.setdefault(key, Link(seat))
    link.seat = seat
    return link


def report(progress: Progress) -> None:
    """If its pupil has a seat, call the class now, and again for as long as they are here."""
    first = None
    with suppress(OSError, KitError):
        if not (link := link_of(progress)):
            return
        # A job begins only when the cell has ended, and the next cell may run for minutes.
        first = link, link.begin(progress)
    logbook, folder = the_desk().logbook, work_folder()
    _background.stop(name := f"{folder} {logbook.key}")
    _background.start(name, lambda: _keep_in_touch(folder, logbook, first))


def deliver(logbook: Logbook) -> bool:
    """Whether the class now has all of this record. It waits for the answer."""
    with suppress(OSError, KitError):
        if link := link_of(logbook.progress):
            link.exchange(logbook)
            return True
    return False


def hang_up(record: Progress) -> None:
    """Make no more calls for this pupil, and forget what they sent."""
    _background.stop(*(f"{work_folder()} {key}" for key in record.keys))
    for key in [key for key, link in _links.items() if link.seat.belongs_to(record)]:
        del _links[key]


def hear_name(secret: str, name: str) -> None:
    """The class calls this seat so. If that is news, its pupil's label here changes too."""
    desk = the_desk()
    for seat in saved_seats():
        news = seat.secret == secret and name != (seat.label or seat.name)
        if news and seat.belongs_to(desk.progress):
            with suppress(KitError):
                keep(replace(seat, label=name, key=desk.key), None)
                desk.rename(name)


def _hear(secret: str, reply: Record) -> None:
    """What the server says of the seat and the class, with every reply."""
    for seat in saved_seats():
        if seat.secret == secret and not seat.member:  # it was taken before there were cards
            keep(replace(seat, member=reply["member"], card=reply["card"]), None)
    hear_name(secret, reply["name"])


async def _keep_in_touch(
    folder: Path, logbook: Logbook, first: tuple[Link, Exchange] | None
) -> None:
    """Drafts and moves are not announced, so it looks for them. Without any, it calls ever less."""
    rest, due = FIRST_REST_SECONDS, 0.0
    if first:
        await first[0].end(logbook, first[1])
    while True:
        await asyncio.sleep(FIRST_REST_SECONDS)
        with suppress(OSError):  # Windows refuses a file while another program has it open
            if folder != work_folder() or not (link := link_of(record := logbook.progress)):
                return
            news, error = link.news(record), link.trouble
            if error and not isinstance(error, ServerAway) and error.code != "removed":
                return
            if not news and the_desk().key not in record.keys:
                return
            if (news and not error) or time.monotonic() >= due:
                await link.end(logbook, link.begin(record))
                rest = FIRST_REST_SECONDS if news and not link.trouble else 2 * rest
                rest = min(rest, LONGEST_REST_SECONDS)
                due = time.monotonic() + rest
