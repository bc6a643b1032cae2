"""The lab's sliders as plain numbers, and the rules that they stand for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from torpedo_edu.language import _
from torpedo_edu.spaceship import Die, Rules
from torpedo_edu.spaceship.rules import CLASSIC

# Narrower than what Rules allows, so that every position answers quickly.
RANGES = {
    "players": (1, 4),
    "fuel": (1, 60),
    "slots": (1, 6),
    "procedure_slots": (0, 3),
    "big_asteroids": (0, 3),
    "forward_faces": (1, 4),
    "turn_faces": (0, 2),
    "procedure_faces": (0, 2),
    "fuel_faces": (1, 3),
}
_SETTINGS = ("fuel", "slots", "procedure_slots", "big_asteroids")
_FACES = {
    Die.FORWARD: "forward_faces",
    Die.RIGHT: "turn_faces",
    Die.LEFT: "turn_faces",
    Die.PROCEDURE: "procedure_faces",
    Die.FUEL: "fuel_faces",
}


def labels() -> dict[str, str]:
    """What each slider is called."""
    return {
        "players": _("Ships"),
        "fuel": _("Fuel"),
        "slots": _("Slots"),
        "procedure_slots": _("Procedure tray"),
        "big_asteroids": _("Big asteroids"),
        "forward_faces": _("Forward faces"),
        "turn_faces": _("Turn faces, each way"),
        "procedure_faces": _("P faces"),
        "fuel_faces": _("Fuel faces"),
    }


def positions_of(rules: Rules) -> dict[str, int]:
    """Where the sliders stand for these rules."""
    faces = {name: rules.faces.count(die) for die, name in _FACES.items()}
    return faces | {name: getattr(rules, name) for name in _SETTINGS}


def rules_at(positions: Mapping[str, int], base: Rules) -> Rules:
    """`base` with the sliders' settings."""
    faces = tuple(die for die, name in _FACES.items() for _face in range(positions[name]))
    settings: dict[str, Any] = {name: positions[name] for name in _SETTINGS}
    return replace(base, faces=faces, **settings)


def as_code(rules: Rules) -> str:
    """The shortest call of `Rules` that gives these rules."""
    usual = CLASSIC.as_record()
    changed = {name: value for name, value in rules.as_record().items() if value != usual[name]}
    return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"
