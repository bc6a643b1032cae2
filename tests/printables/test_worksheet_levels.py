"""An author's own questions, the easier sheet and large print."""

import pytest

from tests.printables.paper_lesson import WORKSHEET, paper_lesson
from tests.printables.test_lesson_sheets import pages, written
from torpedo_edu.course import lessons
from torpedo_edu.errors import KitError
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts import guide_markdown, paper_faults
from torpedo_edu.printables.handouts.source import Worksheet
from torpedo_edu.printables.kit import write_kit
from torpedo_edu.printables.lesson_sheets import key_pdf, worksheet_pdf
from torpedo_edu.printables.paper import MM, Paper, page_count

OWN = """![What does `print` say?](blank:short-lines/1)
```python
print(6 * 7)
```
> forty-two
> hint: The star multiplies.
```python
print(6 * 8)
```
> forty-eight
![Fly twice.](blank:short-lines/2)
> ```python
> for step in range(2):
>     forward()
> ```

> A quote of the sheet's own.

"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return paper_lesson(tmp_path_factory.mktemp("own"), worksheet=OWN + WORKSHEET)


def text_of(made):
    return "".join(map(written, pages(made)))


def test_an_own_answer_is_in_the_key_and_the_guide_but_not_on_the_sheet(lesson):
    sheets, key = text_of(worksheet_pdf(lesson, "en")), text_of(key_pdf(lesson, "en"))
    assert sheets.index("print(6*7)") < sheets.index("SHEETB") < sheets.index("print(6*8)")
    assert "Aquoteofthesheet'sown." in sheets
    for secret in ("forty", "range(2)", "multiplies"):
        assert secret not in sheets
    assert key.index("1forty-two") < key.index("SheetB") < key.index("1forty-eight")
    assert "forstepinrange(2):forward()" in key
    assert "| 1 | forty-two | forty-eight |" in guide_markdown(lesson, "en")


def test_an_own_question_does_not_change_the_puzzles_after_it(lesson, tmp_path):
    before = Worksheet.of(paper_lesson(tmp_path), "en").variants(0, 2)
    assert Worksheet.of(lesson, "en").variants(0, 2)["B"][2:] == before["B"]


@pytest.mark.parametrize(
    ("worksheet", "said"),
    [
        ("![](puzzle:bad-die)\n> Mine.", "md:2: A puzzle brings its own answer"),
        ("![Why?](blank:lines)\n> Hint: Think.", "md:2: This question has a hint, but no answer"),
        ("![Why?](blank:lines)\n```\n" + "x\n" * 13 + "```\n> So.", "at most 12 lines"),
        ({"hu": WORKSHEET + "> Megáll."}, "hu.worksheet.md:11: Here is blank:short-lines >"),
    ],
)
def test_a_faulty_question_is_named_with_its_line(tmp_path, worksheet, said):
    assert said in paper_faults(paper_lesson(tmp_path, worksheet=worksheet))[0]


def test_the_easier_sheet_has_hints_and_examples_and_a_key_of_its_own(lesson):
    sheets = text_of(worksheet_pdf(lesson, "en", easier=True))
    key = text_of(key_pdf(lesson, "en", Order(easier=1)))
    assert sheets.count("Hint:Thestarmultiplies.") == 2
    assert sheets.count("Answer:") == 4 and "Forthequick" not in sheets
    puzzles = Worksheet.of(lesson, "en").easier().keys(0, 2)["A•"]
    for number, puzzle in list(enumerate(puzzles, 1))[2:]:
        assert f"{puzzle.code}{number}" in sheets
        assert f"{puzzle.code}{number}{puzzle.key}".replace(" ", "") in key


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_on_an_easier_sheet_every_puzzle_is_of_level_one_and_follows_an_example(lesson):
    easier, shown = Worksheet.of(lesson, "en").easier(), set()
    for spot in easier.spots:
        shown |= {spot.kind} if spot.worked else set()
        assert not spot.is_puzzle or spot.number == 1
        assert not spot.is_puzzle or spot.kind in shown or spot in easier.ticket


def test_large_print_is_large_and_has_the_same_puzzles_within_the_margins(tmp_path):
    lesson = paper_lesson(tmp_path, worksheet="Look.\n\n![](puzzle:follow-cards/1)")
    usual, large = (
        pages(worksheet_pdf(lesson, "en", Order(Paper(large=large), variants=1)))
        for large in (False, True)
    )

    def sizes(made, words):
        chars = [char for page in made for char in page.chars]
        return chars["".join(char["text"] for char in chars).index(words)]["size"]

    code = Worksheet.of(lesson, "en").variants(0, 1)["A"][0].code
    assert sizes(large, "Look.") >= 18
    assert sizes(large, code) > 1.7 * sizes(usual, code)
    assert sizes(large, "Repeat") > 1.4 * sizes(usual, "Repeat")
    for page in large:
        assert (page.width, page.height) == pytest.approx(Paper().page)
        for mark in page.chars + page.curves + page.lines:
            assert 10 * MM < mark["x0"] <= mark["x1"] < page.width - 10 * MM
            assert 10 * MM < mark["top"] <= mark["bottom"] < page.height - 10 * MM


def test_the_kit_counts_each_pupil_once(lesson, tmp_path, monkeypatch):
    monkeypatch.setattr("torpedo_edu.pictures.pdf.draw", lambda *_arguments: None)
    order = Order(lessons=lesson.folder, easier=5, large=1)
    copies = {
        each.file.partition("-worksheet")[2]: each.copies
        for each in write_kit(order, tmp_path).entries
        if "-worksheet" in each.file
    }
    assert copies == {".pdf": 11, "-easier.pdf": 3, "-large-print.pdf": 1}
    assert Order(easier=28, large=1).readers() == {(True, False): 27, (True, True): 1}
    with pytest.raises(KitError, match="easier sheets"):
        Order(students=5, easier=6)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_every_lessons_easier_sheet_takes_one_side_and_its_large_one_prints(lesson, monkeypatch):
    monkeypatch.setattr("torpedo_edu.pictures.pdf.draw", lambda *_arguments: None)
    usual, large = (Order(Paper("letter", large=large), variants=1) for large in (False, True))
    assert lesson.test or page_count(worksheet_pdf(lesson, "es", usual, easier=True)) == 1
    assert page_count(worksheet_pdf(lesson, "hu", large)) > 1
