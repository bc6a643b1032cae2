"""The class server's data folder: its lock, and the note that says where the server runs."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import BaseFileLock, FileLock

from torpedo_edu.storage import (
    dump_record,
    load_record,
    read_limited,
    reading_record,
    write_atomically,
)

USUAL_NAME = "class-data"
DATABASE, LOCK, NOTE, LOG = "class.sqlite3", "running.lock", "server.json", "server.log"
SITE = "site"
FORMAT, VERSION = "class-server", 1


@dataclass(frozen=True)
class Note:
    """What a running server tells the teacher's notebook. `url` is the address for pupils."""

    url: str
    port: int
    code: str
    lan: bool
    projector_url: str = field(repr=False)
    secret: str = field(repr=False)

    def write(self, data: Path) -> None:
        write_atomically(data / NOTE, dump_record(FORMAT, VERSION, asdict(self)))
        with suppress(OSError):  # a USB stick has no permissions
            (data / NOTE).chmod(0o600)

    @classmethod
    def read(cls, data: Path) -> "Note":
        record = load_record(read_limited(data / NOTE), FORMAT, VERSION)
        with reading_record():
            return cls(**{key: record[key] for key in cls.__dataclass_fields__})


def prepare(data: Path) -> None:
    """Make the folder, for this user's eyes only, and out of reach of `git add`."""
    if not data.is_dir():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(data / ".gitignore", "*\n")


def folder_lock(data: Path, seconds: float) -> BaseFileLock:
    """A server holds it while it runs, and it dies with its process. It may raise TimeoutError."""
    if _first_release_runs(data / "server.lock"):
        raise TimeoutError
    return FileLock(data / LOCK, timeout=seconds)


def is_held(data: Path) -> bool:
    """Whether a server runs on this folder."""
    if not any(data.glob("*.lock")):
        return False
    # Two who only look at the same moment must not take each other for a server.
    with suppress(TimeoutError), folder_lock(data, seconds=0.1):
        return False
    return True


def _first_release_runs(its_lock: Path) -> bool:
    """A server may outlive an update, and that one holds a database in place of a file lock."""
    if not its_lock.exists():
        return False
    with (
        closing(sqlite3.connect(its_lock, timeout=0.1)) as db,
        suppress(sqlite3.OperationalError),
    ):
        db.execute("PRAGMA user_version")
        return False
    return True
