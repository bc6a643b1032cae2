"""Multiple choice and open tasks."""

import shutil
from pathlib import Path

import pytest

from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course import desk
from torpedo_edu.course.catalogue import load
from torpedo_edu.printables.handouts import guide_markdown

FOLDER = Path(__file__).parent / "30-asking"
LESSON = load(FOLDER)
OPENING = f"from torpedo_edu import open_lesson\nopen_lesson({str(FOLDER)!r})"


def test_the_sample_has_no_faults():
    assert faults(FOLDER) == []


@pytest.mark.parametrize("typed", ["three", "B", " b) ", "'THREE'", "b # I think"])
def test_a_choice_is_known_by_its_name_or_its_letter(typed):
    assert LESSON.task("how-far").check(typed).passed


def test_each_wrong_choice_has_its_own_feedback():
    task = LESSON.task("how-far")
    assert "repeats its line" in task.check("A").message
    assert "stops before" in task.check("four").message
    assert task.check("A or B").message == "Answer with one of these: A, B, C."


def test_a_choice_is_clicked_and_kept_and_an_unclear_one_is_no_try(kernel):
    kernel.run(OPENING)
    kernel.task("how-far", "maybe")
    card = kernel.task("how-far")
    card.pad.pick("three")
    card.act("go")
    record = desk.current_logbook().progress.of("30-asking/how-far")
    assert (record.passed, record.attempts) == (True, 1)
    assert kernel.task("how-far").pad.answer == "three"


@pytest.mark.parametrize(
    ("answer", "code", "ticks"),
    [
        ("forward()", "to_tick", ("runs",)),
        ("forward()\n" * 3, "to_tick", ("runs", "far")),
        (
            "turn_left()\nturn_right()\nfor n in range(3):\n  forward() # go",
            None,
            ("runs", "loop", "far"),
        ),
        ("print('# no')\nfor n in range(3):\n  forward()", "to_tick", ("runs", "far")),
        ("for n in range(3)", "missing_colon", ()),
    ],
)
def test_the_kit_ticks_what_an_open_answer_has(answer, code, ticks):
    verdict = LESSON.task("my-patrol").check(answer)
    assert (verdict.code, verdict.ticks) == (code, ticks)


def test_a_pupil_ticks_only_their_own_items_and_a_run_leaves_those(kernel):
    kernel.run(OPENING)
    card = kernel.task("my-patrol")
    card.checklist.press("tick:shown")
    card.checklist.press("tick:loop")
    kernel.task("my-patrol", "forward()")
    assert desk.current_logbook().kept("ticks/30-asking/my-patrol") == "runs shown"


def test_words_that_were_never_saved_are_there_the_next_day(kernel):
    kernel.run(OPENING)
    desk.the_desk().choose("Anna")
    kernel.task("looking-back").pad.box.value = "My #1 change was a loop"
    kernel.restart()
    kernel.run(OPENING)
    desk.the_desk().choose("Anna")
    card = kernel.task("looking-back")
    card.act("go")
    record = desk.current_logbook().progress.of("30-asking/looking-back")
    assert record.passed_answer == "My #1 change was a loop"


def test_the_guide_has_the_rubric_and_the_right_letter():
    guide = guide_markdown(LESSON, "en")
    assert "| **It is tidy** | All in a row | It has a `for` | Its parts have names |" in guide
    assert "**30.1 How far?** `B`" in guide


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("en.md", "choice three: Three cells\n", "", "“choice three:” is missing"),
        ("en.md", "wrong one: The loop repeats its line.\n", "", "“wrong one:” is missing"),
        ("en.md", "check far:", "check fat:", "“check far:” is missing"),
        ("en.md", " | It ends where it began", "", "four parts"),
        ("lesson.toml", 'solution = "three"', 'solution = "tree"', "Did you mean “three”"),
        ("lesson.toml", '"one", "three"', '"four", "three"', "different names"),
        ("lesson.toml", "words = 5", "word = 5", "Did you mean “words”"),
        ("lesson.toml", "words = 5", "words = 50", "The solution of “looking-back” fails"),
        ("lesson.toml", "works = true", "work = true", "Did you mean “works”"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, file, old, new, said):
    path = shutil.copytree(FOLDER, tmp_path / FOLDER.name) / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert said in "\n".join(faults(path.parent))
