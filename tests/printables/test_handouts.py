import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.printables.paper_lesson import WORKSHEET, paper_lesson
from torpedo_edu.authoring.slides import slides_html
from torpedo_edu.course import lessons
from torpedo_edu.course.source import LessonError
from torpedo_edu.printables.handouts import guide_markdown, paper_faults
from torpedo_edu.printables.handouts.guide import standards
from torpedo_edu.printables.handouts.source import Spot, Words, Worksheet, sections, sections_of
from torpedo_edu.printables.puzzles import KINDS
from torpedo_edu.printables.puzzles.blanks import BLANKS


def test_sound_paper_and_no_paper_have_no_faults(tmp_path):
    assert paper_faults(paper_lesson(tmp_path / "all")) == []
    assert paper_faults(paper_lesson(tmp_path, worksheet=None, guide=None, slides=None)) == []


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("worksheet", WORKSHEET.replace("bad-die", "bad-dye"), "6: There is no kind .*bad-dye"),
        ("worksheet", WORKSHEET.replace("die/3", "die/4"), "6: .*from 1 to 3"),
        ("worksheet", WORKSHEET.replace("die/3", "die/2"), "6: Here is puzzle:bad-die/2, where en"),
        ("worksheet", WORKSHEET.replace("---", ""), "10: .*has ---"),
        ("worksheet", WORKSHEET + "![](blank:lines)", "12: .*the end of the file"),
        ("worksheet", WORKSHEET + "\n---\nMore", "14: A worksheet has one ---"),
        ("worksheet", "Try ![](puzzle:bad-die)", "1: .*a line of its own"),
        ("guide", "Aim\n\n![x](picture:strat)", "3: .*strat"),
        ("guide", "![x](puzzle:bad-die)", "1: .*cannot be shown"),
        ("guide", "![x](photo.png)", "1: photo.png: This file is missing"),
        ("slides", None, "1: This file is missing"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, name, text, fault):
    (found,) = paper_faults(paper_lesson(tmp_path, **{name: {"hu": text}}))
    assert re.search(rf"hu\.{name}\.md:{fault}", found)


def test_case_spaces_and_windows_line_ends_do_not_matter(tmp_path):
    lesson = paper_lesson(tmp_path)
    text = b"Go\r\n![]( Puzzle: Bad-Die / 2 )\r\n----  \r\n```\r\n---\r\n```"
    (lesson.folder / "en.slides.md").write_bytes(text)
    assert sections_of(lesson, "slides", "en") == [
        [Words("Go", 1), Spot(True, "bad-die", 2, "", 2)],
        [Words("```\n---\n```", 4)],
    ]


@given(
    st.lists(
        st.sampled_from(["![](puzzle:", "![](blank:", "grid", "/", ")", "\n---\n", "```"])
        | st.text(max_size=3)
    )
)
def test_any_text_gives_parts_or_our_own_error(pieces):
    with suppress(LessonError):
        assert all(sections("".join(pieces), Path("en.slides.md")))


def test_neighbours_get_different_answers_even_with_three_choices(tmp_path):
    lesson = paper_lesson(tmp_path, worksheet="![](puzzle:sure-pattern)\n![](puzzle:write-route)")
    for one, other in pairwise(Worksheet.of(lesson, "en").variants(0, 12).values()):
        assert all(mine.key != theirs.key for mine, theirs in zip(one, other, strict=True))


def test_the_guide_gains_a_title_keys_and_standards_and_keeps_its_pictures(tmp_path):
    guide = guide_markdown(paper_lesson(tmp_path), "es")
    assert guide.startswith("# ¿Qué diseño?\n")
    for part in ("(picture:start)", "**2.2 Task slot**: `A A`", "    forward()", "Ficha B"):
        assert part in guide
    assert "**1B-AP-10** Construir" in guide and "**9Z-XX-99**" in guide


def test_a_guide_calls_the_shots_in_its_own_language():
    guide = guide_markdown(lessons()[0], "hu")
    assert "`süllyedt`" in guide and "`sunk`" not in guide and "?**:" not in guide


def test_slides_are_one_file_that_fetches_nothing_and_runs_no_authors_script(tmp_path):
    html = slides_html(paper_lesson(tmp_path), "en")
    assert (html.count("<section"), html.count("<svg"), html.count("<details")) == (3, 3, 2)
    assert html.count("<script>") == 1 and "Dice &lt;b&gt; &amp; ships" in html
    assert re.findall(r'(?:src|href)="([^"]*)"', html) == ["data:,"]


def test_the_kits_lessons_use_no_puzzle_early_and_name_known_standards():
    for lesson in lessons():
        sheet = Worksheet.of(lesson, "en")
        assert all(
            KINDS[spot.kind].lesson <= lesson.number
            for spot in (sheet.spots if sheet else ())
            if spot.is_puzzle
        )
        assert set(lesson.standards) <= set(standards())


def test_the_manual_lists_every_kind_with_its_lesson():
    manual = (Path(__file__).parents[2] / "docs/author/paper.md").read_text(encoding="utf-8")
    assert all(f"| {kind.lesson} | `{name}`" in manual for name, kind in KINDS.items())
    assert all(f"| `{name}` |" in manual for name in BLANKS)
