"""Plays anything that goes in steps, such as a flight or a game's shots, and its controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets
from traitlets import Bool, HasTraits, Int

from torpedo_edu.language import _
from torpedo_edu.pictures.space import fitted, haul_sign, world_picture
from torpedo_edu.spaceship import Flight
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface

if TYPE_CHECKING:
    from torpedo_edu.spaceship.drift import DriftStep

FRAME_SECONDS = 0.035
MOVING = 0.7  # the share of a gliding step's time in which things move; then they rest
STEP_SECONDS, LONGEST_SECONDS = 0.55, 15


class Film(NamedTuple):
    """`draw(position, share)` shows step number `position`, of which this share is done."""

    length: int
    draw: Callable[[int, float], object]
    seconds: float  # for each step
    glides: bool = False  # if not, a step is only ever drawn whole
    lingers_at: int | None = None
    skippable: bool = True  # with animation off, playing goes straight to the end


def controls() -> dict[str, tuple[str, str, str]]:
    """Each button's label, icon and CSS class, under the name of the method that it calls."""
    return {
        "rewind": (_("Rewind"), "fast-backward", ""),
        "back": (_("Step back"), "step-backward", "kit-repeats"),
        "play": (_("Run"), "play", ""),
        "pause": (_("Pause"), "pause", ""),
        "step": (_("Step"), "step-forward", "kit-repeats"),
        "finish": (_("To the end"), "fast-forward", ""),
    }


class Playback(HasTraits):
    """`on_step(index)` is called as each step begins, and with None back at the start.

    `on_end()` follows the last step. `position` counts the steps that have begun.
    """

    position, playing = Int(0), Bool(False)

    def __init__(
        self,
        screen: Screen,
        on_step: Callable[[int | None], object] = lambda _index: None,
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self._screen, self._on_step, self._on_end = screen, on_step, on_end
        self.timer = f"playback-{id(self)}"
        self.film: Film | None = None
        self._under_way = False

    @property
    def length(self) -> int:
        return self.film.length if self.film else 0

    def load(self, film: Film | None, position: int = 0) -> None:
        """Show a film after so many steps, and wait. None leaves the board to somebody else."""
        self.film = film
        self._jump(position)

    def play(self) -> None:
        """Go on to the end; from the end, start again."""
        if not (film := self.film) or self.playing:
            return
        if self._under_way:
            self.playing = True
            return
        if self.position == film.length:
            self.rewind()
        if not film.length or self._skips(film):
            self.finish()
            return
        self.playing = True
        if film.glides:
            self._glide(film, self.position + 1)
        else:
            self._screen.after(film.seconds, lambda: self._cut(film), self.timer)

    def pause(self) -> None:
        """Stop, as soon as nothing is between two cells."""
        self.playing = False
        if not self._under_way:
            self._screen.cancel(self.timer)

    def step(self) -> None:
        """Take the next step, and stop."""
        film, self.playing = self.film, False
        if film and film.glides and self.position < film.length and self._screen.animated:
            self._glide(film, self.position + 1)
        else:
            self.go_to(self.position + 1)

    def back(self) -> None:
        self.go_to(self.position - 1)

    def rewind(self) -> None:
        self._jump(0)

    def finish(self) -> None:
        self.go_to(self.length)

    def go_to(self, position: int) -> None:
        """Stop, and show how things stand after this many steps."""
        self._jump(max(0, min(position, self.length)))
        if self.film and position >= self.length:
            self._on_end()

    def button(self, action: str, css: str) -> Any:
        """One of the `controls`, as a widget."""
        label, icon, kind = controls()[action]
        return self._screen.button(label, getattr(self, action), f"{css} {kind}", icon)

    def replay_button(self, css: str) -> Any:

        def follow(_change: object) -> None:
            button.description = _("Pause") if self.playing else _("Replay")
            button.icon = "pause" if self.playing else "play"

        button = self._screen.button(
            _("Replay"), lambda: self.pause() if self.playing else self.play(), css, "play"
        )
        self.observe(self._screen.guarded(follow), "playing")
        return button

    def slider(self, label: str, css: str) -> Any:
        """For the film that is loaded. If that is playing, it plays on from where this is left."""

        def seek(change: Any) -> None:
            if change["new"] != self.position:
                plays_on = self.playing and change["new"] < self.length
                self.go_to(change["new"])
                if plays_on:
                    self.play()

        slider = ipywidgets.IntSlider(self.position, 0, self.length, description=label)
        slider.observe(self._screen.guarded(seek), "value")
        self.observe(lambda change: setattr(slider, "value", change["new"]), "position")
        return slider.add_class(css)

    def _skips(self, film: Film) -> bool:
        return film.skippable and not self._screen.animated

    def _jump(self, position: int, playing: bool = False) -> None:
        self._screen.cancel(self.timer)
        self._under_way, self.playing, self.position = False, playing, position
        if self.film:
            self.film.draw(position, 1)
            self._on_step(position - 1 if position else None)

    def _cut(self, film: Film) -> None:
        if self.position + 1 == film.length or self._skips(film):
            self.finish()
        else:
            self._jump(self.position + 1, playing=True)
            self._screen.after(film.seconds, lambda: self._cut(film), self.timer)

    def _glide(self, film: Film, position: int) -> None:
        self.position, self._began, self._under_way = position, monotonic(), True
        self._on_step(position - 1)
        self._frame(film)

    def _frame(self, film: Film) -> None:
        """The clock decides how far things are, so a slow computer drops frames and keeps time."""
        gone = (monotonic() - self._began) / film.seconds
        share = min(1, gone / MOVING) if self._screen.animated else 1
        film.draw(self.position, share * share * (3 - 2 * share))
        if share < 1:
            self._screen.after(FRAME_SECONDS, lambda: self._frame(film), self.timer)
        else:
            rest = film.seconds * (2 if self.position == film.lingers_at else 1 - MOVING)
            self._screen.after(rest, lambda: self._rested(film), self.timer)

    def _rested(self, film: Film) -> None:
        self._under_way = False
        if self.position == film.length or (self.playing and self._skips(film)):
            self.finish()
        elif self.playing:
            due = (monotonic() - self._began) / film.seconds if film.seconds < FRAME_SECONDS else 1
            self._glide(film, min(film.length, self.position + max(1, int(due))))


def flight_film(
    surface: Surface, flight: Flight, drift: Sequence["DriftStep"] = (), **marks: Any
) -> Film:
    """The flight's steps, then the drift's. `marks`, such as a goal, go to `world_picture`."""
    worlds = [flight.start, *(step.world for step in flight.steps)]
    worlds += [step.world for step in drift]

    def draw(position: int, share: float) -> None:
        done = position - (share < 1)
        steps = flight.steps[:done]
        path = replace(flight, steps=steps) if steps else None
        picture = world_picture(
            worlds[done], path=path, towards=worlds[position], share=share, **marks
        )
        if steps and steps[-1].collected and done == len(steps) and share == 1:
            cell = steps[-1].world.ships[flight.ship].cell
            picture = picture.plus(
                fitted(haul_sign(cell, steps[-1].collected), flight.start.board.size)
            )
        surface.show(picture)

    length = len(worlds) - 1
    seconds = min(STEP_SECONDS, LONGEST_SECONDS / max(1, length))
    bump = len(flight.steps) if flight.stopped else None
    return Film(length, draw, seconds, glides=True, lingers_at=bump)
