"""Plays a flight on a board: smoothly, or one step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import Any

from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import haul_sign, world_picture
from torpedo_edu.spaceship import Flight, World
from torpedo_edu.spaceship.drift import DriftStep
from torpedo_edu.widgets.base.controls import row
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
from torpedo_edu.widgets.space.commentary import Remark, drift_remarks, step_remarks

FRAME_SECONDS, STEP_SECONDS, LONGEST_SECONDS = 0.035, 0.55, 15
MOVING = 0.7  # the share of a step's time in which the ship moves; then it rests


class FlightAnimator:
    """`on_step(index)` is called as each step begins, and with None back at the start.

    The steps of the flight come first, then those of the drift. `on_end()` follows the last.
    `draw` is `world_picture`, or that with some arguments filled in, such as a goal.
    """

    def __init__(
        self,
        screen: Screen,
        surface: Surface,
        on_step: Callable[[int | None], object] = lambda _index: None,
        on_end: Callable[[], object] = lambda: None,
        draw: Callable[..., Picture] = world_picture,
    ) -> None:
        self._screen, self._surface = screen, surface
        self._on_step, self._on_end, self.draw = on_step, on_end, draw
        self.timer = f"flight-{id(self)}"
        self.flight: Flight | None = None
        self.drift: Sequence[DriftStep] = ()
        self._worlds: list[World] = []
        self.position = 0  # how many steps have begun
        self.playing = self._under_way = False

    @property
    def length(self) -> int:
        """The number of steps, with those of the drift."""
        return max(0, len(self._worlds) - 1)

    @property
    def running(self) -> tuple[int | None, int | None]:
        """The slot and the place in the tray of the latest step's die, ready for `light`."""
        steps = self.flight.steps if self.flight else ()
        if not 1 <= self.position <= len(steps):
            return None, None
        return steps[self.position - 1].slot, steps[self.position - 1].tray_slot

    def load(self, flight: Flight, drift: Sequence[DriftStep] = ()) -> None:
        """Show the start of a flight, and wait."""
        self.flight, self.drift = flight, drift
        self._worlds = [flight.start, *(step.world for step in flight.steps)]
        self._worlds += [step.world for step in drift]
        self.rewind()

    def unload(self) -> None:
        """Stop, and leave the board to somebody else."""
        self._stop()
        self.flight, self.drift, self._worlds, self.position = None, (), [], 0

    def play(self) -> None:
        """Go on to the end; from the end, start again. With animation off it is there at once."""
        if not self.flight or self.playing:
            return
        if self._under_way:
            self.playing = True
            return
        if self.position == self.length:
            self.rewind()
        if self._screen.animated and self.length:
            self.playing = True
            self._begin(self.position + 1)
        else:
            self.finish()

    def pause(self) -> None:
        """Stop when the running step is done."""
        self.playing = False

    def step(self) -> None:
        """Take the next step, and stop."""
        self.playing = False
        if self.position < self.length and self._screen.animated:
            self._begin(self.position + 1)
        else:
            self.go_to(self.position + 1)

    def back(self) -> None:
        """Undo one step."""
        self.go_to(self.position - 1)

    def rewind(self) -> None:
        """Back to the start."""
        self._jump(0)

    def finish(self) -> None:
        """Straight to the end."""
        self.go_to(self.length)

    def go_to(self, position: int) -> None:
        """Show the world after this many steps."""
        self._jump(max(0, min(position, self.length)))
        if self.flight and position >= self.length:
            self._on_end()

    def remarks(self, index: int) -> list[Remark]:
        """What a step did, each thing with its rule."""
        flown = self.length - len(self.drift)
        if self.flight and index < flown:
            return step_remarks(self.flight, index)
        return drift_remarks(self._worlds[index], self.drift[index - flown])

    def words(self, index: int) -> str:
        """What a step did."""
        return " ".join(remark.what for remark in self.remarks(index))

    def controls(self) -> Any:
        """A row of buttons: rewind, back, play, pause, step."""
        button = self._screen.button
        return row(
            button(_("Rewind"), self.rewind, "space-rewind", "fast-backward"),
            button(_("Step back"), self.back, "space-back kit-repeats", "step-backward"),
            button(_("Step"), self.step, "space-step kit-repeats", "step-forward"),
            button(_("Run"), self.play, "space-play", "play"),
            button(_("Pause"), self.pause, "space-pause", "pause"),
        )

    def _stop(self) -> None:
        self.playing = self._under_way = False
        self._screen.cancel(self.timer)

    def _jump(self, position: int) -> None:
        self._stop()
        if self.flight:
            self.position = position
            self._show(1)
            self._on_step(position - 1 if position else None)

    def _begin(self, position: int) -> None:
        self.position, self._began, self._under_way = position, monotonic(), True
        self._on_step(position - 1)
        self._frame()

    def _frame(self) -> None:
        """The clock decides how far the ship is, so a slow computer drops frames and keeps time."""
        seconds = min(STEP_SECONDS, LONGEST_SECONDS / self.length)
        gone = (monotonic() - self._began) / seconds
        share = min(1, gone / MOVING) if self._screen.animated else 1
        self._show(share * share * (3 - 2 * share))
        if share < 1:
            self._screen.after(FRAME_SECONDS, self._frame, self.timer)
        else:
            stopped = (
                self.flight and self.flight.stopped and self.position == len(self.flight.steps)
            )
            rest = seconds * (2 if stopped else 1 - MOVING)
            self._screen.after(rest, lambda: self._rested(seconds), self.timer)

    def _rested(self, seconds: float) -> None:
        self._under_way = False
        if self.position == self.length or (self.playing and not self._screen.animated):
            self.finish()
        elif self.playing:
            late = int((monotonic() - self._began) / seconds) if seconds < FRAME_SECONDS else 1
            self._begin(min(self.length, self.position + max(1, late)))

    def _show(self, share: float) -> None:
        if not self.flight:
            return
        done = self.position - (share < 1)
        steps = self.flight.steps[:done]
        picture = self.draw(
            self._worlds[done],
            path=replace(self.flight, steps=steps) if steps else None,
            towards=self._worlds[self.position],
            share=share,
        )
        if steps and steps[-1].collected and done == len(steps) and share == 1:
            cell = steps[-1].world.ships[self.flight.ship].cell
            picture = picture.plus(haul_sign(cell, steps[-1].collected))
        self._surface.show(picture)
