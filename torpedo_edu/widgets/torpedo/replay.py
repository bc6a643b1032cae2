"""Shots played again, one by one."""

from collections.abc import Callable, Iterable
from typing import Any

from ipywidgets import HTML, VBox

from torpedo_edu.arena.standpoint import result
from torpedo_edu.grid import parse_cells
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import shots_picture
from torpedo_edu.submarines import Fleet
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.widgets.base.controls import row
from torpedo_edu.widgets.base.playback import Film, Playback
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface

SHOT_SECONDS = 0.45


def play_shots(playback: Playback, shots: int, show: Callable[[int], object]) -> Any:
    """Open the playback on the last shot, and return its row of controls."""
    film = Film(shots, lambda number, _share: show(number), SHOT_SECONDS, skippable=False)
    playback.load(film, shots)
    back, step = playback.button("back", "torpedo-back"), playback.button("step", "torpedo-step")
    back.description, back.tooltip = "", _("Previous shot")
    step.description, step.tooltip = "", _("Next shot")
    slider = playback.slider(_("Shot"), "torpedo-slider")
    return row(playback.replay_button("torpedo-play"), back, step, slider, css="torpedo-timeline")


class Replay(Screen):
    """A screen that plays these shots at this fleet. It opens on the last one."""

    def __init__(self, fleet: Fleet | str, shots: Iterable[str] | str) -> None:
        self._fleet, self._shots = Fleet.parse(fleet), parse_cells(shots)
        self._surface = Surface(shots_picture(self._fleet, self._shots), "torpedo-ocean")
        super().__init__("torpedo-replay", "torpedo-status")
        self.playback = Playback(self)
        self.show(self._surface, play_shots(self.playback, len(self._shots), self._show_shot))

    def _show_shot(self, number: int) -> None:
        shots = self._shots[:number]
        self._surface.show(shots_picture(self._fleet, shots))
        if shots:
            told = result(shots[-1], shot_at(self._fleet, shots).view[shots[-1]])
            self.status.say(_("Shot {number}: {result}").format(number=number, result=told))
        else:
            self.status.say(_("Before the first shot."))


def replay_under(heading: str, fleet: Fleet, shots: Iterable[str]) -> Any:
    """The same, under some HTML."""
    return VBox([HTML(heading), Replay(fleet, shots)])
