"""The SQLite database. It is the server's only memory of anything that was acknowledged."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from torpedo_edu.classroom.protocol import new_card, new_code
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _

VERSION = 2
APPLICATION_ID = int.from_bytes(b"Torp")
# A new database is made as version 1, and brought up to date like any other.
VERSION_1 = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE,
        secret_hash TEXT NOT NULL UNIQUE, joined REAL NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0, free_until REAL NOT NULL DEFAULT 0)""",
    """CREATE TABLE progress (
        pupil INTEGER PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
        arrived REAL NOT NULL, record TEXT NOT NULL)""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, phase TEXT NOT NULL,
        changed REAL NOT NULL, record TEXT NOT NULL)""",
    "CREATE INDEX games_by_phase ON games (phase)",
    """CREATE TABLE players (
        pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        game INTEGER NOT NULL REFERENCES games, PRIMARY KEY (pupil, game)) WITHOUT ROWID""",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        round INTEGER NOT NULL, bot TEXT NOT NULL, mean REAL, volleys TEXT)""",
    """CREATE TABLE replies (
        id INTEGER PRIMARY KEY, caller INTEGER NOT NULL, request TEXT NOT NULL,
        result TEXT NOT NULL, UNIQUE (caller, request))""",
)
# A pupil has a card, and any number of devices. SQLite cannot drop a UNIQUE column in place.
TO_VERSION_2 = (
    """CREATE TABLE devices (
        secret_hash TEXT PRIMARY KEY, pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        trusted INTEGER NOT NULL)""",
    "INSERT INTO devices SELECT secret_hash, id, 1 FROM pupils",
    """CREATE TABLE carded (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE,
        card TEXT NOT NULL UNIQUE, joined REAL NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0, free_until REAL NOT NULL DEFAULT 0)""",
    # An erased pupil's id is still in their games, and must not be given out again.
    "INSERT INTO sqlite_sequence SELECT 'carded', seq FROM sqlite_sequence WHERE name = 'pupils'",
    "INSERT INTO carded SELECT id, name, name_key, id, joined, removed, free_until FROM pupils",
    "DROP TABLE pupils",
    "ALTER TABLE carded RENAME TO pupils",
)
# A database of version 2 may lack this table.
# A mission that the teacher removed stays as a row, so that nobody can send it again.
MISSIONS = """CREATE TABLE IF NOT EXISTS missions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    world TEXT NOT NULL, code TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0)"""


class Store:
    """Changes gather in one transaction until `commit`, so many requests share one disk sync."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        if not path.exists():
            path.touch(mode=0o600)
        self._database = sqlite3.connect(path, isolation_level=None)
        self._database.row_factory = sqlite3.Row
        try:
            self._open(path)
        except sqlite3.DatabaseError as error:
            self.close()
            message = _(
                "The class database cannot be opened ({cause}): {path}. "
                "Put back a copy of it, or choose another folder with --data."
            )
            raise NotationError("damaged_file", message.format(cause=error, path=path)) from None
        except NotationError:
            self.close()
            raise

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(statement, values)

    def one(self, statement: str, *values: object) -> Any:
        """The first row, or None."""
        rows = self.run(statement, *values).fetchall()
        return rows[0] if rows else None

    def setting(self, name: str) -> Any:
        row = self.one("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(row["value"]) if row else None

    def set(self, name: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Around one request: a refusal undoes its changes, and nobody else's."""
        if not self._database.in_transaction:
            self.run("BEGIN")
        self.run("SAVEPOINT request")
        try:
            yield
        except BaseException:
            if self._database.in_transaction:
                self.run("ROLLBACK TO request")
            raise
        finally:
            if self._database.in_transaction:
                self.run("RELEASE request")

    def commit(self) -> None:
        """Afterwards the changes survive a power cut."""
        self._database.commit()

    def roll_back(self) -> None:
        self._database.rollback()

    def drop_traces(self) -> None:
        """Empty the write-ahead log, where deleted rows linger."""
        self.one("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._database.close()

    def _open(self, path: Path) -> None:
        version = self.one("PRAGMA user_version")[0]
        if version > VERSION:
            message = _("A newer torpedo-edu made this class database: {path}. Update the kit.")
            raise NotationError("newer_version", message.format(path=path))
        empty = not self.one("SELECT 1 FROM sqlite_master")
        if not empty and self.one("PRAGMA application_id")[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError(_("it belongs to another program"))
        if (finding := self.one("PRAGMA quick_check(1)")[0]) != "ok":
            raise sqlite3.DatabaseError(finding.splitlines()[-1])
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=0", "secure_delete=1"):
            self.one(f"PRAGMA {pragma}")
        self.run("BEGIN")
        if empty:
            self._create()
        if version < VERSION:
            self._upgrade()
        self.run(MISSIONS)
        self.commit()
        self.one("PRAGMA foreign_keys=1")

    def _create(self) -> None:
        for statement in VERSION_1:
            self.run(statement)
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.set("code", new_code())
        self.set("teacher_secret", secrets.token_hex(24))
        self.set("projector_key", secrets.token_hex(8))

    def _upgrade(self) -> None:
        for statement in TO_VERSION_2:
            self.run(statement)
        cards: list[str] = []
        for (pupil,) in self.run("SELECT id FROM pupils").fetchall():
            cards.append(new_card(cards))
            self.run("UPDATE pupils SET card = ? WHERE id = ?", cards[-1], pupil)
        self.set("class_id", secrets.token_hex(6))
        self.run(f"PRAGMA user_version = {VERSION}")
