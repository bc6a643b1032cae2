"""The clock that runs while a player arranges the dice."""

from collections.abc import Callable
from math import ceil
from time import monotonic

from torpedo_edu.widgets.base.controls import Html
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space import signs


class Countdown(Html):
    """`limit` is what a full bar stands for, and `on_end()` is called when the time is up."""

    def __init__(self, screen: Screen, limit: int | None, on_end: Callable[[], object]) -> None:
        super().__init__()
        self._screen, self._limit, self._on_end = screen, limit, on_end

    def start(self, seconds: float) -> None:
        """Count down from here."""
        self._tick(monotonic() + seconds)

    def stop(self) -> None:
        """Take the clock away."""
        self._screen.cancel("clock")
        self.html = ""

    def _tick(self, deadline: float) -> None:
        left = deadline - monotonic()
        if left > 0:
            self.html = signs.clock(ceil(left), self._limit or ceil(left))
            self._screen.after(left % 1 or 1, lambda: self._tick(deadline), "clock")
        else:
            self._on_end()
