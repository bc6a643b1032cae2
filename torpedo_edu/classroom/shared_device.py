"""A page that the class server serves. Any child may hold this tablet next.

So a pupil who has joined is let in only by their secret, and takes their work away on signing out.
Work that the class does not have yet is never deleted: it waits here, locked.
"""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass, replace

from torpedo_edu.classroom.joining import owner_of, take_seat
from torpedo_edu.classroom.protocol import ADDRESS_VARIABLE, Record, ServerAway, parse_card, spaced
from torpedo_edu.classroom.reporting import LONGEST_REST_SECONDS, hang_up, link_of
from torpedo_edu.classroom.seats import Seat, all_seats, discard, keep, record_of, saved_seats
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.logbook import Logbook, home, pupils, students
from torpedo_edu.course.names import free_name, is_short_for, parse_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import Background


@dataclass
class SharedDevice:
    """`url` is the page's own address, and `class_id` tells its class from the teacher's others."""

    url: str
    class_id: str

    def __post_init__(self) -> None:
        os.environ[ADDRESS_VARIABLE] = self.url
        self._desk, self._background, self._newcomer = the_desk(), Background(), ""
        self._desk.locked = _has_joined
        self._background.start("deliver", self._deliver)

    def sign_in(self, name: str, code: str, another: bool = False) -> str:
        """With the class code or a card's secret. Returns the pupil's key, with their work here.

        `another` pupil of this name gets a number that is free both here and in the class.
        """
        taken = [name, *students()]
        while another and not parse_card(code):
            taken.append(free_name(parse_name(name), taken))
            try:
                return self.sign_in(taken[-1], code)
            except RuleError as error:
                if error.code != "name_taken":
                    raise
        name, card = parse_name(name), parse_card(code)
        namesake = record_of(name, None)
        locked = _has_joined(namesake) and self._desk.key not in namesake.keys
        student = free_name(name, students()) if locked else namesake.student
        try:
            seat, _called = take_seat(self.url, code, name, None, student)
        except (ServerAway, RuleError) as error:
            if not (kept := self._unlocked(name, card, isinstance(error, ServerAway))):
                raise
            seat = replace(kept, left=False)
            keep(seat, None)
        logbook = Logbook(key=owner_of(seat))
        with suppress(KitError):  # the home screen says so, and it is tried again
            if link := link_of(logbook.progress):
                link.exchange(logbook)
        self._desk.resume(logbook.key)
        self._newcomer = "" if card else self._desk.key
        return self._desk.key

    def sign_out(self, key: str) -> str:
        """Returns what became of the pupil's work, in words."""
        logbook = self._desk.logbook if key == self._desk.key else Logbook(key=key)
        name, link = logbook.student, link_of(logbook.progress)
        if not link:
            return ""
        try:
            link.exchange(logbook)
            link.connection.ask("sign_out")
        except KitError:
            self._desk.leave()
            for seat in _seats_of(logbook.progress):
                keep(replace(seat, left=True), None)
            self._background.start("deliver", self._deliver)
            words = _(
                "{name}, your newest work has not reached the class yet. It stays on this "
                "device, locked with your secret, until it can be sent."
            )
            return words.format(name=name)
        self._desk.leave()
        _erase(logbook.progress)
        words = _("Bye, {name}! Your work is safe with the class. Nothing is left on this device.")
        return words.format(name=name)

    def standing(self) -> Record | None:
        """What the home screen says about the class. With `asks`, it has a box for a code."""
        link = link_of(self._desk.progress)
        trouble = link.trouble if link else None
        if not self._desk.student:
            return None
        if not link or not link.seat.member.startswith(f"{self.class_id}/"):
            words = _("You have not joined the class, so your work stays on this device only.")
            return {"words": words, "asks": True}
        if trouble and trouble.code == "wrong_secret":
            return {"words": _("Your teacher has a new secret for you. Type it."), "asks": True}
        if isinstance(trouble, ServerAway):
            words = _(
                "The class server does not answer. Work on: it is sent later. If your teacher "
                "shows a new address, save your work as a file, and load it there."
            )
            return {"words": words}
        if trouble:
            return {"words": trouble.message}
        if self._newcomer == self._desk.key and link.seat.card:
            words = _("Write down your secret. It opens your work next time, on any device:")
            return {"words": words, "secret": spaced(link.seat.card)}
        return None

    def _unlocked(self, name: str, card: str, away: bool) -> Seat | None:
        """A card opens the work that is here, also when its class cannot be asked."""
        for seat in saved_seats():
            elsewhere = not seat.member.startswith(f"{self.class_id}/")
            fits = card and card == seat.card and is_short_for(name, seat.label or seat.name)
            if fits and (away or elsewhere):
                return seat
        return None

    async def _deliver(self) -> None:
        """Send what earlier pupils left here, whether they signed out or just closed the tab."""
        while True:
            waiting = False
            for record in pupils():
                if (link := link_of(record)) and self._desk.key not in record.keys:
                    logbook = Logbook(key=record.key)
                    await link.end(logbook, link.begin(record))
                    waiting |= isinstance(link.trouble, ServerAway)
                    left = all(seat.left for seat in _seats_of(record))
                    if left and not link.trouble and not link.news(logbook.progress):
                        _erase(logbook.progress)
                        with suppress(KitError):
                            await link.connection.ask_later("sign_out")
            if not waiting:
                return
            await asyncio.sleep(LONGEST_REST_SECONDS)


def _has_joined(record: Progress) -> bool:
    return any(seat.joined for seat in _seats_of(record))


def _seats_of(record: Progress) -> list[Seat]:
    return [seat for seat in all_seats(None) if record.key and seat.belongs_to(record)]


def _erase(record: Progress) -> None:
    hang_up(record)
    home().erase(record)
    for seat in _seats_of(record):
        discard(seat, None)
