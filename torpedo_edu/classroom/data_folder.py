"""The class server's data folder: its lock, and the note that says where the server runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from torpedo_edu.storage import (
    dump_record,
    load_record,
    read_limited,
    reading_record,
    write_atomically,
)

USUAL_NAME = "class-data"
DATABASE, LOCK, NOTE, LOG = "class.sqlite3", "server.lock", "server.json", "server.log"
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


@contextmanager
def folder_lock(data: Path, seconds: float) -> Iterator[None]:
    """A server holds it while it runs, and it dies with its process. It may raise TimeoutError.

    It is SQLite's lock in every release, so a server that outlives an update is still found.
    """
    if not (data / LOCK).exists():
        (data / LOCK).touch()
    with closing(sqlite3.connect(data / LOCK, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise TimeoutError from None
        yield


def is_held(data: Path) -> bool:
    """Whether a server runs on this folder."""
    if not (data / LOCK).exists():
        return False
    # Two who only look at the same moment must not take each other for a server.
    with suppress(TimeoutError), folder_lock(data, seconds=0.1):
        return False
    return True
