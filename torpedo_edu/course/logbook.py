"""Keeps each student's progress in a file of the work folder, as it happens."""

import hashlib
import re
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from torpedo_edu.course.names import name_key, plain_name, stored_name
from torpedo_edu.course.progress import MAX_BYTES, Progress, TaskRecord
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

Change = Callable[[Progress], Progress]


class Logbook:
    """One student's progress file. Several notebooks may write to it at once.

    Trouble with the file never stops a lesson. It is told through `take_notices`, and changes
    that could not be saved are kept and saved with the next one.
    """

    def __init__(self, student: str = "", folder: Path | None = None) -> None:
        self.student = stored_name(student)
        files = _files_of(self.student, folder)
        # Every spelling leads to the same file. The rest are merged into it, and left as they are.
        self.path = min(files, default=progress_folder(folder) / f"{file_stem(self.student)}.json")
        self._known = Progress(self.student)
        self._unsaved: list[Change] = [
            partial(Progress.merged, other=files[path]) for path in files if path != self.path
        ]
        self._notices: list[str] = []

    @property
    def progress(self) -> Progress:
        """As the file has it now."""
        return self._update() if self._unsaved or self.path.exists() else self._known

    def attempt(self, key: str, answer: str, error: str | None, star: bool = False) -> TaskRecord:
        """Record an answer, and the code of its error if it failed."""
        answer = answer.encode(errors="replace").decode()
        return self._change(key, lambda record: record.tried(answer, error, star))

    def hint(self, key: str, number: int) -> TaskRecord:
        """Record that the student has read this many hints."""
        return self._change(key, lambda record: replace(record, hints=max(record.hints, number)))

    def start_again(self, key: str) -> TaskRecord:
        """Forget the latest answer. A pass, and the answer that earned it, stay."""
        return self._change(key, lambda record: replace(record, answer="", last_error=""))

    def take_over(self, other: "Logbook") -> None:
        """Move another file's progress into this one: work done before a name was given."""
        theirs = other.progress
        self._unsaved.append(lambda progress: progress.merged(theirs))
        self._update()
        if not self._unsaved and other.path != self.path:
            other.path.unlink(missing_ok=True)
            other._known = Progress(other.student)

    def take_notices(self) -> list[str]:
        """What the student should be told about the file, once."""
        notices, self._notices = self._notices, []
        return list(dict.fromkeys(notices))

    def _change(self, key: str, change: Callable[[TaskRecord], TaskRecord]) -> TaskRecord:
        now = round(time.time(), 3)

        def apply(progress: Progress) -> Progress:
            record = change(progress.of(key))
            record = replace(record, first_at=record.first_at or now, last_at=now)
            return replace(progress, tasks={**progress.tasks, key: record})

        self._unsaved.append(apply)
        return self._update().of(key)

    def _update(self) -> Progress:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self.path.with_name(".lock")):
                self._known = self._read()
                if self._unsaved:
                    self._write(self._with_unsaved())
        except (OSError, NotationError) as error:
            message = _("Your progress could not be saved in {file}: {cause} Tell your teacher.")
            cause = f"{getattr(error, 'strerror', None) or error}".rstrip(".") + "."
            self._notices.append(message.format(file=self.path.name, cause=cause))
        return self._with_unsaved()

    def _with_unsaved(self) -> Progress:
        progress = self._known
        for change in self._unsaved:
            progress = change(progress)
        return progress

    def _write(self, progress: Progress) -> None:
        content = progress.to_json().encode()
        if len(content) > MAX_BYTES:
            message = _("This file is too big: the limit is {limit} kB.")
            raise NotationError("too_big", message.format(limit=MAX_BYTES // 1000))
        write_atomically(self.path, content)
        self._known, self._unsaved = progress, []

    def _read(self) -> Progress:
        try:
            return Progress.from_json(read_limited(self.path, MAX_BYTES))
        except FileNotFoundError:
            return self._known
        except NotationError as error:
            if error.code == "newer_version":
                raise
        names = (self.path.with_suffix(f".damaged-{number}") for number in count(1))
        aside = self.path.rename(next(name for name in names if not name.exists()))
        message = _("Your progress file was damaged. It is kept as {file}, and a new one is begun.")
        self._notices.append(message.format(file=aside.name))
        self._unsaved.append(lambda progress: progress)
        return self._known


def progress_folder(folder: Path | None = None) -> Path:
    """Where a work folder keeps its progress files."""
    return (folder or work_folder()) / "progress"


def students(folder: Path | None = None) -> list[str]:
    """The names of the students who have worked in this folder, in one spelling each."""
    names: dict[str, str] = {}
    for progress in _stored(folder).values():
        names.setdefault(name_key(progress.student), progress.student)
    return sorted(filter(None, names.values()), key=plain_name)


def file_stem(student: str) -> str:
    """A file name that is safe on every system."""
    plain = plain_name(student)
    letters = "-".join(re.findall(r"[a-z0-9]+", plain))[:24]
    return f"{letters or 'student'}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}"


def _stored(folder: Path | None) -> dict[Path, Progress]:
    found = {}
    for path in sorted(progress_folder(folder).glob("*.json")):
        with suppress(OSError, NotationError):
            found[path] = Progress.from_json(read_limited(path, MAX_BYTES))
    return found


def _files_of(student: str, folder: Path | None) -> dict[Path, Progress]:
    """A student may have a file for each spelling of their name. Stray copies do not count."""
    return {
        path: progress
        for path, progress in (_stored(folder) if student else {}).items()
        if name_key(progress.student) == name_key(student)
        and path.stem == file_stem(progress.student)
    }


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
