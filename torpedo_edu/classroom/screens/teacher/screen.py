"""The teacher's screen, which looks at the class server once a second."""

import asyncio
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from torpedo_edu.classroom import Teacher, start_server
from torpedo_edu.classroom.reports import Report, markup, write_report
from torpedo_edu.classroom.reports.handin_folder import HandinFolder
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.screens.contest import leaderboard_html
from torpedo_edu.classroom.screens.online import Confirmation, OnlineScreen
from torpedo_edu.classroom.screens.teacher.cards import Cards
from torpedo_edu.classroom.screens.teacher.handins import HandinsTab, links_to, where_written
from torpedo_edu.classroom.screens.teacher.missions import MissionsTab
from torpedo_edu.classroom.screens.teacher.progress_view import ProgressView
from torpedo_edu.classroom.screens.teacher.seat_controls import SeatControls
from torpedo_edu.classroom.screens.teacher.server_status import (
    ServerStatus,
    advice,
    games_table,
    join_poster,
    look,
    plate,
)
from torpedo_edu.classroom.server.contest import USUAL_GAMES
from torpedo_edu.errors import KitError
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import (
    Html,
    action_button,
    column,
    row,
    set_visible,
    tag,
)

LOOK_SECONDS = 1.0


def open_class(data: Path | str | None = None, port: int | None = None) -> "ClassScreen":
    """Show the teacher's screen. For several classes, give each its own `data` folder."""
    return ClassScreen(work_folder() / typed_path(data) if data else None, port).present()


class ClassScreen(OnlineScreen):
    """`server` is the last that was seen of the class. It stays up while the server is away."""

    def __init__(self, data: Path | None = None, port: int | None = None) -> None:
        self._turn = asyncio.Lock()
        super().__init__("teacher", "teacher-status", "teacher-away")
        self.tab = "class"
        self.server: ServerStatus | None = None
        self._data, self._port, self._running = data, port, False
        self.question = Confirmation(self)
        self.progress, self.handins = ProgressView(self, self._draw), HandinsTab(self)
        self.seat = SeatControls(self, self.question, self.order)
        self.cards = Cards(self, self.question, lambda: self.server)
        self.missions = MissionsTab(self, self.question, self.order)
        self._tabs = Html(css="teacher-tabs", on_action=self.guarded(self.open_tab))
        self._plate, self._panel = Html(css="teacher-plate"), Html(css="teacher-panel")
        label = _("Let the other computers on the school network join")
        self.lan = self.switch(label, False, css="teacher-lan")
        self._start = self.button(_("Start the server"), self.start, "teacher-start kit-primary")
        self._stop = self.button(_("Stop the server"), self._ask_to_stop, "teacher-stop")
        self._starter = row(self._start, self.lan)
        self.final = self.switch(_("A final: one try each"), False)
        new_round = self.button(_("Start a new round"), self._ask_for_round, "teacher-round")
        self._rounds = row(new_round, self.final)
        save = self.button(_("Save as HTML and CSV"), self.save, "teacher-export", "save")
        self.saved = Html(css="teacher-cards")
        self._live = column(
            self.saved,
            self.progress.box,
            self.seat.box,
            self.cards.one,
            row(save, self.progress.slips),
        )
        self.show(
            Html(f"<style>{markup.STYLE}</style>", "kit-hidden"),
            row(self._tabs, self._plate, self._stop, css="teacher-top"),
            *(self.away, self._starter, self.question.box, self.status),
            *(self._live, self._panel, self._rounds, self.cards.box, self.missions.box),
            self.handins.box,
        )
        self._draw()
        self.refresh()

    def open_tab(self, tab: str) -> None:
        """One of "class", "join", "cards", "games", "tournament", "missions" and "hand-ins"."""
        self.tab = tab
        self.progress.choose("back")
        self.handins.progress.choose("back")
        self.question.drop()
        self.status.say("")
        if tab == "hand-ins":
            self.handins.read()
        elif tab == "tournament":
            self.refresh()

    def start(self) -> None:
        """Start the server. It outlives this notebook."""

        async def start() -> None:
            try:
                await self._in_turn(start_server, self._data, self._port, self.lan.value)
            finally:
                self._start.disabled = False
            self.status.say("")
            self.tab = self.tab if self.server else "join"

        self._start.disabled = True
        self.status.say(_("Starting the server…"))
        self.background.start("start", start)

    def order(self, work: Callable[[Teacher], object], success: str) -> None:
        """Have the server do something, and say how it went."""

        async def carry_out(teacher: Teacher) -> None:
            await self._in_turn(work, teacher)
            self.status.say(success, "good")

        if self.server:
            self.background.start(success, partial(carry_out, self.server.teacher))

    def save(self) -> None:
        """Write the live class's report, as one is written from hand-ins."""
        if self.server:
            self.progress.form.keep_typed()
            overview, folder = self.server.overview.marked(Markbook()), self.server.teacher.data
            pupils = HandinFolder(tuple(each.progress for each in overview.rows), 0, (), (), ())
            paths = write_report(Report(folder, None, pupils, overview, None))
            self.status.say(where_written(paths), "good")
            self.saved.html = links_to(paths)

    def refresh(self) -> None:
        """Look at the server now. An answer that is still on its way may be out of date."""
        self.background.stop("look")
        self._keep_looking()

    def _keep_looking(self) -> None:
        self.background.start("look", self._look)
        self.after(LOOK_SECONDS, self._keep_looking, "look")

    async def _in_turn(self, work: Callable[..., object], *arguments: object) -> None:
        """Changes are made one at a time and in order, and each is followed by a look."""
        async with self._turn:
            change = blocking(work, *arguments)
            await asyncio.wait([change])
        self.refresh()
        change.result()

    async def _look(self) -> None:
        trouble = ""
        try:
            async with self._turn:
                server = await blocking(look, self._data, self.server, self.tab == "tournament")
        except (KitError, OSError) as error:
            trouble = str(error)
        else:
            self._running = server is not None
            if server:
                self.server, self.lan.value = server, server.teacher.lan
                self.progress.update(server.overview, server.state.pupils)
            elif self.server:
                trouble = _("The class server has stopped. Start it again: nothing is lost.")
        self.away.say(trouble, "bad")
        self._draw()

    def _ask_to_stop(self) -> None:
        async def stop(teacher: Teacher) -> None:
            await self._in_turn(teacher.stop)
            self.server, self._running = None, False
            self.status.say(_("The server is stopped. The class is kept for next time."), "good")

        if server := self.server:
            self.question.ask(
                _("Stop the server? Games between computers pause until you start it again."),
                lambda: self.background.start("stop", partial(stop, server.teacher)),
            )

    def _ask_for_round(self) -> None:
        def begin() -> None:
            tries = 1 if self.final.value else None
            message = _("A new round has begun. Pupils can enter their bots.")
            self.order(lambda teacher: teacher.new_round(USUAL_GAMES, tries), message)

        board = self.server and self.server.leaderboard
        if board and not board.standings:
            begin()
        else:
            self.question.ask(_("Start a new round? The present results are deleted."), begin)

    def _draw(self) -> None:
        server, live = self.server, self.tab != "hand-ins"
        self._tabs.html = self._tab_buttons()
        shown = server and self._running and self.tab != "join"
        self._plate.html = plate(server) if server and shown else ""
        self._panel.html = self._panel_html() if live else ""
        self.seat.follow(self.progress.member)
        self.cards.follow(self.progress.member)
        set_visible(self.cards.box, self.tab == "cards" and self._running)
        self.missions.follow(
            server.teacher if server and shown and self.tab == "missions" else None
        )
        set_visible(self._stop, self._running)
        set_visible(self._starter, live and not self._running)
        set_visible(self._live, self.tab == "class" and server is not None)
        set_visible(self._rounds, self.tab == "tournament" and self._running)
        set_visible(self.handins.box, not live)

    def _tab_buttons(self) -> str:
        games = len(self.server.state.games) if self.server else 0
        tabs = {
            "class": _("Pupils"),
            "join": _("Projector"),
            "cards": _("Cards"),
            "games": _("Games") + f" ({games})" * bool(games),
            "tournament": _("Tournament"),
            "missions": _("Missions"),
            "hand-ins": _("Hand-ins"),
        }
        return "".join(
            action_button(tab, escape(title), "", pressed=tab == self.tab)
            for tab, title in tabs.items()
        )

    def _panel_html(self) -> str:
        server = self.server
        if server is None:
            text = _(
                "The class server lets pupils play each other, and shows you their progress live. "
                "With no network, collect their files and choose Hand-ins."
            )
            return tag("p", text)
        if self.tab == "games":
            return games_table(server.state)
        if self.tab == "tournament":
            return leaderboard_html(server.leaderboard, large=True) if server.leaderboard else ""
        if self.tab in ("cards", "missions"):
            return ""
        nobody = not server.state.pupils
        return (join_poster(server) if self.tab == "join" or nobody else "") + advice(server)
