import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.widgets.torpedo.hands import FLEET, click, find, keys, shoot
from torpedo_edu import NotationError
from torpedo_edu.arena.local_duel import LocalDuel
from torpedo_edu.arena.opponents import built_in
from torpedo_edu.submarines import Duel, Rules
from torpedo_edu.widgets.base.saves import save_game, saved_games

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = (SAMPLES / "torpedo-v1.json").read_text(encoding="utf-8")
PLACING = (SAMPLES / "torpedo-v2.json").read_text(encoding="utf-8").strip()


def resumed(game):
    click(game, "kit-resume")
    return game


def test_a_resumed_game_goes_on_as_the_saved_one_would(play):
    game = play("hunter", FLEET)
    shoot(game, "B7")
    click(game, "torpedo-save")
    again = resumed(play(seed=99))
    for each in (game, again):
        shoot(each, "C2")
    assert again.duel.shots == game.duel.shots
    assert len(game.duel.shots) == 4


def test_each_game_has_one_file_however_often_it_is_saved(play):
    for game in (play("hunter", FLEET), play("hunter", FLEET)):
        click(game, "torpedo-save")
        click(game, "torpedo-save")
    assert len(saved_games("torpedo")) == 2


def test_a_name_cannot_lead_a_file_out_of_its_folder(play, tmp_path):
    saved = save_game("torpedo", "{}", '../..\\C:"Zoé"*')
    assert saved.path.parent == tmp_path / "saved-games" / "torpedo"
    assert saved.name.endswith(" C Zoé")


def test_a_damaged_file_is_named_and_the_others_still_open(play):
    good, bad = save_game("torpedo", SAMPLE), save_game("torpedo", SAMPLE[:50], "torn")
    game = play()
    find(game, "kit-saved").value = bad
    assert "torn.json: This file is damaged" in resumed(game).status.text
    find(game, "kit-saved").value = good
    assert len(resumed(game).duel.shots) == 2


def test_a_failed_save_says_so_and_the_game_goes_on(play, tmp_path):
    (tmp_path / "saved-games").write_text("a file is in the way", encoding="utf-8")
    game = play("hunter", FLEET)
    click(game, "torpedo-save")
    assert "could not be saved" in game.status.text
    shoot(game, "B7")
    assert len(game.duel.shots) == 2


def test_a_game_against_a_students_function_needs_that_function(play):
    def hunter(view):
        return view.untried[0]

    click(play(hunter, FLEET), "torpedo-save")
    assert "play_torpedo(opponent=hunter)" in resumed(play()).status.text
    game = play(hunter)
    click(game, "torpedo-to-menu")
    shoot(resumed(game), "B7")
    assert game.duel.shots[1].cell == "A1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(encoding):
    sitting = LocalDuel.from_json(SAMPLE.replace("\n", "\r\n").encode(encoding), built_in())
    assert (sitting.opponent.name, sitting.names) == ("hunter", ("Zoé", ""))


def test_a_file_with_an_unknown_bot_is_called_damaged():
    with pytest.raises(NotationError, match=r"damaged.*shark"):
        LocalDuel.from_json(SAMPLE.replace("hunter", "shark"), built_in())


def test_a_duel_saved_from_python_opens_between_friends():
    assert LocalDuel.from_json(Duel(FLEET, FLEET).to_json(), built_in()).opponent.bot is None


values = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=4)


@given(st.sampled_from(sorted(json.loads(SAMPLE))), values, st.binary())
def test_any_file_gives_a_game_or_our_own_error(field, value, noise):
    for text in (json.dumps(json.loads(SAMPLE) | {field: value}), noise):
        with suppress(NotationError):
            assert isinstance(LocalDuel.from_json(text, built_in()).duel, Duel)


def test_placing_carries_on_with_its_layout_rules_and_hidden_fleet(play):
    game = play("hunter", rules=Rules(size=6, fleet=(3, 2)), seed=5)
    keys(game.part.grid, "Enter", "r", "Enter")
    click(later := play(seed=99), "kit-carry-on")
    assert [str(each) for each in later.part.submarines] == ["A1-A3"]
    for each in (game, later):
        click(each, "torpedo-random")
        click(each, "torpedo-ready")
    assert later.duel.fleets == game.duel.fleets
    for button in ("to-menu", "start"):
        click(later, f"torpedo-{button}")
    assert later.part.rules == Rules()


def test_the_second_friends_placing_carries_on_behind_the_cover(play):
    game = play("friend", FLEET, names=["Zoé", "Iván"])
    click(game, "torpedo-uncover")
    keys(game.part.grid, "Enter", "r", "Enter")
    click(later := play(), "kit-carry-on")
    assert "only Iván can see" in later.status.text
    click(later, "torpedo-uncover")
    assert later.to_save() == game.to_save() == (PLACING, "Zoé - Iván")


def test_a_game_that_is_over_is_no_longer_offered(play, desk):
    game = play("random_shots", FLEET)
    for cell in game.duel.fleets[1].cells:
        shoot(game, cell)
    assert desk.logbook.slots("game/") == []


def test_the_pupil_plays_under_their_own_name_unless_given_another(play, desk):
    desk.choose("Zoé")
    assert play("hunter").names == ("Zoé", "Hunter")
    assert find(play(), "torpedo-names").children[0].value == "Zoé"
    assert play("friend", names=["Ana", "Ben"]).names == ("Ana", "Ben")
