"""The teacher's marks, in a file of their own. A pupil's record is never asked for them."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

from torpedo_edu.course.marks import SLOTS, Marking
from torpedo_edu.course.names import name_key, stored_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.storage import (
    dump_record,
    load_record,
    read_limited,
    reading_record,
    unwritable,
    write_atomically,
)

FORMAT, VERSION = "marks", 1
FOLDER, FILE = "marks", "marks.json"
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class Entry:
    """`pupil` is a record's key, and `name` what it was called then. `at` is in milliseconds.

    `work` is an open task's key or a test's id, and `seen` the number of its last change.
    """

    pupil: str
    name: str
    work: str
    marking: Marking
    seen: int
    at: int


def last_change(progress: Progress, work: str) -> int:
    """Grows whenever the pupil changes that work."""
    records = (r for key, r in progress.tasks.items() if f"{key}/".startswith(f"{work}/"))
    return max((record.order for record in records), default=0)


class Markbook:
    """One for all of a work folder's classes, since no two pupils have the same key."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or work_folder() / FOLDER / FILE

    def entries(self) -> tuple[Entry, ...]:
        """A damaged file is an error, and so is never written over."""
        try:
            return read_entries(read_limited(self.path, MAX_BYTES))
        except FileNotFoundError:
            return ()
        except NotationError as error:
            raise NotationError(error.code, f"{self.path}: {error.message}") from None

    def give(self, pupil: Progress, work: str, marking: Marking) -> None:
        """A blank marking takes the last one back."""
        entries = self.entries()
        at = max([int(time.time() * 1000), *(each.at + 1 for each in entries)])
        own = name_key(pupil.student)
        kept = [
            each
            for each in entries
            if not (each.work == work and each.pupil in pupil.keys and name_key(each.name) == own)
        ]
        kept.append(Entry(pupil.key, pupil.student, work, marking, last_change(pupil, work), at))
        try:
            write_atomically(
                self.path, dump_record(FORMAT, VERSION, {"marks": [*map(asdict, kept)]})
            )
        except OSError as error:
            raise unwritable(error) from None

    def of(self, pupils: Sequence[Progress]) -> list[dict[str, Entry]]:
        """For each pupil, by work. Where two records claim one key, the name decides."""
        holders = Counter(key for pupil in pupils for key in set(pupil.keys))
        entries = sorted(self.entries(), key=lambda each: each.at)
        return [
            {
                each.work: each
                for each in entries
                if each.pupil in pupil.keys
                and (holders[each.pupil] == 1 or name_key(each.name) == name_key(pupil.student))
            }
            for pupil in pupils
        ]


def for_the_pupil(pupil: Progress, marks: Mapping[str, Entry]) -> Progress:
    """A record with nothing but the marks. It merges with the pupil's own like any copy."""
    slots = {SLOTS + work: {"teacher": (e.at, e.marking.text())} for work, e in marks.items()}
    return replace(pupil, tasks={}, slots=slots)


@lru_cache(maxsize=1)
def read_entries(text: str | bytes) -> tuple[Entry, ...]:
    record = load_record(text, FORMAT, VERSION, MAX_BYTES)
    with reading_record():
        return tuple(
            Entry(
                str.strip(each["pupil"]),
                stored_name(each["name"]),
                str.strip(each["work"]),
                Marking.typed(**each["marking"]),
                int(each["seen"]),
                int(each["at"]),
            )
            for each in list.copy(record["marks"])
        )
