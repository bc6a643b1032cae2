"""A course's Python on one page."""

import ast
from dataclasses import replace

import pytest

from tests.printables.test_lesson_sheets import pages
from torpedo_edu.course import lessons
from torpedo_edu.course.chosen import find_course, routes
from torpedo_edu.language import languages, using_language
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.kit import write_kit
from torpedo_edu.printables.paper import Paper, page_count
from torpedo_edu.printables.reference_card import entries, reference_pdf

COURSES = {course.id: taught for course, taught in routes(lessons(), None) if course}


def examples(taught):
    return "\n".join(example for _meaning, example in entries(taught))


@pytest.mark.parametrize("lang", languages())
def test_every_entry_together_fits_one_page(lang):
    with using_language(lang):
        for taught in (*COURSES.values(), lessons()):
            assert page_count(reference_pdf(taught, "Course", Paper("letter"))) == 1


def test_a_card_holds_what_its_course_uses_and_no_more():
    cadets, captains = examples(COURSES["cadets"]), examples(COURSES["captains"])
    assert "while can_move():" in cadets and "input(" not in cadets and "assert" not in cadets
    assert "input(" in captains and "assert" in captains
    loops = examples(COURSES["cadets"][:4])
    assert "range(3)" in loops and "while" not in loops and "def" not in loops
    assert entries(COURSES["cadets"][:1]) == []


def test_an_example_with_a_block_is_python():
    blocks = [
        code for taught in COURSES.values() for _words, code in entries(taught) if ":\n" in code
    ]
    assert len([ast.parse(code) for code in blocks]) > 10


def test_the_card_is_printed_with_the_first_typed_lesson(tmp_path, monkeypatch):
    for maker in ("sheet_pdf", "worksheet_pdf", "key_pdf", "guide_pdf"):
        monkeypatch.setattr(f"torpedo_edu.printables.kit.{maker}", lambda *_all, **_named: b"")
    order = Order(lesson="4", course=find_course("cadets"), large=2)

    def cards(order):
        listed = write_kit(order, tmp_path).entries
        return {each.file: each.copies for each in listed if "reference" in each.file}

    name = "python-reference-card-cadets"
    assert cards(order) == {f"{name}.pdf": 26, f"{name}-large-print.pdf": 2}
    assert "def hop():" in pages((tmp_path / f"{name}.pdf").read_bytes())[0].extract_text()
    assert cards(replace(order, lesson="5")) == {}
