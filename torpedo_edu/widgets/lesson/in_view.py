"""Keeps a card on one screen with its cell, and with the words of its task."""

from typing import Any

import anywidget
from traitlets import Bool, List, Unicode

from torpedo_edu.course.task import Task
from torpedo_edu.widgets.base.controls import STATIC, static_file


class InView(anywidget.AnyWidget):
    """Unseen. `repeated` is what the card shows too, so that the text above can leave it out."""

    _esm = static_file(STATIC / "in_view.js")
    task = Unicode().tag(sync=True)
    repeated: Any = List(Unicode()).tag(sync=True)
    numbered = Bool().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["kit-hidden"])

    def describe(self, task: Task, has_board: bool) -> None:
        """Say which task the card is for."""
        one_board = has_board and not task.picture_name and task.judge.shown == 1
        has_code = bool(getattr(task.judge, "code", ""))
        self.task, self.numbered = task.number, task.kind == "python"
        self.repeated = ["picture"] * one_board + ["code"] * has_code
