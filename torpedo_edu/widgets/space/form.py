"""The start screen's form: who plays, and by which rules."""

from dataclasses import replace
from html import escape
from typing import Any

import anywidget
import ipywidgets

from torpedo_edu.language import _
from torpedo_edu.pictures.dice import die_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Rules
from torpedo_edu.spaceship.play.crews import Crew, seats_of
from torpedo_edu.spaceship.rules import CLASSIC, LIMITS
from torpedo_edu.spaceship.simulation.pilots import PILOTS, pilot_title
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset, preset_title, suggested_target
from torpedo_edu.widgets.base.controls import (
    STATIC,
    Html,
    column,
    dropdown,
    row,
    set_visible,
    static_file,
)
from torpedo_edu.widgets.base.screen import Screen

OWN = "own"
SECONDS = (15, 30, 45, 60, 120)


class _Typing(anywidget.AnyWidget):
    """Sends a message at each key that is typed into a box beside it."""

    _esm = static_file(STATIC / "typing.js")


class StartForm:
    """It starts as the classic cooperative game, unless given `rules`.

    On the table nobody needs computer pilots or a clock, so `on_table` leaves them out.
    A number that was typed stays, until a preset with a number of its own is picked.
    """

    def __init__(
        self, screen: Screen, rules: Rules | None, seats: tuple[Crew, ...], on_table: bool
    ) -> None:
        self._base, self._filling = rules or CLASSIC, True
        most = len(CLASSIC.starts)
        counts = [(str(count), count) for count in range(1, most + 1)]
        self.count = dropdown(
            _("Players or teams"), counts, "space-players", value=min(len(seats), most)
        )
        seats += (Crew(),) * most
        self.names = [_name_box(number, seats[number]) for number in range(most)]
        self.pilots = [_pilot_box(seat) for seat in seats[:most]]
        self._lines = [
            row(Html(to_svg(ship_picture(number).scaled(0.8))), name, pilot, css="space-seat")
            for number, (name, pilot) in enumerate(zip(self.names, self.pilots, strict=True))
        ]
        presets = [(preset_title(name), name) for name in PRESETS] + [(_("Our own rules"), OWN)]
        self.preset = dropdown(_("Rules"), presets, "space-preset", value="classic")
        modes = [(_("Together, to a target"), True), (_("Against each other"), False)]
        self.together = dropdown(_("We play"), modes, "space-mode", value=True)
        self.target, self.fuel = _number(_("Target"), "target"), _number(_("Fuel"), "fuel")
        # Heard key by key, so that a suggestion on its way does not land on a half-typed number.
        self.target.continuous_update = True
        self._suggestion = Html(css="space-suggestion")
        self.big = dropdown(
            _("Big asteroids"), [(str(n), n) for n in range(4)], "space-big", value=0
        )
        limits = sorted({*SECONDS, self._base.time_limit or SECONDS[0]})
        times = [(_("No limit"), 0), *((f"{seconds} s", seconds) for seconds in limits)]
        self.time = dropdown(_("Time limit"), times, "space-time", value=self._base.time_limit or 0)
        self.procedures = screen.switch(_("Procedures (the P die)"), True, bool, "space-procedures")
        self.equal = screen.switch(_("Equal turns for everyone"), False, bool, "space-equal")
        for part in (self.time, *self.pilots):
            set_visible(part, not on_table)
        typing = _Typing(_dom_classes=["kit-hidden"])
        typing.on_msg(lambda *_message: self._typed.add(self.target))
        self._aim = row(self.target, self._suggestion, typing)
        self._kit = Html(css="space-kit")
        settings = (self.together, self.target, self.fuel, self.big)
        shown = (self.preset, self.together, self._aim, self.fuel, self.big, self.time)
        self.widget = row(
            column(self.count, *self._lines, css="space-seats"),
            column(*shown, self.procedures, self.equal, self._kit, css="space-settings"),
            css="space-form kit-top",
        )
        self._typed: set[Any] = set()
        self._fill(self._base, together=rules is None or rules.target is not None)
        if self._base.target not in (None, self._suggested()):
            self._typed.add(self.target)
        for part in (self.count, self.preset, *settings, self.procedures, self.equal):
            part.observe(screen.guarded(lambda change: self._heard(change["owner"])), "value")

    @property
    def seats(self) -> tuple[Crew, ...]:
        names, pilots = (boxes[: self.count.value] for boxes in (self.names, self.pilots))
        return seats_of([box.value for box in names], [box.value or None for box in pilots])

    @property
    def rules(self) -> Rules:
        tray = self._base.procedure_slots or CLASSIC.procedure_slots
        starts = self._base.starts
        return replace(
            self._base,
            starts=starts if len(starts) >= self.count.value else CLASSIC.starts,
            fuel=self.fuel.value,
            target=self.target.value if self.together.value else None,
            big_asteroids=self.big.value,
            procedure_slots=tray if self.procedures.value else 0,
            equal_turns=self.equal.value,
            time_limit=self.time.value or None,
        )

    def _heard(self, part: Any) -> None:
        """The user has changed this part, unless the form is filling itself in."""
        if self._filling:
            return
        if part in (self.target, self.fuel):
            self._typed.add(part)
        if part not in (self.count, self.preset) or self.preset.value == OWN:
            self._refresh(keep_target=part in (self.target, self.preset))
            return
        rules = preset(self.preset.value, self.count.value)
        if part is self.preset:
            self._typed &= set() if rules.target else {self.target}
        either_way = self.preset.value == "classic" and self.together.value
        self._fill(rules, together=either_way or rules.target is not None)

    def _fill(self, rules: Rules, together: bool) -> None:
        self._base, self._filling = rules, True
        self.together.value, self.big.value = together, rules.big_asteroids
        self.procedures.value, self.equal.value = rules.procedure_slots > 0, rules.equal_turns
        for box, number in ((self.fuel, rules.fuel), (self.target, rules.target)):
            if number and box not in self._typed:
                box.value = number
        self._refresh(keep_target=rules.target is not None)

    def _refresh(self, keep_target: bool) -> None:
        self._filling = True
        try:
            for seat, line in enumerate(self._lines):
                set_visible(line, seat < self.count.value)
            set_visible(self._aim, self.together.value)
            if self.together.value:
                self._suggest(follow=not keep_target and self.target not in self._typed)
            self._kit.html = _kit(self.rules)
            self._name_rules()
        finally:
            self._filling = False

    def _suggested(self) -> int:
        return suggested_target(self.rules, self.count.value)

    def _suggest(self, follow: bool) -> None:
        target = self._suggested()
        self._suggestion.html = escape(_("Suggested: {target}").format(target=target))
        if follow:
            self.target.value = target

    def _name_rules(self) -> None:
        """The list names a preset only while the form still shows that preset's rules."""
        rules = replace(self.rules, time_limit=None)
        fitting = [name for name in PRESETS if preset(name, self.count.value) == rules]
        fitting += ["classic"] * (replace(rules, target=None) == CLASSIC)
        if self.preset.value not in fitting:
            self.preset.value = [*fitting, OWN][0]


def _kit(rules: Rules) -> str:
    """The rules that the form has no box for: the difficulty lab and Python set those."""
    words = _("Slots: {slots}. Tray: {tray}. Dice: {dice}, with these faces:")
    words = words.format(slots=rules.slots, tray=rules.procedure_slots, dice=rules.dice)
    faces = "".join(to_svg(die_picture(face).scaled(0.5)) for face in rules.faces)
    return f"{escape(words)} <span>{faces}</span>"


def _number(label: str, name: str) -> Any:
    lowest, highest = LIMITS[name]
    css = ["space-number", f"space-{name}-box"]
    return ipywidgets.BoundedIntText(
        lowest, min=lowest, max=highest, description=label, _dom_classes=css
    )


def _name_box(number: int, seat: Crew) -> Any:
    label = _("Ship {number}").format(number=number + 1)
    css = ["space-name", "space-unlabelled"]
    return ipywidgets.Text(seat.name, placeholder=_("Name"), description=label, _dom_classes=css)


def _pilot_box(seat: Crew) -> Any:
    robots: list[tuple[str, object]] = [
        (_("Robot: {pilot}").format(pilot=pilot_title(name)), name) for name in PILOTS
    ]
    known = next((name for name, pilot in PILOTS.items() if pilot is seat.pilot), seat.pilot or "")
    if seat.function:
        robots.append((_("Robot: {pilot}").format(pilot=seat.function), seat.pilot))
    box = dropdown(_("Pilot"), [(_("A person"), ""), *robots], "space-pilot", value=known)
    return box.add_class("space-unlabelled")
