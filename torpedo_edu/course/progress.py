"""What one student has done: a value that can be saved, sent and merged."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from torpedo_edu.course.names import stored_name
from torpedo_edu.storage import dump_record, load_record, reading_record

FORMAT, VERSION = "progress", 1
MAX_BYTES = 2_000_000
MAX_ANSWER = 10_000
_LAST_MOMENT = 2**33  # seconds since 1970, in the year 2242


@dataclass(frozen=True)
class TaskRecord:
    """One task. `answer` is the latest, `errors` counts by code, and times are Unix seconds."""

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

    def tried(self, answer: str, error: str | None, star: bool = False) -> "TaskRecord":
        """After one more attempt, which passed if there is no `error`. A pass is never lost."""
        answer = answer[:MAX_ANSWER]
        record = replace(self, answer=answer, attempts=self.attempts + 1, last_error=error or "")
        if error:
            return replace(record, errors={**self.errors, error: self.errors.get(error, 0) + 1})
        return replace(record, passed=True, passed_answer=answer, star=self.star or star)

    def merged(self, other: "TaskRecord") -> "TaskRecord":
        """The later of two copies, with nothing that the earlier one had achieved lost."""
        earlier, later = sorted((self, other), key=lambda each: (each.last_at, each.attempts))
        codes = {*earlier.errors, *later.errors}
        return replace(
            later,
            passed=later.passed or earlier.passed,
            passed_answer=later.passed_answer or earlier.passed_answer,
            star=later.star or earlier.star,
            attempts=max(later.attempts, earlier.attempts),
            hints=max(later.hints, earlier.hints),
            errors={
                c: max(earlier.errors.get(c, 0), later.errors.get(c, 0)) for c in sorted(codes)
            },
            first_at=min(filter(None, (earlier.first_at, later.first_at)), default=0.0),
        )


@dataclass(frozen=True)
class Progress:
    """A student's records by `Task.key`. The name is empty until they give one."""

    student: str = ""
    tasks: Mapping[str, TaskRecord] = field(default_factory=dict, hash=False)

    def of(self, key: str) -> TaskRecord:
        """A task's record, which is blank if they have not begun it."""
        return self.tasks.get(key) or TaskRecord()

    def merged(self, other: "Progress") -> "Progress":
        """Both together. Merging the same progress twice changes nothing."""
        tasks = dict(self.tasks)
        tasks |= {key: self.of(key).merged(record) for key, record in other.tasks.items()}
        return Progress(self.student or other.student, tasks)

    def as_record(self) -> dict[str, object]:
        """Plain values for JSON."""
        tasks = {key: asdict(record) for key, record in sorted(self.tasks.items())}
        return {"student": self.student, "tasks": tasks}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Progress":
        """Read what `as_record` made, trusting none of it."""
        with reading_record():
            tasks = {_text(key): _task_record(each) for key, each in record["tasks"].items()}
            return cls(stored_name(record["student"]), tasks)

    def to_json(self) -> str:
        """The text of a progress file."""
        return dump_record(FORMAT, VERSION, self.as_record())

    @classmethod
    def from_json(cls, text: str | bytes) -> "Progress":
        """Read a progress file."""
        return cls.from_record(load_record(text, FORMAT, VERSION, MAX_BYTES))


def _task_record(fields: Mapping[str, Any]) -> TaskRecord:
    record = TaskRecord(**fields)
    counts = (record.attempts, record.hints, *record.errors.values())
    if (
        {type(record.passed), type(record.star)} != {bool}
        or not all(type(count) is int and 0 <= count < 10**9 for count in counts)
        or not all(0 <= moment < _LAST_MOMENT for moment in (record.first_at, record.last_at))
    ):
        raise TypeError
    for text in (record.answer, record.passed_answer, record.last_error, *record.errors):
        _text(text)
    return record


def _text(value: str) -> str:
    """Refuses what is not text, and half a surrogate pair, which no file could hold."""
    str.encode(value)
    return value
