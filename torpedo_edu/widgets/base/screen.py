"""What all screens share: a language, a status line, safe callbacks, timers and tidying up."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, ParamSpec, Self
from weakref import WeakSet

import anywidget
import ipywidgets
from traitlets import Bool, Unicode

from torpedo_edu.errors import KitError
from torpedo_edu.jupyter import outputs
from torpedo_edu.language import _, get_language, using_language
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Picture, Rect, Text, stacked
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import STATIC, Status, family, static_file
from torpedo_edu.widgets.base.surface import Surface

Arguments = ParamSpec("Arguments")

_COLOURS = "".join(
    f"--kit-{name.replace('_', '-')}:{value};"
    for name, value in asdict(SCREEN).items()
    if isinstance(value, str)
)
_STYLES = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
_animation: bool | None = None  # until somebody chooses, the system's "reduce motion" decides
_screens: "WeakSet[Screen]" = WeakSet()


def set_animation(on: bool) -> None:
    """Turn movement on or off for every screen of this notebook, now and from now on."""
    global _animation
    _animation = bool(on)
    for screen in list(_screens):
        screen.animated = _animation


class _Frame(anywidget.AnyWidget):
    _esm = static_file(STATIC / "frame.js")
    _css = Unicode(f".kit-screen{{{_COLOURS}}}{_STYLES}").tag(sync=True)
    language = Unicode().tag(sync=True)
    animated = Bool(True).tag(sync=True)


class Screen(ipywidgets.VBox):  # type: ignore[misc]
    """A card of widgets, which keeps the language that it was made in."""

    animated = Bool(True)

    def __init__(self, css: str = "", status_css: str = "") -> None:
        self.language = get_language()
        self.status = Status(status_css)
        self._timers: dict[str, tuple[Callable[[], None], asyncio.TimerHandle | None]] = {}
        self._frame = _Frame(language=self.language, _dom_classes=["kit-hidden"])
        self._frame.on_msg(lambda *_message: setattr(self, "animated", bool(_animation)))
        super().__init__([self._frame, self.status], _dom_classes=["kit-screen", *css.split()])
        self.observe(self._announce_animation, "animated")
        self.animated = _animation is not False
        _screens.add(self)

    def show(self, *parts: Any) -> None:
        """Replace what is on the card; `self.status` comes last unless it is among the parts.

        Widgets that are no longer on the card are closed. Hide those that will be needed again.
        """
        before = list(family(self))
        placed = any(each is self.status for part in parts for each in family(part))
        self.children = (self._frame, *parts, *(() if placed else (self.status,)))
        kept = set(family(self))
        for widget in before:
            if widget not in kept:
                widget.close()

    def guarded(self, action: Callable[Arguments, object]) -> Callable[Arguments, None]:
        """Wrap every callback in this: a notebook hides its errors, so it seems dead."""

        def callback(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
            with using_language(self.language):
                try:
                    action(*args, **kwargs)
                except KitError as error:
                    self.status.say(error.message, "bad")
                except Exception as error:
                    logging.getLogger(__name__).debug("A callback failed", exc_info=True)
                    message = _("Something went wrong: {error}")
                    self.status.say(message.format(error=f"{type(error).__name__}: {error}"), "bad")

        return callback

    def button(
        self, label: str, action: Callable[[], object], css: str = "", icon: str = ""
    ) -> Any:
        """`css` may hold kit-primary, or kit-repeats for a button meant for quick clicks."""
        button = ipywidgets.Button(description=label, icon=icon, _dom_classes=css.split())
        button.on_click(self.guarded(lambda _button: button.disabled or action()))
        return button

    def switch(
        self, label: str, value: bool, action: Callable[[bool], object] = bool, css: str = ""
    ) -> Any:
        box = ipywidgets.Checkbox(value, description=label, indent=False, _dom_classes=css.split())
        box.observe(self.guarded(lambda change: action(change["new"])), "value")
        return box

    def text_box(
        self, label: str, value: str, action: Callable[[], object], css: str, example: str = ""
    ) -> Any:
        """It acts when Enter is pressed, and not when it merely loses the focus."""
        box = ipywidgets.Text(value, description=label, placeholder=example, _dom_classes=[css])
        box.on_msg(
            self.guarded(lambda _box, said, _data: said.get("event") == "submit" and action())
        )
        return box

    def animation_switch(self) -> Any:
        """A tick box that turns movement on or off in the whole notebook."""

        def choose(on: bool) -> None:
            if on != self.animated:
                set_animation(on)

        return self.switch(_("Animation"), self.animated, choose, "kit-animation")

    def _announce_animation(self, _change: object) -> None:
        self._frame.animated = self.animated
        for widget in family(self):
            if "kit-animation" in getattr(widget, "_dom_classes", ()):
                widget.value = self.animated

    def after(self, seconds: float, action: Callable[[], object], name: str = "") -> None:
        """Do something later, while the kernel stays free. It replaces the timer of that name."""
        self.cancel(name)

        def ring() -> None:
            self._timers.pop(name, None)
            self.guarded(action)()

        try:
            self._timers[name] = ring, asyncio.get_running_loop().call_later(seconds, ring)
        except RuntimeError:  # outside a kernel, only `skip` rings it
            self._timers[name] = ring, None

    def pause(self, seconds: float, then: Callable[[], object], name: str = "") -> None:
        """Like `after`, for a wait that is only for the eye: without animation there is none."""
        if self.animated:
            self.after(seconds, then, name)
        else:
            then()

    def cancel(self, name: str = "") -> None:
        _ring, handle = self._timers.pop(name, (None, None))
        if handle:
            handle.cancel()

    def skip(self, name: str = "") -> bool:
        """Ring a timer now. False if none of that name is waiting."""
        ring, _handle = self._timers.get(name, (None, None))
        self.cancel(name)
        if ring:
            ring()
        return ring is not None

    def still(self) -> Picture | None:
        """What a saved notebook shows in place of the screen. It must give no secret away."""
        return next((each.picture for each in family(self) if isinstance(each, Surface)), None)

    def present(self) -> Self:
        """Display it now, and not again if it is also the cell's last value."""
        outputs.present(self)
        return self

    def close(self) -> None:
        """Stop the timers and free every widget."""
        for name in list(getattr(self, "_timers", ())):
            self.cancel(name)
        _screens.discard(self)
        if self.comm is not None:
            for widget in list(family(self)):
                if widget is not self:
                    widget.close()
        super().close()

    def bundle(self) -> dict[str, object]:
        """The live widget, and a picture for when its kernel is gone."""
        with using_language(self.language):
            note, still = _("Run this cell to begin: click it and press Shift+Enter."), self.still()
        width = 9 * len(note)
        banner = (
            Rect(0, 0, width, 36, SCREEN.accent, radius=8),
            Text(width / 2, 18, note, 15, SCREEN.ink),
        )
        picture = stacked([Picture(width, 36, banner, note), *([still] if still else [])])
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "image/svg+xml": to_svg(picture),
            "text/plain": f"<{type(self).__name__}>",
        }

    def _ipython_display_(self) -> None:
        outputs.present(self)
