"""A prediction is judged by what it means, and a wrong one is not told the answer."""

import pytest

from torpedo_edu.authoring.attack import attack
from torpedo_edu.course import lessons
from torpedo_edu.course.lesson import read_lesson

TASKS = {task.id: task for lesson in lessons() for task in lesson.steps}
GUESSED = [task for task in TASKS.values() if task.kind in ("predict", "call")]
# For each task: what passes, what is asked for again, and what is wrong.
ANSWERS = {
    "follow-the-marker": (
        "fuel = 6|6.|Six|hat|seis|It prints 6!|Azt írja ki, hogy 6.|imprime 6|fuel: 6|'6'|６",
        "5 or 6|5 vagy 6|5 o 6|not 6|nem 6|6?|- 6|minus 6|> 6|fuel != 6|11-2-3=6|6.0|.6|5/6|hatvan",
        "-6|−6|5|five|fuel = 8|66|0.5|fuel|5 6",
    ),
    "the-spare-box": ("spare = 5|öt|az öt", "fuel = 5", "spare = 3"),
    "grow-the-list": (
        "3 and E3|3 és E3|3 y E3|three, e3|3 E 3|(3, 'E3')",
        "E3 and 3|3E3|len = 3, sub[1] = E3|3 or E3|3 and E3 or E4",
        "3 and E4|kettő E3|2 y E3",
    ),
    "every-pair": ("2,6|2 and 6|dos y seis|2-6", "26|2.6|pairs = 6, len = 2", "6 2|2 5"),
    "best-and-worst": ("48, 75", "4875|max 48 min 75|forty-eight seventy-five", "75 and 48"),
    "near-both-ways": ("3 hamis igaz|tres, falso y verdadero", "3 Flase True", "-3 False True"),
    "read-the-state": ("Target, 1|target one", "targt 1|target1|not target 1", "hunt 1"),
    "follow-the-p": (
        "the ship stops at C3|A hajó a C3-on áll meg.|La nave se para en C3|c 3|3C",
        "C3 or C4|not C3|C3?|next to C3",
        "it stops at C4",
    ),
    "skipped-dice": (
        "it faces east|kelet felé néz|hacia el este|E",
        "east or south|not east|north-east|right",
        "it faces south|É",
    ),
    "call-the-shot": ("It's a hit!|¡Tocado!", "hit or sunk|no hit", "a miss"),
}


@pytest.mark.parametrize("id", ANSWERS)
def test_a_prediction_passes_is_asked_for_again_or_is_wrong(id):
    names = {None: "passes", "wrong_prediction": "wrong"}
    wanted = {
        answer: outcome
        for outcome, answers in zip(("passes", "asked", "wrong"), ANSWERS[id], strict=True)
        for answer in answers.split("|")
    }
    assert {each: names.get(TASKS[id].check(each).code, "asked") for each in wanted} == wanted


@pytest.mark.parametrize("task", GUESSED, ids=lambda task: task.id)
def test_a_wrong_prediction_shows_no_flight_output_or_mark(task):
    for answer in task.wrong.values():
        verdict = task.check(answer)
        assert verdict.code == "wrong_prediction"
        (run,) = verdict.runs
        assert (run.scene.flight, run.output, run.lines) == (None, "", ())
        assert run.scene.view == task.judge.scenes[0].view


def predict(folder, keys, feedback="Count again."):
    toml = f'format = 1\n[[task]]\nid = "t"\nkind = "predict"\nwrong.w = "0"\n{keys}'
    (folder / "lesson.toml").write_bytes(toml.encode())
    (folder / "en.md").write_bytes(f"# L\n## T\nDo.\n```task t\nwrong w: {feedback}\n```".encode())
    return read_lesson(folder).steps[0]


@pytest.mark.parametrize(
    ("printed", "right", "others"),
    [("12", "twelve", "1 2|1.2"), ("2.5", "2,5", "25|2 5"), ("'***'", "***", "**|?|-")],
)
def test_only_the_right_value_passes(tmp_path, printed, right, others):
    task = predict(tmp_path, f'ask = "output"\ncode = "print({printed})"')
    assert task.check(right).passed
    assert not any(task.check(each).passed for each in others.split("|"))


def test_a_cargo_is_one_plain_number(tmp_path):
    task = predict(tmp_path, 'ask = "cargo"\nworld = "> *"\nprogram = "F"')
    codes = [task.check(each).code for each in ("one asteroid", "-1", "not 1", "1 or 2")]
    assert codes == [None, "wrong_prediction", "not_a_number", "not_a_number"]


@pytest.mark.parametrize(("said", "named"), [("It prints 3 and E3.", 1), ("E3 is right.", 0)])
def test_feedback_that_spells_out_the_answer_is_named_to_its_author(tmp_path, said, named):
    task = predict(tmp_path, """ask = "output"\ncode = "print(3, 'E3')\"""", said)
    assert sum("en.md:4: “wrong w:”" in each for each in attack(task).survivors) == named
