"""Pupils' records on the server: every device's news is merged in, and the others fetch it."""

import hashlib
from dataclasses import replace
from typing import Any

from torpedo_edu.classroom.protocol import TEACHERS_SLOTS, Record, course_mark
from torpedo_edu.classroom.server import seating
from torpedo_edu.classroom.server.room import Request, Room
from torpedo_edu.course.chosen import class_course
from torpedo_edu.course.progress import MAX_BYTES, VERSION, Progress
from torpedo_edu.course.slots import rewritten

SLOTS_SHOWN = ("mission/", "ticks/", "test/", *TEACHERS_SLOTS)
RIGHT_CLOCK_SECONDS = 300


def sync(room: Room, request: Request, seat: Any) -> Record:
    """Take the news in `progress`, if any. The whole record goes back, unless the device has it.

    `since` is the revision that it was last given, and `now` the time by its clock.
    """
    room.in_touch[request.caller] = room.clock()
    text = _text(room, request.caller)
    behind = request.fields.get("since") != _revision(text)
    if request.fields.get("progress") is not None:
        behind |= _take(room, request, behind)
        text = _text(room, request.caller)
    theirs = (text or Progress().to_json()) if behind and seat["trusted"] else None
    reply = seating.describe(room, seat) | {"revision": _revision(text), "progress": theirs}
    return reply | _course(room, request)


def _course(room: Room, request: Request) -> Record:
    """The class's course file, or "" for none, unless `course` is the mark of that."""
    text = course.text() if (course := class_course(room.store.folder)) else ""
    return {} if request.fields.get("course", 0) == course_mark(text) else {"course": text}


def send_progress(room: Room, request: Request) -> None:
    _take(room, request, behind=False)


def progress(room: Room, request: Request) -> str | None:
    """For the teacher, who is not shown drafts and games."""
    text = _text(room, seating.chosen(room, request))
    version = VERSION if request.fields.get("version") == VERSION else 1
    return _shown(Progress.from_json(text)).to_json(version) if text else None


def mark(room: Room, request: Request) -> None:
    """The teacher's `text` about a pupil's `work`."""
    slot = TEACHERS_SLOTS[0] + request.text("work")
    tell_pupil(room, seating.chosen(room, request), slot, request.text("text"))


def tell_pupil(room: Room, pupil: int, slot: str, text: str) -> None:
    """Write one of TEACHERS_SLOTS. It reaches the pupil's devices when they next call."""
    was = _stored(room, pupil)
    new = rewritten(was.slots.get(slot, {}), "teacher", text, room.clock() * 1000, None)
    _save(room, pupil, was, replace(was, slots={**was.slots, slot: new}))


def _take(room: Room, request: Request, behind: bool) -> bool:
    """Returns whether the merge changed anything in what was sent."""
    sent, stored = Progress.from_json(request.text("progress")), _stored(room, request.caller)
    own = {name: slot for name, slot in sent.slots.items() if not name.startswith(TEACHERS_SLOTS)}
    merged = stored.merged(replace(sent, slots=own))
    if behind or stored.keys != sent.keys:
        theirs, now = request.fields.get("now"), room.clock()
        near = now - RIGHT_CLOCK_SECONDS, now + RIGHT_CLOCK_SECONDS
        right = isinstance(theirs, int | float) and near[0] < theirs < near[1]
        merged = merged.by_time([sent, stored] if right else [sent], now)
    _save(room, request.caller, stored, merged)
    return any(merged.tasks[key] != task for key, task in sent.tasks.items())


def _save(room: Room, pupil: int, was: Progress, record: Progress) -> None:
    text = record.to_json()
    if text == _text(room, pupil):
        return
    if len(text.encode()) > MAX_BYTES:  # two records within the limit may merge into one beyond it
        Progress.from_json(text)
    row = room.store.one("SELECT arrived FROM progress WHERE pupil = ?", pupil)
    # The teacher's screen fetches a record again when this time changes.
    same = row and (was.tasks, _shown(was).slots) == (record.tasks, _shown(record).slots)
    arrived = row["arrived"] if same else room.clock()
    room.store.run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", pupil, arrived, text)


def _shown(record: Progress) -> Progress:
    shown = {name: slot for name, slot in record.slots.items() if name.startswith(SLOTS_SHOWN)}
    return replace(record, slots=shown)


def _stored(room: Room, pupil: int) -> Progress:
    return Progress.from_json(text) if (text := _text(room, pupil)) else Progress()


def _text(room: Room, pupil: int) -> str:
    row = room.store.one("SELECT record FROM progress WHERE pupil = ?", pupil)
    return str(row["record"]) if row else ""


def _revision(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
