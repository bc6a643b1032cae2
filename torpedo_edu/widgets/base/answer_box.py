"""A line to type an answer in, which clicks elsewhere can write to as well."""

from collections.abc import Callable
from typing import Any

import anywidget
from traitlets import Dict, Unicode

from torpedo_edu.widgets.base.controls import STATIC, static_file


class AnswerBox(anywidget.AnyWidget):
    """`on_type()` follows each keystroke, and `on_enter()` Enter or the button."""

    _esm = static_file(STATIC / "answer_box.js")
    written: Any = Dict().tag(sync=True)
    label = Unicode().tag(sync=True)
    example = Unicode().tag(sync=True)
    button = Unicode().tag(sync=True)

    def __init__(self, button: str, on_type: Callable[[], None], on_enter: Callable[[], None]):
        super().__init__(button=button, _dom_classes=["space-entry"])
        self._on_type, self._on_enter = on_type, on_enter
        self.text, self._round, self._writes = "", 0, 0
        self.on_msg(self._hear)

    def ask(self, label: str, example: str, text: str = "") -> None:
        """A new question. An Enter that was meant for the one before is dropped."""
        self._round += 1
        with self.hold_sync():
            self.label, self.example = label, example
            self.write(text)

    def write(self, text: str) -> None:
        """Replace what is typed."""
        self.text, self._writes = text, self._writes + 1
        self.written = {"text": text, "round": self._round, "writes": self._writes}

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "typed":
            self.text = message["text"]
            self._on_type()
        elif message.get("event") == "entered" and message.get("round") == self._round:
            self.text = message["text"]
            self._on_enter()
