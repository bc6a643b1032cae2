"""The pupil's screen for the class: the door, and then the lobby and its games."""

from collections.abc import Callable
from html import escape
from typing import Any

from torpedo_edu.classroom import Pupil, Seat
from torpedo_edu.classroom.reporting import report
from torpedo_edu.classroom.screens.pupil.joining import JoinForm
from torpedo_edu.classroom.screens.pupil.visit import Visit
from torpedo_edu.classroom.screens.pupil.wire import Wire
from torpedo_edu.course.desk import the_desk
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.confirmation import Confirmation
from torpedo_edu.widgets.base.controls import Html, Status, row, set_visible
from torpedo_edu.widgets.base.screen import Screen


def join_class() -> "PupilScreen":
    """Join the class, and play Torpedo or Space Heroes with those at the other computers."""
    return PupilScreen().present()


class PupilScreen(Screen):
    """`door` shows until the pupil is seated, and from then on there is a `visit`."""

    def __init__(self) -> None:
        super().__init__("class-screen", "class-status torpedo-status space-status")
        self.visit: Visit | None = None
        self.wire = Wire(self, self._away)
        self.question, self.away = Confirmation(self), Status("class-away")
        self._plate, self._note = Html(css="class-plate"), Html(css="class-note", role="status")
        self._offered: Callable[[], object] = bool
        self._offer = self.button("", lambda: self._offered(), "class-take kit-primary")
        self._lobby = self.button(_("Lobby"), self._open_lobby, "class-to-lobby", "bars")
        self._out = self.button(_("Sign out"), self.open_door, "class-out", "sign-out")
        self._bar = row(
            self._plate, self._note, self._offer, self._lobby, self._out, css="class-bar"
        )
        self.open_door()

    def open_door(self) -> None:
        """Leave the seat, which stays saved, and show the way in."""
        self._hang_up()
        self.door = JoinForm(self, self.wire, self.sit_down)
        set_visible(self._bar, False)
        self.turn_to(self.door.widget)

    def sit_down(self, seat: Seat) -> None:
        """From now on, this folder's lessons are this pupil's too."""
        pupil = Pupil.at(seat)
        the_desk().choose(seat.student or seat.name)
        self._hang_up()
        set_visible(self._bar, True)
        self.visit = Visit(self, self.wire, pupil)

    def turn_to(self, part: Any) -> None:
        self.question.drop()
        self.show(self._bar, self.away, part, self.question.box)

    def name_plate(self, name: str, in_game: bool) -> None:
        self._plate.html = f'<i class="fa fa-user" aria-hidden="true"></i> <b>{escape(name)}</b>'
        set_visible(self._lobby, in_game)
        set_visible(self._out, not in_game)

    def note(self, words: str, label: str = "", action: Callable[[], object] = bool) -> None:
        """News of the other players, with a button if there is a `label`."""
        self._note.html, self._offer.description, self._offered = escape(words), label, action
        set_visible(self._offer, bool(label))

    def still(self) -> Picture:
        """The title: a saved notebook must not show the fleet."""
        return title_picture(_("Our class"), 800, 150)

    def close(self) -> None:
        if wire := getattr(self, "wire", None):
            wire.close()
        super().close()

    def _open_lobby(self) -> None:
        if self.visit:
            self.visit.open_lobby()

    def _hang_up(self) -> None:
        if self.visit:
            self.visit.stop()
        self.wire.close()
        self.visit, self.wire = None, Wire(self, self._away)
        self.away.say("")

    def _away(self, words: str) -> None:
        if self.away.text and not words and the_desk().saving:
            report(the_desk().progress)
        if words and self.visit and not self.visit.snapshot:
            words = _(
                "No answer from {address} yet. We keep trying. "
                "If your teacher shows another address, press Sign out and join again."
            ).format(address=self.visit.pupil.url)
        self.away.say(words, "bad")
