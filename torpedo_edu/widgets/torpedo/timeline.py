"""Buttons and a slider that move through the shots of a game."""

from collections.abc import Callable

import ipywidgets

from torpedo_edu.language import _
from torpedo_edu.widgets.base.screen import Screen

STEP_SECONDS = 0.45


class Timeline(ipywidgets.Box):  # type: ignore[misc]
    """Calls `on_step` with the number of shots to show, from 0 to `shots`."""

    def __init__(
        self, screen: Screen, shots: int, on_step: Callable[[int], object], start: int = 0
    ) -> None:
        self.screen = screen
        self.slider = ipywidgets.IntSlider(
            start, 0, shots, description=_("Shot"), _dom_classes=["torpedo-slider"]
        )
        self.slider.observe(screen.guarded(lambda change: on_step(change["new"])), "value")
        self._playing = False
        self._play = screen.button(_("Replay"), self._toggle, "torpedo-play", "play")
        back = screen.button("", lambda: self.step(-1), "torpedo-back kit-repeats", "step-backward")
        on = screen.button("", lambda: self.step(1), "torpedo-step kit-repeats", "step-forward")
        back.tooltip, on.tooltip = _("Previous shot"), _("Next shot")
        parts = [self._play, back, on, self.slider]
        super().__init__(parts, _dom_classes=["kit-row", "torpedo-timeline"])

    def step(self, shots: int) -> None:
        """Pause, and go on or back."""
        self._set_playing(False)
        self.slider.value += shots

    def close(self) -> None:
        self.screen.cancel("timeline")
        super().close()

    def _toggle(self) -> None:
        if not self._playing and self.slider.value == self.slider.max:
            self.slider.value = 0
        self._set_playing(not self._playing)

    def _tick(self) -> None:
        self.slider.value += 1
        self._set_playing(self.slider.value < self.slider.max)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._play.description = _("Pause") if playing else _("Replay")
        self._play.icon = "pause" if playing else "play"
        if playing:
            self.screen.after(STEP_SECONDS, self._tick, "timeline")
        else:
            self.screen.cancel("timeline")
