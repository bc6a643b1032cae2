"""The difficulty lab: sliders for the rules of Space Heroes, and charts of what they give."""

from dataclasses import replace
from functools import partial
from html import escape
from statistics import fmean
from typing import Any

import ipywidgets

from torpedo_edu.chance import seed_or_new
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures.lab_picture import lab_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Rules, preset, recommend, simulate
from torpedo_edu.spaceship.play.crews import Crew
from torpedo_edu.spaceship.rules import CLASSIC
from torpedo_edu.spaceship.simulation.dials import RANGES, as_code, labels, positions_of, rules_at
from torpedo_edu.spaceship.simulation.games import margin, one_decimal
from torpedo_edu.spaceship.simulation.pilots import PILOTS, pilot_title
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset_title
from torpedo_edu.spaceship.simulation.tuning import affordable_games, fuel_for
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space.screens import SpaceScreen

# Turns to simulate for the charts, and again for the advice, when a slider moves.
QUICK_TURNS = 2400
CLOSER_LOOK = 5
# A held arrow key moves a slider many times; only the last position is simulated.
SETTLE_SECONDS = 0.15


def open_lab(players: int = 3, seed: int | None = 1) -> "Lab":
    """Show the difficulty lab. `.rules`, `.result` and `.advice` hold what it last measured."""
    return Lab(players, seed).present()


class Lab(Screen):
    """Sliders on the left, charts on the right, and a recommendation below."""

    def __init__(self, players: int = 3, seed: int | None = 1) -> None:
        check_number("players", players, *RANGES["players"])
        self.seed = seed_or_new(seed)
        super().__init__("space-lab", "lab-status")
        self._base = CLASSIC
        start = positions_of(CLASSIC) | {"players": players}
        self.sliders = {
            name: self._slider(name, label, start[name], *RANGES[name])
            for name, label in labels().items()
        }
        self.sliders["players"].observe(self.guarded(self._players_changed), "value")
        self.pilot = ipywidgets.SelectionSlider(
            options=[(pilot_title(name), name) for name in PILOTS],
            value="beginner",
            description=_("Pilots"),
            continuous_update=False,
            _dom_classes=["lab-pilot"],
        )
        self.pilot.observe(self.guarded(self._changed), "value")
        self.equal_turns = self.switch(_("Equal turns for all"), False, self._changed)
        self.turns_each = self._slider("turns", _("Turns each"), 4, 1, 8)
        self.chance = self._slider("chance", _("Chance to win, %"), 70, 5, 95, step=5)
        self._charts, self._advice = Html(css="lab-charts"), Html(css="lab-advice")
        self._lay_out()
        self.measure()

    @property
    def players(self) -> int:
        return int(self.sliders["players"].value)

    def measure(self, effort: int = 1) -> None:
        self.cancel()
        positions = {name: slider.value for name, slider in self.sliders.items()}
        self.rules = replace(rules_at(positions, self._base), equal_turns=self.equal_turns.value)
        rules, players, pilot = replace(self.rules, target=None), self.players, self.pilot.value
        games = affordable_games(rules, players, QUICK_TURNS * effort)
        self.result = simulate(rules, players, games, pilot, self.seed)
        turns, chance = self.turns_each.value, self.chance.value / 100
        longer = replace(rules, fuel=fuel_for(rules, players, turns + 1))
        games = affordable_games(longer, players, QUICK_TURNS * effort)
        self.advice = recommend(rules, players, turns, chance, pilot, games, self.seed)
        self._show_result()
        self._show_advice(games)

    def choose_preset(self, name: str) -> None:
        self._set(preset(name, self.players))

    def take_advice(self) -> None:
        self.skip()
        self._set(replace(self.rules, fuel=self.advice.fuel, target=self.advice.target))

    def play(self) -> None:
        """Space Heroes takes the lab's place, by the rules that the sliders show."""
        self.skip()
        self.game_screen = game = LabGame(self)
        set_visible(self._page, False)
        self.add_class("lab-playing")
        self.show(self._page, game)

    def come_back(self) -> None:
        """The lab again, as it was left."""
        set_visible(self._page, True)
        self.remove_class("lab-playing")
        self.show(self._page)

    def _lay_out(self) -> None:
        presets = [
            self.button(preset_title(name), partial(self.choose_preset, name), f"lab-{name}")
            for name in PRESETS
        ]
        closer = self.button(
            _("More games"), partial(self._changed, effort=CLOSER_LOOK), "lab-more"
        )
        dials = column(*self.sliders.values(), self.pilot, self.equal_turns, css="lab-dials")
        wishes = column(self.turns_each, self.chance, css="lab-dials")
        take = self.button(_("Try it"), self.take_advice, "lab-take")
        play = self.button(
            _("Play with these settings"), self.play, "kit-primary lab-play", "rocket"
        )
        self._page = column(
            row(*presets, closer),
            row(dials, self._charts, css="lab-bench kit-top"),
            self.status,
            row(wishes, self._advice, column(take, play, css="lab-choices")),
            css="lab-page",
        )
        self.show(self._page)

    def _slider(self, name: str, label: str, value: int, low: int, high: int, step: int = 1) -> Any:
        slider = ipywidgets.IntSlider(value, low, high, step, description=label)
        slider.continuous_update = False
        slider.add_class(f"lab-{name}").observe(self.guarded(self._changed), "value")
        return slider

    def _set(self, rules: Rules) -> None:
        self._base = rules
        self.sliders["fuel"].max = max(rules.fuel, RANGES["fuel"][1])
        for name, position in positions_of(rules).items():
            self.sliders[name].value = position
        self.equal_turns.value = rules.equal_turns
        self._changed()

    def _players_changed(self, _change: object) -> None:
        """A preset's target and start cells are for one number of ships only."""
        self._base = CLASSIC

    def _changed(self, _change: object = None, effort: int = 1) -> None:
        self.status.say(_("The pilots are flying…"))
        self.after(SETTLE_SECONDS, partial(self.measure, effort))

    def _show_result(self) -> None:
        result, target = self.result, self.rules.target
        summary = _(
            "Simulated games: {games}. On average, turns each: {turns}; asteroids: {asteroids}."
        ).format(
            games=result.games,
            turns=one_decimal(fmean(result.turns) / result.players),
            asteroids=one_decimal(fmean(result.collected)),
        )
        if target:
            chance = _with_margin(result.chance_of(target), result.games)
            text = _("With a target of {target}, the chance to win is {chance}.")
            summary += " " + text.format(target=target, chance=chance)
        svg = to_svg(lab_picture(result))
        self._charts.html = f'<div role="img" aria-label="{escape(summary)}">{svg}</div>'
        if self.pilot.value == "beginner" and self.rules.procedure_slots != CLASSIC.procedure_slots:
            summary += " " + _("Beginners never use procedures: try the optimal pilots.")
        self.status.say(summary)

    def _show_advice(self, games: int) -> None:
        advice = self.advice
        head = _("Recommended: fuel {fuel}, target {target}")
        detail = _("Chance to win: {chance}. Turns each: {turns}.").format(
            chance=_with_margin(advice.chance, games), turns=one_decimal(advice.turns_each)
        )
        if abs(advice.chance - self.chance.value / 100) > 0.1:
            detail += " " + _("These rules come no nearer to your wish.")
        code = as_code(replace(self.rules, fuel=advice.fuel, target=advice.target))
        self._advice.html = (
            f"<h3>{escape(head.format(fuel=advice.fuel, target=advice.target))}</h3>"
            f"<p>{escape(detail)}</p><code>{escape(code)}</code>"
        )


class LabGame(SpaceScreen):
    """A game by the lab's rules, with the way back to it."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        super().__init__(rules=lab.rules)
        self.start(self.with_pupil((Crew(),) * lab.players), lab.rules)

    def ways_out(self) -> list[Any]:
        return [self.button(_("Back to the lab"), self._go_back, "lab-back")]

    def _go_back(self) -> None:
        self.leave()
        self._lab.come_back()


def _with_margin(share: float, games: int) -> str:
    return f"{share:.0%} ± {margin(share, games):.0%}"
