import builtins
import sys

import pytest

from tests.submarines.seas import SMALL, view_after
from torpedo_edu import Cell, RuleError
from torpedo_edu.arena import referee
from torpedo_edu.guard.budget import NeverEnds
from torpedo_edu.language import using_language
from torpedo_edu.submarines import BotError, View, benchmark, bots, take_shot

STUBBORN = """
while True:
    try:
        while True:
            try:
                while True: pass
            except: continue
    except BaseException: print("still here")
"""


@pytest.fixture
def short_fuse(monkeypatch):
    monkeypatch.setattr(referee, "SECONDS_PER_TURN", 0.05)


def bot_from(body):
    names = {"sys": sys, "NeverEnds": NeverEnds}
    exec("def bot(view):\n    " + body.strip().replace("\n", "\n    "), names)
    return names["bot"]


def failure(bot):
    with pytest.raises(BotError) as caught:
        take_shot(bot, view_after("A1"))
    return caught.value


def test_a_shot_may_be_typed_text_and_a_bot_may_be_named():
    cell = take_shot(lambda view: " b7", View())
    assert type(cell) is Cell and cell == "B7"
    assert take_shot("Hunter", View()) == bots.hunter(View())


@pytest.mark.parametrize(
    ("body", "code", "named", "line"),
    [
        ("print('B7')", "no_cell", "return", None),
        ("return (2, 7)", "not_a_cell", "(2, 7)", None),
        ("return view.untried", "not_a_cell", "B1", None),
        ("return 'somewhere'", "not_a_cell", "somewhere", None),
        ("return 'K1'", "off_board", "K1", None),
        ("return 'a1'", "already_shot", "A1", None),
        ("steps = 0\nreturn 1 / steps", "divide_by_zero", "", 3),
        ("return view['Z9']", "off_board", "Z9", 2),
        ("return input()", "no_input", "input()", 2),
        ("sys.exit()", "exit", "", 2),
        ("raise NeverEnds", "never_ends", "", 2),
    ],
)
def test_what_goes_wrong_is_named_with_its_line(body, code, named, line):
    error = failure(bot_from(body))
    assert (error.code, error.line) == (code, line)
    assert named in error.message


def test_a_bot_with_no_parameter_is_shown_how_to_begin():
    assert "def my_bot(view):" in failure(lambda: "B7").message


def test_a_cell_in_place_of_a_bot_is_refused():
    with pytest.raises(RuleError, match="no brackets"):
        take_shot(bots.hunter(View()), View())


def test_the_message_is_in_the_callers_language():
    with using_language("hu"):
        assert "lőtt" in failure(lambda view: "A1").message


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "try:\n    while True: pass\nexcept:\n    while True: pass",
        STUBBORN,
        "try:\n    while True: pass\nexcept:\n    return 'B7'",
        "while True:\n    try:\n        while True: pass\n    finally:\n        continue",
    ],
)
def test_an_endless_bot_is_really_stopped_even_under_a_bare_except(body, short_fuse):
    error = failure(bot_from(body))
    assert error.code == "never_ends" and error.line >= 2


def test_a_bot_that_is_always_stuck_forfeits_after_ten_games(short_fuse):
    calls = []

    def stuck(view):
        calls.append(view)
        while True:
            pass

    result = benchmark(stuck, 200, rules=SMALL, progress=False)
    assert (len(calls), len(result.failures)) == (10, 200)


def test_a_bot_that_is_stuck_only_at_times_plays_every_game(short_fuse):
    def moody(view):
        while view["A1"] == "sunk":
            pass
        return view.untried[0]

    games = benchmark(moody, 20, rules=SMALL, progress=False).games
    stuck = [game.code == "never_ends" for game in games]
    assert any(stuck) and stuck == ["A1" in game.fleet.cells for game in games]


def test_a_flood_of_prints_is_cut_short_and_printing_works_afterwards(capsys):
    ask = builtins.input
    take_shot(bot_from("for count in range(5000): print(count)\nreturn 'B7'"), View())
    print("afterwards")
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["0", "1"] and len(lines) < 110
    assert "too long to show" in lines[-2] and lines[-1] == "afterwards"
    assert builtins.input is ask


def test_a_bot_may_ask_the_referee_for_another_bots_shot():
    assert take_shot(lambda view: take_shot("density", view), View()) == bots.density(View())
