"""Work from several computers, and far more hand-ins than a class has."""

from dataclasses import replace

from torpedo_edu.classroom.reports import make_report, write_report
from torpedo_edu.classroom.reports.writing import MOST_DETAILED
from torpedo_edu.course.progress import Progress, TaskRecord

TASK = "04-loops/first-loop"


def tried(record, by, *errors):
    for error in errors:
        record = record.tried("x", error, by=by)
    return record


def test_tries_on_two_computers_add_up_and_a_copy_counts_once():
    shared = tried(TaskRecord(attempts=2, errors={"old": 2}, first_at=5), "school", "bump")
    home, school = tried(shared, "home", "bump", None), tried(shared, "school", "bump")
    both = home.merged(school)
    assert (both.attempts, both.errors) == (6, {"old": 2, "bump": 3})
    stored = Progress.from_json(Progress("Anna", {TASK: both}).to_json()).of(TASK)
    assert stored.merged(home).merged(shared).merged(school) == both


def test_tries_of_version_1_add_up_if_the_task_was_begun_on_each_computer():
    one = TaskRecord(attempts=3, errors={"bump": 3}, first_at=5)
    assert one.merged(replace(one, first_at=900)).attempts == 6
    assert one.merged(replace(one, attempts=4)).attempts == 4


def test_past_a_hundred_pupils_the_page_stops_growing_and_the_spreadsheet_has_all(tmp_path):
    def sizes(count):
        folder = tmp_path / str(count)
        folder.mkdir()
        for at in range(count):
            work = Progress(
                f"Pupil {at}", {TASK: TaskRecord("x" * 500, attempts=1, first_at=at + 1)}
            )
            (folder / f"{at}.json").write_text(work.to_json(version=1), encoding="utf-8")
        page, sheet = write_report(make_report(folder))
        return page.stat().st_size, len(sheet.read_bytes().splitlines())

    (small, _lines), (big, lines) = sizes(MOST_DETAILED + 1), sizes(3 * MOST_DETAILED)
    assert big < 1.05 * small and lines == 3 * MOST_DETAILED + 1
