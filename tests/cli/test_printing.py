import re

import pdfplumber
import pytest

from tests.printables.ink import assert_tidy, inked_pages
from tests.printables.paper_lesson import paper_lesson
from torpedo_edu.cli import main
from torpedo_edu.course import lessons
from torpedo_edu.course.chosen import routes
from torpedo_edu.printables.paper import Paper


@pytest.fixture
def printed(tmp_path, capsys):
    """Runs the command, and gives its exit status, the copies of each file and its complaints."""

    def run(*words):
        status = main(["print", "--lang", "en", "--out", str(tmp_path / "out"), *map(str, words)])
        out, err = capsys.readouterr()
        return status, {file: int(n) for n, file in re.findall(r"(\d+) × (\S+)\.pdf", out)}, err

    return run


@pytest.fixture
def undrawn(monkeypatch):
    """Leaves the pictures out, for a test that only counts copies."""
    monkeypatch.setattr("torpedo_edu.pictures.pdf.draw", lambda *_arguments: None)


def pages(tmp_path, name):
    with pdfplumber.open(tmp_path / "out" / f"{name}.pdf") as file:
        return [page.extract_text() for page in file.pages]


def test_the_whole_kit_has_every_lesson_and_a_first_page_that_lists_it(printed, tmp_path):
    status, copies, progress = printed("--lang", "hu", "--paper", "Letter", "--students", 29)
    assert status == 0 and "Készülnek az oldalak" in progress
    files = {path.stem for path in (tmp_path / "out").iterdir()}
    assert files == {"00-mit-nyomtass", *copies}
    assert {"torpedo-jateklap", "az-ur-hosei-tabla", "04-ciklusok-utmutato"} <= files
    taught = [each for _course, own in routes(lessons(), None) for each in own]
    worksheets = [int(name[:2]) for name in copies if re.fullmatch(r"\d.*-feladatlap", name)]
    assert {"kadetfelmero-feladatlap", "kapitanyfelmero-feladatlap"} <= copies.keys()
    assert worksheets == [each.number for each in taught if each.document("worksheet", "hu")]
    assert copies["oklevel"] == 29
    with pdfplumber.open(tmp_path / "out" / "00-mit-nyomtass.pdf") as first:
        page, *rest = first.pages
        assert len(rest) <= 2
        assert (page.width, page.height) == Paper("letter").page
        for inked in inked_pages(first.path):
            assert_tidy(inked)
        assert re.search(r"jateklap-6x6-2.pdf fejenként fél oldal 1 15", page.extract_text())


@pytest.mark.parametrize(("pupils", "sheets", "rules"), [(1, 1, 1), (28, 14, 7), (29, 15, 8)])
@pytest.mark.usefixtures("undrawn")
def test_a_torpedo_lesson_gets_its_own_sheets_for_every_pupil(printed, pupils, sheets, rules):
    assert printed("--lesson", "01", "--students", pupils)[1] == {
        "torpedo-play-sheet-10x10-4-3-2": sheets,
        "torpedo-play-sheet": sheets,
        "torpedo-rule-card": rules,
        "01-coordinates-worksheet": sheets,
        "01-coordinates-key": 1,
        "01-coordinates-guide": 1,
    }


@pytest.mark.usefixtures("undrawn")
def test_a_space_lesson_counts_boards_by_the_group(printed):
    copies = printed("--lesson", "Sequence", "--students", 29, "--group", 4, "--variants", 3)[1]
    assert copies["space-heroes-board"] == copies["space-heroes-ship-cards"] == 8
    assert (copies["space-heroes-tokens"], copies["02-sequence-worksheet"]) == (4, 10)
    assert "torpedo-play-sheet" not in copies


@pytest.mark.usefixtures("undrawn")
def test_the_last_lesson_brings_the_certificates_that_its_guide_hands_out(printed):
    assert printed("--lesson", 25, "--variants", 1)[1]["certificate"] == 28


def test_a_class_list_gives_the_class_size_and_the_certificates(printed, tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_bytes(
        "Név;Osztály\r\nSzűcs Zoé;5a\r\nKő Ede;5a\r\nTóth Éva;5a\r\n".encode("cp1250")
    )
    copies = printed("--lesson", 1, "--roster", roster, "--name", "Iván Núñez", "--name", "李明")[1]
    assert (copies["torpedo-play-sheet"], copies["certificate"]) == (2, 1)
    names = [page.splitlines()[3] for page in pages(tmp_path, "certificate")]
    assert names[:4] == ["Szűcs Zoé", "Kő Ede", "Tóth Éva", "Iván Núñez"] and len(names) == 5
    assert "certificate 5 by hand" in pages(tmp_path, "00-what-to-print")[0]


@pytest.mark.usefixtures("undrawn")
def test_an_authors_lesson_is_printed_and_a_fault_in_it_changes_no_file(printed, tmp_path):
    lesson = paper_lesson(tmp_path)
    _status, copies, _err = printed("--lessons", lesson.folder)
    assert sum(name.endswith(("worksheet", "key", "guide")) for name in copies) == 3
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    (lesson.folder / "en.worksheet.md").write_text("Hi\n\n![](puzzle:nope)\n", encoding="utf-8")
    status, _copies, err = printed("--lessons", lesson.folder, "--mono")
    assert status == 1 and "en.worksheet.md:3" in err
    assert before == {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--students 0", "from 1 to 1000"),
        ("--students many", "--students"),
        ("--group 9", "from 1 to 8"),
        ("--variants 0", "variants"),
        ("--paper a3", "a4, letter"),
        ("--lesson 99", "01-coordinates"),
        ("--lesson 0", "01-coordinates"),
        ("--lessons nowhere", "no lesson in this folder"),
        ("--roster nowhere.csv", "no such file"),
        (f"--name {'a' * 121}", "at most 120"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_written(printed, tmp_path, words, cause):
    status, _copies, err = printed(*words.split())
    assert status != 0 and cause in err
    assert not (tmp_path / "out").exists()


def test_a_file_in_the_folders_place_is_kept(printed, tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    assert "a file where a folder should be" in printed("--lesson", 1)[2]
    assert (tmp_path / "out").read_bytes() == b"mine"
