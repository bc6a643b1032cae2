"""The pupil's screen: the way in, by a saved seat or a form, and then the lobby and its games."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from torpedo_edu.classroom import MatchState, Pupil, Seat, ServerAway, TableState, join, saved_seats
from torpedo_edu.classroom.reporting import report
from torpedo_edu.classroom.screens.online import OnlineScreen
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.table import RemoteTable
from torpedo_edu.classroom.screens.pupil.visit import Place, Visit
from torpedo_edu.classroom.seats import record_of, seat_of
from torpedo_edu.course.desk import listeners, the_desk
from torpedo_edu.course.names import parse_name
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import Html, column, row, tag
from torpedo_edu.widgets.base.shell import title

ADDRESS_VARIABLE = "TORPEDO_EDU_CLASS"
KNOCK_SECONDS = 1.0


def join_class() -> "PupilScreen":
    """Join the class, and play Torpedo or Space Heroes with those at the other computers."""
    return PupilScreen().present()


class PupilScreen(OnlineScreen):
    """`form` shows until the pupil is seated, and from then on there is a `visit`."""

    def __init__(self) -> None:
        super().__init__("class-screen", "class-status torpedo-status space-status")
        self.visit: Visit | None = None
        self._heard = self.guarded(lambda _logbook: self._follow_desk())
        the_desk().follow()
        self.sign_out()
        listeners.append(self._heard)

    def sign_out(self, removed: bool = False) -> None:
        """Leave the seat, which stays saved. One who was `removed` is back once re-admitted."""
        pupil, self._key = self.visit and self.visit.pupil, the_desk().key
        self._leave()
        if removed and pupil:
            self.background.start("knock", partial(self._knock, pupil))
        self.form = JoinForm(self, self.sit_down)
        self.show(self.away, self.form.widget)

    def sit_down(self, seat: Seat) -> None:
        """If nobody was at this computer, it is the seat's pupil from now on."""
        desk = the_desk()
        if not desk.student:
            owners = (each.name for each in desk.pupils() if seat.belongs_to(each))
            desk.choose(next(owners, seat.student or seat.name))
        self._enter(Pupil.at(seat))

    def still(self) -> Picture:
        """The title: a saved notebook must not show the fleet."""
        return title_picture(_("Our class"), 800, 150)

    def server_lost(self, error: ServerAway) -> None:
        if not self.visit or self.visit.snapshot:
            return super().server_lost(error)
        words = _(
            "No answer from {address} yet. We keep trying. "
            "If your teacher shows another address, press Sign out and join again."
        )
        self.away.say(words.format(address=self.visit.pupil.url), "bad")

    def server_found(self) -> None:
        if self.away.text and the_desk().saving:
            report(the_desk().progress)
        super().server_found()

    def close(self) -> None:
        if self._heard in listeners:
            listeners.remove(self._heard)
        super().close()

    def _enter(self, pupil: Pupil) -> None:
        self._leave()
        self._key, self.visit = the_desk().key, Visit(self, pupil, _place_for, self.sign_out)
        if the_desk().saving:
            report(the_desk().progress)

    def _follow_desk(self) -> None:
        if self._key != the_desk().key:
            self.sign_out()

    async def _knock(self, pupil: Pupil) -> None:
        while True:
            await asyncio.sleep(KNOCK_SECONDS)
            with suppress(KitError):
                await blocking(pupil.ask_name)
                return self._enter(pupil)

    def _leave(self) -> None:
        if self.visit:
            self.visit.stop()
        self.visit = None
        self.background.stop()
        self.away.say("")


def _place_for(visit: Visit, game: MatchState | TableState) -> Place:
    return RemoteDuel(visit, game) if isinstance(game, MatchState) else RemoteTable(visit, game)


class JoinForm:
    """Calls `on_seated` with a seat that is saved in the work folder."""

    def __init__(self, screen: OnlineScreen, on_seated: Callable[[Seat], object]) -> None:
        self._screen, self._on_seated = screen, on_seated
        desk, seats = the_desk(), saved_seats()
        seat = seat_of(desk.progress)
        student = (seat.label or seat.name) if seat else desk.student
        address = os.environ.get(ADDRESS_VARIABLE) or (seats[0].url if seats else "")
        box = partial(screen.text_box, action=self.join)
        self.address = box(_("Address"), address, css="class-address", example="192.168.1.20:8765")
        self.code = box(_("Class code"), "", css="class-code")
        example = _("First name or nickname")
        self.name = box(_("Your name"), student, css="class-name", example=example)
        self._join = screen.button(_("Join"), self.join, "class-join kit-primary", "sign-in")
        heading = Html(tag("h3", _("Join a class")))
        boxes = self.address, self.code, self.name
        cards = [column(heading, *boxes, self._join, css="class-card class-form")]
        if who := self._who(seat):
            cards.insert(0, column(*who, css="class-card"))
        self.widget = column(
            title(_("Our class"), _("Play with your classmates, each at your own computer.")),
            row(*cards, css="class-cards"),
            css="class-page",
        )
        screen.status.say(_("Type the address and the code that your teacher shows."))

    def join(self) -> None:
        """The name is the class's for the pupil who is here: their lessons stay theirs."""
        address, code, name = self.address.value, self.code.value, self.name.value
        desk, namesake = the_desk(), record_of(parse_name(name), None)
        if desk.student and namesake.key and desk.key not in namesake.keys:
            message = _("{name} is somebody else at this computer. Choose another name.")
            raise RuleError("name_taken", message.format(name=namesake.name))
        student = desk.student or (namesake.name if namesake.key else "")

        async def take_seat() -> None:
            pupil = await blocking(partial(join, address, code, name, student=student))
            self._on_seated(next(seat for seat in saved_seats() if seat.secret == pupil.secret))

        if self._screen.background.start("join", take_seat):
            self._screen.status.say(_("Joining…"))

    def _who(self, seat: Seat | None) -> list[Any]:
        """The pupil's own seat or, while nobody is here, the question who is."""
        desk, button = the_desk(), self._screen.button
        if not desk.student:
            names = [
                button(each.name, partial(self._resume, each.key), "class-who", "user")
                for each in desk.pupils()
            ]
            heading = Html(tag("h3", _("Been here before? Click your name.")))
            return [heading, row(*names)] if names else []
        buttons = [button(_("Not you?"), desk.leave, "class-not-me")]
        if seat:
            label = _("Back to the class as {name}").format(name=seat.label or seat.name)
            back = button(label, partial(self._on_seated, seat), "class-seat kit-primary", "user")
            back.tooltip = f"{seat.url} · {seat.code}"
            buttons.insert(0, back)
        return [Html(tag("h3", _("Working here: {name}").format(name=desk.student))), row(*buttons)]

    def _resume(self, key: str) -> None:
        the_desk().resume(key)
        if seat := seat_of(the_desk().progress):
            self._on_seated(seat)
