"""Made-up progress, for tests of the teacher's side."""

from torpedo_edu.course.handin import write_handin
from torpedo_edu.course.progress import Progress, TaskRecord

MORNING = 1_790_000_000.0
FIRST, SECOND = "02-sequence/first-flight", "02-sequence/first-corner"


def solved(start=0, star=False):
    at = MORNING + start
    return TaskRecord("F F", "F F", True, star, 1, first_at=at, last_at=at + 30)


def failing(start=0, minutes=5, tries=3, error="stopped_by_edge", answer="F F F"):
    at = MORNING + start
    return TaskRecord(
        answer, "", False, False, tries, 0, {error: tries}, error, at, at + 60 * minutes
    )


def hand_in(folder, name, tasks=None):
    """Returns the file, which is in `folder`/hand-ins."""
    return write_handin(Progress(name, {FIRST: solved()} if tasks is None else tasks), folder)
