"""A panel that shows Python, with the running line lit."""

import re
from html import escape

from torpedo_edu.language import _
from torpedo_edu.spaceship import Program
from torpedo_edu.spaceship.python import CodeLine, python_lines
from torpedo_edu.widgets.base.controls import Html

_KEYWORD = re.compile(r"^(\s*)(def|for|while|if|elif|else|return|pass|break|continue)\b")


class CodePanel(Html):
    """Lines count from 1. A source longer than `window` lines shows those around the lit one."""

    def __init__(self, source: str = "", css: str = "", window: int = 20) -> None:
        super().__init__(css=f"space-code {css}")
        self._window = window
        self.show(source)

    def show(self, source: str, line: int | None = None) -> None:
        """Any source, as text."""
        self._lines = [CodeLine(text) for text in re.split(r"\r\n?|\n", source.rstrip())]
        self.light(line)

    def show_program(self, program: Program | str) -> None:
        """Dice as Python, with the tray as a `def`."""
        self._lines = python_lines(program) or [CodeLine("# " + _("Your dice in Python"))]
        self.light(None)

    def light(self, line: int | None, caller: int | None = None) -> None:
        """Light a line, or none. `caller` is marked more faintly."""
        self.line = line
        first = max(0, min((line or 0) - self._window // 2, len(self._lines) - self._window))
        rows = []
        for number, code in enumerate(self._lines[first : first + self._window], first + 1):
            css = "space-lit" if number == line else "space-caller" if number == caller else ""
            text = _KEYWORD.sub(r"\1<b>\2</b>", escape(code.text))
            rows.append(f'<code class="{css}" data-line="{number}">{text}</code>')
        more = "<code>…</code>" * (first + self._window < len(self._lines))
        self.html = f'<div role="group" aria-label="Python">{"".join(rows)}{more}</div>'

    def light_die(self, slot: int | None = None, tray_slot: int | None = None) -> None:
        """After `show_program`: light the line of the die that is running, or none."""
        numbers = {code[1:]: number for number, code in enumerate(self._lines, 1)}
        call = None if slot is None else numbers.get((slot, None))
        if tray_slot is None:
            self.light(call)
        else:
            self.light(numbers.get((None, tray_slot)), call)
