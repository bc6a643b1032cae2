"""The way into a class: a saved seat in one click, or the address, the code and a name."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from torpedo_edu.classroom import Seat, join, saved_seats
from torpedo_edu.classroom.screens.pupil.online import OnlineScreen
from torpedo_edu.classroom.seats import is_for
from torpedo_edu.course.desk import current_logbook
from torpedo_edu.course.logbook import students
from torpedo_edu.course.names import name_key
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.confirmation import on_enter
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible, tag
from torpedo_edu.widgets.base.shell import title

ADDRESS_VARIABLE = "TORPEDO_EDU_CLASS"
SEATS_OFFERED = 8


class JoinForm:
    """Calls `on_seated` with a seat that is saved in the work folder."""

    def __init__(self, screen: OnlineScreen, on_seated: Callable[[Seat], object]) -> None:
        self._screen, self._on_seated = screen, on_seated
        student, seats = current_logbook().student, _latest_of_each(saved_seats())
        seats.sort(key=lambda seat: name_key(seat.student or seat.name) != name_key(student))
        address = os.environ.get(ADDRESS_VARIABLE) or (seats[0].url if seats else "")
        self.address = self._box(_("Address"), address, "class-address", "192.168.1.20:8765")
        self.code = self._box(_("Class code"), "", "class-code")
        self.name = self._box(_("Your name"), student, "class-name", _("First name or nickname"))
        self._students = students()
        self.student = ipywidgets.Dropdown(
            options=[(_("The same name"), ""), *((name, name) for name in self._students)],
            description=_("Name in lessons"),
            _dom_classes=["class-student"],
        )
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
        """The Join button."""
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

    def _box(self, label: str, value: str, css: str, example: str = "") -> Any:
        box = ipywidgets.Text(value, description=label, placeholder=example, _dom_classes=[css])
        on_enter(box, self._screen.guarded(self.join))
        return box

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
