"""A run as a film of its lines: after each, the board or the console, and the variables."""

from dataclasses import replace
from html import escape
from itertools import groupby
from typing import Any

from torpedo_edu.course.console import Transcript
from torpedo_edu.course.tracing import MAX_MOMENTS, Moment, moments_of
from torpedo_edu.course.verdict import Run
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import tag
from torpedo_edu.widgets.base.playback import Film, flight_film

LINE_SECONDS = 0.6
_START = Moment(0, (), Transcript(), 0, 0)


class Stepper:
    """A bot's game is too long to go through, so it begins at the shot that is showing."""

    def __init__(self, player: Any, run: Run) -> None:
        shown = player.playback.position if run.shots else 0
        first = max(0, min(shown, len(run.shots) - 1))
        self._player, self._run = player, run
        self._moments = [_START._replace(calls=first), *moments_of(run, first)]
        self._lines = tuple(moment.line for moment in self._moments[1:])
        self.film = Film(len(self._lines), self._draw, LINE_SECONDS, skippable=False)

    def run_at(self, index: int | None) -> Run:
        """With the lines for its steps, and what it has printed up to this one."""
        said = self._moments[0 if index is None else index + 1].said
        return replace(self._run, lines=self._lines, output=said.text)

    def _draw(self, position: int, _share: float) -> None:
        player, run, moment = self._player, self._run, self._moments[position]
        scene = run.scene
        if run.fleet:
            from torpedo_edu.pictures.sea import shots_picture

            player.surface.show(shots_picture(run.fleet, run.shots[: moment.calls]))
        elif scene.flight and player.has_board:
            film = flight_film(
                player.surface, scene.flight, goal=scene.goal, highlight=scene.highlight
            )
            film.draw(min(moment.flown, film.length), 1)
        player.show_said(moment.said)
        player.variables.html = self._table(position)

    def _table(self, position: int) -> str:
        """What the line has just changed is marked."""
        moment, before = self._moments[position], self._moments[max(0, position - 1)].variables
        title = _("After line {line}").format(line=moment.line) if position else _("At the start")
        if position == MAX_MOMENTS:
            title += " · " + _("Only the first {count} steps are shown.").format(count=position)
        html = tag("b", title) + tag("i", _("No variables yet")) * (not moment.variables)
        for function, variables in groupby(moment.variables, lambda each: each.function):
            boxes = "".join(
                f'<div class="{"course-changed" * (each not in before)}">'
                f"{tag('dt', each.name)}{tag('dd', each.value)}</div>"
                for each in variables
            )
            html += tag("code", f"{function}():") * bool(function) + f"<dl>{boxes}</dl>"
        return f'<div tabindex="0" role="group" aria-label="{escape(_("Variables"))}">{html}</div>'
