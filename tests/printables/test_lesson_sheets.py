import io
import re

import pdfplumber
import pytest
from pypdfium2 import PdfDocument

from tests.printables.paper_lesson import TITLES, paper_lesson
from torpedo_edu import RuleError
from torpedo_edu.course import lessons
from torpedo_edu.course.catalogue import find_lesson
from torpedo_edu.language import using_language
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts.guide import guide_markdown
from torpedo_edu.printables.lesson_sheets import guide_pdf, key_pdf, page_count, worksheet_pdf
from torpedo_edu.printables.paper import MM, Paper
from torpedo_edu.printables.puzzles import KINDS, puzzle_from_code
from torpedo_edu.printables.puzzles.blanks import BLANKS

CODE = r"\b[2-9C-Y]{3}-[2-9C-Y]{3}\b"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return paper_lesson(tmp_path_factory.mktemp("lessons"))


def pages(made):
    return pdfplumber.open(io.BytesIO(made)).pages


def written(page):
    """In the order of drawing, which keeps a card's lines together."""
    return re.sub(r"\s", "", "".join(char["text"] for char in page.chars))


@pytest.mark.parametrize(("lang", "size"), [("en", "letter"), ("hu", "a4"), ("es", "letter")])
def test_six_cards_and_a_ticket_fill_one_side_within_the_margins(lesson, lang, size):
    (page,) = pages(worksheet_pdf(lesson, lang, Order(Paper(size), variants=1)))
    assert (page.width, page.height) == pytest.approx(Paper(size).page)
    assert TITLES[lang] in page.extract_text()
    for mark in page.chars + page.curves + page.lines + page.rects:
        assert 10 * MM < mark["x0"] <= mark["x1"] < page.width - 10 * MM
        assert 10 * MM < mark["top"] <= mark["bottom"] < page.height - 10 * MM


def test_the_key_answers_the_codes_printed_on_every_variant(lesson):
    sheets = pages(worksheet_pdf(lesson, "hu", Order(seed=5, variants=2)))
    key = "".join(map(written, pages(key_pdf(lesson, "hu", Order(seed=5, variants=2)))))
    printed = [re.findall(CODE, sheet.extract_text()) for sheet in sheets]
    assert [len(codes) for codes in printed] == [5, 5]
    with using_language("hu"):
        for codes, sheet in zip(printed, sheets, strict=True):
            for number, puzzle in enumerate(map(puzzle_from_code, codes), 1):
                assert puzzle.question.replace(" ", "") in written(sheet)
                assert f"{puzzle.code}{number}{puzzle.key}".replace(" ", "") in key


def test_a_seed_fixes_the_bytes_and_another_seed_changes_them(lesson):
    first, again, other = (
        worksheet_pdf(lesson, "en", Order(seed=seed, variants=1)) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_guide_holds_the_plan_the_keys_and_the_standards(lesson):
    text = "\n".join(page.extract_text() for page in pages(guide_pdf(lesson, "hu")))
    for part in (
        "<script>alert(1)</script>",
        "0–5",
        "slot: E E",
        "guess: dél",
        "range(3):",
        "2017",
    ):
        assert part in text
    printed = [
        code
        for sheet in PdfDocument(worksheet_pdf(lesson, "hu"))
        for code in re.findall(CODE, sheet.get_textpage().get_text_bounded())
    ]
    assert sorted(re.findall(CODE, text)) == sorted(printed)


def test_a_program_of_several_lines_stands_as_code_in_the_guide_once_for_all_sheets():
    lesson = find_lesson("21-functions")
    program = "def deeper(depth):\n    return depth + 10"
    guide = guide_markdown(lesson, "en")
    assert f"**6 (A, B)**\n\n```python\n{program}\n```" in guide
    assert "| 6 | ↓ | ↓ |" in guide
    assert written(pages(guide_pdf(lesson, "en"))[1]).count("returndepth+10") == 1


def test_every_kind_prints_in_grey_alone_on_a_black_and_white_printer(tmp_path):
    spots = [f"![](puzzle:{kind}/3)" for kind in KINDS] + [f"![](blank:{kind})" for kind in BLANKS]
    lesson = paper_lesson(tmp_path, worksheet="\n".join(spots))
    made = pages(worksheet_pdf(lesson, "es", Order(Paper(mono=True), variants=1)))
    assert len(made) >= 4
    for page in made:
        red, green, blue = (each.tobytes() for each in page.to_image(30).original.split())
        assert red == green == blue and min(red) < 100


def test_a_lesson_without_paper_still_has_a_guide_but_no_worksheet(tmp_path):
    lesson = paper_lesson(tmp_path, worksheet=None, guide=None, slides=None)
    assert "slot: F F" in pages(guide_pdf(lesson, "en"))[0].extract_text()
    with pytest.raises(RuleError, match="no worksheet"):
        worksheet_pdf(lesson, "en")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_the_kits_worksheets_take_one_side_and_its_guides_two_at_most(lesson, monkeypatch):
    # Pictures take their room whether or not they are drawn.
    monkeypatch.setattr("torpedo_edu.pictures.pdf.draw", lambda *_arguments: None)
    for lang in lesson.languages:
        assert 1 <= page_count(guide_pdf(lesson, lang, Order(Paper("letter")))) <= 2
        if lesson.document("worksheet", lang):
            sides = page_count(worksheet_pdf(lesson, lang, Order(Paper("letter"), variants=1)))
            assert sides == (2 if lesson.test else 1)
