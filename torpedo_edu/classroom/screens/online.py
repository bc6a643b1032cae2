"""What the pupil's and the teacher's screens share: waiting for the server, and asking first."""

import asyncio
from collections.abc import Awaitable, Callable
from html import escape
from typing import TypeVar

from torpedo_edu.classroom import ServerAway
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import Background, blocking
from torpedo_edu.widgets.base.controls import Html, Status, row, set_visible
from torpedo_edu.widgets.base.screen import Screen

Result = TypeVar("Result")
RETRY_SECONDS = 0.5


class OnlineScreen(Screen):
    """`away` is the line that says when the server does not answer."""

    def __init__(self, css: str, status_css: str, away_css: str = "class-away") -> None:
        self.background, self.away = Background(self.guarded), Status(away_css)
        super().__init__(css, status_css)

    def send(
        self,
        name: str,
        call: Callable[[], Result],
        then: Callable[[Result], object] = bool,
        refused: Callable[[], object] = bool,
    ) -> None:
        """Repeat a call until the server answers. A refusal goes on the status line."""

        async def insist() -> object:
            while True:
                try:
                    result = await blocking(call)
                except ServerAway as error:
                    self.server_lost(error)
                    await asyncio.sleep(RETRY_SECONDS)
                except Exception:
                    refused()
                    raise
                else:
                    return then(result)

        self.background.start(name, insist)

    async def watch(
        self,
        look: Callable[[Result | None], Awaitable[Result]],
        show: Callable[[Result], object],
        rest: float = 0,
    ) -> None:
        """Look again and again, until a refusal. `look` gets its last result, None after a gap."""
        seen = None
        while True:
            try:
                last, seen = seen, await look(seen)
            except ServerAway as error:
                seen = None
                self.server_lost(error)
            else:
                self.server_found()
                if seen is not last:
                    self.guarded(show)(seen)
            await asyncio.sleep(rest if seen else RETRY_SECONDS)

    def server_lost(self, error: ServerAway) -> None:
        words = _("The class server does not answer. Nothing is lost: we go on when it is back.")
        self.away.say(words if error.code == "server_away" else error.message, "bad")

    def server_found(self) -> None:
        self.away.say("")

    def close(self) -> None:
        self.background.stop()
        super().close()


def game_title(kind: str) -> str:
    """Of a "match" or a "table"."""
    return _("Torpedo") if kind == "match" else _("Space Heroes")


class Confirmation:
    """A line with Yes and No, hidden until it is asked."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._text = screen, Html(role="alert")
        self._action: Callable[[], object] | None = None
        yes = screen.button(_("Yes"), self.agree, "teacher-yes kit-primary")
        no = screen.button(_("No"), self.drop, "teacher-no")
        self.box = row(self._text, yes, no, css="teacher-question")
        self.drop()

    def ask(self, text: str, action: Callable[[], object]) -> None:
        self._screen.status.say("")
        self._text.html, self._action = f"<b>{escape(text)}</b>", action
        set_visible(self.box, True)

    def agree(self) -> None:
        action = self._action
        self.drop()
        if action:
            action()

    def drop(self) -> None:
        self._action = None
        set_visible(self.box, False)
