"""Sitting a quiz or a test."""

import io
import shutil
from itertools import pairwise

import pdfplumber
import pytest

from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course import desk, exam, find_lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.lesson_sheets import key_pdf, worksheet_pdf
from torpedo_edu.widgets.base.controls import family

TESTS = ["17-cadet-test", "25-captain-test", "cadet-quiz", "captain-quiz"]
CADETS = find_lesson(TESTS[0])


def sit(kernel, name="Anna", lesson=CADETS):
    kernel.run(f"from torpedo_edu import open_lesson\nopen_lesson({lesson.id!r})")
    desk.the_desk().choose(name)


def record():
    return desk.current_logbook().progress


def shown(card):
    return [getattr(each, "html", "") for each in family(card)]


def finish(kernel):
    end = kernel.run("finish_lesson()")
    end.act("finish")
    end.act("yes")
    return end


def letters(name):
    return [exam.variant_for(task, Progress(name)).letter for task in CADETS.steps]


def test_neighbours_differ_in_most_tasks_and_a_pupil_is_the_same_on_every_device():
    papers = [letters(f"Pupil {number}") for number in range(28)]
    unlike = [sum(map(str.__ne__, one, other)) for one, other in pairwise(papers)]
    assert min(unlike) >= 3 and sum(unlike) / len(unlike) > 5.5
    assert letters(" kovács  ANNA") == letters("Kovács Anna")


@pytest.mark.parametrize("id", TESTS)
def test_a_neighbours_answer_is_never_right(id):
    for task in find_lesson(id).steps:
        for mine, theirs in pairwise([task, *task.variants, task]):
            letter = getattr(theirs.judge, "letter", str)
            assert not mine.check(letter(theirs.solution)).passed, (task.id, mine.letter)


def test_a_card_looks_the_same_after_a_right_answer_as_after_a_wrong_one(kernel):
    sit(kernel)
    card = kernel.task("fuel-at-the-end", "99")
    wrong = shown(card)
    card.submit(card.task.solution)
    assert shown(card) == wrong and not card.player.runs
    assert exam.score(CADETS, record()) == 1 and not record().of(card.task.key).passed


def test_only_the_last_answer_counts_and_none_after_the_end(kernel):
    sit(kernel)
    card = kernel.task("count-the-steps")
    for choice in ("product", "sum"):
        card.pad.pick(choice)
    assert "Score: 0 of 10" in finish(kernel).summary.html
    card.pad.pick("product")
    assert (card.pad.answer, exam.score(CADETS, record())) == ("sum", 0)


def test_a_program_shows_its_own_flight_and_error_but_no_hidden_world(kernel):
    sit(kernel)
    card = kernel.task("the-way-home", "forward()")
    assert [run.scene.world for run in card.player.runs] == [
        scene.world for scene in card.task.judge.scenes[:2]
    ]
    assert card.status.text == "Saved. You can still change your answer."
    assert "Line 1" in kernel.task("the-way-home", "forward(").status.text


def test_a_program_that_was_never_run_counts_and_a_new_name_changes_no_question(kernel):
    sit(kernel)
    kernel.task("fuel-at-the-end", "1")
    task = exam.variant_for(CADETS.task("the-long-stairs"), record())
    desk.current_logbook().keep(f"draft/{task.key}", task.solution)
    desk.the_desk().rename("Bence")
    assert [exam.variant_for(each, record()).letter for each in CADETS.steps] == letters("Anna")
    summary = finish(kernel).summary.html
    assert record().of(task.key).passed and "Certificate" in summary and "Bence" in summary


def test_nobody_answers_another_pupils_question(kernel):
    sit(kernel)
    anna, bence = letters("Anna"), letters("Bence")
    at = next(at for at in range(len(anna)) if anna[at] != bence[at])
    card = kernel.task(CADETS.steps[at].id)
    desk.the_desk().choose("Bence")
    card.submit(card.task.solution)
    assert "not your question" in card.status.text and not record().tasks


def test_the_paper_has_each_variant_and_only_the_key_has_the_answers():
    lesson, order = find_lesson("25-captain-test"), Order(variants=3)
    sheets, key = (
        [
            page.extract_text()
            for page in pdfplumber.open(io.BytesIO(make(lesson, "en", order))).pages
        ]
        for make in (worksheet_pdf, key_pdf)
    )
    assert len(sheets) == 6 and "def report" not in "".join(sheets)
    assert all(f"depth < {n}:" in page for n, page in zip((50, 60, 35), sheets[::2], strict=True))
    assert all(f"Going down: {depth}" in "".join(key) for depth in (54, 66, 38))


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (
            "lesson.toml",
            'solution = "B5"',
            'solution = "B5"\nkind = "dice"',
            "cannot change “kind”",
        ),
        ("lesson.toml", 'solution = "second"', 'solution = "secnd"', "Did you mean “second”"),
        ("lesson.toml", "test = true", "", "“variant” is not known here"),
        ("hu.md", "variant C:", "variant D:", "“variant c:” is missing"),
    ],
)
def test_a_slip_in_a_variant_is_named(tmp_path, file, old, new, said):
    path = shutil.copytree(find_lesson("cadet-quiz").folder, tmp_path / "my-quiz") / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert said in "\n".join(faults(path.parent))


def test_an_error_inside_a_command_is_shown_too(kernel):
    sit(kernel)
    card = kernel.task("an-order-of-your-own", "def dash(cells):\n    go(cells)")
    assert "Line 2" in card.status.text and card.status.text.endswith("change your answer.")


def test_a_typed_answer_counts_without_the_button_and_its_card_hears_of_the_end(kernel):
    sit(kernel)
    card = kernel.task("fuel-at-the-end")
    for text in ("9", card.task.solution):
        card.pad.entry._hear(None, {"event": "typed", "text": text}, None)
    assert "Score: 1 of 10" in finish(kernel).summary.html
    assert "can no longer be changed" in card.status.text
