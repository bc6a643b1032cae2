"""The teacher's screen, which looks at the class server once a second."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from html import escape
from pathlib import Path

from torpedo_edu.classroom import Teacher, start_server
from torpedo_edu.classroom.reports import markup
from torpedo_edu.classroom.screens.leaderboard import leaderboard_html
from torpedo_edu.classroom.screens.teacher import posters
from torpedo_edu.classroom.screens.teacher.board import Board
from torpedo_edu.classroom.screens.teacher.errands import Errands
from torpedo_edu.classroom.screens.teacher.handins import HandinsTab
from torpedo_edu.classroom.screens.teacher.seat import SeatControls
from torpedo_edu.classroom.screens.teacher.server_status import Sight, look
from torpedo_edu.classroom.server.contest import USUAL_GAMES
from torpedo_edu.errors import KitError
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _
from torpedo_edu.widgets.base.confirmation import Confirmation
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible
from torpedo_edu.widgets.base.screen import Screen

LOOK_SECONDS = 1.0


def open_class(data: Path | str | None = None, port: int | None = None) -> "ClassScreen":
    """Show the teacher's screen. For several classes, give each its own `data` folder."""
    return ClassScreen(work_folder() / typed_path(data) if data else None, port).present()


class ClassScreen(Screen):
    """`sight` is the last that was seen of the class. It stays up while the server is away."""

    def __init__(self, data: Path | None = None, port: int | None = None) -> None:
        super().__init__("teacher", "teacher-status")
        self.tab = "class"
        self.sight: Sight | None = None
        self._data, self._port, self._running, self._starting = data, port, False, False
        self.errands, self.question = Errands(self, "server"), Confirmation(self)
        self.board, self.handins = Board(self, self._draw), HandinsTab(self)
        self.seat = SeatControls(self, self.question, self.order)
        self._tabs = Html(css="teacher-tabs", on_action=self.guarded(self.open_tab))
        self._plate, self._panel = Html(css="teacher-plate"), Html(css="teacher-panel")
        self._away = Html(css="kit-status teacher-away", role="status")
        self.lan = self.switch(
            _("Let the other computers on the school network join"),
            False,
            lambda _on: None,
            "teacher-lan",
        )
        self._start = self.button(_("Start the server"), self.start, "teacher-start kit-primary")
        self._stop = self.button(_("Stop the server"), self._ask_to_stop, "teacher-stop")
        self._starter = row(self._start, self.lan)
        self.final = self.switch(_("A final: one try each"), False, lambda _on: None)
        new_round = self.button(_("Start a new round"), self._ask_for_round, "teacher-round")
        self._rounds = row(new_round, self.final)
        self._live = column(self.board.html, self.seat.box)
        self.show(
            Html(f"<style>{markup.STYLE}</style>", "kit-hidden"),
            row(self._tabs, self._plate, self._stop, css="teacher-top"),
            *(self._away, self._starter, self.question.box, self.status),
            *(self._live, self._panel, self._rounds, self.handins.box),
        )
        self._draw()
        self.guarded(self.refresh)()

    def open_tab(self, tab: str) -> None:
        """One of "class", "join", "games", "tournament" and "hand-ins"."""
        self.tab = tab
        self.board.choose("back")
        self.question.drop()
        self.status.say("")
        if tab == "hand-ins":
            self.handins.read()
        elif tab == "tournament":
            self.refresh()

    def start(self) -> None:
        """Start the server. It outlives this notebook."""

        def started(done: Future[Teacher]) -> None:
            self._starting = False
            self.refresh()
            done.result()
            self.status.say("")
            self.tab = self.tab if self.sight else "join"

        self._starting = self._start.disabled = True
        self.status.say(_("Starting the server…"))
        self.errands.send(partial(start_server, self._data, self._port, self.lan.value), started)

    def order(self, work: Callable[[Teacher], object], success: str) -> None:
        """Have the server do something, and say how it went."""

        def finished(done: Future[object]) -> None:
            self.refresh()
            done.result()
            self.status.say(success, "good")

        if self.sight:
            self.errands.send(partial(work, self.sight.teacher), finished)

    def refresh(self) -> None:
        """Look at the server now, and again a second after it answers."""
        self.cancel("look")
        self.errands.send(
            partial(look, self._data, self.sight, self.tab == "tournament"), self._seen
        )

    def close(self) -> None:
        if hasattr(self, "handins"):
            self.errands.close()
            self.handins.errands.close()
        super().close()

    def _seen(self, done: Future[Sight | None]) -> None:
        self.after(LOOK_SECONDS, self.refresh, "look")
        trouble = ""
        try:
            sight = done.result()
        except (KitError, OSError) as error:
            trouble = str(error)
        else:
            self._running = sight is not None
            if sight:
                self.sight, self.lan.value = sight, sight.teacher.lan
                self.board.update(sight.overview, sight.state.pupils)
            elif self.sight:
                trouble = _("The class server has stopped. Start it again: nothing is lost.")
        self._away.html = f'<p class="kit-bad">{escape(trouble)}</p>' if trouble else ""
        self._draw()

    def _ask_to_stop(self) -> None:
        def stopped(done: Future[None]) -> None:
            done.result()
            self.sight, self._running = None, False
            self.refresh()
            self.status.say(_("The server is stopped. The class is kept for next time."), "good")

        if sight := self.sight:
            self.question.ask(
                _("Stop the server? Games between computers pause until you start it again."),
                lambda: self.errands.send(sight.teacher.stop, stopped),
            )

    def _ask_for_round(self) -> None:
        def begin() -> None:
            tries = 1 if self.final.value else None
            message = _("A new round has begun. Pupils can enter their bots.")
            self.order(lambda teacher: teacher.new_round(USUAL_GAMES, tries), message)

        board = self.sight and self.sight.leaderboard
        if board and not board.standings:
            begin()
        else:
            self.question.ask(_("Start a new round? The present results are deleted."), begin)

    def _draw(self) -> None:
        sight, live = self.sight, self.tab != "hand-ins"
        self._tabs.html = self._tab_buttons()
        shown = sight and self._running and self.tab != "join"
        self._plate.html = posters.plate(sight) if sight and shown else ""
        self._panel.html = self._panel_html() if live else ""
        self._start.disabled = self._starting
        self.seat.follow(self.board.member)
        set_visible(self._stop, self._running)
        set_visible(self._starter, live and not self._running)
        set_visible(self._live, self.tab == "class" and sight is not None)
        set_visible(self._rounds, self.tab == "tournament" and self._running)
        set_visible(self.handins.box, not live)

    def _tab_buttons(self) -> str:
        games = len(self.sight.state.games) if self.sight else 0
        tabs = {
            "class": _("Pupils"),
            "join": _("Projector"),
            "games": _("Games") + f" ({games})" * bool(games),
            "tournament": _("Tournament"),
            "hand-ins": _("Hand-ins"),
        }
        return "".join(
            f'<button data-action="{tab}" aria-pressed="{str(tab == self.tab).lower()}">'
            f"{escape(title)}</button>"
            for tab, title in tabs.items()
        )

    def _panel_html(self) -> str:
        sight = self.sight
        if sight is None:
            text = _(
                "The class server lets pupils play each other, and shows you their progress live. "
                "With no network, collect their files and choose Hand-ins."
            )
            return f"<p>{escape(text)}</p>"
        if self.tab == "games":
            return posters.games_table(sight.state)
        if self.tab == "tournament":
            return leaderboard_html(sight.leaderboard, large=True) if sight.leaderboard else ""
        nobody = not sight.state.pupils
        return posters.join_poster(sight) if self.tab == "join" or nobody else ""
