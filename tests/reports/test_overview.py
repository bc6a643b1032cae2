import re
from pathlib import Path

import torpedo_edu
from tests.reports.a_class import FIRST, SECOND, failing, solved
from torpedo_edu.classroom.reports import Overview, lessons_in
from torpedo_edu.classroom.reports.overview import Row
from torpedo_edu.course.catalogue import find_lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.mistakes import problem_title


def overview(**tasks):
    pupils = [Progress(name, records) for name, records in tasks.items()]
    return Overview.of(pupils, lessons_in(pupils))


def stuck(overview):
    return [(each.row.name, each.column.key, each.seconds / 60) for each in overview.stuck]


def test_a_begun_lesson_shows_whole_and_unknown_tasks_show_too():
    known, own = overview(
        Zoé={FIRST: solved(), "02-sequence/gone": solved(), "own/a": solved()}
    ).sections
    keys = [task.key for task in find_lesson("02-sequence").steps]
    assert [column.key for column in known.columns] == [*keys, "02-sequence/gone"]
    assert (own.title, [column.title for column in own.columns]) == ("own", ["a"])


def test_the_longest_stuck_comes_first_and_one_slip_is_not_stuck():
    seen = overview(
        Ada={FIRST: failing(minutes=4)},
        Bea={FIRST: failing(minutes=9)},
        Cili={FIRST: failing(minutes=0, tries=1)},
        Dani={FIRST: solved()},
    )
    assert stuck(seen) == [("Bea", FIRST, 9), ("Ada", FIRST, 4)]


def test_time_spent_solving_other_tasks_is_not_time_stuck():
    seen = overview(Ada={FIRST: failing(minutes=20), SECOND: solved(17 * 60 - 30)})
    assert stuck(seen) == [("Ada", FIRST, 3)]


def test_live_the_clock_runs_on_until_the_pupil_moves_on_or_is_gone():
    trying = {FIRST: failing(minutes=2)}
    rows = [
        Row(1, Progress("Ada", trying), quiet=300),
        Row(2, Progress("Bea", trying | {SECOND: solved(600)}), quiet=300),
        Row(3, Progress("Cili", trying), quiet=86400),
    ]
    assert stuck(Overview.of(rows, [])) == [("Ada", FIRST, 7)]


def test_an_error_of_many_pupils_outranks_one_pupils_many_errors():
    seen = overview(
        Ada={FIRST: failing(tries=30, error="missing_colon")},
        Bea={FIRST: failing(error="overlap"), SECOND: failing(error="touching")},
        Cili={SECOND: failing(error="touching"), "own/a": failing(error="exit")},
    )
    assert [(e.title, e.pupils, e.times, e.column.key) for e in seen.errors(seen.sections[0])] == [
        ("Submarines touch or overlap", 2, 9, SECOND),
        ("Missing colon", 1, 30, FIRST),
    ]
    assert len(seen.errors()) == 3


def test_every_code_that_a_verdict_can_carry_has_a_title():
    package = Path(torpedo_edu.__file__).parent
    places = ["course/judges/*.py", "course/running.py", "course/commands.py", "grid.py"]
    places += ["notation.py", "mistakes/*.py", "submarines/*.py", "spaceship/*.py"]
    given = r'(?:(?:Error|Verdict|Problem|Advice)\(\s*|\bcode(?:=| = |, message = ))"([a-z_]+)"'
    codes = {"stopped_by_edge", "stopped_by_ship", "goal_missed", "extra_submarine"}
    for path in (path for place in places for path in package.glob(place)):
        codes |= set(re.findall(given, path.read_text(encoding="utf-8")))
    assert {"wrong_value", "touching", "too_many_lines"} <= codes
    assert {code for code in codes if problem_title(code) == code} == set()
