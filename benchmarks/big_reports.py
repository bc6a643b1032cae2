"""How a report's time and size grow with the hand-ins: python benchmarks/big_reports.py"""

import sys
import tempfile
import time
from pathlib import Path

from torpedo_edu.classroom.reports import make_report, write_report
from torpedo_edu.course import lessons
from torpedo_edu.course.progress import Progress, TaskRecord

FEW, MANY, MOST_TIMES = 300, 3000, 15


def measured(count: int, one_name: bool) -> tuple[float, int]:
    """Each hand-in has twelve lessons solved, on a day of its own."""
    tasks = [task for lesson in lessons()[:12] for task in lesson.steps]
    with tempfile.TemporaryDirectory() as folder:
        for day in range(1, count + 1):
            work = {
                task.key: TaskRecord(first_at=(at := day * 86_400 + 60 * n), last_at=at + 30).tried(
                    task.solution, None
                )
                for n, task in enumerate(tasks)
            }
            text = Progress("Anna" if one_name else f"Pupil {day}", work).to_json(version=1)
            Path(folder, f"{day}.json").write_text(text, encoding="utf-8")
        began = time.perf_counter()
        page, _sheet = write_report(make_report(Path(folder)))
        return time.perf_counter() - began, page.stat().st_size


def main() -> int:
    ratios = []
    for one_name, kind in ((True, "one name"), (False, "different names")):
        (few, _size), (many, size) = measured(FEW, one_name), measured(MANY, one_name)
        ratios.append(many / few)
        print(
            f"{kind}: {FEW} in {few:.1f} s, {MANY} in {many:.1f} s ({many / few:.1f} times), "
            f"with a page of {size / 1000:.0f} kB"
        )
    print(f"A class of 100: a page of {measured(100, False)[1] / 1e6:.1f} MB")
    return max(ratios) > MOST_TIMES


if __name__ == "__main__":
    sys.exit(main())
