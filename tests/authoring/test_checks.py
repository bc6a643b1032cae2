"""`lesson check` beyond the tasks: cells, standards, guides, courses, pictures, new languages."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import PIL.Image
import pytest

from torpedo_edu import language
from torpedo_edu.authoring.building import built_files
from torpedo_edu.authoring.cells import cell_faults
from torpedo_edu.authoring.course_checks import course_faults
from torpedo_edu.authoring.folders import new_lesson
from torpedo_edu.authoring.mentions import STANDARDS, mention_faults
from torpedo_edu.authoring.proofing import faults
from torpedo_edu.cli import main
from torpedo_edu.course import lessons
from torpedo_edu.course.catalogue import load
from torpedo_edu.course.chosen import course_files
from torpedo_edu.folders import bundled
from torpedo_edu.printables.lesson_sheets import worksheet_pdf

KIT = {each.id: each for each in lessons()}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{}</svg>'


@pytest.fixture
def mine(tmp_path):
    new_lesson(tmp_path / "mine" / "13-mine", "en")
    return tmp_path / "mine" / "13-mine"


def add(path, text):
    before = path.read_text(encoding="utf-8") if path.exists() else ""
    path.write_text(before + text, encoding="utf-8")
    return before.count("\n")


def raster(kind, size=(80, 40), **options):
    saved = BytesIO()
    PIL.Image.new("RGB", size, "red").save(saved, kind, **options)
    return saved.getvalue()


def test_the_kits_courses_and_guides_name_only_what_is_there():
    for path in course_files(bundled("lessons")):
        assert course_faults(path, KIT) == []
    assert [str(f) for each in KIT.values() for f in mention_faults(each, list(KIT.values()))] == []


def test_cells_run_in_order_and_a_failing_one_is_named_by_its_line(mine):
    cells = ["x = 2", "print(x)", "print(y)", "forward()\nforwrd()", "input()"]
    at = add(mine / "en.md", "".join(f"\n```python\n{cell}\n```\n" for cell in cells))
    first, second = map(str, cell_faults(load(mine)))
    assert f"en.md:{at + 11}: This cell fails: NameError" in first
    assert f"en.md:{at + 15}:" in second
    assert "forwrd" in second


@pytest.mark.parametrize(("format", "status"), [(1, 0), (2, 1)])
def test_an_unknown_standard_is_a_fault_and_in_format_1_a_warning(mine, capsys, format, status):
    toml = mine / "lesson.toml"
    tasks = toml.read_text(encoding="utf-8").partition("[[task]]")
    head = f'format = {format}\nstandards = ["3B-IC-28", "1B-AP-99"]\n'
    toml.write_text(head + "".join(tasks[1:]), encoding="utf-8")
    assert main(["lesson", "check", str(mine), "--quick", "--lang", "en"]) == status
    said = capsys.readouterr().err
    assert "lesson.toml:2: “1B-AP-99” is not" in said
    assert "3B-IC-28" not in said
    assert len(set(STANDARDS)) == 120


@pytest.mark.parametrize(
    ("lang", "line", "missing"),
    [
        ("en", "Tasks 1–2, then 13.2. The mean is 13.75, on slide 9. As in task 4.9.", []),
        ("en", "Tasks 1–7 are the core, and task **9** is hard.", ["7", "9"]),
        (
            "en",
            "Quick pupils try 13.8. See task 4.30 and task `no-such`.",
            ["no-such", "4.30", "13.8"],
        ),
        ("es", "Las tareas 1, 2 y 8.", ["8"]),
        ("hu", "Az 1–8. feladat, majd a 13.9. feladatban.", ["8", "13.9"]),
    ],
)
def test_a_guide_names_only_tasks_that_are_there(tmp_path, lang, line, missing):
    new_lesson(folder := tmp_path / "13-mine", lang)
    add(folder / f"{lang}.guide.md", f"## Plan\n{line}\n")
    assert [str(each) for each in mention_faults(load(folder), list(KIT.values()))] == [
        f"{folder / lang}.guide.md:2: There is no task {name}." for name in missing
    ]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("", ""),
        ('stretch = ["read-a-loop"]', "Task 4.4 uses “for” before a core task teaches it."),
        ('skipped = ["read-a-lop"]', "Did you mean “read-a-loop”?"),
        ('[[lesson]]\nid = "5-procedures"', "Did you mean “05-procedures”?"),
        ('[[lesson.can]]\ntasks = ["gone"]\nen = "I can."', "“gone” is not known"),
    ],
)
def test_a_course_is_checked_against_its_lessons(tmp_path, more, cause):
    add(tmp_path / "c.toml", f'format = 1\ntitle = "C"\n[[lesson]]\nid = "04-loops"\n{more}\n')
    assert [cause in each for each in course_faults(tmp_path / "c.toml", KIT)] == [True] * bool(
        cause
    )


def test_picture_files_reach_the_notebook_the_slides_and_the_paper(mine):
    turned = PIL.Image.Exif()
    turned[0x0112] = 6
    (mine / "art").mkdir()
    (mine / "art" / "hajó.png").write_bytes(raster("png"))
    (mine / "photo.JPG").write_bytes(raster("jpeg", exif=turned))
    add(mine / "map.svg", SVG.format('<rect width="9" height="9" fill="blue"/>'))
    for name in ("en.md", "en.worksheet.md", "en.slides.md"):
        add(mine / name, "\nLook.\n\n![a](art/hajó.png) ![b](photo.JPG) ![c](picture:map.svg)\n")
    assert faults(mine) == []
    lesson = load(mine)
    photo, files = lesson.picture("photo.JPG"), built_files([lesson])
    assert (photo.width, photo.height) == (40, 80)
    for home in ("en/pictures/", "teacher/en/slides/"):
        shown = b"".join(content for name, content in files.items() if name.startswith(home))
        assert all(b"data:image/" + kind in shown for kind in (b"png", b"jpeg", b"svg+xml"))
    assert "en/.lessons/13-mine/art/hajó.png" in files
    assert worksheet_pdf(lesson, "en").count(b"/Subtype /Image") == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Ship.png", raster("png"), "Did you mean “Ship.png”?"),
        ("ship.png", b"not a picture", "damaged"),
        ("ship.png", raster("png")[:50], "damaged"),
        ("ship.png", raster("png", (5001, 1)), "5000 pixels"),
        ("ship.png", raster("png") + bytes(2_000_000), "2000 kB"),
        ("ship.png", SVG.format('<image href="other.png"/>').encode(), "another file"),
    ],
    ids=range(6),
)
def test_a_picture_file_that_cannot_be_shown_is_named_with_its_cause(mine, name, content, cause):
    (mine / name).write_bytes(content)
    at = add(mine / "en.md", "\n![a](ship.png)\n")
    (fault,) = faults(mine)
    assert f"en.md:{at + 2}:" in fault
    assert cause in fault


GERMAN = """
import sys, pathlib
from torpedo_edu import language
language.FOLDER = pathlib.Path(sys.argv[1])
from torpedo_edu.cli import main
from torpedo_edu.course import find_lesson
from torpedo_edu.grid import Heading
from torpedo_edu.spaceship.dice import parse_dice, parse_drift
assert main(["lesson", "check", "mine", "--quick", "--lang", "en"]) == 0
assert main(["lesson", "build", "mine", "--out", "class", "--lang", "en"]) == 0
assert (Heading.parse("O"), *parse_drift("N O"), *parse_drift("O", "de")) == ("west", *"NWE")
language.set_language("Deutsch")
assert Heading.parse("o") == Heading.parse("osten") == "east"
assert (*parse_drift("N O"), *parse_dice("V R")) == tuple("NEFR")
assert (language._("Next"), language._("Back")) == ("Weiter", "Back")
loops = find_lesson("04-loops")
assert "de" in loops.languages and loops.title().startswith("Loops")
assert loops.steps[1].check(loops.steps[1].solution).passed
"""


def test_a_language_can_begin_with_a_few_words_and_one_text(mine, tmp_path):
    shutil.copytree(language.FOLDER, tmp_path / "language")
    shutil.copytree(Path(__file__).with_name("german"), tmp_path / "language" / "de")
    new_lesson(mine.with_name("14-other"), "en")
    text = (mine / "en.md").read_text(encoding="utf-8")
    add(mine / "de.md", text.replace("My lesson", "Meine Stunde"))
    add(mine / "en.guide.md", "Fly.\n")
    command = [sys.executable, "-X", "utf8", "-c", GERMAN, tmp_path / "language"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    for line in ("into Deutsch:", "13-mine: de.guide.md\n", "14-other: de.md\n", "messages: "):
        assert line in done.stdout
    assert (tmp_path / "class" / "de" / "13-meine-stunde.ipynb").is_file()
