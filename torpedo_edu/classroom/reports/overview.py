"""The class at a glance: pupils by tasks, who is stuck, and on what."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from torpedo_edu.classroom.reports.markbook import Entry, Markbook
from torpedo_edu.course.catalogue import folders_at_hand, load
from torpedo_edu.course.chosen import routes, shaped
from torpedo_edu.course.courses import Course
from torpedo_edu.course.exam import is_right
from torpedo_edu.course.lesson import Lesson, numbered_title
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.course.standing import Skill, skills
from torpedo_edu.course.task import Task
from torpedo_edu.errors import KitError
from torpedo_edu.mistakes import problem_title

# One wrong answer is no reason to call the teacher, until this long has passed.
PATIENCE_SECONDS = 3 * 60
# A pupil who has been silent for a whole lesson is gone, not stuck.
GONE_SECONDS = 45 * 60
# Nobody is stuck for half a year: the clock was set in between.
WRONG_CLOCK_SECONDS = 180 * 86_400


@dataclass(frozen=True)
class Column:
    """A task. One that this computer does not know has its id for a title, and no number."""

    key: str
    number: str
    title: str
    stretch: bool = False

    def __str__(self) -> str:
        return f"{self.number} {self.title}" if self.number else self.key


@dataclass(frozen=True)
class Work:
    """What gets a mark: an open `task`, or else a whole test."""

    key: str
    title: str
    lesson: Lesson
    task: Task | None = None


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    columns: tuple[Column, ...]
    works: tuple[Work, ...] = ()


@dataclass(frozen=True)
class Row:
    """A pupil. In the live view, `quiet` is the seconds since their progress last changed."""

    id: int
    progress: Progress
    quiet: float | None = None
    marks: Mapping[str, Entry] = field(default_factory=dict, hash=False)

    @property
    def name(self) -> str:
        return self.progress.student

    @property
    def latest(self) -> str | None:
        """The key of the task that they last worked on."""
        return self.progress.last_task() or None

    @property
    def solved(self) -> int:
        return sum(record.passed for record in self.progress.tasks.values())


@dataclass(frozen=True)
class Stuck:
    """A pupil, and the task that will not yield."""

    row: Row
    column: Column
    record: TaskRecord
    seconds: float


@dataclass(frozen=True)
class CommonError:
    """How many pupils met an error, how often in all, and where most of them did."""

    title: str
    pupils: int
    times: int
    column: Column


@dataclass(frozen=True)
class Overview:
    """`sections` are the lessons that somebody has begun, and `skills` what those teach."""

    rows: tuple[Row, ...]
    sections: tuple[Section, ...]
    skills: tuple[Skill, ...] = ()

    @classmethod
    def of(
        cls,
        pupils: Iterable[Progress | Row],
        lessons: Iterable[Lesson],
        course: Course | None = None,
    ) -> "Overview":
        """Titles are in the language in use. Work outside the `course` shows after it."""
        rows = tuple(
            each if isinstance(each, Row) else Row(number, each)
            for number, each in enumerate(pupils)
        )
        begun: defaultdict[str, set[str]] = defaultdict(set)
        for key in (key for row in rows for key in row.progress.tasks):
            begun[_lesson_of(key)].add(key)
        at_hand = [each for each in lessons if each.id in begun]
        found = routes(at_hand, course) + routes(at_hand, None)
        found.insert(0, (None, [each for each in at_hand if each.quiz_for]))
        ids = dict.fromkeys(each.id for _course, own in found for each in own)
        taught = [shaped(each, course) for id in ids for each in at_hand if each.id == id]
        rows = tuple(_with_test_results(row, taught) for row in rows)
        known = [_section(each, begun.pop(each.id)) for each in taught]
        others = [Section(id, id, _unknown(keys)) for id, keys in sorted(begun.items())]
        return cls(rows, (*known, *others), tuple(chain(*skills(taught, course).values())))

    def marked(self, markbook: Markbook) -> "Overview":
        """With the teacher's marks in its rows."""
        marks = markbook.of([row.progress for row in self.rows])
        rows = (replace(row, marks=own) for row, own in zip(self.rows, marks, strict=True))
        return replace(self, rows=tuple(rows))

    @cached_property
    def works(self) -> dict[str, Work]:
        """By key."""
        return {work.key: work for section in self.sections for work in section.works}

    def work_of(self, key: str) -> Work | None:
        """What a task is marked as a part of, if anything."""
        return self.works.get(key) or self.works.get(_lesson_of(key))

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By key."""
        return {column.key: column for section in self.sections for column in section.columns}

    @property
    def busiest(self) -> Section | None:
        """The lesson that most pupils last worked on."""
        latest = Counter(_lesson_of(row.latest or "") for row in self.rows if row.progress.tasks)
        return max(reversed(self.sections), key=lambda each: latest[each.id], default=None)

    @cached_property
    def stuck(self) -> tuple[Stuck, ...]:
        """The longest first. Live, only the task at hand counts; afterwards, any left unsolved."""
        found = filter(None, map(self._stuck, self.rows))
        return tuple(sorted(found, key=_how_badly, reverse=True))

    def errors(self, section: Section | None = None) -> list[CommonError]:
        """In one lesson or in all, by how many pupils met them."""
        keys = {column.key for column in section.columns} if section else self.columns
        met: defaultdict[str, list[tuple[int, str, int]]] = defaultdict(list)
        for row in self.rows:
            for key, record in row.progress.tasks.items():
                for code, times in record.errors.items() if key in keys else ():
                    if times:
                        met[code].append((row.id, key, times))
        titled: defaultdict[str, list[tuple[int, str, int]]] = defaultdict(list)
        for code, cases in met.items():
            titled[problem_title(code)] += cases
        errors = []
        for title, cases in titled.items():
            pupils, tasks, counts = zip(*cases, strict=True)
            worst = Counter(sorted(tasks)).most_common(1)[0][0]
            errors.append(CommonError(title, len(set(pupils)), sum(counts), self.columns[worst]))
        return sorted(errors, key=lambda error: (-error.pupils, -error.times, error.title))

    def _stuck(self, row: Row) -> Stuck | None:
        tasks, quiet = row.progress.tasks, row.quiet or 0
        keys = list(tasks) if row.quiet is None or row.latest is None else [row.latest]
        found = []
        for key in keys:
            record = tasks[key]
            if self.work_of(key) and (
                _lesson_of(key) in self.works or record.last_error == "to_tick"
            ):
                continue  # no help is given in a test, and a project is long in the making
            if record.passed or quiet > GONE_SECONDS or not record.attempts + record.hints:
                continue
            # Only differences of one clock: a pupil's laptop may be hours off the teacher's.
            seconds = record.last_at - _stuck_since(record, tasks.values()) + quiet
            if record.attempts > 1 or seconds >= PATIENCE_SECONDS:
                found.append(Stuck(row, self.columns[key], record, seconds))
        return max(found, key=_how_badly, default=None)


def lessons_in(pupils: Sequence[Progress]) -> list[Lesson]:
    """Those at hand that these pupils have begun. A key in a hand-in is never used as a path."""
    begun = {_lesson_of(key) for progress in pupils for key in progress.tasks}
    lessons = []
    for folder in folders_at_hand().values():
        if folder.name in begun:
            with suppress(KitError, OSError):  # its tasks then show by their ids
                lessons.append(load(folder))
    return lessons


def _with_test_results(row: Row, lessons: Iterable[Lesson]) -> Row:
    """The teacher need not wait until a pupil finishes, and sees only the latest answer count."""
    tests = {lesson.id for lesson in lessons if lesson.test}
    tasks = {
        key: replace(record, passed=is_right(record)) if _lesson_of(key) in tests else record
        for key, record in row.progress.tasks.items()
    }
    return replace(row, progress=replace(row.progress, tasks=tasks)) if tests else row


def _stuck_since(record: TaskRecord, others: Iterable[TaskRecord]) -> float:
    """Time spent solving other tasks in between does not count."""
    passes = [each.last_at for each in others if each.passed and each.last_at <= record.last_at]
    since = min(max([record.first_at or record.last_at, *passes]), record.last_at)
    return since if record.last_at - since < WRONG_CLOCK_SECONDS else record.last_at


def _how_badly(stuck: Stuck) -> tuple[float, int]:
    return stuck.seconds, stuck.record.attempts


def _section(lesson: Lesson, keys: set[str]) -> Section:
    """A skipped task shows only if somebody has worked on it."""
    tasks = [*lesson.steps, *(task for task in lesson.skipped if task.key in keys)]
    tasks.sort(key=lambda task: int(task.number.rpartition(".")[2]))
    columns = tuple(Column(task.key, task.number, task.title(), task.stretch) for task in tasks)
    title = numbered_title(lesson)
    works = [Work(t.key, f"{t.number} {t.title()}", lesson, t) for t in tasks if t.checklist]
    works = [Work(lesson.id, title, lesson)] if lesson.test else works
    columns += _unknown(keys - {column.key for column in columns})
    return Section(lesson.id, title, columns, tuple(works))


def _unknown(keys: set[str]) -> tuple[Column, ...]:
    return tuple(Column(key, "", key.partition("/")[2] or key) for key in sorted(keys))


def _lesson_of(key: str) -> str:
    return key.partition("/")[0]
