import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from torpedo_edu.authoring.proofing import faults
from torpedo_edu.classroom.reports import lessons_in
from torpedo_edu.cli import main
from torpedo_edu.course import find_lesson, lessons
from torpedo_edu.course.lesson import read_lesson
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.course.source import LessonError
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.printables.handouts import guide_markdown

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "samples" / "lesson-v1"


def lesson_command(*words):
    return main(["lesson", *map(str, words), "--lang", "en"])


@pytest.fixture
def folder(tmp_path):
    assert lesson_command("new", tmp_path / "mine" / "13-new") == 0
    return tmp_path / "mine" / "13-new"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())


def test_the_walk_through_adds_a_thirteenth_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "author" / "first-lesson.md").read_text(encoding="utf-8")
    steps = re.findall(r"(?:end of `(\S+)`:\n\n)?^(`{3,4})\w+\n(.*?)^\2$", page, re.M | re.S)
    for file, _fence, content in steps:
        if file:
            Path(file).write_bytes(Path(file).read_bytes() + f"\n{content}".encode())
        else:
            assert main([*shlex.split(content)[1:], "--lang", "en"]) == 0
    assert "%%task stairs" in Path("my-class/en/101-my-lesson.ipynb").read_text(encoding="utf-8")
    monkeypatch.chdir("my-class/en")
    stairs = find_lesson("101-stairs").task("stairs")
    assert "count the asteroids again" in stairs.check(stairs.wrong["two-steps"]).message


@pytest.mark.parametrize(
    ("file", "old", "new", "blamed", "says"),
    [
        ("lesson.toml", '"F F R F"', '"F F"', 'lesson.toml|solution = "F F"', "fails"),
        ("lesson.toml", '"F F R"', '"F F R F"', "lesson.toml|wrong.no-last", "passes"),
        (
            "lesson.toml",
            '"forward()"',
            '"while can_move(): forward()"',
            "lesson.toml|starter",
            "passes",
        ),
        ("lesson.toml", "roll =", "rol =", "lesson.toml|rol =", "Did you mean “roll”"),
        ("lesson.toml", '"dice"', '"dise"', "lesson.toml|dise", "Did you mean “dice”"),
        ("lesson.toml", ". . *\n", ". . x\n", "lesson.toml|world =", "“x” at C2"),
        ("lesson.toml", '"dice"', "dice", "lesson.toml|kind = dice", "TOML"),
        ("lesson.toml", "format = 2", "format = 3", "lesson.toml|format", "newer"),
        ("lesson.toml", 'solution = "F', 'soluton = "F', "lesson.toml|soluton", "“solution”?"),
        ("lesson.toml", '. . *\n"""', ". . *", "lesson.toml|world =", "never closed"),
        ("lesson.toml", '"dice"', "“dice”", "lesson.toml|“dice", "straight quotation"),
        ("lesson.toml", "roll =", "star = True\nroll =", "lesson.toml|star =", "small letters"),
        ("lesson.toml", '[[task]]\nid = "to', 'id = "to', 'lesson.toml|id = "to', "[[task]]"),
        ("lesson.toml", "standards", 'setup = "x = y"\nstandards', "lesson.toml|setup", "name y"),
        ("lesson.toml", "starter", "show = -1\nstarter", "lesson.toml|show", "from 1"),
        ("lesson.toml", "[[task]]", "[picture.a]\n[[task]]", "lesson.toml|[picture", "empty"),
        (
            "lesson.toml",
            "roll =",
            'picture = "round-the-corner/solution"\nroll =',
            "lesson.toml|picture",
            "not known",
        ),
        ("en.md", "The hospital", "```python\nThe", "en.md|```python", "never closed"),
        ("en.md", "after it.\n```", "after it.", "en.md|```task", "never closed"),
        ("en.md", "```task to", "```tsk to", "en.md|```tsk", "```task to-the-wall"),
        ("en.md", "The hospital", "![a](ship.png) The", "en.md|ship.png", "missing"),
        ("hu.md", "hint: Először", "success: Először", "hu.md|```task", "Hints here: 1"),
        ("es.md", "wrong counted", "wrong count", "es.md|```task to", "wrong counted:"),
        ("es.md", "task to-the-wall", "task to-the-wal", "es.md|```task to", "to-the-wall"),
        ("en.md", "The hospital", "![a](picture:no) The", "en.md|picture:no", "“no”"),
        ("en.md", "The hospital", "[a](page:no) The", "en.md|page:no", "“no”"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(folder, file, old, new, blamed, says):
    edit(folder / file, old, new)
    name, snippet = blamed.split("|")
    text = (folder / name).read_text(encoding="utf-8")
    line = text.count("\n", 0, text.index(snippet)) + 1
    found = faults(folder)
    assert any(f"{name}:{line}: " in fault and says in fault for fault in found), found


@pytest.mark.parametrize("name", ["guide.en.md", "en.guide.md.txt", "en.guid.md", "EN.guide.md"])
def test_a_misnamed_file_is_not_left_out_in_silence(folder, name):
    for each in (name, "notes.md"):
        (folder / each).write_bytes(b"## Aim")
    (fault,) = (fault for fault in faults(folder) if "Did you mean" in fault)
    assert f"{name}:1: " in fault
    assert "“en.guide.md”?" in fault


@pytest.mark.parametrize(
    ("inside", "named"),
    [
        ("", []),
        ("mine", []),
        ("mine/13-new", []),
        ("mine/13-new", ["."]),
        ("mine/13-new", ["en.md"]),
    ],
)
def test_check_finds_the_authors_own_lesson(folder, tmp_path, monkeypatch, capsys, inside, named):
    edit(folder / "lesson.toml", '"F F R F"', '"F"')
    monkeypatch.chdir(tmp_path / inside)
    assert lesson_command("check", *named) == 1
    assert "“round-the-corner” fails" in capsys.readouterr().err


def test_a_report_knows_the_lessons_that_came_with_the_work_folder(folder, tmp_path, monkeypatch):
    lesson_command("build", folder, "--out", tmp_path)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.chdir(tmp_path / "teacher" / "en")
    pupil = Progress("Zoé", {"13-new/to-the-wall": TaskRecord()})
    assert [lesson.title() for lesson in lessons_in([pupil])] == ["My lesson"]


def test_check_fails_only_for_a_fault_and_new_never_overwrites(folder):
    assert lesson_command("check", folder) == 0
    edit(folder / "lesson.toml", '"F F R F"', '"F"')
    assert lesson_command("new", folder) == 1
    assert lesson_command("check", folder) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_open_as_notepad_saves_them(folder, encoding):
    hints = read_lesson(folder).steps[0].hints("hu")
    for path in folder.iterdir():
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_lesson(folder).steps[0].hints("hu") == hints


def test_only_the_teachers_notebook_has_the_solutions(folder, tmp_path):
    assert lesson_command("build", folder, "--out", tmp_path) == 0
    student = (tmp_path / "en" / "13-my-lesson.ipynb").read_bytes()
    teacher = (tmp_path / "teacher" / "en" / "solutions" / "13-my-lesson.ipynb").read_bytes()
    for solution in (b"F F R F", b"while can_move"):
        assert solution in teacher
        assert solution not in student


def test_a_stale_notebook_is_found_and_one_that_was_run_is_kept(folder, tmp_path):
    build = ("build", folder, "--out", tmp_path)
    assert [lesson_command(*build), lesson_command(*build, "--check")] == [0, 0]
    path = tmp_path / "en" / "13-my-lesson.ipynb"
    edit(path, '"execution_count": null', '"execution_count": 1')
    worked = path.read_bytes()
    assert [lesson_command(*build, "--check"), lesson_command(*build)] == [1, 0]
    assert path.with_name("13-my-lesson-old-1.ipynb").read_bytes() == worked


def test_rebuilding_replaces_the_notebooks_that_nobody_has_run(folder, tmp_path):
    lesson_command("build", folder, "--out", tmp_path)
    edit(folder / "en.md", "The hospital", "The clinic")
    lesson_command("build", folder, "--out", tmp_path)
    assert list(tmp_path.rglob("*-old-*")) == []


def test_one_wrong_solution_turns_nbval_red(folder, tmp_path):
    lesson_command("build", folder, "--out", tmp_path)
    right = tmp_path / "teacher" / "en" / "solutions" / "13-my-lesson.ipynb"
    wrong = right.with_name("wrong.ipynb")
    wrong.write_bytes(right.read_bytes().replace(b"F F R F", b"F F L F"))
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-q", "-rf"]
    report = subprocess.run([*command, right, wrong], cwd=tmp_path, capture_output=True).stdout
    (failure,) = re.findall(rb"^FAILED .*", report, re.M)
    assert b"wrong.ipynb" in failure


def test_a_guide_gives_the_answer_to_a_call_in_its_own_language(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "en.md").rename(tmp_path / "es.md")
    assert "`hundido`" in guide_markdown(read_lesson(tmp_path), "es")


def test_the_first_format_opens_whole():
    (lesson,) = lessons(SAMPLE)
    assert {task.kind for task in lesson.steps} == {
        "click",
        "fleet",
        "call",
        "predict",
        "dice",
        "order",
        "python",
    }
    assert faults(SAMPLE) == []


def test_the_second_format_opens_whole_and_withstands_the_attack():
    assert lesson_command("check", SAMPLE.with_name("lesson-v2")) == 0


ODD = [
    "",
    "0",
    "-1",
    "true",
    "[]",
    "[[]]",
    "[1]",
    "{}",
    '""',
    '"Z99"',
    '"("',
    "1e999",
    "1979-05-27",
]


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_damage_gives_a_lesson_or_a_fault_with_a_line(tmp_path, data):
    texts = {path.name: path.read_text(encoding="utf-8") for path in SAMPLE.iterdir()}
    name = data.draw(st.sampled_from(sorted(texts)))
    lines = texts[name].split("\n")
    at = data.draw(st.integers(0, len(lines) - 1))
    odd = st.sampled_from(ODD) | st.text(max_size=8).map(json.dumps)
    lines[at] = data.draw(odd.map(f"{lines[at].split('=')[0]}= ".__add__) | st.text(max_size=8))
    for each, text in (texts | {name: "\n".join(lines)}).items():
        (tmp_path / each).write_bytes(text.encode())
    try:
        lesson = read_lesson(tmp_path)
    except LessonError as error:
        assert re.search(r"\.(toml|md):\d+: ", error.message)
    else:
        assert lesson.title()
