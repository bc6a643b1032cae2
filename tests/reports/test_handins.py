import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reports.a_class import FIRST, SECOND, failing, hand_in, solved
from torpedo_edu import NotationError
from torpedo_edu.classroom.reports import Report, make_report
from torpedo_edu.classroom.reports.handin_folder import read_handins
from torpedo_edu.course.handin import read_handin
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.progress import Progress

SAMPLE = Path(__file__).parent.parent / "samples" / "hand-in-v1.json"


def test_the_first_version_still_opens():
    progress = read_handin(SAMPLE.read_bytes())
    assert progress.student == "Zoé Kőrösi"
    assert progress.of("02-sequence/second").errors == {"unmatched_bracket": 3}


def test_handing_in_again_replaces_the_file(tmp_path):
    first = hand_in(tmp_path, "Zoé")
    tasks = {FIRST: solved(), SECOND: failing(60)}
    assert hand_in(tmp_path, "Zoé", tasks) == first
    assert first.name.startswith("Zoe-")
    assert read_handin(first.read_bytes()) == Progress("Zoé", tasks)


@pytest.mark.parametrize("name", ["../../x", "CON", 'a:b*?"<>|', "", "Иван", "=1+1"])
def test_a_name_cannot_shape_the_path(tmp_path, name):
    path = hand_in(tmp_path, name)
    assert path.parent == tmp_path / "hand-ins"
    assert path.stem.replace("-", "").isalnum()
    assert read_handin(path.read_bytes()).student == name


def test_copies_count_once_wherever_and_however_they_are_saved(tmp_path):
    path = hand_in(tmp_path, "Zoé", {FIRST: failing(tries=2)})
    shutil.copy(path, tmp_path / "renamed.txt")
    (tmp_path / "notepad.JSON").write_text(path.read_text(encoding="utf-8"), encoding="utf-16")
    hand_in(tmp_path / "later", "ZOE", {FIRST: failing(minutes=9, tries=4), SECOND: solved(900)})
    handins = read_handins(tmp_path)
    (zoe,) = handins.pupils
    assert (handins.files, handins.doubts) == (4, ())
    assert (zoe.of(FIRST).errors, zoe.of(SECOND).passed) == ({"stopped_by_edge": 4}, True)


def test_a_plain_progress_file_counts(tmp_path):
    Logbook("Iván", tmp_path).attempt(FIRST, "F F", None)
    assert [(p.student, p.of(FIRST).passed) for p in read_handins(tmp_path).pupils] == [
        ("Iván", True)
    ]


def test_namesakes_at_work_together_keep_their_own_files_and_rows(tmp_path):
    hand_in(tmp_path, "Anna", {FIRST: failing()})
    hand_in(tmp_path, "Anna", {FIRST: solved(20)})
    handins = read_handins(tmp_path)
    assert [each.student for each in handins.pupils] == ["Anna (1)", "Anna (2)"]
    assert "different pupils" in handins.doubts[0]


def test_work_on_another_laptop_next_week_is_merged_and_pointed_out(tmp_path):
    hand_in(tmp_path, "Anna", {FIRST: failing()})
    hand_in(tmp_path, "Anna", {FIRST: solved(7 * 86400)})
    handins = read_handins(tmp_path)
    assert [each.of(FIRST).passed for each in handins.pupils] == [True]
    assert "one pupil" in handins.doubts[0]


def test_a_bad_file_is_named_and_skipped(tmp_path):
    text = hand_in(tmp_path, "Zoé").read_text(encoding="utf-8")
    files = {
        "cut.json": text[:60],
        "newer.json": text.replace('"version": 2', '"version": 3'),
        "other.json": "[]",
        "essay.docx": "PK",
        "._Zoe.json": "macOS leaves these on a stick",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    handins = read_handins(tmp_path)
    causes = dict(handins.skipped)
    assert list(causes) == ["cut.json", "newer.json", "other.json"]
    assert "damaged" in causes["cut.json"] and "Update" in causes["newer.json"]
    assert (len(handins.pupils), handins.others) == (1, ("essay.docx",))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.sampled_from(["student", "tasks", "answer", "errors", "last_at", "passed"]), VALUES)
def test_any_hand_in_gives_progress_or_our_own_error(field, value):
    record = json.loads(SAMPLE.read_bytes())
    (record if field in record else record["tasks"]["02-sequence/first"])[field] = value
    try:
        progress = read_handin(json.dumps(record))
    except NotationError as error:
        assert error.code == "damaged_file"
    else:
        assert read_handin(progress.to_json()) == progress


def test_a_report_is_made_with_its_released_argument_names(tmp_path):
    read = make_report(tmp_path)
    again = Report(
        folder=tmp_path, roster=None, pile=read.pile, overview=read.overview, attendance=None
    )
    assert again.handins is read.pile and again.headline() == read.headline()
