import gc

import pytest
from ipywidgets.widgets.widget import _instances

from tests.widgets.torpedo.hands import FLEET, click, find, keys, shoot, tap
from torpedo_edu import RuleError, set_language
from torpedo_edu.grid import Cell
from torpedo_edu.pictures import sea
from torpedo_edu.submarines import Fleet, Rules, bots
from torpedo_edu.widgets.torpedo.battle import Battle
from torpedo_edu.widgets.torpedo.ending import Replay

TINY = Rules(size=4, fleet=(2,))


def water(game):
    return [cell for cell in game.duel.view(0).untried if cell not in game.duel.fleets[1].cells]


def win(game):
    for cell in sorted(game.duel.fleets[1].cells):
        shoot(game, cell)


def test_fire_is_live_only_with_a_fresh_cell_on_the_players_turn(play):
    game = play("hunter", FLEET)
    game.animated = True
    fire = find(game, "torpedo-fire")
    assert fire.disabled
    shoot(game, "B7")
    tap(game.part.target, "C7")
    assert fire.disabled
    keys(game.part.target, "Enter")
    game.skip("turn")
    assert not fire.disabled
    tap(game.part.target, "B7")
    assert fire.disabled
    assert "shot at already" in game.status.text
    assert len(game.duel.shots) == 2


def test_a_double_click_on_fire_shoots_once(play):
    game = play("hunter", FLEET)
    shoot(game, "B7")
    click(game, "torpedo-fire")
    assert [shot.player for shot in game.duel.shots] == [0, 1]


def test_a_player_who_is_ready_waits_for_the_opponent(play):
    game = play("hunter")
    game.animated = True
    click(game, "torpedo-random")
    click(game, "torpedo-ready")
    assert "Waiting for Hunter" in game.status.text
    game.skip("turn")
    assert "press Fire" in game.status.text


def test_the_same_seed_hides_the_same_fleet_but_not_the_one_a_player_can_draw(play):
    hidden = play("hunter", FLEET).duel.fleets[1]
    assert hidden == play("density", Fleet.random(1)).duel.fleets[1] != Fleet.random(1)


def test_two_hidden_fleets_look_the_same_until_a_shot_tells_them_apart(play):
    games = [play(lambda view: view.untried[0], FLEET, seed=seed, coach=True) for seed in (1, 2)]
    for cell in sorted(set(water(games[0])) & set(water(games[1])))[:3]:
        for game in games:
            shoot(game, cell)
    assert games[0].duel.fleets[1] != games[1].duel.fleets[1]
    assert games[0].part.target.picture == games[1].part.target.picture
    assert games[0].bundle()["image/svg+xml"] == games[1].bundle()["image/svg+xml"]


def test_the_lists_show_intact_hit_sunk_and_afloat(play):
    shots = iter(["J10", "A1"])
    game = play(lambda view: next(shots), FLEET)
    shoot(game, game.duel.fleets[1].submarines[-1].start)
    shoot(game, water(game)[0])
    own, theirs = find(game, "torpedo-fleet").html, find(game, "torpedo-afloat").html
    assert all(words in own for words in ("5</b> hit", "4</b> intact", "1</b> sunk"))
    assert (theirs.count("afloat"), theirs.count("1</b> sunk")) == (6, 1)


def test_the_aid_is_off_at_first_and_hatches_a_ring_that_may_still_be_shot_at(play):
    game = play("hunter", FLEET)
    small = game.duel.fleets[1].submarines[-1]
    shoot(game, small.start)
    plain = len(game.part.target.picture.shapes)
    find(game, "torpedo-aid").value = True
    assert len(game.part.target.picture.shapes) == plain + len(small.ring())
    shoot(game, min(small.ring()))
    assert len(game.duel.view(0).marks) == 2


def test_the_coach_shades_the_cells_beside_a_hit_most(play):
    game = play("hunter", FLEET)
    hit = game.duel.fleets[1].submarines[0].cells[2]
    shoot(game, hit)
    find(game, "torpedo-coach").value = True
    biggest = max(game.part.target.picture.shapes[1].shapes, key=lambda square: square.width)
    assert sea.cell_at(10, biggest.x + 5, biggest.y + 5) in hit.neighbours()


@pytest.mark.parametrize(
    ("bot", "told"),
    [(lambda view: 1 / 0, "<lambda>, line"), (lambda view: None, "returned nothing")],
)
def test_a_broken_bot_is_explained_and_the_game_can_go_on(play, bot, told):
    game = play(bot, FLEET)
    shoot(game, "B7")
    assert told in game.status.text
    click(game, "torpedo-next")
    click(game, "torpedo-next")
    assert len(game.duel.shots) == 2


def test_the_end_shows_winner_fleets_figures_and_each_shot_beside_the_best(play):
    game = play(lambda view: view.untried[-1], "A1-B1", rules=TINY)
    miss = water(game)[0]
    shoot(game, miss)
    win(game)
    summary = find(game, "torpedo-summary").html
    assert all(part in summary for part in ("You win!", "<td>3</td><td>2</td>", "67%"))
    assert str(game.duel.fleets[1]) in game.part.target.picture.description
    game.skip("review")
    find(game, "torpedo-slider").value = 1
    assert f"{miss}, miss. Its chance was" in game.status.text
    assert "The best cell was" in game.status.text
    assert "Framed" in game.part.target.picture.description


def test_playing_again_hides_another_fleet(play):
    game = play("random_shots", FLEET)
    first = game.duel.fleets[1]
    win(game)
    for button in ("torpedo-again", "torpedo-random", "torpedo-ready"):
        click(game, button)
    assert game.duel.fleets[1] != first
    assert game.duel.shots == ()


def test_the_menu_loses_no_game(play):
    game = play("hunter", FLEET)
    game.animated = True
    shoot(game, "B7")
    click(game, "torpedo-to-menu")
    assert not game.skip("turn")
    click(game, "torpedo-return")
    assert len(game.duel.shots) == 2


def test_friends_see_only_their_own_fleet_with_a_cover_between_turns(play):
    game = play("friend", FLEET, names=["Zoé", "<i>Iván"])
    assert "&lt;i&gt;Iván" in game.part.children[0].html
    for button in ("torpedo-uncover", "torpedo-random", "torpedo-ready", "torpedo-uncover"):
        click(game, button)
    assert "A1-E1" in game.part.own.picture.description
    shoot(game, "B7")
    shoot(game, "C7")
    click(game, "torpedo-next")
    assert game.part.own.picture == game.part.target.picture == sea.grid_picture()
    click(game, "torpedo-uncover")
    assert game.part.standpoint.fleet == game.duel.fleets[1]
    assert game.status.text.startswith("Zoé: B7")
    assert len(game.duel.shots) == 1


@pytest.mark.parametrize("typed", ["hunter", " Hunter ", "vadasz", "Cazador", bots.hunter])
def test_an_opponent_is_named_as_people_type_it(play, typed):
    assert play(typed, FLEET).names[1] == "Hunter"


@pytest.mark.parametrize(
    "mistake", [{"opponent": "shark"}, {"opponent": 3}, {"rules": 8}, {"names": 3}, {"aid": "no"}]
)
def test_a_wrong_argument_is_refused(play, mistake):
    with pytest.raises(RuleError):
        play(**mistake)


def test_a_game_keeps_the_language_that_it_began_in(play):
    set_language("hu")
    game = play("hunter", FLEET)
    set_language("en")
    shoot(game, "B7")
    assert "A lövésed: B7" in game.status.text


def test_the_biggest_board_is_played_to_its_far_corner(play):
    game = play("hunter", Fleet.random(1, Rules(size=26)))
    shoot(game, "Z26")
    assert game.duel.shots[0].cell == Cell(26, 26)


def test_fifty_games_leave_no_widget_behind(play):
    game = play("random_shots", "A1-B1", rules=TINY)
    counts = []
    for _game in range(50):
        win(game)
        for button in ("torpedo-again", "torpedo-random", "torpedo-ready"):
            click(game, button)
        counts.append(len(_instances))
    assert counts[-1] == counts[0]
    gc.collect()
    assert sum(type(each) is Battle and each.screen is game for each in gc.get_objects()) == 1


def test_a_replay_steps_plays_and_stops_at_the_end():
    screen = Replay(FLEET, ["F6", "A1", "J10"])
    assert screen.status.text == "Shot 3: J10, hit and sunk!"
    click(screen, "torpedo-back")
    assert screen.status.text == "Shot 2: A1, hit!"
    click(screen, "torpedo-play")
    assert screen.skip(screen.playback.timer)
    assert not screen.skip(screen.playback.timer)
    click(screen, "torpedo-play")
    assert screen.status.text == "Before the first shot."
    screen.close()


@pytest.mark.parametrize("way_back", ["torpedo-return", "torpedo-start"])
def test_the_menu_loses_no_layout(play, way_back):
    game = play("hunter")
    keys(game.part.grid, "Enter", "r", "Enter")
    for button in ("torpedo-to-menu", way_back):
        click(game, button)
    assert [str(each) for each in game.part.submarines] == ["A1-A5"]


def test_the_second_friends_layout_waits_behind_the_cover_and_never_shows_to_the_first(play):
    game = play("friend", FLEET)
    for button in ("uncover", "random"):
        click(game, f"torpedo-{button}")
    layout = game.part.submarines
    for button in ("to-menu", "return", "uncover"):
        click(game, f"torpedo-{button}")
    assert game.part.submarines == layout
    for button in ("to-menu", "start"):
        click(game, f"torpedo-{button}")
    assert game.part.submarines == ()
