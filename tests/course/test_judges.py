import pytest

from torpedo_edu.course import find_lesson
from torpedo_edu.course.judges import games
from torpedo_edu.course.lesson import read_lesson


@pytest.fixture
def task(tmp_path):
    """Makes a lesson of one task from its TOML, with feedback named after each wrong answer."""

    def make(toml):
        (tmp_path / "lesson.toml").write_bytes(f'format = 1\n[[task]]\nid = "t"\n{toml}'.encode())
        (tmp_path / "en.md").write_bytes(b"# L\n## T\nDo.\n```task t\nwrong w: ADVICE\n```\n")
        return read_lesson(tmp_path).steps[0]

    return make


DICE = 'kind = "dice"\nworld = "> . .\\n. . *"\nsolution = "F F R F"\n'
WALL = 'kind = "python"\nworlds = ["> . . . . *", ". . > . . *"]\nsolution = ""\n'
LOOP = 'kind = "python"\nworld = "> . . *"\nsolution = "for n in range(3):\\n forward()"\n'


@pytest.mark.parametrize("answer", ["F F R F", "R F L F F", "e e j e  # magyarul", "avanza A D A"])
def test_every_dice_program_that_reaches_the_aim_passes(task, answer):
    assert task(DICE).check(answer).passed


def test_dice_must_come_from_the_roll_and_fit_the_slots(task):
    assert task(DICE + 'roll = "F F F R"').check("R F L F F").code == "not_rolled"
    assert task(DICE + "slots = 4").check("R F L F F").code == "too_many_dice"


def test_the_star_is_for_the_solvers_par_not_the_authors(task):
    starred = task(DICE.replace("F F R F", "R F L F F") + "star = true")
    assert starred.check("F F R F").star
    assert "with 4 dice" in starred.check("R F L F F").message


def test_feedback_goes_to_every_answer_that_fails_in_the_same_way(task):
    dice = task(DICE + 'wrong.w = "F F R"')
    assert "ADVICE" in dice.check("F F L L L").message
    assert "ADVICE" not in dice.check("F R").message


def test_a_verdict_says_where_the_ship_stopped_and_what_is_left(task):
    verdict = task('kind = "python"\nworld = ". . . . > .\\n. . . . . *"\nsolution = ""').check(
        "forward()\nturn_left()\nturn_right()\nforward()"
    )
    assert verdict.line == 4
    assert "F1 (line 4)" in verdict.message
    assert "left, at F2" in verdict.message


def test_a_memorised_route_fails_and_its_world_is_shown(task):
    assert task(WALL).check("while can_move():\n    forward()").passed
    verdict = task(WALL).check("for n in range(5):\n    forward()")
    assert verdict.code == "stopped_by_edge"
    assert verdict.runs[-1].scene.world.ships[0].cell == "C1"


def test_an_endless_program_is_told_apart_from_a_missed_goal(task):
    assert task(WALL).check("while True:\n    turn_left()").code == "never_ends"
    assert task(WALL).check("turn_left()").code == "goal_missed"


def test_a_construct_counts_only_if_it_does_something(task):
    loop = task(LOOP + 'needs = ["for"]')
    assert (
        loop.check("for n in range(1):\n    pass\n" + "forward()\n" * 3).code == "needs_construct"
    )
    assert loop.check("forward()\nfor n in range(2):\n    forward()").passed


def test_a_line_budget_counts_statements_and_no_comments(task):
    short = task(LOOP + "max_lines = 2")
    assert short.check("forward(); forward(); forward()").code == "too_many_lines"
    assert short.check("# go\n\nfor n in range(3):\n    forward()").passed


def test_an_answer_may_not_use_other_cells(task):
    double = task('kind = "python"\nsolution = ""\nask = "double(2)"\nexpect = 4')
    names = {"twice": lambda n: 2 * n, "double": lambda n: 2 * n}
    verdict = double.check("def double(n):\n    return twice(n)", names=names)
    assert verdict.message.startswith("twice comes from your other code")
    assert double.check("pass", names=names).code == "missing_name"


@pytest.mark.parametrize(
    ("value", "passes"), [('("b1", "A2")', True), ('{"A2", "B1"}', True), ('["A2"]', False)]
)
def test_lists_tuples_and_sets_of_cells_compare_alike(task, value, passes):
    near = task(
        'kind = "python"\nsolution = ""\nask = "near"\nexpect = ["A2", "B1"]\nany_order = true'
    )
    assert near.check(f"near = {value}").passed == passes


@pytest.mark.parametrize(
    ("ask", "right", "wrong"),
    [("cell", " b 2 ", "B1"), ("heading", "Dél", "east"), ("cargo", "1.", "2")],
)
def test_the_engine_knows_the_answer_to_a_prediction(task, ask, right, wrong):
    predict = task(f'kind = "predict"\nworld = "> *"\nprogram = "F R F"\nask = "{ask}"')
    assert predict.check(right).passed
    assert predict.check(wrong).code == "wrong_prediction"


@pytest.mark.parametrize(("typed", "passes"), [("1, 0, 1", True), ("101", True), ("1 1 0", False)])
def test_printed_lines_may_be_predicted_on_one_line(task, typed, passes):
    predict = task('kind = "predict"\nask = "output"\ncode = "for n in [1, 0, 1]: print(n)"')
    assert predict.check(typed).passed == passes


def test_a_shots_answer_is_predicted_in_any_language(task):
    call = task('kind = "call"\nsubmarines = "A1-B1"\nshots = "A1"\nfire = "B1"')
    codes = [call.check(each).code for each in ("Sunk!", "sullyedt", "tocado", "boom")]
    assert codes == [None, None, "wrong_prediction", "unknown_mark"]


def test_shuffled_lines_start_out_of_order(task):
    order = task(LOOP.replace("python", "order"))
    assert sorted(order.starter.split("\n")) == sorted(order.solution.split("\n"))
    assert not order.check(order.starter).passed


def test_clicked_cells_count_in_any_order_and_all_are_needed(task):
    click = task('kind = "click"\nsolution = "A1 B2"')
    assert [click.check(each).passed for each in ("b2, a1", "A1", "A1 B2 C3")] == [
        True,
        False,
        False,
    ]


def test_any_legal_fleet_passes_and_an_illegal_one_is_explained(task):
    fleet = task('kind = "fleet"\nlengths = [2, 1]\ncover = "A1"\nsolution = "A1-B1 E5"')
    assert fleet.check("A1 C1-C2").passed
    assert fleet.check("A1 B2-B3").code == "touching"
    assert fleet.check("A2 C1-C2").code == "wrong_cell"


BOT = 'kind = "python"\nsolution = ""\nbot = "bot"\ngames = 3\nmean_at_most = 80\n'


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (
            "return next((c for h in view.hits for c in h.neighbours() if c not in view), None) or "
            "view.random.choice([c for c in view.untried if c not in view.known_water])",
            None,
        ),
        ("return view.untried[0]", "too_many_shots"),
        ('return "A1"', "already_shot"),
        ("pass", "no_cell"),
    ],
)
def test_a_bot_is_judged_by_whole_games(task, body, code):
    verdict = task(BOT).check(f"def bot(view):\n    {body}")
    assert verdict.code == code
    assert verdict.runs[-1].fleet


ANY_BOT = 'kind = "python"\nsolution = ""\nbot = "bot"\ngames = 3\n'
FIRST = "def bot(view):\n    return view.untried[0]\n"


@pytest.mark.parametrize(
    "answer",
    [
        "bot = bots.density",
        "def bot(view):\n    return bots.hunter(view)",
        "from torpedo_edu.submarines.bots import hunter as bot",
    ],
)
def test_a_bot_of_the_kit_is_no_answer(task, answer):
    assert task(ANY_BOT).check(answer).code == "needs_construct"


def test_an_answer_may_measure_its_bot_against_those_of_the_kit(task):
    assert task(ANY_BOT).check(FIRST + "tournament([bot, bots.hunter], games=2)").passed


def test_what_a_bot_prints_is_kept_with_its_game_and_cut_short(task, capsys):
    verdict = task(ANY_BOT).check(FIRST.replace("return", "print('bang'); return"))
    assert verdict.runs[-1].output.count("bang") == games.PRINTED_LINES
    assert capsys.readouterr().out == ""


def test_the_games_of_a_bot_that_dawdles_at_every_shot_are_given_up(task, monkeypatch):
    monkeypatch.setattr(games, "MAX_STEPS_A_GAME", 10)
    assert task(ANY_BOT).check(FIRST).code == "too_slow"


ONE_OF = """kind = "python"
solution = ""
cases = [{ hidden = "B2-C2", shots = "B2", ask = "my_bot(view)", one_of = "A2 B1 C2 B3" }]
wrong.w = "def my_bot(view): return view.hits[0]"
"""


@pytest.mark.parametrize(
    ("value", "known_as"), [("'b2'", "w"), ("'J9'", None), ("view.untried", None)]
)
def test_advice_about_a_tried_cell_is_given_for_a_tried_cell_only(task, value, known_as):
    verdict = task(ONE_OF).check(f"def my_bot(view): return {value}")
    assert (verdict.code, verdict.known_as) == ("wrong_value", known_as)


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ("def mi_bot(view): return 'A2'", "Change mi_bot to my_bot"),
        ("def my_bot(): return 'A2'", "brackets of your def: 1"),
        ("def my_bot(view): return ['A2']", "one cell, not a whole list"),
    ],
)
def test_a_function_of_another_name_or_shape_is_told_what_the_task_needs(task, answer, says):
    assert says in task(ONE_OF).check(answer).message


def test_a_case_with_its_own_feedback_never_shows_its_expression(task):
    secret = 'ask = "secret"\nexpect = 1\nfeedback = "w"'
    hidden = task(f'kind = "python"\nsolution = ""\n[[task.cases]]\n{secret}')
    assert [hidden.check(f"secret = {value}").message for value in (1, None)] == ["", "ADVICE"]


def test_the_lists_of_a_view_compare_and_add_as_lists(task):
    asked = task('kind = "python"\nsolution = ""\nhidden = "B2"\nask = "ok"\nexpect = true')
    for claim in (
        "view.hits == [] and view.hits == () and not view.hits != []",
        "['J9'] + view.hits + view.untried == ['J9', *view.untried]",
        "view.hits + ['J9'] == ['J9'] and str(view.hits) == '[]'",
    ):
        assert asked.check(f"ok = {claim}").passed


def test_lines_that_can_only_be_moved_get_no_advice_about_spaces(task):
    verdict = task(LOOP.replace("python", "order")).check(" forward()\nfor n in range(3):")
    assert verdict.line == 1
    assert "does not fit here" in verdict.message


def test_a_right_command_that_its_writer_also_tries_out_is_told_which_line_is_too_many():
    task = find_lesson("14-orders").task("round-the-wall")
    solution, call = task.solution.strip(), task.judge.trial.first_case().then
    verdict = task.check(f"{solution}\n{call}")
    assert not verdict.passed and verdict.line == len(solution.split("\n")) + 1
    assert f"Your command is right! Take away line {verdict.line}" in verdict.message
    wrong = solution.replace("turn_left", "turn_right")
    assert "is right" not in task.check(f"{wrong}\n{call}").message
