"""Taking a seat in a class: with the class code the first time, and with a card anywhere else."""

import secrets
import threading
import time
from dataclasses import replace
from pathlib import Path

from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.protocol import parse_address, parse_card, parse_code
from torpedo_edu.classroom.seats import Seat, all_seats, discard, is_for, keep, record_of
from torpedo_edu.course.logbook import Logbook, pupils, students
from torpedo_edu.course.names import free_name, name_key, parse_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import RuleError

MAX_SEATS_OFFERED = 200
_choosing_a_secret = threading.Lock()


def take_seat(
    url: str, code: str, name: str, folder: Path | None = None, student: str = ""
) -> tuple[Seat, str]:
    """The seat, which is saved, and the class's name for it. `student` is whoever is here."""
    url, name = parse_address(url), parse_name(name)
    if card := parse_card(code):
        return _with_card(url, card, name, folder, student)
    return _with_code(url, parse_code(code), name, folder, student)


def owner_of(seat: Seat) -> str:
    """The key of the seat's pupil, who gets a record if they have none here."""
    key = next((each.key for each in pupils() if seat.belongs_to(each)), "")
    if not key:
        logbook = Logbook(seat.student or seat.name)
        key = logbook.change(lambda record: record).key
    if seat.key != key:
        keep(replace(seat, key=key), None)
    return key


def _with_code(
    url: str, code: str, name: str, folder: Path | None, student: str
) -> tuple[Seat, str]:
    with _choosing_a_secret:
        seats, owner = all_seats(folder), record_of(student, folder)
        known = [seat for seat in seats if seat.code == code]
        if student:
            known = [s for s in known if s.belongs_to(owner) or not (s.key or s.student)]
        own = [s for s in known if name_key(student) == name_key(name) and s.belongs_to(owner)]
        mine = next((seat for seat in known if is_for(seat, name)), own[0] if own else None)
        seat = mine or Seat(url, code, name, secrets.token_hex(24), 0, student, owner.key)
        # Kept before it is sent, so that a lost reply cannot lock the pupil out.
        keep(seat, folder)
    # The teacher may have given this name to another of the folder's seats.
    others = [other.secret for other in known[:MAX_SEATS_OFFERED]]
    try:
        reply = Connection(url, seat.secret).ask("join", code=code, name=name, others=others)
    except RuleError:
        if not mine:
            discard(seat, folder)
        raise
    if reply["other"] is not None:
        if not mine:
            discard(seat, folder)
        seat = known[reply["other"]]
    label = seat.label or (seat.name if seat.joined else reply["name"])
    # Until a seat has a key, its first name leads to the lessons.
    first_name = "" if name_key(seat.name) == name_key(name) else seat.name
    seat, student = replace(seat, key=owner.key or seat.key), student or seat.student or first_name
    seat = replace(seat, url=url, name=name, joined=_latest(seats), student=student, label=label)
    seat = replace(seat, member=reply.get("member", ""), card=reply.get("card", ""))
    keep(seat, folder)
    return seat, reply["name"]


def _with_card(
    url: str, card: str, name: str, folder: Path | None, student: str
) -> tuple[Seat, str]:
    """A card says who this is, so it never becomes the seat of another pupil who is here."""
    seats, secret = all_seats(folder), secrets.token_hex(24)
    others = [seat.secret for seat in seats if seat.url == url][:MAX_SEATS_OFFERED]
    reply = Connection(url, secret).ask("join", code=card, name=name, others=others)
    called = reply["name"]
    seat = Seat(url, reply["code"], called, secret, _latest(seats), label=called, card=card)
    seat = replace(seat, member=reply["member"])
    owner = _known_here(seat, name, student, folder) or Progress(
        free_name(called, students(folder))
    )
    seat = replace(seat, student=owner.student, key=owner.key)
    keep(seat, folder)
    for older in seats:
        if older.code == seat.code and older.belongs_to(owner):
            discard(older, folder)
    return seat, called


def _known_here(seat: Seat, typed: str, student: str, folder: Path | None) -> Progress | None:
    """The record that had this seat before, or else a namesake's that is not somebody else's."""
    seats, namesakes = all_seats(folder), []
    for record in pupils(folder):
        held = [each for each in seats if each.joined and each.belongs_to(record)]
        if any(each.member == seat.member for each in held):
            return record
        # A seat in another class is this pupil's own only if they were already at work here.
        rivals = [
            s for s in held if record.student != student or (s.member and s.code == seat.code)
        ]
        if name_key(record.student) in map(name_key, (typed, seat.name)) and not rivals:
            namesakes.append(record)
    return next(iter(namesakes), None)


def _latest(seats: list[Seat]) -> float:
    """The latest seat comes first, also after one that was taken by a wrong clock."""
    return max([time.time(), *(seat.joined + 1 for seat in seats if seat.joined)])
