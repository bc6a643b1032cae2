"""The class's missions: one from each pupil, as a code. The server reads it, and runs nothing."""

from dataclasses import replace

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server.room import Request, Room
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.spaceship.play.mission_code import read_proven, write_mission


def send(room: Room, request: Request) -> None:
    """It replaces the pupil's earlier one."""
    mission, store = read_proven(request.text("code")), room.store
    world = write_mission(replace(mission, lines=0))
    if store.one("SELECT 1 FROM missions WHERE world = ? AND removed", world):
        message = _("Your teacher took this mission off the class's list. Design another one.")
        raise RuleError("mission_removed", message)
    store.run("DELETE FROM missions WHERE pupil = ? AND NOT removed", request.caller)
    row = request.caller, world, write_mission(mission)
    store.run("INSERT INTO missions (pupil, world, code) VALUES (?, ?, ?)", *row)


def others(room: Room, request: Request) -> list[Record]:
    """All but the caller's own, by their makers' names."""
    rows = room.store.run(
        "SELECT missions.id, name, code FROM missions JOIN pupils ON pupils.id = pupil "
        "WHERE NOT missions.removed AND NOT pupils.removed AND pupil != ? ORDER BY name_key",
        request.caller,
    )
    return [dict(row) for row in rows]


def remove(room: Room, request: Request) -> None:
    """With any copy of it that another pupil has sent."""
    room.store.run(
        "UPDATE missions SET removed = 1 WHERE world = (SELECT world FROM missions WHERE id = ?)",
        request.number("mission"),
    )
