"""What a flight had to achieve, and the words for what it did."""

from collections.abc import Hashable
from dataclasses import dataclass

from torpedo_edu.course.scene import Scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import listed, sentences
from torpedo_edu.language import _, ngettext, pgettext
from torpedo_edu.spaceship import Flight, Stop


@dataclass(frozen=True)
class Aim:
    """Collect this many asteroids (None: all), end on the scene's goal, and perhaps never bump."""

    collect: int | None
    may_bump: bool

    @classmethod
    def read(cls, table: Settings, may_bump: bool) -> "Aim":
        collect = table.get("collect", int, -1)
        return cls(None if collect < 0 else collect, table.get("may_bump", bool, may_bump))

    def judge(self, scene: Scene, flight: Flight, where: str) -> tuple[str | None, str]:
        """A code if the aim is missed, and what happened. `where` names the last step's place."""
        ship, left = flight.world.ships[0], flight.world.asteroids
        lacks = []
        if self.collect is None and left:
            message = ngettext(
                "{count} asteroid is left, at {cells}.",
                "{count} asteroids are left: {cells}.",
                len(left),
            )
            lacks.append(message.format(count=len(left), cells=listed(left)))
        elif self.collect and flight.collected < self.collect:
            message = _("Asteroids collected: {count}. The task needs {wanted}.")
            lacks.append(message.format(count=flight.collected, wanted=self.collect))
        if lacks and ship.damaged:
            lacks.append(_("A damaged ship collects nothing until it passes through Earth."))
        if scene.goal and ship.cell != scene.goal:
            lacks.append(_("It should end at {cell}.").format(cell=scene.goal))
        if flight.stopped and not self.may_bump and not lacks:
            lacks.append(_("Fly so that the ship bumps into nothing."))
        if lacks:
            code = f"stopped_by_{flight.stopped}" if flight.stopped else "goal_missed"
            return code, sentences(ending(flight, where), *lacks)
        haul = ngettext(
            "It collected {count} asteroid.", "It collected {count} asteroids.", flight.collected
        )
        return None, sentences(
            ending(flight, where), haul.format(count=flight.collected) if flight.collected else None
        )


def ending(flight: Flight, where: str) -> str:
    """Where the ship ended, and why."""
    ship = flight.world.ships[0]
    if flight.stopped == Stop.EDGE:
        message = _("The ship stopped at {cell} ({where}), because the edge is in its way.")
    elif flight.stopped == Stop.WALL:
        message = _("The ship stopped at {cell} ({where}), because a wall is in its way.")
    elif flight.stopped:
        message = _("The ship stopped at {cell} ({where}), because another ship is in its way.")
    elif not flight.steps:
        message = _("The ship did not move from {cell}.")
    else:
        message = _("The ship ended at {cell}, facing {heading}.")
    return message.format(cell=ship.cell, heading=ship.heading.word, where=where)


def die_place(flight: Flight) -> str:
    """The slot that was running at the last step."""
    return (
        _("slot {number}").format(number=(flight.steps[-1].slot or 0) + 1) if flight.steps else ""
    )


def line_place(line: int | None) -> str:
    """The line that was running at the last step."""
    return pgettext("of a program", "line {line}").format(line=line or "?")


def flight_symptom(flight: Flight) -> Hashable:
    """Equal for flights that end alike."""
    return flight.world, flight.stopped
