import io

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from torpedo_edu import NotationError
from torpedo_edu.pictures.shapes import Group, Picture, Rect, Text
from torpedo_edu.printables.paper import MARGIN, MM, Figure, Paper, TrueSize, heading, to_pdf
from torpedo_edu.printables.prose import Prose

A4 = Paper()


def page_of(*story, paper=A4):
    return pdfplumber.open(io.BytesIO(to_pdf(story, paper, "Title"))).pages[0]


@pytest.mark.parametrize(
    ("paper", "millimetres"),
    [(A4, (210, 297)), (Paper(" LETTER "), (215.9, 279.4)), (Paper(landscape=True), (297, 210))],
)
def test_a_page_has_the_size_asked_for(paper, millimetres):
    page = page_of(heading("Tűz", paper), paper=paper)
    assert (page.width / MM, page.height / MM) == pytest.approx(millimetres, abs=0.01)


def test_an_unknown_paper_size_is_refused_with_the_choices():
    with pytest.raises(NotationError, match="a4, letter"):
        Paper("a3")


def test_every_font_is_embedded_and_carries_the_accents():
    text = "# őű\n\n*ñ* **¿** `Ő`\n\n- a\n\n| a |\n|---|\n| b |\n\n```\nŰ\n```"
    made = to_pdf(Prose(A4).markdown(text), A4, "Title")
    assert made.count(b"/BaseFont /AAAAAA+DejaVu") == made.count(b"/BaseFont") == 4
    assert made.count(b"/FontFile2") == 4
    assert set("őűñ¿ŐŰ") <= set(pdfplumber.open(io.BytesIO(made)).pages[0].extract_text())


def test_a_true_size_picture_is_measured_in_millimetres_and_never_shrinks():
    (slot,) = page_of(TrueSize(Picture(20, 20, (Rect(0, 0, 16, 18, None, "#000000"),)))).rects
    assert (slot["width"] / MM, slot["height"] / MM) == pytest.approx((16, 18), abs=0.01)
    with pytest.raises(ValueError, match="do not fit"):
        page_of(TrueSize(Picture(200, 20, ())))


def test_a_wide_figure_shrinks_to_the_margins():
    (box,) = page_of(Figure(Picture(2000, 20, (Rect(0, 0, 2000, 20, "#000000"),)))).rects
    assert box["width"] == pytest.approx(A4.width, abs=0.01)


def test_groups_turn_clockwise_and_y_grows_downwards_as_on_screen():
    bar = Group((Rect(0, 0, 10, 2, "#000000"),), 50, 20, angle=90, scale=2)
    (box,) = page_of(Figure(Picture(100, 100, (bar,)), 1)).rects
    found = [box[side] - MARGIN for side in ("x0", "top", "x1", "bottom")]
    assert found == pytest.approx([46, 20, 50, 40], abs=0.01)


def test_text_stands_upright_at_its_anchor():
    words = Picture(100, 20, (Text(100, 10, "ab", 10, "#000000", "end"),))
    last = next(char for char in page_of(Figure(words, 1)).chars if char["text"] == "b")
    assert last["upright"] and last["x1"] - MARGIN == pytest.approx(100, abs=0.01)


def test_a_colour_with_alpha_is_see_through():
    made = to_pdf([Figure(Picture(9, 9, (Rect(0, 0, 9, 9, "#ff000033"),)))], A4, "Title")
    assert b"/ca .2" in made


def test_a_long_title_stays_within_the_margins():
    page = page_of(heading("A very long title " * 8, A4, name_line=True))
    assert max(char["x1"] for char in page.chars) <= page.width - MARGIN + 0.01


def test_markup_in_a_users_text_is_printed_as_it_stands():
    text = '<img src="x"/> <b>Zoé & co'
    for story in (Prose(A4).markdown(text), [Prose(A4).plain(text)]):
        assert text in page_of(*story).extract_text()


PIECES = ["# ", "- ", "1. ", "> ", "```", "|a|b|\n|-|-|\n", "**", "`", "![a](b)", "<b>", "&", "\n"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map("".join))
def test_any_markdown_prints(text):
    assert to_pdf([heading(text, A4), *Prose(A4).markdown(text)], A4, text).startswith(b"%PDF")
