"""After a game: the winner, both fleets, the figures, the coach's review, and any shots again."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import ipywidgets
from ipywidgets import HTML, VBox

from torpedo_edu.arena.standpoint import last_shot, result
from torpedo_edu.grid import parse_cells
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import grid_picture, shots_picture
from torpedo_edu.pictures.sea_scenes import chances_picture, outcome_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.submarines import Duel, Fleet, Mark
from torpedo_edu.submarines.bots.coach import ShotReview, review
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.widgets.base.controls import Html, column, row, tag
from torpedo_edu.widgets.base.playback import Film, Playback
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
from torpedo_edu.widgets.torpedo.battle import waters

# The chances are estimates, so a shot this near the best one counts as being as good.
AS_GOOD = 0.9
SHOT_SECONDS = 0.45


class Ending(ipywidgets.Box):  # type: ignore[misc]
    """`player` is the one who looks at the screen, or None when both do.

    `winner` is for a duel that ended before a fleet was sunk, as when somebody gave up.
    """

    def __init__(
        self,
        screen: Screen,
        duel: Duel,
        names: Sequence[str],
        player: int | None,
        *,
        winner: int | None = None,
        buttons: Iterable[Any] = (),
    ) -> None:
        self.screen, self.duel, self.names, self.player = screen, duel, names, player
        winner = duel.winner if winner is None else winner
        self._left = (winner if player is None else player) or 0
        self._won = player in (None, winner)
        self._verdict = _("The game is over.")
        if winner is not None:
            verdict = _("You win!") if winner == player else _("{name} wins!")
            self._verdict = verdict.format(name=names[winner])
        self._reviews: dict[int, list[ShotReview]] = {}

        self.own = Surface(grid_picture(duel.rules.size), "torpedo-own")
        self.target = Surface(grid_picture(duel.rules.size), "torpedo-target")
        self._review = Html(css="torpedo-review")
        self.playback = Playback(screen)
        controls = play_shots(self.playback, len(duel.shots), self._show)
        seas = []
        for owner, grid in ((self._left, self.own), (1 - self._left, self.target)):
            title = _("Your fleet") if owner == player else _("Fleet: {name}")
            heading = Html(tag("h3", title.format(name=names[owner])))
            seas.append(waters(heading, grid))
        side = column(Html(self._summary(), "torpedo-summary"), self._review, css="torpedo-result")
        outcome = row(row(*seas, css="torpedo-seas"), side, css="torpedo-outcome")
        parts = [outcome, row(controls, *buttons)]
        super().__init__(parts, _dom_classes=["kit-column", "torpedo-ending"])
        # The review takes a moment, and the result should not wait for it.
        screen.after(0.3, self._consult_coach, "review")

    def close(self) -> None:
        self.screen.cancel("review")
        self.playback.pause()
        super().close()

    def _summary(self) -> str:
        order = self._left, 1 - self._left
        marks = [list(self.duel.view(player).marks.values()) for player in order]
        hits = [len(each) - each.count(Mark.MISS) for each in marks]
        figures: dict[str, Sequence[object]] = {
            _("Shots"): [len(each) for each in marks],
            _("Hits"): hits,
            _("Accuracy"): [
                f"{n / (len(all_) or 1):.0%}" for n, all_ in zip(hits, marks, strict=True)
            ],
        }
        head = "".join(f"<th>{escape(self.names[player])}</th>" for player in order)
        body = "".join(
            f"<tr><th>{label}</th><td>{first}</td><td>{second}</td></tr>"
            for label, (first, second) in figures.items()
        )
        return (
            f"{to_svg(outcome_picture(self._won))}<h2>{escape(self._verdict)}</h2>"
            f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def _consult_coach(self) -> None:
        players = (0, 1) if self.player is None else (self.player,)
        self._reviews = {player: review(self.duel, player) for player in players}
        self._show(self.playback.position)

    def _show(self, shots: int) -> None:
        duel, at_end = self.duel.after(shots), shots == len(self.duel.shots)
        shooter, turn = (shots - 1) % 2, (shots - 1) // 2
        judged = self._reviews.get(shooter, [])[turn : turn + 1] if shots else []
        for player, surface in ((1 - self._left, self.own), (self._left, self.target)):
            view = duel.view(player)
            best = [each.best for each in judged if player == shooter and not at_end]
            fleet = duel.fleets[1 - player]
            surface.show(grid_picture(view.size, fleet, view, last=last_shot(view), highlight=best))
        reviewed = shooter if judged and not at_end else self._left
        self._chart(reviewed, (shots - 1 - reviewed) // 2)
        if at_end:
            advice = _("Move the slider to compare each shot with the best one.")
            self.screen.status.say(f"{self._verdict} {advice}", "good" if self._won else "plain")
        elif not shots:
            self.screen.status.say(_("Before the first shot."))
        else:
            shot = duel.shots[-1]
            told = f"{self.names[shooter]}: {result(shot.cell, shot.mark)}"
            self.screen.status.say(" ".join([told, *map(_compared, judged)]))

    def _chart(self, player: int, turn: int) -> None:
        if reviews := self._reviews.get(player):
            chances = [(each.chance, each.best_chance) for each in reviews]
            picture = chances_picture(chances, turn if turn >= 0 else None)
            score = _("Best choice: {good} of {all}")
            score = score.format(good=sum(map(_as_good, reviews)), all=len(reviews))
            score = score if self.player is not None else f"{self.names[player]} – {score}"
            self._review.html = f"{tag('b', score)}{to_svg(picture)}<p>{picture.description}</p>"


def _as_good(shot: ShotReview) -> bool:
    return shot.chance >= AS_GOOD * shot.best_chance


def _compared(shot: ShotReview) -> str:
    if _as_good(shot):
        message = _("Its chance was {chance:.0%}: no cell was clearly better.")
    else:
        message = _(
            "Its chance was {chance:.0%}. The best cell was {best}, with {best_chance:.0%}."
        )
    return message.format(**shot._asdict())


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
