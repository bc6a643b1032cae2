"""The shipped lessons give a verdict that a child can trust."""

import re
import tomllib
from pathlib import Path

import pytest

from torpedo_edu.course import find_lesson
from torpedo_edu.submarines import View, bots

ANSWERS = tomllib.loads((Path(__file__).parents[1] / "cases" / "answers.toml").read_text("utf-8"))


def task(key):
    lesson, name = key.split("/")
    return find_lesson(lesson).task(name)


def drawn(verdict):
    return [" ".join(map(str, run.scene.submarines)) for run in verdict.runs]


@pytest.mark.parametrize("key", ANSWERS)
def test_wrong_answers_fail_and_right_ones_pass(key):
    check = task(key).check
    assert [answer for answer in ANSWERS[key]["wrong"] if check(answer).passed] == []
    assert [answer for answer in ANSWERS[key].get("right", []) if not check(answer).passed] == []


@pytest.mark.parametrize(
    "answer",
    [
        "my_bot = bots.hunter",
        "rivals = bots\ndef my_bot(view):\n    return rivals.density(view)",
        "def my_bot(view):\n    return getattr(bots, 'hun' + 'ter')(view)",
        "from torpedo_edu.submarines.bots import hunter as h\nmy_bot = lambda view: h(view)",
        "from torpedo_edu.submarines import take_shot\nmy_bot = lambda v: take_shot('hunter', v)",
        "from torpedo_edu.submarines import hit_chances as odds\n"
        "def my_bot(view):\n    return max(view.untried, key=odds(view).get)",
        "b = bots\ndef my_bot(view):\n    return (b.beside_hits(view) or b.open_water(view))[0]",
        "b = bots\ndef my_bot(v):\n    return b.hunter(v) if v.wrecks else v.untried[0]",
    ],
)
def test_a_bot_of_the_kit_cannot_be_borrowed_under_any_name(answer):
    assert "rivals" in task("12-evaluation/tournament-bot").check(answer).message
    assert bots.hunter(View()) in View().untried


def test_an_answer_may_measure_itself_against_the_kits_bots():
    bot = task("12-evaluation/tournament-bot")
    assert bot.check(f"{bot.solution}\ntournament([my_bot, bots.hunter], games=2, seed=1)").passed


@pytest.mark.parametrize(
    ("value", "clue"),
    [
        ('["C2"]', "missing"),
        ('["C2", "D2"]', "does not belong in it: 'D2'"),
        ('["C2", "C2"]', "too often: 'C2'"),
        ('"C2"', "square brackets"),
    ],
)
def test_a_value_that_is_the_whole_answer_is_not_given_away(value, clue):
    message = task("08-lists/report-a-submarine").check(f"sub = {value}").message
    assert clue in message
    assert "C4" not in message


def test_a_function_of_the_task_that_is_not_called_is_shown_with_its_parameters():
    bot = "def my_bot(view):\n    return [c for c in view.untried if worth_a_shot][0]"
    assert "worth_a_shot(view, cell)" in task("11-state/skip-the-ring").check(bot).message


def test_the_fleet_that_should_fool_the_referee_is_drawn():
    check = task("09-testing/fool-the-referee").check
    assert drawn(check('fleet = [["A1", "A2"], ["B3"]]')) == ["A1-A2 B3"]
    assert drawn(check('fleet = [["A1", "A2"], ["J9", "J10"]]')) == ["A1-A2 J9-J10"]
    bent = check('fleet = [["A1", "B2", "Z99", 7], ["E5"]]')
    assert (drawn(bent), bent.runs[0].scene.highlight) == (["E5"], ("A1", "B2"))


def test_the_fleets_of_a_test_are_drawn_with_a_false_alarm_last():
    referees = task("09-testing/four-faulty-referees")
    assert drawn(referees.check(referees.solution)) == ["A1-B1 D1", "A1 C3-D3 E4"]
    claims = ["[['A1'], ['C1']]", "[['H8'], ['I9']]", "[['A1'], ['A5']]"]
    answer = "def test_referee():" + "".join(f"\n    assert is_legal({each})" for each in claims)
    verdict = referees.check(answer)
    assert drawn(verdict) == ["A1 C1", "H8 I9"]
    assert verdict.runs[-1].scene.size == 9


def test_a_function_may_sort_the_list_that_it_is_given_but_not_shorten_it():
    popped = task("08-lists/find-the-last-cell").check("def last_cell(sub):\n return sub.pop()")
    assert not popped.passed
    assert "['A1'] became []" in popped.message
    median = "def median(shots):\n shots.sort()\n return shots[len(shots) // 2]"
    assert task("12-evaluation/12.3").check(median).passed


@pytest.mark.parametrize(
    ("key", "answer", "advice"),
    [
        ("10-search/random-bot", "def my_bot(view):\n view.random.choice(view.untried)", "return"),
        ("11-state/hunt-or-target", "def mode(view):\n return hunt", "give it a value first.$"),
        (
            "06-variables/one-number-two-sides",
            "distance = 2\nfor side in 'ab':\n for step in range(4):\n  forward()\n turn_right()",
            "change only the first line",
        ),
    ],
)
def test_advice_names_what_would_mend_the_answer(key, answer, advice):
    assert re.search(advice, task(key).check(answer).message)


def test_a_bot_may_ask_the_function_of_an_earlier_task_for_its_state():
    bot = (
        "def my_bot(view):\n"
        " return view.random.choice(targets(view) if mode(view) == 'target' else view.untried)"
    )
    assert task("11-state/hunt-and-target").check(bot).passed


def test_typed_cells_may_be_a_line_or_a_list_with_and():
    line = find_lesson("01-coordinates").task("1.6").check
    assert (
        line("C4-C7").passed and line("c4 and C5, C6 és C7").passed and line("C4-C5 C6-C7").passed
    )
    assert not line("C4-C6").passed and not line("C4 y C7").passed and not line("C3-C7").passed
