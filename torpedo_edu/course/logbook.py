"""Writes one pupil's record as things happen."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, reduce
from pathlib import Path

from torpedo_edu.course.names import name_key, plain_name, stored_name
from torpedo_edu.course.progress import MAX_ANSWER, Progress, TaskRecord, moment
from torpedo_edu.course.record_folder import RecordFolder
from torpedo_edu.course.slots import rewritten, versions
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _

Change = Callable[[Progress], Progress]
MAX_SLOT = 500_000
# Games and the free-play world of those who give no name are the computer's, under this key.
NOBODY = "nobody"


class Logbook:
    """The record with this key or else this name, or a new one. Notebooks may share it.

    Trouble with the file never stops a lesson. It is told through `take_notices`, and changes
    that could not be saved are kept and saved with the next one.
    """

    def __init__(
        self, student: str = "", folder: Path | None = None, key: str = "", saving: bool = True
    ) -> None:
        self._folder, self._saving = folder or work_folder(), saving
        self._home, self._writer = home(folder), secrets.token_hex(4)
        self._unsaved: list[Change] = []
        self._notices: list[str] = []
        self._known = Progress(stored_name(student), keys=(key,) if key else ())
        self._read()
        self.key = key or self._known.key or new_key()
        self._known = replace(self._known, keys=self._known.keys or (self.key,))

    @property
    def student(self) -> str:
        """The name, as it was last read."""
        return self._with_unsaved().student

    @property
    def saved(self) -> bool:
        """Whether every change has reached its home."""
        return not self._unsaved

    @property
    def path(self) -> Path:
        """Its file."""
        return self._home.file_of(self._known)

    @property
    def progress(self) -> Progress:
        """As its home has it now."""
        self._read()
        return self._update() if self._unsaved or self._home.lost(self._known) else self._known

    def attempt(
        self, key: str, answer: str, error: str | None, star: bool = False, cost: float = 0.0
    ) -> TaskRecord:
        """Record an answer, and the code of its error if it failed."""
        text, writer = _storable(answer), self._writer
        return self._change(key, lambda record: record.tried(text, error, star, cost, writer))

    def answer(self, key: str, answer: str, error: str) -> None:
        """Record an answer in a test, where a right one is no pass until the end."""
        latest = _storable(answer)[:MAX_ANSWER]
        self._change(key, lambda was: replace(was, answer=latest, last_error=error, attempts=1))

    def rate(self, key: str, answer: str, cost: float) -> None:
        """Give a best answer from version 1 its cost, so that only a better one replaces it."""
        self._change(
            key, lambda was: replace(was, cost=cost) if was.passed_answer == answer else was
        )

    def hint(self, key: str, number: int) -> TaskRecord:
        """Record that the student has read this many hints."""
        return self._change(key, lambda record: replace(record, hints=max(record.hints, number)))

    def start_again(self, key: str) -> TaskRecord:
        """Forget the latest answer. A pass, and the answer that earned it, stay."""
        return self._change(key, lambda record: replace(record, answer="", last_error=""))

    def keep(self, slot: str, text: str) -> None:
        """Keep a small text, such as a draft or a game. An empty one forgets it."""
        text, now = _storable(text), moment(time.time()) * 1000

        def apply(progress: Progress) -> Progress:
            # Added cells are shown together with their rivals, so a new list replaces them all.
            seen = None if slot.startswith("cells/") else 1
            new = rewritten(progress.slots.get(slot, {}), self._writer, text, now, seen)
            return replace(progress, slots={**progress.slots, slot: new})

        if len(text) > MAX_SLOT:
            cause = _("This file is too big: the limit is {limit} kB.")
            self._not_saved(cause.format(limit=MAX_SLOT // 1000))
        elif text != self.kept(slot) or (slot.startswith("cells/") and self.rivals(slot)):
            self._keeper(slot).change(apply)

    def kept(self, slot: str) -> str:
        """What `keep` was last given, or ""."""
        return self._keeper(slot).progress.kept(slot)

    def rivals(self, slot: str) -> list[str]:
        """What another computer kept there meanwhile, and the merge did not put first."""
        return [text for text in versions(self.progress.slots.get(slot, {}))[1:] if text]

    def slots(self, prefix: str = "") -> list[str]:
        """The names of the slots that begin like this, and hold something."""
        record = self._keeper(prefix).progress
        return sorted(s for s in record.slots if s.startswith(prefix) and record.kept(s))

    def change(self, change: Change) -> Progress:
        """Apply this to the record as its home has it, and save the result."""
        self._unsaved.append(change)
        return self._update()

    def take_notices(self) -> list[str]:
        """What the student should be told about the file, once."""
        notices, self._notices[:] = list(dict.fromkeys(self._notices)), []
        return notices

    def _keeper(self, slot: str) -> "Logbook":
        shared = slot.startswith(("game/", "world")) and not self.student
        return self.computers if shared and self.key != NOBODY else self

    @cached_property
    def computers(self) -> "Logbook":
        """The logbook of what is no pupil's."""
        logbook = Logbook("", self._folder, NOBODY, self._saving)
        logbook._notices = self._notices
        return logbook

    def _change(self, key: str, change: Callable[[TaskRecord], TaskRecord]) -> TaskRecord:
        now = round(moment(time.time()), 3)

        def apply(progress: Progress) -> Progress:
            record = progress.of(key)
            order = 1 + max((each.order for each in progress.tasks.values()), default=0)
            record = replace(record, first_at=record.first_at or now, last_at=now, order=order)
            return replace(progress, tasks={**progress.tasks, key: change(record)})

        return self.change(apply).of(key)

    def _update(self) -> Progress:
        try:
            if self._saving:
                with self._home.locked():
                    self._read()
                    self._save(self._with_unsaved())
        except (OSError, NotationError) as error:
            self._read()
            self._not_saved(f"{getattr(error, 'strerror', None) or error}")
        # A folder that stays read-only must not make each change slower than the one before.
        progress = self._with_unsaved()
        self._unsaved = [progress.merged] if self._unsaved else []
        return progress

    def _save(self, progress: Progress) -> None:
        if aside := self._home.save(progress):
            words = _(
                "Your progress file was damaged. It is kept as {file}, and a new one is begun."
            )
            self._notices.append(words.format(file=aside))
        self._known, self._unsaved = progress, []

    def _not_saved(self, cause: str) -> None:
        message = _("Your progress could not be saved in {file}: {cause} Tell your teacher.")
        self._notices.append(message.format(file=self.path.name, cause=cause.rstrip(".") + "."))

    def _with_unsaved(self) -> Progress:
        return reduce(lambda progress, change: change(progress), self._unsaved, self._known)

    def _read(self) -> None:
        known, records = self._known, self._home.records() if self._saving else []
        name = name_key(known.student)
        mine = [each for each in records if set(each.keys) & set(known.keys)]
        mine = mine or [each for each in records if name and name_key(each.student) == name]
        if mine and mine[0] is not known:
            # What is in memory counts as a copy, in case a sync has put an older file back.
            self._known = reduce(Progress.merged, [*mine, known] if known.keys else mine)


def new_key() -> str:
    """For a pupil who has no record yet."""
    return secrets.token_hex(8)


def home(folder: Path | None = None) -> RecordFolder:
    """Where a work folder's records are kept."""
    return RecordFolder((folder or work_folder()) / "progress")


def pupils(folder: Path | None = None) -> list[Progress]:
    """The records of those who have given a name in this folder, by name."""
    named = (record for record in home(folder).records() if record.student)
    return sorted(named, key=lambda record: plain_name(record.student))


def students(folder: Path | None = None) -> list[str]:
    """Their names."""
    return [record.student for record in pupils(folder)]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
