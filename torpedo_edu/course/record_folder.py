"""The home of pupils' records: the files in `progress/`, with whatever copies lie among them."""

import hashlib
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from torpedo_edu.course.names import name_key, plain_name
from torpedo_edu.course.progress import MAX_BYTES, Progress
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

_parsed = lru_cache(maxsize=128)(Progress.from_json)


class RecordFolder:
    """Another home would need `records`, `locked`, `save` and `lost`.

    What a file holds says whose it is, and not what it is called, so the conflict copies of any
    sync program count. They are left as they are.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[Path, tuple[object, bytes, Progress]] = {}
        self._written: Path | None = None

    def records(self) -> list[Progress]:
        """One for each pupil, and one for each sitting that had no name."""
        self._read()
        records: list[Progress] = []
        for _stamp, _content, record in self._files.values():
            same = [each for each in records if set(each.keys) & set(record.keys)]
            records = [each for each in records if not any(each is one for one in same)]
            records.append(reduce(Progress.merged, same, record))
        # As at the name box, one name is one pupil: they began on two computers before a sync.
        named: dict[object, list[Progress]] = {}
        for record in records:
            named.setdefault(name_key(record.student) or record.keys, []).append(record)
        return [reduce(Progress.merged, copies) for copies in named.values()]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Around reading a record, changing it and saving it."""
        self.path.mkdir(parents=True, exist_ok=True)
        with _locked(self.path / ".lock"):
            yield

    def save(self, record: Progress) -> str:
        """Write its file. If that was damaged, it is set aside, and its new name returned."""
        content, path, aside = record.to_json().encode(), self.file_of(record), ""
        if len(content) > MAX_BYTES:
            message = _("This file is too big: the limit is {limit} kB.")
            raise NotationError("too_big", message.format(limit=MAX_BYTES // 1000))
        if self.lost(record):
            aside = _set_aside(path)
        write_atomically(path, content)
        self._files[path], self._written = (None, content, record), path
        return aside

    def erase(self, record: Progress) -> None:
        """Delete its file, and any copies."""
        self._read()
        for path, (_stamp, _content, each) in self._files.items():
            if set(each.keys) & set(record.keys):
                path.unlink(missing_ok=True)

    def lost(self, record: Progress) -> bool:
        """Whether its file is there, and could not be read."""
        return (path := self.file_of(record)) not in self._files and path.exists()

    def file_of(self, record: Progress) -> Path:
        """It keeps its name after a rename. A copy's name is longer than the original's."""
        own = [path for path, each in self._files.items() if set(each[2].keys) & set(record.keys)]
        usual = self.path / f"{file_stem(record.student)}.json"
        if usual in own or (record.student and usual not in self._files and usual.exists()):
            return usual
        if not record.student or usual in self._files:
            usual = usual.with_stem(f"{usual.stem[:-7]}-{file_stem(record.key)[-6:]}")
        return min(own, key=lambda path: (len(path.name), path), default=usual)

    def _read(self) -> None:
        files = {}
        for path in sorted(self.path.glob("[!.]*.[jJ][sS][oO][nN]*")):
            with suppress(OSError, NotationError):
                if path.is_file():
                    files[path] = self._file(path)
        self._files = files

    def _file(self, path: Path) -> tuple[object, bytes, Progress]:
        status, known = path.stat(), self._files.get(path)
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        # Two notebooks can write one file within a tick of the disk's clock.
        if known and known[0] == stamp and self._written not in (path, None):
            return known
        content = read_limited(path, MAX_BYTES)
        record = known[2] if known and known[1] == content else _parsed(content)
        return stamp, content, record if record.keys else replace(record, keys=(path.stem,))


def file_stem(student: str) -> str:
    """A file name that is safe on every system."""
    plain = plain_name(student)
    letters = "-".join(re.findall(r"[a-z0-9]+", plain))[:24]
    return f"{letters or 'student'}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}"


def _set_aside(path: Path) -> str:
    try:
        Progress.from_json(read_limited(path, MAX_BYTES))
    except NotationError as error:
        if error.code == "newer_version":
            raise
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists())).name


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Where files cannot be locked, as in a browser or on some network drives, go on without."""
    with ExitStack() as stack:
        try:
            if lock := _file_lock():
                stack.enter_context(lock(path, timeout=5))
        except TimeoutError:
            raise
        except (OSError, NotImplementedError):
            pass
        yield


@cache
def _file_lock() -> "type[BaseFileLock] | None":
    # With no lock in the system, filelock warns and offers one that a closed tab never gives back.
    with suppress(ImportError), warnings.catch_warnings(action="ignore"):
        from filelock import FileLock, SoftFileLock

        return None if issubclass(FileLock, SoftFileLock) else FileLock
    return None
