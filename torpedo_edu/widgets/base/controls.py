"""The small parts that screens are built from."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any, Literal

import anywidget
import ipywidgets
from traitlets import Dict, Unicode

Tone = Literal["plain", "good", "bad"]


def static_file(path: Path) -> Any:
    """A script as a trait. Given as plain text, it makes anywidget keep every widget."""
    return Unicode(path.read_text(encoding="utf-8")).tag(sync=True)


STATIC = Path(__file__).parents[1] / "static"


class Html(anywidget.AnyWidget):
    """Our own markup, shown as it is: whoever makes it escapes the users' text.

    A click on an element with `data-action="a"` calls `on_action("a")`, and an arrow key or Delete
    on it `on_key("a", key)`. Dragging one that has `data-drag` onto an element with `data-drop="b"`
    calls `on_drop("a", "b")`, by mouse or by touch. Focus stays on the same action when it redraws.
    `data-clicked` is the class that an element takes from its click until the next redraw.
    """

    _esm = static_file(STATIC / "html.js")
    html = Unicode().tag(sync=True)
    role = Unicode().tag(sync=True)

    def __init__(
        self,
        html: str = "",
        css: str = "",
        *,
        role: str = "",
        on_action: Callable[[str], object] | None = None,
        on_key: Callable[[str, str], object] | None = None,
        on_drop: Callable[[str, str], object] | None = None,
    ) -> None:
        super().__init__(html=html, role=role, _dom_classes=css.split())
        self._listeners = {"action": on_action, "key": on_key, "drop": on_drop}
        self.on_msg(self._hear)

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if listener := self._listeners.get(message.get("event", "")):
            listener(*message["details"])


def action_button(
    action: str, inside: str, css: str, more: str = "", label: str = "", pressed: bool | None = None
) -> str:
    """A button for an `Html`. `inside` and the attributes `more` are markup; `label` is text."""
    if label:
        more += f' title="{escape(label)}" aria-label="{escape(label)}"'
    if pressed is not None:
        more += f' aria-pressed="{str(pressed).lower()}"'
    known = f'type="button" class="{css}" data-action="{escape(action)}"'
    return f"<button {known} {more}>{inside}</button>"


class Status(Html):
    """A line that says what happened and what to do next. Screen readers read it out."""

    def __init__(self, css: str = "") -> None:
        super().__init__(css=f"kit-status {css}", role="status")
        self.text = ""

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Show plain text. Good and bad news also get a sign, as colour alone is not enough."""
        self.text = text
        self.html = tag("p", text, f"kit-{tone}") if text else ""


def tag(name: str, text: str, css: str = "") -> str:
    """Plain text inside one HTML element."""
    classes = f' class="{css}"' if css else ""
    return f"<{name}{classes}>{escape(text)}</{name}>"


def dropdown(label: str, options: Iterable[object], css: str, **more: object) -> Any:
    return ipywidgets.Dropdown(options=options, description=label, _dom_classes=[css], **more)


def row(*children: Any, css: str = "") -> Any:
    """Widgets side by side, which wrap in a narrow window."""
    return ipywidgets.Box(children, _dom_classes=["kit-row", *css.split()])


def column(*children: Any, css: str = "") -> Any:
    return ipywidgets.Box(children, _dom_classes=["kit-column", *css.split()])


def set_visible(widget: Any, visible: bool) -> None:
    """Hide a widget, or show it again. In JupyterLite, a display of None never reaches the page."""
    widget.layout.display = "" if visible else "none"


def family(widget: Any) -> Iterator[Any]:
    """A widget and all that it holds. Each stays in the kernel's memory until it is closed."""
    for child in getattr(widget, "children", ()):
        yield from family(child)
    yield widget
    yield from (getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part))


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
        self.text, self._writes = text, self._writes + 1
        self.written = {"text": text, "round": self._round, "writes": self._writes}

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "typed":
            self.text = message["text"]
            self._on_type()
        elif message.get("event") == "entered" and message.get("round") == self._round:
            self.text = message["text"]
            self._on_enter()
