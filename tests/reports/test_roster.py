import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError, set_language
from torpedo_edu.classroom.reports.report import take_attendance
from torpedo_edu.classroom.reports.roster import parse_roster

NAMES = ["Kőrösi Zoé", "Szűcs Iván"]
LISTS = {
    "bare": "Kőrösi Zoé\nSzűcs Iván",
    "comma": "Last name,First name\r\nKőrösi,Zoé\r\nSzűcs,Iván\r\n",
    "semicolon": "Ssz.;Vezetéknév;Keresztnév\n1.;Kőrösi;Zoé\n2.;Szűcs;Iván\n",
    "tab": "Nº\tApellidos\tNombre\tCorreo\n1\tKőrösi\tZoé\tz@x.hu\n2\tSzűcs\tIván\t\n",
    "title and empty rows": "7.b névsora, 2026;\n;\n\nNév;Nem\nKőrösi Zoé;lány\n;\nSzűcs Iván;fiú",
    "a title like a heading": "Pupils\nName\nKőrösi Zoé\nSzűcs Iván",
    "a title and no heading": "Class 7b\n\nKőrösi Zoé\nSzűcs Iván",
    "numbers and no heading": "7.b osztály;;\n1;Kőrösi;Zoé\n2;Szűcs;Iván",
    "numbers in the cell": "1. Kőrösi Zoé\n2. Szűcs Iván",
    "other names": "Student ID,Anyja neve,Tanuló neve\n1,Kis Éva,Kőrösi Zoé\n2,Kis Ida,Szűcs Iván",
    "whole and parts": "Name,Surname,First name\nKőrösi Zoé,Kőrösi,Zoé\nSzűcs Iván,Szűcs,Iván",
    "declared separator": "sep=;\nName;Mark\nKőrösi Zoé;4,5\nSzűcs Iván;5",
    "heading again, and a total": "Név\nKőrösi Zoé\nNév\nSzűcs Iván\nÖsszesen: 2",
    "a failed formula": "# exported\nNo,Name\n#N/A,Kőrösi Zoé\n2,Szűcs Iván",
    "a column of letters": "Kőrösi Zoé;N\nSzűcs Iván;F",
    "an unknown heading": "No.,Who\n1,Kőrösi Zoé\n2,Szűcs Iván",
    "a first row with a gap": "Kőrösi Zoé,\nSzűcs Iván,2014-05-21",
    "a class as the title": "1º B\nKőrösi Zoé\nSzűcs Iván",
    "stray spaces": ' NAME \r" Kőrösi\xa0 Zoé "\r  Szűcs Iván  \r',
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
@pytest.mark.parametrize("form", LISTS)
def test_a_class_list_reads_the_same_however_it_was_saved(form, encoding):
    assert parse_roster(LISTS[form].encode(encoding, "ignore")) == NAMES


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Kőrösi Győző", "cp1250"),
        ("Íñigo Muñoz", "cp1252"),
        ("João Simões", "cp1252"),
        ("Szűcs Gergő Ádám", "cp852"),
        ("María Núñez", "cp850"),
        ("María Núñez", "mac_roman"),
    ],
)
def test_the_letters_tell_the_code_page(name, encoding, lang):
    set_language(lang)
    assert parse_roster(name.encode(encoding)) == [name]


@pytest.mark.parametrize(("lang", "name"), [("hu", "Kovač"), ("es", "Kovaè")])
def test_the_language_tells_the_code_page_when_the_letters_do_not(lang, name):
    set_language(lang)
    assert parse_roster(b"Kova\xe8") == [name]


def test_pupils_who_look_like_a_title_or_a_total_stay():
    names = ["Anna 7b", "Bea 7b", "Sum Li 7b"]
    assert parse_roster("\n".join(names).encode()) == names


def test_a_comma_inside_a_spanish_name_parts_no_pupils():
    text = "1;García López, María\n2;Ruiz Paz, Iván"
    assert parse_roster(text.encode()) == ["García López, María", "Ruiz Paz, Iván"]
    assert parse_roster(b"Alumno/a\nRuiz Paz, Ana\nRuiz Paz, Eva") == [
        "Ruiz Paz Ana",
        "Ruiz Paz Eva",
    ]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"PK\x03\x04 an xlsx", "not_csv"),
        (b"\xd0\xcf\x11\xe0 an xls", "not_csv"),
        (b"", "no_names"),
        (b"Name\n\n", "no_names"),
        (b"Kiss Anna,Nagy Eva,Kiss Pal\nToth Ida,Papp Ilona,Toth Imre", "unclear_columns"),
        (b'Name\n"Anna\nBea\nCili\n', "unclosed_quote"),
        (b"Anna\n" * 2000, "too_big"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(content, code):
    with pytest.raises(NotationError) as caught:
        parse_roster(content)
    assert caught.value.code == code


PIECES = st.sampled_from([*'\n\r\t;,"# 1', "Name", "Zoé", "sep=", "Total", "\xa0"])


@given(st.binary() | st.lists(PIECES).map(lambda pieces: "".join(pieces).encode()))
def test_any_file_gives_names_or_our_own_error(content):
    try:
        names = parse_roster(content)
    except NotationError as error:
        assert error.message
    else:
        assert names and all(name.isprintable() for name in names)


CLASS = ["Kiss Anna", "Nagy Anna", "Szabó Zoé", "García López, María", "Tóth Dániel"]


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("anna KISS", "Kiss Anna"),
        ("KissAnna", "Kiss Anna"),
        ("Anna N.", "Nagy Anna"),
        ("zoe", "Szabó Zoé"),
        ("Sz. Zoé", "Szabó Zoé"),
        ("Maria Garcia", "García López, María"),
        ("Tóth Dániel Péter", "Tóth Dániel"),
    ],
)
def test_a_name_matches_in_either_order_or_in_part(typed, listed):
    attendance = take_attendance([typed], CLASS)
    assert attendance.matched == {typed: listed}
    assert attendance.missing == tuple(name for name in CLASS if name != listed)


def test_a_first_name_that_two_pupils_have_is_reported_and_not_guessed():
    attendance = take_attendance(["Anna", "Kiss Anna"], CLASS)
    assert attendance.unsure == {"Anna": ("Kiss Anna", "Nagy Anna")}
    assert attendance.perhaps == ("Nagy Anna",)
    assert "Nagy Anna" not in attendance.missing


def test_two_hand_ins_cannot_both_be_one_listed_pupil():
    attendance = take_attendance(["Anna Kiss", "Anna Nagy"], ["Anna"])
    assert (attendance.matched, list(attendance.unsure)) == ({}, ["Anna Kiss", "Anna Nagy"])


def test_a_similar_name_is_only_suggested():
    attendance = take_attendance(["Daniela", "Captain"], CLASS)
    assert attendance.strangers == {"Daniela": ("Tóth Dániel",), "Captain": ()}
    assert "Tóth Dániel" in attendance.missing
