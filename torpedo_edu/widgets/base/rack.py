"""A program on screen: dice arranged by click, drag or key, and the Python beside them."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from html import escape

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _, get_language
from torpedo_edu.pictures.dice import die_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Die, Program, Rules
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.python import CodeLine, python_lines
from torpedo_edu.widgets.base.controls import Html, action_button
from torpedo_edu.widgets.base.screen import Screen

POOL, SHIP, TRAY = "pool", "ship", "tray"
_KEYWORD = re.compile(r"^(\s*)(def|for|while|if|elif|else|return|pass|break|continue)\b")


class DiceRack(Html):
    """`on_change(program)` hears of each change that the user makes. Fuel dice only lie there."""

    def __init__(
        self,
        screen: Screen,
        rules: Rules,
        dice: str | Iterable[str] = (),
        on_change: Callable[[Program], object] = lambda _program: None,
    ) -> None:
        self._rules = Rules(slots=rules.slots, procedure_slots=rules.procedure_slots)
        super().__init__(
            css="space-rack",
            on_action=screen.guarded(self.click),
            on_key=screen.guarded(self.press),
            on_drop=screen.guarded(self.drop),
        )
        self._on_change = on_change
        self._room = {SHIP: rules.slots, TRAY: rules.procedure_slots}
        self.enabled = True
        self.deal(dice)

    @property
    def program(self) -> Program:
        return Program(*([self.dice[die] for die in self._held[name]] for name in (SHIP, TRAY)))

    def deal(
        self,
        dice: str | Iterable[str],
        program: Program | str | None = None,
        *,
        ship: int = 0,
        waiting: int = 0,
        tumble: bool = False,
    ) -> None:
        """Start again with other dice. `waiting` draws that many places for dice not yet rolled."""
        faces, program = parse_dice(dice), Program.parse(program or "")
        self._rules.check_program(program, faces)
        self.dice, self._ship, self._waiting = faces, ship, waiting
        # Dice are known by their place in the roll, so that a late click cannot hit another.
        self._held: dict[str, list[int]] = {SHIP: [], TRAY: []}
        for name, wanted in ((SHIP, program.slots), (TRAY, program.tray)):
            for face in wanted:
                self._held[name].append(next(d for d in self._free() if faces[d] is face))
        self._filling = SHIP
        self._lit: dict[str, int | None] = {SHIP: None, TRAY: None}
        self._draw(tumble=tumble)

    def place(self, program: Program | str) -> None:
        """Arrange the same dice as this program. `on_change` is not called."""
        self.deal(self.dice, program, ship=self._ship, waiting=self._waiting)

    def light(self, slot: int | None = None, tray_slot: int | None = None) -> None:
        """Light the die that is running, or none."""
        before, self._lit = self._lit, {SHIP: slot, TRAY: tray_slot}
        if self._lit != before:  # a redraw moves the focus
            self._draw()

    def enable(self, enabled: bool) -> None:
        if enabled != self.enabled:
            self.enabled = enabled
            self._draw()

    def click(self, action: str) -> None:
        """`pool:3` slots the fourth die, `held:3` takes it back, `tray:0` aims at the tray."""
        kind, number = self._read(action)
        if kind == POOL:
            self._put(number, self._home_for(number) or SHIP)
        elif kind == "held":
            self._take_back(number)
        elif kind:
            self._filling = kind
            self._draw(focus=self._next_free(-1))

    def drop(self, action: str, target: str) -> None:
        """A die is dropped on a place, such as "ship:0", or back among the rolled dice."""
        (kind, die), (name, place) = self._read(action), target.split(":")
        if kind in (POOL, "held") and name != POOL:
            self._put(die, name, int(place))
        elif kind == "held":
            self._take_back(die)

    def press(self, action: str, key: str) -> None:
        """Arrows choose among the rolled dice, and carry a slotted die along."""
        (kind, die), way = self._read(action), {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if kind == POOL and way:
            self._draw(focus=self._next_free(die, way))
        elif kind == POOL and key == "ArrowDown" and self._room[TRAY]:
            self._put(die, TRAY)
        elif kind == POOL and key in ("Delete", "Backspace"):
            for last in (self._held[self._filling] or self._held[SHIP])[-1:]:
                self._take_back(last)
        elif kind == "held":
            name = SHIP if die in self._held[SHIP] else TRAY
            if way:
                self._put(die, name, max(0, self._held[name].index(die) + way))
            elif (name, key) in ((SHIP, "ArrowDown"), (TRAY, "ArrowUp")):
                self._put(die, TRAY if name == SHIP else SHIP)
            else:
                self._take_back(die)

    def _read(self, action: str) -> tuple[str | None, int]:
        """No kind for a click that came too late to make sense."""
        kind, number = action.split(":")
        held = self._held[SHIP] + self._held[TRAY]
        possible = {POOL: self._free(), "held": held}.get(kind, [int(number)])
        return kind if self.enabled and int(number) in possible else None, int(number)

    def _free(self) -> list[int]:
        held, usable = self._held[SHIP] + self._held[TRAY], self._rules.usable(Die)
        return [die for die, face in enumerate(self.dice) if face in usable and die not in held]

    def _home_for(self, die: int) -> str | None:
        """The holder that is being filled or, if that will not take the die, the other."""
        for name in (self._filling, SHIP, TRAY):
            allowed = name == SHIP or self.dice[die] is not Die.PROCEDURE
            if allowed and len(self._held[name]) < self._room[name]:
                return name
        return None

    def _next_free(self, die: int, way: int = 1) -> str:
        others = sorted(self._free(), key=lambda other: (way * (other - die) - 1) % len(self.dice))
        return f"{POOL}:{others[0]}" if others else f"held:{die}"

    def _put(self, die: int, name: str, place: int | None = None) -> None:
        was_free = die in self._free()
        held = {each: [d for d in dice if d != die] for each, dice in self._held.items()}
        held[name].insert(len(held[name]) if place is None else place, die)
        if name == SHIP and len(held[SHIP]) > self._room[SHIP]:
            raise RuleError(
                "slots_full", _("The slots are full. Click a die in them to take it back.")
            )
        program = Program(*([self.dice[d] for d in held[each]] for each in (SHIP, TRAY)))
        self._rules.check_program(program)
        self._held = held
        self._changed(self._next_free(die) if was_free else f"held:{die}")

    def _take_back(self, die: int) -> None:
        self._held = {name: [d for d in dice if d != die] for name, dice in self._held.items()}
        self._changed(f"{POOL}:{die}")

    def _changed(self, focus: str) -> None:
        self._draw(focus)
        self._on_change(self.program)

    def _draw(self, focus: str = "", tumble: bool = False) -> None:
        free, label = self._free(), _("Rolled dice")
        pool = [self._rolled_die(die, free, focus) for die in range(len(self.dice))]
        pool += ['<span class="space-hole">?</span>'] * self._waiting
        self.html = (
            f'<div class="space-pool{" space-tumble" * tumble}" role="group" '
            f'aria-label="{escape(label)}" '
            f'data-drop="{POOL}:0">{"".join(pool)}</div><div class="space-holders">'
            + self._holder(SHIP, _ship_svg(self._ship, get_language()), focus)
            + (self._holder(TRAY, "P =", focus) if self._room[TRAY] else "")
            + "</div>"
        )

    def _rolled_die(self, die: int, free: list[int], focus: str) -> str:
        face = self.dice[die]
        picture = _die_svg(face, get_language())
        if not self._rules.usable([face]):
            css, note = ("space-burnt", "−1") if face is Die.FUEL else ("space-blank", "✕")
            return f'<span class="space-spent {css}">{picture}<b>{note}</b></span>'
        if die not in free:
            return '<span class="space-hole"></span>'
        css = "space-die kit-focus" if self.enabled and self._home_for(die) else "space-idle"
        more = ' data-drag data-clicked="space-idle"'
        return self._button(f"{POOL}:{die}", css, face.word, picture, focus, more)

    def _holder(self, name: str, sign: str, focus: str) -> str:
        dice, places = self._held[name], []
        for place in range(self._room[name]):
            css = "space-slot" if name == SHIP else "space-tray-slot"
            label = _("Slot {number}: {die}") if name == SHIP else _("Tray {number}: {die}")
            more = f' data-drop="{name}:{place}"'
            if place < len(dice):
                face = self.dice[dice[place]]
                action, word = f"held:{dice[place]}", face.word
                inside = _die_svg(face, get_language())
                css += " space-running" * (self._lit.get(name) == place)
                more += " data-drag"
            else:
                action, word, inside = f"{name}:{place}", _("empty"), str(place + 1)
                is_next = place == len(dice) and name == self._filling and self.enabled
                css += " space-empty" + " space-aim" * is_next
                more += ' tabindex="-1"' * (place > len(dice))
            label = label.format(number=place + 1, die=word)
            places.append(self._button(action, css, label, inside, focus, more))
        return (
            f'<div class="space-holder space-{name}"><span class="space-sign">{sign}</span>'
            f'<div class="space-places">{"".join(places)}</div></div>'
        )

    def _button(self, action: str, css: str, label: str, inside: str, focus: str, more: str) -> str:
        more += " disabled" * (not self.enabled) + " data-focus" * (action == focus)
        return action_button(action, inside, css, more, label)


@cache
def _die_svg(face: Die, _language: str) -> str:
    return to_svg(die_picture(face))


@cache
def _ship_svg(ship: int, _language: str) -> str:
    return to_svg(ship_picture(ship, heading="east"))


class CodePanel(Html):
    """Lines count from 1. A source longer than `window` lines shows those around the lit one."""

    def __init__(self, source: str = "", css: str = "", window: int = 20) -> None:
        super().__init__(css=f"space-code {css}")
        self._window = window
        self.show(source)

    def show(self, source: str, line: int | None = None) -> None:
        self._lines = [CodeLine(text) for text in re.split(r"\r\n?|\n", source.rstrip())]
        self.light(line)

    def show_program(self, program: Program | str) -> None:
        """Dice as Python, with the tray as a `def`."""
        self._lines = python_lines(program) or [CodeLine("# " + _("Your dice in Python"))]
        self.light(None)

    def light(self, line: int | None, caller: int | None = None) -> None:
        """Light a line, or none. `caller` is marked more faintly."""
        self.line = line
        first = max(0, min((line or 0) - self._window // 2, len(self._lines) - self._window))
        rows = []
        for number, code in enumerate(self._lines[first : first + self._window], first + 1):
            css = "space-lit" if number == line else "space-caller" if number == caller else ""
            text = _KEYWORD.sub(r"\1<b>\2</b>", escape(code.text))
            rows.append(f'<code class="{css}" data-line="{number}">{text}</code>')
        more = "<code>…</code>" * (first + self._window < len(self._lines))
        group = f'role="group" aria-label="Python" style="--lines:{len(rows) + bool(more)}"'
        self.html = f"<div {group}>{''.join(rows)}{more}</div>"

    def light_die(self, slot: int | None = None, tray_slot: int | None = None) -> None:
        """After `show_program`: light the line of the die that is running, or none."""
        numbers = {code[1:]: number for number, code in enumerate(self._lines, 1)}
        call = None if slot is None else numbers.get((slot, None))
        if tray_slot is None:
            self.light(call)
        else:
            self.light(numbers.get((None, tray_slot)), call)
