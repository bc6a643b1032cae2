"""The pupil's screen for the class: the form for joining, and then the lobby and its games."""

from torpedo_edu.classroom import MatchState, Pupil, Seat, ServerAway, TableState
from torpedo_edu.classroom.reporting import report
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.joining import JoinForm
from torpedo_edu.classroom.screens.pupil.lobby import Lobby
from torpedo_edu.classroom.screens.pupil.online import OnlineScreen
from torpedo_edu.classroom.screens.pupil.table import RemoteTable
from torpedo_edu.classroom.screens.pupil.visit import Place, Visit
from torpedo_edu.course.desk import the_desk
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture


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


def _place_for(visit: Visit, game: MatchState | TableState | None) -> Place:
    if isinstance(game, MatchState):
        return RemoteDuel(visit, game)
    return RemoteTable(visit, game) if game else Lobby(visit)
