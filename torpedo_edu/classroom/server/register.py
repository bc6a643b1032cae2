"""The class register: who is in the class, and what the teacher may do about it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server import matches, tables
from torpedo_edu.classroom.server.room import Request, Room
from torpedo_edu.classroom.server.seating import chosen, named
from torpedo_edu.course.names import name_key, parse_name
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

READMIT_SECONDS = 15 * 60
RESULTS_SHOWN = 30
REFEREES: dict[str, Any] = {"match": matches, "table": tables}


def whole_class(room: Room, request: Request) -> Record:
    rows = room.store.run(
        "SELECT id, name, removed, joined, arrived AS progress_arrived "
        "FROM pupils LEFT JOIN progress ON pupil = id ORDER BY name_key"
    )
    pupils = [
        dict(row) | {"online": room.connected(row["id"]), "removed": bool(row["removed"])}
        for row in rows
    ]
    room.expire()
    games = []
    for game in room.games("WHERE phase != 'over' ORDER BY id"):
        names, referee = [room.name(pupil) for pupil in game.pupils], REFEREES[game.kind]
        turn = referee.turn(game)
        games.append(
            {"id": game.id, "kind": game.kind, "phase": game.phase, "names": names}
            | {"changed": room.clock() - room.idle(game), "moves": referee.moves(game)}
            | {"turn": None if turn is None else names[turn]}
        )
    site = room.site
    return {"now": room.clock(), "pupils": pupils, "games": games} | {
        "results": list(islice(_results(room), RESULTS_SHOWN)),
        "reached": list(room.seen),
        "browsers": bool(site.files or site.building),
        "site": site.words,
    }


def _results(room: Room) -> Iterator[Record]:
    """The newest first."""
    for game in room.games("WHERE phase = 'over' ORDER BY changed DESC LIMIT ?", 2 * RESULTS_SHOWN):
        if (seats := REFEREES[game.kind].winners(game)) is not None:
            names = [room.name(pupil) for pupil in game.pupils]
            yield {
                "kind": game.kind,
                "names": names,
                "winners": [names[seat] for seat in seats],
                "resigned": game.record.get("ending") == "resigned",
                "ended": game.changed,
            }


def cards(room: Room, request: Request) -> list[Record]:
    rows = room.store.run(
        "SELECT id, name, card AS secret FROM pupils WHERE NOT removed ORDER BY name_key"
    )
    return [dict(row) for row in rows]


def rename(room: Room, request: Request) -> None:
    pupil, name = chosen(room, request), parse_name(request.text("name"))
    if (holder := named(room, name)) and holder["id"] != pupil:
        message = _("Another pupil has this name: {name}.")
        raise RuleError("name_taken", message.format(name=holder["name"]))
    room.store.run(
        "UPDATE pupils SET name = ?, name_key = ? WHERE id = ?", name, name_key(name), pupil
    )
    room.lobby_changed = True


def remove(room: Room, request: Request) -> None:
    pupil = chosen(room, request)
    for game in room.unfinished(pupil):
        REFEREES[game.kind].give_up(room, game, game.pupils.index(pupil))
    room.store.run("UPDATE pupils SET removed = 1, free_until = 0 WHERE id = ?", pupil)
    room.seen.pop(pupil, None)
    room.in_touch.pop(pupil, None)
    room.lobby_changed = True


def readmit(room: Room, request: Request) -> None:
    values = (room.clock() + READMIT_SECONDS, chosen(room, request))
    room.store.run("UPDATE pupils SET removed = 0, free_until = ? WHERE id = ?", *values)


def erase(room: Room, request: Request) -> None:
    pupil = chosen(room, request)
    remove(room, request)
    room.store.run("DELETE FROM replies WHERE caller = ?", pupil)
    room.store.run("DELETE FROM pupils WHERE id = ?", pupil)
