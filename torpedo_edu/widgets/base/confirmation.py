"""Asking the teacher: for a line of text, and before what a slip of the hand should not do."""

from collections.abc import Callable
from html import escape
from typing import Any

from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, row, set_visible
from torpedo_edu.widgets.base.screen import Screen


def on_enter(box: Any, action: Callable[[], object]) -> None:
    """Act when Enter is pressed in a text box, and not when it merely loses the focus."""
    box.on_msg(lambda _box, said, _data: action() if said.get("event") == "submit" else None)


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
