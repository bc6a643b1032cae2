"""Every call that the server answers, who may make it, and how a repeat counts once."""

import hashlib
import json
from functools import partial
from typing import Any

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server import (
    contest,
    matches,
    missions,
    records,
    register,
    seating,
    tables,
)
from torpedo_edu.classroom.server.room import TEACHER, Action, Request, Room, bad_request
from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.language import _

REPLIES_KEPT = 32
ENDED_GAMES_SHOWN = 3


def snapshot(room: Room, request: Request) -> Record:
    """The revision is a digest of the contents, so it holds across a restart."""
    pupil = request.caller
    room.expire()
    ended = room.games(
        "JOIN players ON game = id WHERE pupil = ? AND phase = 'over' "
        "ORDER BY changed DESC LIMIT ?",
        *(pupil, ENDED_GAMES_SHOWN),
    )
    record: Record = {"name": room.name(pupil), "match": [], "table": [], "notices": []}
    for game in sorted(room.unfinished(pupil) + ended, key=lambda game: -game.id):
        referee = register.REFEREES[game.kind]
        record[game.kind].append(referee.describe(room, game, game.pupils.index(pupil)))
        if notice := tables.notice(game, pupil):
            record["notices"].append((game.id, notice))
    record["lobby"] = [
        {"id": game.id, "kind": game.kind, "names": [room.name(each) for each in game.pupils]}
        | {"places": game.record["places"], "rules": game.record["rules"]}
        for game in room.games("WHERE phase = 'open' ORDER BY id")
        if pupil not in game.pupils and game.welcomes(pupil) and not room.gone_home(game)
    ]
    revision = hashlib.sha256(json.dumps(record).encode()).hexdigest()[:16]
    return {"revision": revision} | ({} if revision == request.fields.get("since") else record)


def show(kind: str, room: Room, request: Request) -> Any:
    return register.REFEREES[kind].describe(room, *room.my_game(kind, request))


FOR_PUPILS: dict[str, Action] = {
    "snapshot": snapshot,
    "open_match": matches.open_match,
    "join_match": matches.join_match,
    "match": partial(show, "match"),
    "place": matches.place,
    "fire": matches.fire,
    "resign": matches.resign,
    "rematch": matches.rematch,
    "open_table": tables.open_table,
    "join_table": tables.join_table,
    "table": partial(show, "table"),
    "start_table": tables.start_table,
    "roll": tables.roll,
    "fly": tables.fly,
    "skip": tables.skip,
    "drop": tables.drop,
    "leave_table": tables.leave_table,
    "enter": contest.enter,
    "volley": contest.volley,
    "missions": missions.others,
    "send_mission": missions.send,
    "leaderboard": contest.leaderboard,
    "send_progress": records.send_progress,
}
FOR_THE_TEACHER: dict[str, Action] = {
    "class": register.whole_class,
    "progress": records.progress,
    "mark": records.mark,
    "cards": register.cards,
    "enrol": seating.enrol,
    "renew": seating.renew,
    "rename": register.rename,
    "remove": register.remove,
    "readmit": register.readmit,
    "erase": register.erase,
    "leaderboard": contest.leaderboard,
    "new_round": contest.new_round,
    "missions": missions.others,
    "remove_mission": missions.remove,
    "stop": lambda room, request: None,
}


def perform(room: Room, action: str, secret: str, fields: object) -> Any:
    """Answer one request, wholly or not at all. Nothing is committed yet."""
    if not isinstance(fields, dict):
        raise bad_request("JSON")
    with room.store.all_or_nothing():
        if action == "join":
            return seating.join(room, Request(-1, fields), secret)
        if action == "name":
            return room.name(seating.identify(room, secret, present=False))
        if action == "sign_out":
            return seating.sign_out(room, secret)
        if action == "sync" and (pupil := seating.identify(room, secret, "progress" in fields)):
            return records.sync(room, Request(pupil, fields), seating.seat_with(room, secret))
        if action not in FOR_PUPILS and action not in FOR_THE_TEACHER:
            raise unknown_action()
        request = Request(seating.identify(room, secret), fields)
        allowed = FOR_THE_TEACHER if request.caller == TEACHER else FOR_PUPILS
        if action not in allowed:
            raise RuleError("not_allowed", _("You are not allowed to do this in the class."))
        if "request" in fields:
            return _once(room, action, allowed[action], request)
        return allowed[action](room, request)


def unknown_action() -> NotationError:
    message = _("The class server does not know this request. Use the same version of the kit.")
    return NotationError("unknown_action", message)


def _once(room: Room, name: str, action: Action, request: Request) -> Any:
    """The result is stored in the same transaction as the change, so a crash cannot part them."""
    if len(request.text("request")) > 64:
        raise bad_request("request")
    store, key = room.store, (request.caller, f"{name} {request.text('request')}")
    if row := store.one("SELECT result FROM replies WHERE caller = ? AND request = ?", *key):
        return json.loads(row["result"])
    result = action(room, request)
    store.run("INSERT INTO replies VALUES (NULL, ?, ?, ?)", *key, json.dumps(result))
    store.run(
        "DELETE FROM replies WHERE id IN "
        "(SELECT id FROM replies WHERE caller = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        *(request.caller, REPLIES_KEPT),
    )
    return result
