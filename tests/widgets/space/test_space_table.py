import json
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.widgets.space.test_space_game import press
from torpedo_edu import play_table, set_language
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.spaceship.play.table_game import Awaited, CrewedTable, TableGame
from torpedo_edu.widgets.base.saves import saved_games

RULES = Rules(big_asteroids=1)
ANSWERS = ["B1 D4", "E4", "F F F R R L P P fuel fuel", "C1", "P L P; P = F F", "+2 N W"]


def tell(screen, *answers):
    for answer in answers:
        screen.pane.entry.write(answer)
        screen.guarded(screen.pane.confirm)()


def test_the_companion_follows_the_real_dice():
    game = Game(2, RULES, 0, *ANSWERS[:2])
    game.roll(*ANSWERS[2:4])
    game.fly(*ANSWERS[4:])
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS)
    assert screen.game.to_json() == game.to_json()


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
def test_clicks_write_answers_that_read_back_in_every_language(lang):
    set_language(lang)
    screen = play_table(2, RULES)
    pane = screen.pane
    for clicks in ("A5 B1 D4", "E4", "F F F R R L P P fuel fuel fuel", "C1"):
        for click in clicks.split():
            pane.add(click)
        pane.confirm()
    for click in ("pool:6", "pool:5", "pool:7", "tray:0", "pool:0", "pool:1"):
        pane.rack.click(click)
    pane.confirm()
    for click in ("+2", "N", "E", "", "W"):
        pane.add(click)
    pane.confirm()
    set_language("en")
    typed = play_table(2, RULES)
    tell(typed, *ANSWERS)
    assert screen.game.to_json() == typed.game.to_json()


def test_undo_goes_back_answer_by_answer_and_offers_each_again():
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS)
    for answer in reversed(ANSWERS):
        screen.pane.undo()
        assert screen.pane.entry.text == answer
    assert (screen.game.fuel, screen.pane.table.world.asteroids) == (11, ())


def test_undo_reopens_a_game_that_is_over():
    screen = play_table(1, Rules(fuel=2))
    tell(screen, "B1", *ANSWERS[2:4])
    assert screen.status.text.startswith("Game over.")
    screen.pane.undo()
    assert (screen.pane.table.question, screen.game.fuel) == (Awaited.ASTEROID, 2)


@pytest.mark.parametrize(
    ("done", "wrong", "cause"),
    [(0, "B1", "needs 2"), (1, "D2", "D2 is taken"), (2, "", "uses 10"), (3, "G1", "off the board"),
     (4, "L L", "Not enough"), (5, "", "do not add up")],
)  # fmt: skip
def test_a_wrong_answer_is_refused_with_its_cause_and_changes_nothing(done, wrong, cause):
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS[:done])
    table, record = screen.pane.table, screen.game.to_json()
    tell(screen, wrong)
    assert cause in screen.status.text
    assert (screen.pane.table, screen.game.to_json()) == (table, record)


def test_a_dispute_names_the_rule_of_each_step_and_changes_nothing():
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS)
    record, heard = screen.game.to_json(), []
    screen.pane.replay()
    for _step in range(5):
        screen.pane.board.playback.step()
        heard.append(screen.status.text.splitlines()[1].split(":")[0])
    assert heard == ["Rule 5", "Rule 5", "House rule", "Rule 6", "Rule 8"]
    assert screen.game.to_json() == record


@given(st.lists(st.sampled_from(ANSWERS) | st.text(max_size=12), max_size=30))
def test_any_answer_moves_the_table_on_or_gets_our_own_error(answers):
    table = TableGame.set_up(2, RULES)
    for answer in answers:
        try:
            before, table = table, table.answer(answer)
        except KitError:
            continue
        assert table.before is before


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
@pytest.mark.parametrize("answered", [2, 4, 6])
def test_a_game_on_the_table_is_saved_and_undo_still_reaches_its_start(answered, lang):
    screen = play_table(["Owls", "Bees"], RULES)
    tell(screen, *ANSWERS[:answered])
    screen.save()
    set_language(lang)
    later = play_table()
    later.resume(saved_games("space-table")[0])
    assert later.game.to_json() == screen.game.to_json()
    assert (later.pane.table.asks, later.pane.match.name(1)) == (screen.pane.table.asks, "Bees")
    for _answer in range(answered):
        later.pane.undo()
    assert (later.pane.entry.text, later.pane.table.before) == ("B1 D4", None)


def test_in_hungarian_a_lone_e_is_not_taken_for_east():
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS[:5])
    set_language("hu")
    with pytest.raises(KitError):
        screen.pane.table.answer("E")
    assert screen.pane.table.answer("É").game.world.big_asteroids == ("E3",)


def test_a_half_typed_answer_outlasts_a_dispute_and_the_start_screen():
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS)
    for die in "FRL":
        screen.pane.add(die)
    for button in ("space-dispute", "space-return", "space-new", "space-return"):
        press(screen, button)
    assert screen.pane.entry.text == "F R L"


@pytest.mark.parametrize("told", range(len(ANSWERS) + 1))
def test_a_saved_table_asks_the_same_question_in_another_language(told):
    screen = play_table(2, RULES)
    tell(screen, *ANSWERS[:told])
    screen.pane.match.typed = "B"
    set_language("hu")
    again = CrewedTable.from_json(screen.pane.match.to_json())
    set_language("en")
    assert (again.typed, again.table.world) == ("B", screen.pane.table.world)
    whole = reduce(TableGame.answer, ANSWERS, TableGame.set_up(2, RULES))
    assert (
        reduce(TableGame.answer, ANSWERS[told:], again.table).game.to_json() == whole.game.to_json()
    )


@pytest.mark.parametrize(
    "table",
    [None, 3, {}, {"asks": "tea", "told": None, "typed": ""},
     {"asks": "dice", "told": 3, "typed": ""}, {"asks": "dice", "told": None, "typed": 3}],
)  # fmt: skip
def test_a_saved_question_that_makes_no_sense_is_a_damaged_file(table):
    record = json.loads(Game(2, seed=1).to_json()) | {"table": table}
    with pytest.raises(NotationError):
        CrewedTable.from_json(json.dumps(record))
