"""What happened in a flight, in words, and which rule says so.

`names` are the crews' names, seat by seat. A ship without one goes by its number.
"""

from collections.abc import Sequence
from typing import NamedTuple

from torpedo_edu.language import _, ngettext
from torpedo_edu.spaceship import Die, Drift, Flight, Roll, Stop, World
from torpedo_edu.spaceship.drift import DriftStep
from torpedo_edu.spaceship.game import Turn
from torpedo_edu.spaceship.world import EARTH


class Remark(NamedTuple):
    """The numbers of the fixed rules are those of the rule card."""

    what: str
    rule: str


def turn_remarks(turn: Turn, index: int, names: Sequence[str] = ()) -> list[Remark]:
    """What one step of a turn did. The flight's steps come first, then the drift's."""
    drifted = index - len(turn.flight.steps)
    if drifted < 0:
        return step_remarks(turn.flight, index, names)
    before = turn.drift[drifted - 1].world if drifted else turn.flight.world
    return drift_remarks(before, turn.drift[drifted], names)


def step_remarks(flight: Flight, index: int, names: Sequence[str] = ()) -> list[Remark]:
    """All that one step did, each with its rule."""
    step = flight.steps[index]
    before = (flight.steps[index - 1].world if index else flight.start).ships[flight.ship]
    ship, remarks = step.world.ships[flight.ship], []
    if step.tray_slot == 0:
        remarks.append(Remark(_("P runs the tray."), _("House rule: each P runs the whole tray.")))
    if step.stopped:
        rule = _(
            "Rule 6: a ship that would leave the board, or run into another ship, stops at once. "
            "House rule: the rest of its program is skipped, turns included."
        )
        return [*remarks, Remark(stop_words(flight, names), rule)]
    if step.die is not Die.FORWARD:
        right = step.die is Die.RIGHT
        what = (
            _("Turn right: now facing {heading}.")
            if right
            else _("Turn left: now facing {heading}.")
        )
        rule = _("House rule: a turn is a quarter turn on the spot, as the pilot sees it.")
        return [*remarks, Remark(what.format(heading=ship.heading.word), rule)]
    moved = _("Forward to {cell}.").format(cell=ship.cell)
    remarks.append(Remark(moved, _("House rule: forward is one cell, the way the nose points.")))
    if ship.damaged and not before.damaged:
        rule = _("House rule: a ship that enters a big asteroid's cell is damaged.")
        remarks.append(Remark(_("A big asteroid damages the ship!"), rule))
    if before.damaged and not ship.damaged:
        rule = _("House rule: entering Earth repairs a ship at once.")
        remarks.append(Remark(_("Earth repairs the ship!"), rule))
    if step.collected:
        rule = _("Rule 5: the ship collects the asteroids on the cells that it passes over.")
        remarks.append(Remark(_haul(step.collected), rule))
    elif ship.damaged and ship.cell in step.world.asteroids:
        remarks.append(Remark(_("A damaged ship cannot collect."), _damage_rule()))
    return remarks


def stop_words(flight: Flight, names: Sequence[str] = ()) -> str:
    """Why a flight ended early, or "" if it did not."""
    ship = flight.world.ships[flight.ship]
    if flight.stopped is Stop.SHIP:
        other = next(n for n, each in enumerate(flight.world.ships) if each.cell == ship.ahead)
        words = _("Stopped at {cell}: {ship} is in the way, so the rest is skipped.")
        return words.format(cell=ship.cell, ship=_ship(other, names))
    words = _("Stopped at {cell}: the board ends here, so the rest is skipped.")
    return words.format(cell=ship.cell) if flight.stopped else ""


def drift_remarks(before: World, step: DriftStep, names: Sequence[str] = ()) -> list[Remark]:
    start, cell = before.big_asteroids[step.asteroid], step.world.big_asteroids[step.asteroid]
    rule = _("Rule 8: each big asteroid drifts by the drift die; +2 means two more rolls.")
    if step.face is Drift.TWICE:
        what = _("The big asteroid at {start} rolls +2: two more rolls.")
    elif step.face is Drift.STAY:
        what = _("The big asteroid at {start} stays.")
    elif cell == start:
        what = _("The big asteroid at {start} cannot leave the board, so it stays.")
        rule = _("House rule: a big asteroid's step off the board is skipped.")
    else:
        what = _("The big asteroid at {start} drifts to {cell}.")
    remarks = [Remark(what.format(start=start, cell=cell), rule)]
    for seat, ship in enumerate(step.world.ships):
        if ship.cell == cell != start and cell == EARTH:
            rule = _("House rule: on Earth a ship cannot be damaged.")
            remarks.append(Remark(_about(_("{ship} is safe on Earth."), seat, names), rule))
        elif ship.cell == cell != start:
            remarks.append(Remark(_about(_("It hits {ship}!"), seat, names), _damage_rule()))
    return remarks


def flight_words(flight: Flight, drift: Sequence[DriftStep] = (), names: Sequence[str] = ()) -> str:
    """A whole flight in a sentence or two."""
    haul = _haul(flight.collected) if flight.collected else _("Nothing collected.")
    sentences = [
        haul if flight.steps else _("The ship stays where it is."),
        stop_words(flight, names),
    ]
    after = drift[-1].world if drift else flight.world
    for seat, (old, new) in enumerate(zip(flight.start.ships, after.ships, strict=True)):
        if new.damaged and not old.damaged:
            words = _("{ship} is damaged and must fly through Earth.")
            sentences.append(_about(words, seat, names))
        elif old.damaged and not new.damaged:
            sentences.append(_("Earth repairs the ship!"))
    return " ".join(filter(None, sentences))


def roll_words(roll: Roll) -> str:
    """What a roll did to the board and the fuel."""
    words = _("New asteroid: {cell}. Fuel used: {fuel}.")
    return words.format(cell=roll.asteroid, fuel=roll.fuel)


def _ship(seat: int, names: Sequence[str]) -> str:
    if names and names[seat]:
        return _("the ship “{name}”").format(name=names[seat])
    return _("ship {number}").format(number=seat + 1)


def _about(words: str, seat: int, names: Sequence[str]) -> str:
    sentence = words.format(ship=_ship(seat, names))
    return sentence[0].upper() + sentence[1:]


def _haul(count: int) -> str:
    words = ngettext("{count} asteroid collected!", "{count} asteroids collected!", count)
    return words.format(count=count)


def _damage_rule() -> str:
    return _("Rule 8: a damaged ship collects nothing until it has passed through Earth.")
