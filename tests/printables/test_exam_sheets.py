"""Quizzes and tests on paper, and how the list counts them."""

from dataclasses import replace

import pytest
from pypdfium2 import PdfDocument

from torpedo_edu.course.catalogue import find_lesson
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.kit import write_kit
from torpedo_edu.printables.lesson_sheets import worksheet_pdf
from torpedo_edu.printables.paper import Paper


def texts(made):
    return [page.get_textpage().get_text_bounded() for page in PdfDocument(made)]


def test_every_page_of_a_test_names_its_sheet_and_has_a_line_for_the_name():
    pages = texts(worksheet_pdf(find_lesson("25-captain-test"), "en"))
    for letter, page in zip("AABB", pages, strict=True):
        assert f"SHEET {letter}" in page.upper() and page.count("Name:") == 1


@pytest.mark.parametrize(("lang", "size"), [("es", "letter"), ("hu", "a4")])
def test_every_page_of_a_test_in_large_print_holds_a_task(lang, size):
    lesson = find_lesson("17-cadet-test")
    for page in texts(worksheet_pdf(lesson, lang, Order(Paper(size, large=True), variants=1))):
        assert any(task.title(lang) in page for task in lesson.steps)


def test_the_list_counts_a_pupils_several_sheets(tmp_path):
    listed = write_kit(Order(lesson="25", students=28), tmp_path)
    (test,) = (each for each in listed.entries if each.file.endswith("worksheet.pdf"))
    assert (test.share, test.copies * test.pages) == ("2 sheets each", 2 * 28)


def test_a_quizs_guide_holds_its_key(tmp_path):
    listed = write_kit(Order(lesson="cadet-quiz"), tmp_path)
    (guide,) = (each.file for each in listed.entries if each.for_teacher)
    (page,) = texts((tmp_path / guide).read_bytes())
    assert "1. Find the cell: D2" in page and "1. Find the cell: B5" in page


def test_a_list_of_several_pages_starts_with_the_ruler_and_heads_each_page(tmp_path):
    listed = write_kit(Order(lesson="cadet-quiz"), tmp_path)
    long = replace(listed, entries=listed.entries * 80)
    first, *others = texts(long.pdf())
    assert "10 cm" in first and others and all("Copies" in page for page in others)
