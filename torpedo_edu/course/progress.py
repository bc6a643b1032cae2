"""A pupil's record: a value that can be saved, sent, and merged with any copy in any order."""

import hashlib
import math
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from torpedo_edu.course.names import name_key, stored_name
from torpedo_edu.course.slots import Slot, joined, versions
from torpedo_edu.storage import dump_record, load_record, reading_record

FORMAT, VERSION = "progress", 2
MAX_BYTES = 2_000_000
MAX_ANSWER = 20_000
_LAST_MOMENT = 2**33 - 1  # seconds since 1970, in the year 2242
_SINCE_VERSION_2 = ("cost", "order", "passed_order", "tally")


@dataclass(frozen=True)
class TaskRecord:
    """One task. `answer` is the latest, and `passed_answer` the best, which has this `cost`.

    `order` numbers the pupil's changes. The times, in Unix seconds, may come from a wrong clock.
    `tally` counts the attempts by writer and error, so that those of two computers add up.
    """

    answer: str = ""
    passed_answer: str = ""
    passed: bool = False
    star: bool = False
    attempts: int = 0
    hints: int = 0
    errors: Mapping[str, int] = field(default_factory=dict, hash=False)
    last_error: str = ""
    first_at: float = 0.0
    last_at: float = 0.0
    cost: float = 0.0
    order: int = 0
    passed_order: int = 0
    tally: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    def tried(
        self, answer: str, error: str | None, star: bool = False, cost: float = 0.0, by: str = ""
    ) -> "TaskRecord":
        """After one more attempt, which passed if there is no `error`. A pass is never lost."""
        answer = answer[:MAX_ANSWER]
        record = replace(self, answer=answer, attempts=self.attempts + 1, last_error=error or "")
        if by:
            entry = f"{by} {error or ''}"
            record = replace(record, tally={**self.tally, entry: self.tally.get(entry, 0) + 1})
        if error:
            return replace(record, errors={**self.errors, error: self.errors.get(error, 0) + 1})
        new = TaskRecord("", answer, True, star, cost=cost, passed_order=self.order)
        return record._with_best_of(self, new)

    def merged(self, other: "TaskRecord") -> "TaskRecord":
        """The later of two copies, with nothing that the earlier one had achieved lost."""
        earlier, later = sorted((self, other), key=TaskRecord._lateness)
        tally, errors = earlier._whole_tally() | later._whole_tally(), Counter[str]()
        for entry, count in sorted(tally.items()):
            errors[entry.partition(" ")[2]] += count
        return replace(
            later._with_best_of(earlier, later),
            attempts=errors.total(),
            hints=max(later.hints, earlier.hints),
            errors={code: count for code, count in errors.items() if code},
            tally=dict(sorted(tally.items())),
            first_at=min(filter(None, (earlier.first_at, later.first_at)), default=0.0),
        )

    def _whole_tally(self) -> Counter[str]:
        """Version 1 has none. Copies of its attempts are known by when the task was begun."""
        rest = Counter({**self.errors, "": self.attempts - sum(self.errors.values())})
        for entry, count in self.tally.items():
            rest[entry.partition(" ")[2]] -= count
        return Counter(self.tally) + Counter({f"{self.first_at} {c}": n for c, n in rest.items()})

    def _lateness(self) -> tuple[Any, ...]:
        # Version 1 has no order, but each of its attempts comes after the one before.
        attempts = 0 if self.order else self.attempts
        return self.order, attempts, self.last_at, self.answer, self.last_error

    def _merit(self) -> tuple[Any, ...]:
        text = self.passed_answer
        words = 0 if self.cost else sum(len(x.partition("#")[0].split()) for x in text.split("\n"))
        cost = self.cost or math.inf
        return self.passed, self.star, bool(text), -cost, -words, self.passed_order, text

    def _with_best_of(self, *records: "TaskRecord") -> "TaskRecord":
        best = vars(max(records, key=TaskRecord._merit))
        kept = ("passed", "passed_answer", "star", "cost", "passed_order")
        return replace(self, **{name: best[name] for name in kept})


@dataclass(frozen=True)
class Progress:
    """A pupil's tasks by `Task.key`, and their slots. The name is a label, and may be empty.

    `keys` say whose it is: one, or more once records that were begun apart have been joined.
    """

    student: str = ""
    tasks: Mapping[str, TaskRecord] = field(default_factory=dict, hash=False)
    keys: tuple[str, ...] = field(default=(), compare=False)
    renames: int = field(default=0, compare=False)
    slots: Mapping[str, Slot] = field(default_factory=dict, compare=False, repr=False)

    @property
    def key(self) -> str:
        """It leads to this record for ever, whatever becomes of the name."""
        return self.keys[0] if self.keys else ""

    @property
    def name(self) -> str:
        """The same as `student`."""
        return self.student

    def of(self, key: str) -> TaskRecord:
        """A task's record, which is blank if they have not begun it."""
        return self.tasks.get(key) or TaskRecord()

    def kept(self, slot: str) -> str:
        """A slot's text, or ""."""
        return next(iter(versions(self.slots.get(slot, {}))), "")

    def lessons(self) -> list[str]:
        """The ids of the lessons and pages in which there is an answer, a draft or a cell."""
        typed = [s for s in self.slots if s.startswith(("draft/", "cells/")) and self.kept(s)]
        tried = [key for key, record in self.tasks.items() if record.attempts]
        return sorted({key.split("/")[0] for key in tried} | {s.split("/")[1] for s in typed})

    def recency(self, key: str) -> tuple[int, float]:
        """Greater for a task that was worked on later. A time in the future does not count."""
        record = self.of(key)
        return record.order, record.last_at * (record.last_at < time.time() + 86_400)

    def last_task(self) -> str:
        """The key of the task that was worked on last, or ""."""
        return max(self.tasks, key=self.recency, default="")

    def merged(self, other: "Progress") -> "Progress":
        """Both together. Merging the same progress twice changes nothing."""
        named = min(self, other, key=lambda each: (not each.student, -each.renames, each.student))
        tasks = {key: self.of(key).merged(record) for key, record in other.tasks.items()}
        kept = {k: joined(self.slots.get(k, {}), slot) for k, slot in other.slots.items()}
        first = min(self, other, key=lambda each: (not each.student, not each.keys, each.key))
        keys = (*first.keys[:1], *sorted({*self.keys, *other.keys} - {first.key}))
        return Progress(
            named.student, {**self.tasks, **tasks}, keys, named.renames, {**self.slots, **kept}
        )

    def by_time(self, copies: "list[Progress]", now: float) -> "Progress":
        """After merging copies that numbered their changes apart, a believable time decides."""
        tasks, tomorrow = dict(self.tasks), now + 86_400
        for key, news in (each for copy in copies for each in copy.tasks.items()):
            had = tasks[key]
            if had.last_at * (had.last_at < tomorrow) < news.last_at < tomorrow:
                tasks[key] = had.merged(replace(news, order=had.order + 1))
        return replace(self, tasks=tasks)

    def as_record(self, version: int = VERSION) -> dict[str, object]:
        """Plain values for JSON. Version 1 is for a class server or a teacher that has it."""
        unknown = _SINCE_VERSION_2 if version == 1 else ()
        tasks = {
            key: {name: value for name, value in vars(record).items() if name not in unknown}
            for key, record in sorted(self.tasks.items())
        }
        more = {"keys": self.keys, "renames": self.renames, "slots": self.slots}
        return {"student": self.student, "tasks": tasks} | ({} if version == 1 else more)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Progress":
        """Read what `as_record` made, trusting none of it."""
        with reading_record():
            name = stored_name(record["student"])
            tasks = {_text(key): _task_record(each) for key, each in record["tasks"].items()}
            if "keys" not in record:
                return cls(name, tasks, (_first_key(name, tasks),))
            kept = {_text(key): _slot(each) for key, each in record["slots"].items()}
            keys = tuple(map(_text, list.copy(record["keys"])))
            return cls(name, tasks, keys, _count(record["renames"]), kept)

    def to_json(self, version: int = VERSION) -> str:
        """The text of a progress file. It is written after every move, so it has no indents."""
        return dump_record(FORMAT, version, self.as_record(version), indent=None)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Progress":
        """Read a progress file."""
        return cls.from_record(load_record(text, FORMAT, VERSION, MAX_BYTES))


def passed_answers(progress: Progress) -> dict[str, str]:
    """By task key: what a later task may build on."""
    return {key: record.passed_answer for key, record in progress.tasks.items()}


def moment(seconds: float) -> float:
    """A time that every system can show as a date."""
    if math.isnan(seconds):
        raise ValueError
    return min(max(seconds, 0.0), _LAST_MOMENT)


def _first_key(name: str, tasks: Mapping[str, TaskRecord]) -> str:
    """Version 1 has no key. Every copy of a file gets the same one, on any computer."""
    began = min((record.first_at for record in tasks.values()), default=0)
    return hashlib.sha256(f"{name_key(name)} {began}".encode()).hexdigest()[:16]


def _task_record(fields: Mapping[str, Any]) -> TaskRecord:
    record = TaskRecord(**fields)
    if {type(record.passed), type(record.star)} != {bool} or not 0 <= record.cost < math.inf:
        raise TypeError
    for count in (record.attempts, record.hints, record.order, record.passed_order):
        _count(count)
    for text in (record.answer, record.passed_answer, record.last_error):
        _text(text)
    errors = {_text(code): _count(count) for code, count in record.errors.items()}
    tally = {_text(entry): _count(count) for entry, count in record.tally.items()}
    first_at, last_at = moment(record.first_at), moment(record.last_at)
    return replace(record, errors=errors, tally=tally, first_at=first_at, last_at=last_at)


def _slot(entries: Mapping[str, Any]) -> Slot:
    return {
        _text(writer): (_count(stamp), None if text is None else _text(text))
        for writer, (stamp, text) in entries.items()
    }


def _count(value: int) -> int:
    if type(value) is not int or not 0 <= value < 2**53:
        raise TypeError
    return value


def _text(value: str) -> str:
    """Refuses what is not text, and half a surrogate pair, which no file could hold."""
    str.encode(value)
    return value
