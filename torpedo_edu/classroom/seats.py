"""Seats' secrets, kept in the work folder: a file each, so kernels never overwrite one another."""

import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from torpedo_edu.course.names import name_key
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import seats_folder
from torpedo_edu.storage import (
    dump_record,
    load_record,
    read_limited,
    reading_record,
    unwritable,
    write_atomically,
)

FORMAT, VERSION = "seat", 1


@dataclass(frozen=True)
class Seat:
    """A pupil's place in a class. `joined` is when the server last confirmed it, or 0.

    `student` is the name that their lessons are saved under, where that is another one.
    """

    url: str
    code: str
    name: str
    secret: str = field(repr=False)
    joined: float = 0.0
    student: str = ""

    def to_json(self) -> str:
        return dump_record(FORMAT, VERSION, asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Seat":
        record = load_record(text, FORMAT, VERSION, limit=10_000)
        with reading_record():
            url, code, name, secret = (
                str.strip(record[key]) for key in ("url", "code", "name", "secret")
            )
            joined, student = float(record["joined"]), str.strip(record.get("student", ""))
            return cls(url, code, name, bytes.fromhex(secret).hex(), joined, student)


def saved_seats(folder: Path | str | None = None) -> list[Seat]:
    """The seats that were taken from this work folder, the latest first."""
    return [seat for seat in all_seats(folder) if seat.joined]


def seat_of(student: str, folder: Path | str | None = None) -> Seat | None:
    """The latest seat of the student whose lessons are saved under this name."""
    key = name_key(student)
    theirs = (s for s in saved_seats(folder) if name_key(s.student or s.name) == key)
    return next(theirs, None)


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
    return name_key(seat.name) == name_key(name)


def _file_name(seat: Seat) -> str:
    return hashlib.sha256(seat.secret.encode()).hexdigest()[:16] + ".json"
