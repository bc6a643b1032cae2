"""The paper that the lessons need: counted from them, and true to their guides."""

import pytest

from tests.printables.paper_lesson import paper_lesson
from torpedo_edu.course.catalogue import find_lesson, lessons, load
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.pictures.shapes import Rect, Text
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts import paper_faults
from torpedo_edu.printables.handouts.guide import guide_of
from torpedo_edu.printables.kit import write_kit
from torpedo_edu.printables.puzzles import figures, make_puzzle
from torpedo_edu.printables.supplies import needs_of, supplies

WORDS = {
    "play-sheet": {"en": "play sheet", "hu": "játéklap", "es": "hoja de juego"},
    "play-mat": {"en": "play mat", "hu": "játékalátét", "es": "tapete"},
    "torpedo-rules": {"en": "rule card", "hu": "szabálykártya", "es": "tarjeta de reglas"},
}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_a_guide_asks_for_just_the_sheets_that_are_counted_and_says_how_long_it_takes(lesson):
    needs = needs_of(lesson)
    for lang in lesson.languages:
        prepare = lesson.document("guide", lang).split("\n## ")[1]
        assert {name for name, said in WORDS.items() if said[lang] in prepare} == set(needs.sheets)
    assert f"about {needs.minutes} minutes" in guide_of(lesson, "en").plan


def test_the_whole_kit_has_play_sheets_for_each_lesson_and_one_set_of_what_is_kept():
    needed = list(supplies(lessons(), students=28, group=2, seed=0))
    assert sum(each.copies for each in needed if not each.kept) == 84
    assert {each.title: each.copies for each in needed if each.kept} == {
        "Rule card": 7,
        "Play mat": 14,
    }


def test_a_lesson_on_a_small_sea_gets_a_sheet_to_match():
    (sheet,) = supplies([find_lesson("11-state")], students=29, group=2, seed=0)
    assert (sheet.title, sheet.copies) == ("Play sheet 6×6 (3, 2)", 15)


def test_lesson_two_takes_a_mat_for_each_pair_and_a_worksheet_each(tmp_path, monkeypatch):
    monkeypatch.setattr("torpedo_edu.pictures.pdf.draw", lambda *_arguments: None)
    listed = write_kit(Order(lesson="2"), tmp_path).entries
    handed_out = [each for each in listed if not (each.extra or each.for_teacher)]
    assert sum(each.copies * each.pages for each in handed_out) == 14 + 28


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('sheets = ["play-shet"]', "play-sheet"),
        ("size = 3", "size"),
        ("lengths = [5, 5, 5, 5, 5]", "room"),
        ("minuts = 5", "minutes"),
    ],
)
def test_a_faulty_paper_table_is_named(tmp_path, table, said):
    settings = paper_lesson(tmp_path).folder / "lesson.toml"
    settings.write_text(f"{settings.read_text('utf-8')}\n[paper]\n{table}\n", encoding="utf-8")
    (fault,) = paper_faults(load(settings.parent))
    assert said in fault and "lesson.toml:" in fault


def test_in_black_and_white_earth_is_light_and_an_asteroid_dark():
    earth, rock = (int(each(MONO)[0].fill[1:3], 16) for each in (sprites.earth, sprites.rock))
    assert earth - rock > 128


def test_a_slot_to_draw_in_is_half_as_wide_again_as_a_printed_die():
    frames = [each for each in figures.slots(5, MONO).shapes if isinstance(each, Rect)]
    assert len(frames) == 5 and min(each.width for each in frames) > 1.5 * figures.PANEL / 5


def test_a_puzzle_that_asks_for_headings_has_a_compass():
    def words(shapes):
        for shape in shapes:
            yield from (
                [shape.text] if isinstance(shape, Text) else words(getattr(shape, "shapes", ()))
            )

    for kind in ("where-ends", "trace-table", "fly-loop", "fly-tray"):
        assert {"N", "S", "W"} <= set(words(make_puzzle(kind, 3, 0).picture(MONO).shapes))
