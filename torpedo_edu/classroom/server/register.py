"""The class register: who has a seat, their progress, and what the teacher may do about it."""

import hashlib
import re
import secrets
from dataclasses import replace
from typing import Any

from torpedo_edu.classroom.protocol import Record, parse_code
from torpedo_edu.classroom.server import matches, tables
from torpedo_edu.classroom.server.room import TEACHER, Request, Room, bad_request
from torpedo_edu.course.names import name_key, parse_name
from torpedo_edu.course.progress import VERSION, Progress
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _

MAX_PUPILS = 1000
READMIT_SECONDS = 15 * 60
REFEREES: dict[str, Any] = {"match": matches, "table": tables}


def same_secret(given: str, kept: str) -> bool:
    return secrets.compare_digest(_hashed(given), _hashed(kept))


def seat_with(room: Room, secret: str) -> Any:
    return room.store.one("SELECT * FROM pupils WHERE secret_hash = ?", _hashed(secret))


def identify(room: Room, secret: str, present: bool = True) -> int:
    """The id of the pupil who holds this secret, or TEACHER."""
    if seat := seat_with(room, secret):
        _check_not_removed(seat)
        if present:
            room.seen[seat["id"]] = room.clock()
        return int(seat["id"])
    if same_secret(secret, room.store.setting("teacher_secret")):
        return TEACHER
    raise RuleError("wrong_secret", _("The class server does not know you. Join the class again."))


def join(room: Room, request: Request, secret: str) -> Record:
    """`other` in the reply points at the folder's other secret that holds this name, if any."""
    name, others = parse_name(request.text("name")), request.get("others", list)
    if not re.fullmatch(r"[0-9a-f]{32,128}", secret):
        raise bad_request("Authorization")
    seat, other = seat_with(room, secret), None
    if not seat:
        if not same_secret(parse_code(request.text("code")), room.store.setting("code")):
            message = _("This is not the class code. Check each character, and try again.")
            raise RuleError("wrong_code", message)
        seat = _named(room, name) or _new_seat(room, name, secret)
        hashes = [_hashed(str(each)) for each in [secret, *others]]
        if seat["secret_hash"] not in hashes:
            _take_over(room, seat, secret)
        elif seat["secret_hash"] != hashes[0]:
            other = hashes.index(seat["secret_hash"]) - 1
    _check_not_removed(seat)
    room.store.run("UPDATE pupils SET free_until = 0 WHERE id = ?", seat["id"])
    room.seen[seat["id"]] = room.clock()
    return {"name": seat["name"], "other": other}


def send_progress(room: Room, request: Request) -> None:
    progress = replace(Progress.from_json(request.text("progress")), slots={})
    row = room.store.one("SELECT record FROM progress WHERE pupil = ?", request.caller)
    if row:
        progress = _with_news(Progress.from_json(row["record"]), progress, room.clock())
    text = progress.to_json()
    if not row or text != row["record"]:
        Progress.from_json(text)  # two records within the size limit may merge into one beyond it
        values = (request.caller, room.clock(), text)
        room.store.run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", *values)


def progress(room: Room, request: Request) -> str | None:
    row = room.store.one("SELECT record FROM progress WHERE pupil = ?", _chosen(room, request))
    if row and request.fields.get("version") != VERSION:
        return Progress.from_json(row["record"]).to_json(version=1)
    return row["record"] if row else None


def whole_class(room: Room, request: Request) -> Record:
    rows = room.store.run(
        "SELECT id, name, removed, joined, arrived AS progress_arrived "
        "FROM pupils LEFT JOIN progress ON pupil = id ORDER BY name_key"
    )
    pupils = [
        dict(row) | {"online": room.online(row["id"]), "removed": bool(row["removed"])}
        for row in rows
    ]
    games = []
    for game in room.games("WHERE phase != 'over' ORDER BY id"):
        names, referee = [room.name(pupil) for pupil in game.pupils], REFEREES[game.kind]
        turn = referee.turn(game)
        games.append(
            {"id": game.id, "kind": game.kind, "phase": game.phase, "changed": game.changed}
            | {"names": names, "moves": referee.moves(game)}
            | {"turn": None if turn is None else names[turn]}
        )
    return {"now": room.clock(), "pupils": pupils, "games": games}


def rename(room: Room, request: Request) -> None:
    pupil, name = _chosen(room, request), parse_name(request.text("name"))
    if (holder := _named(room, name)) and holder["id"] != pupil:
        message = _("Another pupil has this name: {name}.")
        raise RuleError("name_taken", message.format(name=holder["name"]))
    room.store.run(
        "UPDATE pupils SET name = ?, name_key = ? WHERE id = ?", name, name_key(name), pupil
    )
    room.lobby_changed = True


def remove(room: Room, request: Request) -> None:
    pupil = _chosen(room, request)
    for game in room.unfinished(pupil):
        REFEREES[game.kind].give_up(room, game, game.pupils.index(pupil))
    room.store.run("UPDATE pupils SET removed = 1, free_until = 0 WHERE id = ?", pupil)
    room.seen.pop(pupil, None)
    room.lobby_changed = True


def readmit(room: Room, request: Request) -> None:
    values = (room.clock() + READMIT_SECONDS, _chosen(room, request))
    room.store.run("UPDATE pupils SET removed = 0, free_until = ? WHERE id = ?", *values)


def erase(room: Room, request: Request) -> None:
    pupil = _chosen(room, request)
    remove(room, request)
    room.store.run("DELETE FROM replies WHERE caller = ?", pupil)
    room.store.run("DELETE FROM pupils WHERE id = ?", pupil)


def _with_news(stored: Progress, sent: Progress, now: float) -> Progress:
    """Two computers number a pupil's changes apart, so between them a believable time decides."""
    merged = stored.merged(sent)
    tasks, tomorrow = dict(merged.tasks), now + 86_400
    for key, news in sent.tasks.items() if stored.keys != sent.keys else ():
        had = tasks[key]
        if had.last_at * (had.last_at < tomorrow) < news.last_at < tomorrow:
            tasks[key] = had.merged(replace(news, order=had.order + 1))
    return replace(merged, tasks=tasks)


def _new_seat(room: Room, name: str, secret: str) -> Any:
    if room.store.one("SELECT count(*) FROM pupils")[0] >= MAX_PUPILS:
        raise RuleError("class_full", _("The class is full. Tell your teacher."))
    room.store.run(
        "INSERT INTO pupils (name, name_key, secret_hash, joined) VALUES (?, ?, ?, ?)",
        *(name, name_key(name), _hashed(secret), room.clock()),
    )
    return seat_with(room, secret)


def _take_over(room: Room, seat: Any, secret: str) -> None:
    if seat["free_until"] < room.clock():
        message = _(
            "Somebody in the class already has this name: {name}. Add a letter or a number to "
            "yours. If it was you, on another computer, ask your teacher to re-admit you."
        )
        raise RuleError("name_taken", message.format(name=seat["name"]))
    room.store.run("UPDATE pupils SET secret_hash = ? WHERE id = ?", _hashed(secret), seat["id"])


def _check_not_removed(seat: Any) -> None:
    if seat["removed"]:
        message = _("Your teacher has taken you out of the class. Ask them to re-admit you.")
        raise RuleError("removed", message)


def _named(room: Room, name: str) -> Any:
    return room.store.one("SELECT * FROM pupils WHERE name_key = ?", name_key(name))


def _chosen(room: Room, request: Request) -> int:
    given = request.fields.get("pupil")
    if isinstance(given, str):
        seat = _named(room, request.text("pupil"))
    else:
        seat = room.store.one("SELECT id FROM pupils WHERE id = ?", request.number("pupil"))
    if not seat:
        message = _("There is no such pupil in the class: {name}.")
        raise RuleError("no_such_pupil", message.format(name=excerpt(given)))
    return int(seat["id"])


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()
