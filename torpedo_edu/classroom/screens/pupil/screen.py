"""The pupil's screen: the way in, by a saved seat or a form, and then the lobby and its games."""

import asyncio
import os
from contextlib import suppress
from functools import partial
from typing import Any

from torpedo_edu.classroom import MatchState, Pupil, Seat, ServerAway, TableState, saved_seats
from torpedo_edu.classroom.joining import owner_of, take_seat
from torpedo_edu.classroom.protocol import ADDRESS_VARIABLE, parse_card, spaced
from torpedo_edu.classroom.reporting import report
from torpedo_edu.classroom.screens.online import OnlineScreen
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.lobby import Lobby
from torpedo_edu.classroom.screens.pupil.table import RemoteTable
from torpedo_edu.classroom.screens.pupil.visit import Place, Visit
from torpedo_edu.classroom.seats import record_of, seat_of
from torpedo_edu.course.desk import listeners, the_desk
from torpedo_edu.course.names import parse_name
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.folders import IN_BROWSER
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible, tag
from torpedo_edu.widgets.base.shell import title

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
        # The page's first screen has asked for the name and the code already.
        if IN_BROWSER and (seat := seat_of(the_desk().progress)):
            self._enter(Pupil.at(seat))

    def sign_out(self, removed: bool = False) -> None:
        """Leave the seat, which stays saved. One who was `removed` is back once re-admitted."""
        pupil, self._key = self.visit and self.visit.pupil, the_desk().key
        self._leave()
        if removed and pupil:
            self.background.start("knock", partial(self._knock, pupil))
        self.form = JoinForm(self)
        self.show(self.away, self.form.widget)
        if IN_BROWSER and ADDRESS_VARIABLE not in os.environ:
            self.show(self.form.title)
            self.status.say(_("To play with your class, open the address that your teacher shows."))

    def sit_down(self, seat: Seat) -> None:
        """It is the seat's pupil who is here from now on."""
        if not seat.belongs_to(the_desk().progress) or not the_desk().student:
            the_desk().resume(owner_of(seat))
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


def _place_for(visit: Visit, game: MatchState | TableState | None) -> Place:
    if game is None:
        return Lobby(visit)
    return RemoteDuel(visit, game) if isinstance(game, MatchState) else RemoteTable(visit, game)


class JoinForm:
    """The address, a code or a secret, and a name; or one click for a seat that is saved here."""

    def __init__(self, screen: PupilScreen) -> None:
        self._screen = screen
        desk, seats = the_desk(), saved_seats()
        seat = seat_of(desk.progress)
        student = (seat.label or seat.name) if seat else desk.student
        address = os.environ.get(ADDRESS_VARIABLE) or (seats[0].url if seats else "")
        box = partial(screen.text_box, action=self.join)
        self.address = box(_("Address"), address, css="class-address", example="192.168.1.20:8765")
        set_visible(self.address, not IN_BROWSER)
        example = _("or the secret on your card")
        self.code = box(_("Class code"), "", css="class-code", example=example)
        example = _("First name or nickname")
        self.name = box(_("Your name"), student, css="class-name", example=example)
        self._join = screen.button(_("Join"), self.join, "class-join kit-primary", "sign-in")
        heading = Html(tag("h3", _("Join a class")))
        boxes = self.address, self.code, self.name
        cards = [column(heading, *boxes, self._join, css="class-card class-form")]
        if who := self._who(seat):
            cards.insert(0, column(*who, css="class-card"))
        self.title = title(
            _("Our class"), _("Play with your classmates, each at your own computer.")
        )
        self.widget = column(
            self.title,
            row(*cards, css="class-cards"),
            css="class-page",
        )
        screen.status.say(_("Type the address and the code that your teacher shows."))

    def join(self) -> None:
        """The name is the class's for the pupil who is here: their lessons stay theirs."""
        address, code, name = self.address.value, self.code.value, self.name.value
        desk, namesake = the_desk(), record_of(parse_name(name), None)
        card = parse_card(code)
        if not card and desk.student and namesake.key and desk.key not in namesake.keys:
            message = _("{name} is somebody else at this computer. Choose another name.")
            raise RuleError("name_taken", message.format(name=namesake.name))
        student = desk.student or (namesake.name if namesake.key else "")

        async def sit_down() -> None:
            seat, _called = await blocking(take_seat, address, code, name, None, student)
            self._screen.sit_down(seat)
            if seat.card and not card and self._screen.visit:
                words = _("Write down your secret. It opens your work next time, on any device:")
                self._screen.visit.note(f"{words} {spaced(seat.card)}")

        if self._screen.background.start("join", sit_down):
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
            back = button(
                label, partial(self._screen.sit_down, seat), "class-seat kit-primary", "user"
            )
            back.tooltip = f"{seat.url} · {seat.code}"
            buttons.insert(0, back)
        return [Html(tag("h3", _("Working here: {name}").format(name=desk.student))), row(*buttons)]

    def _resume(self, key: str) -> None:
        the_desk().resume(key)
        if seat := seat_of(the_desk().progress):
            self._screen.sit_down(seat)
