"""The pupil's screen: the way in, by a saved seat or a form, and then the lobby and its games."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from torpedo_edu.classroom import MatchState, Pupil, Seat, ServerAway, TableState, join, saved_seats
from torpedo_edu.classroom.reporting import report
from torpedo_edu.classroom.screens.online import OnlineScreen
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.table import RemoteTable
from torpedo_edu.classroom.screens.pupil.visit import Place, Visit
from torpedo_edu.classroom.seats import is_for
from torpedo_edu.course.desk import current_logbook, the_desk
from torpedo_edu.course.logbook import students
from torpedo_edu.course.names import name_key
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import Html, column, dropdown, row, set_visible, tag
from torpedo_edu.widgets.base.shell import title

ADDRESS_VARIABLE = "TORPEDO_EDU_CLASS"
SEATS_OFFERED = 8


def join_class() -> "PupilScreen":
    """Join the class, and play Torpedo or Space Heroes with those at the other computers."""
    return PupilScreen().present()


class PupilScreen(OnlineScreen):
    """`form` shows until the pupil is seated, and from then on there is a `visit`."""

    def __init__(self) -> None:
        super().__init__("class-screen", "class-status torpedo-status space-status")
        self.visit: Visit | None = None
        self.sign_out()

    def sign_out(self) -> None:
        """Leave the seat, which stays saved, and show the way in."""
        self._leave()
        self.form = JoinForm(self, self.sit_down)
        self.show(self.away, self.form.widget)

    def sit_down(self, seat: Seat) -> None:
        """From now on, this folder's lessons are this pupil's too."""
        pupil = Pupil.at(seat)
        the_desk().choose(seat.student or seat.name)
        self._leave()
        self.visit = Visit(self, pupil, _place_for, self.sign_out)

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
        student, seats = current_logbook().student, _latest_of_each(saved_seats())
        seats.sort(key=lambda seat: name_key(seat.student or seat.name) != name_key(student))
        address = os.environ.get(ADDRESS_VARIABLE) or (seats[0].url if seats else "")
        box = partial(screen.text_box, action=self.join)
        self.address = box(_("Address"), address, css="class-address", example="192.168.1.20:8765")
        self.code = box(_("Class code"), "", css="class-code")
        example = _("First name or nickname")
        self.name = box(_("Your name"), student, css="class-name", example=example)
        self._students = students()
        names = [(_("The same name"), ""), *((name, name) for name in self._students)]
        self.student = dropdown(_("Name in lessons"), names, "class-student")
        set_visible(self.student, bool(self._students))
        self._join = screen.button(_("Join"), self.join, "class-join kit-primary", "sign-in")
        heading = Html(tag("h3", _("Join a class")))
        boxes = self.address, self.code, self.name, self.student
        cards = [column(heading, *boxes, self._join, css="class-card class-form")]
        if seats:
            heading = Html(tag("h3", _("Been here before? Click your name.")))
            back = row(*map(self._seat_button, seats[:SEATS_OFFERED]))
            cards.insert(0, column(heading, back, css="class-card"))
        self.widget = column(
            title(_("Our class"), _("Play with your classmates, each at your own computer.")),
            row(*cards, css="class-cards"),
            css="class-page",
        )
        screen.status.say(_("Type the address and the code that your teacher shows."))

    def join(self) -> None:
        address, code, name = self.address.value, self.code.value, self.name.value
        student = self.student.value

        async def take_seat() -> None:
            try:
                pupil = await blocking(partial(join, address, code, name, student=student))
            except RuleError as error:
                if error.code == "name_taken":
                    self._keep_lessons_of(name)
                raise
            seats = saved_seats()
            self._on_seated(next(s for s in seats if s.code == pupil.code and is_for(s, name)))

        if self._screen.background.start("join", take_seat):
            self._screen.status.say(_("Joining…"))

    def _keep_lessons_of(self, name: str) -> None:
        """The second Anna becomes "Anna K" in the class, and her lessons stay Anna's."""
        same = (each for each in self._students if name_key(each) == name_key(name))
        self.student.value = self.student.value or next(same, "")

    def _seat_button(self, seat: Seat) -> Any:
        button = self._screen.button(
            seat.name, lambda: self._on_seated(seat), "class-seat kit-primary", "user"
        )
        button.tooltip = f"{seat.url} · {seat.code}"
        return button


def _latest_of_each(seats: list[Seat]) -> list[Seat]:
    latest: dict[str, Seat] = {}
    for seat in seats:
        latest.setdefault(name_key(seat.name), seat)
    return list(latest.values())
