"""Seats' secrets, kept in the work folder: a file each, so kernels never overwrite one another."""

import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from torpedo_edu.course.logbook import pupils
from torpedo_edu.course.names import name_key
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import seats_folder
from torpedo_edu.storage import (
    dump_record,
    load_record,
    read_limited,
    reading_record,
    unwritable,
    write_atomically,
)

FORMAT, VERSION = "seat", 2


@dataclass(frozen=True)
class Seat:
    """A pupil's place in a class. `joined` is when the server last confirmed it, or 0.

    `name` is the one that they joined under, and `label` what the class last called them. `key`
    is their record's. Until it is known, the seat goes by `student` or else by `name`.
    `member` is the same on all their devices. `left`: they signed out before all was sent.
    """

    url: str
    code: str
    name: str
    secret: str = field(repr=False)
    joined: float = 0.0
    student: str = ""
    key: str = ""
    label: str = ""
    member: str = ""
    card: str = field(default="", repr=False)
    left: bool = False

    def belongs_to(self, pupil: Progress) -> bool:
        if self.key:
            return self.key in pupil.keys
        return name_key(self.student or self.name) == name_key(pupil.student)

    def to_json(self) -> str:
        return dump_record(FORMAT, VERSION, asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Seat":
        record = load_record(text, FORMAT, VERSION, limit=10_000)
        with reading_record():
            url, code, name, secret = (
                str.strip(record[key]) for key in ("url", "code", "name", "secret")
            )
            names = ("student", "key", "label", "member", "card")
            more: dict[str, Any] = {name: str.strip(record.get(name, "")) for name in names}
            more["left"] = record.get("left") is True
            secret, joined = bytes.fromhex(secret).hex(), float(record["joined"])
            return cls(url, code, name, secret, joined, **more)


def saved_seats(folder: Path | str | None = None) -> list[Seat]:
    """The seats that were taken from this work folder, the latest first."""
    return [seat for seat in all_seats(folder) if seat.joined]


def seat_of(student: Progress | str, folder: Path | str | None = None) -> Seat | None:
    """The latest seat of a pupil, given by their record or their name. No rename can part them."""
    pupil = record_of(student, folder) if isinstance(student, str) else student
    seats = [seat for seat in saved_seats(folder) if pupil.student and seat.belongs_to(pupil)]
    for seat in seats:
        if pupil.key and not seat.key:
            with suppress(KitError):
                keep(replace(seat, key=pupil.key), folder)
    return next(iter(seats), None)


def record_of(student: str, folder: Path | str | None) -> Progress:
    """It has no key if nobody of this name has worked here."""
    named = pupils(Path(folder) if folder else None)
    same = (each for each in named if name_key(each.student) == name_key(student))
    return next(same, Progress(student))


def all_seats(folder: Path | str | None) -> list[Seat]:
    """With those whose confirmation never arrived. A damaged file counts as a lost seat."""
    seats = []
    for path in seats_folder(folder).glob("*.json"):
        try:
            seats.append(Seat.from_json(read_limited(path)))
        except FileNotFoundError:
            continue
        except NotationError as error:
            if error.code == "newer_version":
                raise
    return sorted(seats, key=lambda seat: -seat.joined)


def keep(seat: Seat, folder: Path | str | None) -> None:
    try:
        seats_folder(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(seats_folder(folder) / _file_name(seat), seat.to_json())
    except OSError as error:
        raise unwritable(error) from None


def discard(seat: Seat, folder: Path | str | None) -> None:
    with suppress(OSError):
        (seats_folder(folder) / _file_name(seat)).unlink()


def is_for(seat: Seat, name: str) -> bool:
    return name_key(name) in (name_key(seat.name), name_key(seat.label))


def _file_name(seat: Seat) -> str:
    return hashlib.sha256(seat.secret.encode()).hexdigest()[:16] + ".json"
