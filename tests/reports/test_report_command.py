import csv
import io
import re

import pytest

from tests.reports.a_class import FIRST, SECOND, failing, hand_in, solved
from torpedo_edu.cli import main


@pytest.fixture
def folder(tmp_path):
    hand_in(tmp_path, "Zoé", {FIRST: solved(star=True), SECOND: failing(60, answer="F R F R")})
    hand_in(tmp_path, "Captain")
    folder = tmp_path / "hand-ins"
    (folder / "broken.json").write_bytes(b"{")
    (folder / "7b.csv").write_bytes("Név\nKőrösi Zoé\nSzűcs Iván\n".encode("cp1250"))
    return folder


def report(*words, lang="en"):
    return main(["report", *map(str, words), "--lang", lang])


def table(path, separator=","):
    content = path.read_bytes()
    assert content.startswith(b"\xef\xbb\xbf") and content.endswith(b"\r\n")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def test_the_summary_says_who_is_missing_what_was_skipped_and_where_it_wrote(folder, capsys):
    assert report(folder, "--roster", folder / "7b.csv") == 0
    said = capsys.readouterr().out
    for part in ("Missing:\n  Szűcs Iván", "Not on the class list:\n  Captain", "broken.json: "):
        assert part in said
    page = folder / "class-report.html"
    assert str(page) in said
    for part in ("Szűcs Iván", "broken.json", "F R F R", "The ship hits the edge", "own claim"):
        assert part in page.read_text(encoding="utf-8")
    assert report(folder, "--roster", folder / "7b.csv") == 0
    assert capsys.readouterr().out == said


@pytest.mark.parametrize(("lang", "separator"), [("en", ","), ("hu", ";"), ("es", ";")])
def test_the_spreadsheet_suits_the_languages_excel(folder, tmp_path, lang, separator):
    file = tmp_path / "out" / "marks.csv"
    assert report(folder, "--csv", file, "--roster", folder / "7b.csv", lang=lang) == 0
    head, _captain, zoe, ivan = table(file, separator)
    assert (zoe[:2], zoe[3:7]) == (["Zoé", "Kőrösi Zoé"], ["1", "1", "4", "0"])
    assert [mark for mark in zoe[9:] if mark] == ["1", "0"]
    assert (ivan[0], len(ivan)) == ("Szűcs Iván", len(head))
    assert not any(cell[0].isdigit() for cell in head)


def test_names_and_code_stay_text_and_nothing_runs(tmp_path):
    trap = tmp_path / "ran"
    code = f"open({str(trap)!r}, 'w') # </pre><script>x</script>"
    record = failing(answer=code, error="=<script>")
    hand_in(tmp_path, '=1+1;"<script>', {FIRST: record, '@"><script>/<script>': record})
    assert report(tmp_path) == 0
    page = (tmp_path / "class-report.html").read_text(encoding="utf-8")
    assert "&lt;/pre&gt;&lt;script&gt;" in page
    assert not re.search(r"<script|src=|https?:", page)
    rows = table(tmp_path / "class-report.csv")
    assert rows[1][0] == "'=1+1;\"<script>"
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert not trap.exists()


def test_the_report_overwrites_neither_the_class_list_nor_a_hand_in(folder, capsys):
    for file in (folder / "7b.csv", next(folder.glob("Zoe*"))):
        before = file.read_bytes()
        assert report(folder, "--roster", folder / "7b.csv", "--csv", file) == 1
        assert "would overwrite" in capsys.readouterr().err
        assert file.read_bytes() == before


def test_a_wrong_folder_or_a_workbook_gets_a_message(folder, tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    (tmp_path / "7b.xlsx").write_bytes(b"PK\x03\x04")
    for words, says in [
        ([tmp_path / "nowhere"], "no such folder"),
        ([tmp_path / "empty"], "no hand-ins"),
        ([folder, "--roster", tmp_path / "7b.xlsx"], "7b.xlsx: This is not an .xlsx, CSV"),
    ]:
        assert report(*words) == 1
        assert says in capsys.readouterr().err
