"""Who is who: taking a seat with the class code or a card, and the devices that hold one.

A card has a short secret for its pupil to type. A device makes up a long one, and calls with that.
"""

import hashlib
import re
import secrets
from typing import Any

from torpedo_edu.classroom.protocol import Record, new_card, parse_card, parse_code
from torpedo_edu.classroom.server.room import TEACHER, Request, Room, bad_request
from torpedo_edu.course.names import is_short_for, name_key, parse_name
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _

MAX_PUPILS = 1000
MAX_DEVICES = 50


def same_secret(given: str, kept: str) -> bool:
    return secrets.compare_digest(_hashed(given), _hashed(kept))


def seat_with(room: Room, secret: str) -> Any:
    return room.store.one(
        "SELECT * FROM devices JOIN pupils ON id = pupil WHERE secret_hash = ?", _hashed(secret)
    )


def named(room: Room, name: str) -> Any:
    return room.store.one("SELECT * FROM pupils WHERE name_key = ?", name_key(name))


def chosen(room: Room, request: Request) -> int:
    """The pupil whom the teacher means, by id or by name."""
    given = request.fields.get("pupil")
    if isinstance(given, str):
        seat = named(room, request.text("pupil"))
    else:
        seat = room.store.one("SELECT id FROM pupils WHERE id = ?", request.number("pupil"))
    if not seat:
        message = _("There is no such pupil in the class: {name}.")
        raise RuleError("no_such_pupil", message.format(name=excerpt(given)))
    return int(seat["id"])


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
    """`code` is the class's or a card's, and `others` are the secrets that this device holds.

    `other` in the reply points at the one that has this name already, if any.
    """
    name, others = parse_name(request.text("name")), request.get("others", list)
    if not re.fullmatch(r"[0-9a-f]{32,128}", secret):
        raise bad_request("Authorization")
    seat, other = seat_with(room, secret), None
    if not seat:
        typed, held = request.text("code"), [seat_with(room, str(each)) for each in others[:200]]
        if same_secret(parse_code(typed), room.store.setting("code")):
            other = _by_name(room, name, secret, held)
        elif card := parse_card(typed):
            _by_card(room, name, card, secret, held)
        else:
            message = _("This is not the class code. Check each character, and try again.")
            raise RuleError("wrong_code", message)
        seat = seat_with(room, secret) if other is None else held[other]
    _check_not_removed(seat)
    room.store.run("UPDATE pupils SET free_until = 0 WHERE id = ?", seat["id"])
    room.seen[seat["id"]] = room.clock()
    return describe(room, seat) | {"other": other}


def describe(room: Room, seat: Any) -> Record:
    """What a device may know of its seat. `member` is the same on all of a pupil's devices."""
    return {
        "name": seat["name"],
        "code": room.store.setting("code"),
        "member": f"{room.store.setting('class_id')}/{seat['id']}",
        "card": seat["card"] if seat["trusted"] else "",
    }


def sign_out(room: Room, secret: str) -> None:
    if seat := seat_with(room, secret):
        room.store.run("DELETE FROM devices WHERE secret_hash = ?", seat["secret_hash"])
        room.seen[seat["id"]] = room.in_touch[seat["id"]] = 0


def enrol(room: Room, request: Request) -> None:
    """Give each of these names a seat and a card, unless it has one."""
    room.store.set("has_list", True)
    for name in request.get("names", list):
        if not named(room, name := parse_name(str(name))):
            _new_pupil(room, name)


def renew(room: Room, request: Request) -> str:
    """Whoever knew the old secret may have used it, so all the pupil's devices are signed out."""
    pupil, card = chosen(room, request), _free_card(room)
    room.store.run("UPDATE pupils SET card = ? WHERE id = ?", card, pupil)
    room.store.run("DELETE FROM devices WHERE pupil = ?", pupil)
    room.to_tell.add(pupil)
    return card


def _by_name(room: Room, name: str, secret: str, held: list[Any]) -> int | None:
    if not (seat := named(room, name)):
        if room.store.setting("has_list") and _is_somebodys_short_name(room, name):
            raise _name_taken(name)
        _admit(room, _new_pupil(room, name), secret)
        return None
    for number, each in enumerate(held):
        if each and each["id"] == seat["id"]:
            return number
    if seat["free_until"] < room.clock():
        raise _name_taken(seat["name"])
    # Any classmate could have typed the name, so this device may send work, but gets none.
    room.store.run("DELETE FROM devices WHERE pupil = ?", seat["id"])
    _admit(room, seat["id"], secret, trusted=False)
    return None


def _is_somebodys_short_name(room: Room, name: str) -> bool:
    """Ben Carter has a card, but types "Ben" and the code that is on the projector."""
    rows = room.store.run("SELECT name FROM pupils WHERE NOT removed")
    return any(is_short_for(name, row["name"]) for row in rows)


def _name_taken(name: str) -> RuleError:
    message = _(
        "Somebody in the class already has this name: {name}. If that is you, type the secret "
        "from your card in place of the code. If not, add a letter or a number to your name."
    )
    return RuleError("name_taken", message.format(name=name))


def _by_card(room: Room, name: str, card: str, secret: str, held: list[Any]) -> None:
    seat = room.store.one("SELECT * FROM pupils WHERE card = ?", card)
    if not seat or not is_short_for(name, seat["name"]):
        message = _("This name and this secret do not go together. Check your card.")
        raise RuleError("wrong_card", message)
    for each in held:
        if each and each["id"] == seat["id"]:
            room.store.run("DELETE FROM devices WHERE secret_hash = ?", each["secret_hash"])
    _admit(room, seat["id"], secret)


def _admit(room: Room, pupil: int, secret: str, trusted: bool = True) -> None:
    room.store.run("INSERT INTO devices VALUES (?, ?, ?)", _hashed(secret), pupil, trusted)
    room.store.run(
        "DELETE FROM devices WHERE rowid IN "
        "(SELECT rowid FROM devices WHERE pupil = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        *(pupil, MAX_DEVICES),
    )


def _new_pupil(room: Room, name: str) -> int:
    if room.store.one("SELECT count(*) FROM pupils")[0] >= MAX_PUPILS:
        raise RuleError("class_full", _("The class is full. Tell your teacher."))
    row = room.store.run(
        "INSERT INTO pupils (name, name_key, card, joined) VALUES (?, ?, ?, ?)",
        *(name, name_key(name), _free_card(room), room.clock()),
    )
    return row.lastrowid or 0


def _free_card(room: Room) -> str:
    return new_card({row["card"] for row in room.store.run("SELECT card FROM pupils")})


def _check_not_removed(seat: Any) -> None:
    if seat["removed"]:
        message = _("Your teacher has taken you out of the class. Ask them to re-admit you.")
        raise RuleError("removed", message)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()
