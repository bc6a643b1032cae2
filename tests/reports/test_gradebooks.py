"""Class lists as gradebooks export them, and the spreadsheet that goes back."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from torpedo_edu import NotationError, set_language
from torpedo_edu.classroom.reports import make_report
from torpedo_edu.classroom.reports.region import list_separator
from torpedo_edu.classroom.reports.roster import parse_roster

PUPILS = ["Kiss Anna", "Peña Lucía", "Baker Tom"]
ROWS = [[*name.split(), 80] for name in PUPILS]


def as_csv(rows):
    return "\r\n".join(";".join(map(str, row)) for row in rows).encode("utf-8-sig")


def as_xlsx(rows):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Exported by the school office"])
    sheet = book.create_sheet("7b")
    for row in rows:
        sheet.append([cell or None for cell in row])
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("saved", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    ("heads", "above", "below"),
    [
        (["Last Name", "First Name"], ["Date", "Points possible"], "Class average"),
        (["Vezetéknév", "Keresztnév"], ["Dátum", "Max. pontszám"], "Osztályátlag"),
        (["Apellidos", "Nombre"], ["Fecha de entrega", "Puntos"], "Media de la clase"),
    ],
)
def test_a_gradebooks_own_rows_are_no_pupils(saved, heads, above, below):
    rows = [[*heads, "Loops"], *([each, "", 100] for each in above), *ROWS, [below, "", 71.5]]
    assert parse_roster(saved(rows)) == PUPILS


def test_a_pupils_name_is_told_from_the_mothers():
    heads = ["Viselt név vezetéknév", "Viselt név keresztnév", "Anyja neve keresztnév"]
    assert parse_roster(as_csv([heads, *([*row[:2], "Éva"] for row in ROWS)])) == PUPILS


def test_a_pupil_whose_name_is_also_a_gradebooks_word_stays():
    assert parse_roster(b"Name\nMax\nMin\nTom Mean") == ["Max", "Min", "Tom Mean"]


def test_the_report_finds_the_list_among_the_hand_ins_and_names_rows_in_doubt(tmp_path):
    rows = [["Surname", "Name"], ["Date"], *ROWS, ["Homework"]]
    (tmp_path / "7B.xlsx").write_bytes(as_xlsx(rows))
    remarks = dict(make_report(tmp_path, tmp_path.parent / "7b").remarks())
    assert remarks["Missing"] == [*PUPILS, "Homework"]
    assert remarks["Rows of the class list that are not pupils"] == ["Date"]
    assert remarks["Counted as pupils, but perhaps none"] == ["Homework"]
    assert "Other files, not read" not in remarks


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", " " * 21_000_000)
    with pytest.raises(NotationError) as refusal:
        parse_roster(content.getvalue())
    assert refusal.value.code == "too_big"


@pytest.mark.parametrize(
    ("region", "lang", "separator"),
    [
        ("es_MX.UTF-8", "es", ","),
        ("es_ES@euro", "es", ";"),
        ("hu_HU.UTF-8", "en", ";"),
        ("en_GB", "hu", ","),
        ("C.UTF-8", "hu", ";"),
        ("xx_YY", "en", ","),
    ],
)
def test_the_separator_follows_the_region_and_else_the_language(
    monkeypatch, region, lang, separator
):
    monkeypatch.setenv("LC_ALL", region)
    set_language(lang)
    assert list_separator() == separator
