"""Start, carry on, save and resume work alike in every game."""

import asyncio

import pytest

from tests.widgets.torpedo.hands import FLEET, click, find, shoot
from torpedo_edu import play_space, play_table, play_torpedo
from torpedo_edu.course.desk import the_desk
from torpedo_edu.widgets.base.controls import family
from torpedo_edu.widgets.base.saves import MAX_UNFINISHED, saved_games


def start_torpedo(screen):
    for button in ("torpedo-start", "torpedo-random", "torpedo-ready"):
        click(screen, button)


def start_space(screen):
    screen.animated = False
    click(screen, "space-start")
    click(screen, "space-roll")


def start_table(screen):
    click(screen, "space-start")
    screen.pane.entry.write(" ".join(["C3"] * screen.pane.table.wanted))
    screen.guarded(screen.pane.confirm)()


@pytest.fixture(
    params=[(play_torpedo, start_torpedo), (play_space, start_space), (play_table, start_table)],
    ids=["torpedo", "space", "table"],
)
def game(request, desk):
    return request.param


def files_after_saving(screen):
    click(screen, f"{screen.prefix}-save")
    assert screen.status.text.startswith("Saved as")
    return {each.path: each.path.read_bytes() for each in saved_games(screen.kind)}


def test_a_game_keeps_its_file_through_the_menu_and_on_another_day(game):
    play, start = game
    start(screen := play())
    first = files_after_saving(screen)
    screen.open_menu()
    click(screen, f"{screen.prefix}-return")
    assert files_after_saving(screen) == first
    click(later := play(), "kit-resume")
    assert files_after_saving(later) == first


def test_a_new_game_is_not_saved_over_the_one_that_was_resumed(game):
    play, start = game
    start(screen := play())
    first = files_after_saving(screen)
    click(later := play(), "kit-resume")
    later.open_menu()
    start(later)
    both = files_after_saving(later)
    assert len(both) == 2
    assert first.items() <= both.items()


def test_nothing_is_saved_before_a_game_has_begun(game):
    screen = game[0]()
    screen.save()
    assert not saved_games(screen.kind)


def offers_to_carry_on(screen):
    return any("kit-carry-on" in getattr(each, "_dom_classes", ()) for each in family(screen))


def next_day(play, name=""):
    the_desk().leave()
    the_desk.cache_clear()
    if name:
        the_desk().choose(name)
    return play()


@pytest.mark.parametrize("name", ["Anna", ""])
def test_a_game_that_was_never_saved_carries_on_for_its_pupil_and_no_other(game, name):
    play, start = game
    start(screen := next_day(play, name))
    as_left = screen.to_save()
    assert not offers_to_carry_on(next_day(play, "Ben"))
    click(later := next_day(play, name), "kit-carry-on")
    assert later.to_save() == as_left


def test_another_pupil_who_sits_down_at_an_open_game_gets_their_own_start_screen(game, desk):
    play, start = game
    desk.choose("Anna")
    start(screen := play())
    as_left = screen.to_save()
    desk.choose("Ben")
    assert screen.to_save() is None and not offers_to_carry_on(screen)
    desk.choose("Anna")
    click(screen, "kit-carry-on")
    assert screen.to_save() == as_left


def test_menu_then_start_destroys_no_game(game):
    play, start = game
    start(screen := play())
    first = screen.to_save()
    screen.open_menu()
    click(screen, f"{screen.prefix}-start")
    click(later := play(), "kit-carry-on")
    assert later.to_save() == first
    later.open_menu()
    start(later)
    second = later.to_save()
    click(last := play(), "kit-resume")
    assert last.to_save() == first
    click(last := play(), "kit-resume")
    assert last.to_save() == second


def test_a_cell_that_skips_the_menu_offers_the_unfinished_game_until_the_first_move(desk):
    shoot(play_torpedo("hunter", FLEET), "B7")
    click(again := play_torpedo("hunter", FLEET), "kit-carry-on")
    assert again.duel.shots[0].cell == "B7" and not offers_to_carry_on(again)
    shoot(other := play_torpedo("hunter", FLEET), "C2")
    assert find(other, "kit-unfinished").layout.display == "none"
    click(later := play_torpedo(), "kit-resume")
    assert later.duel.shots[0].cell == "B7"


def test_only_the_oldest_of_many_unfinished_games_makes_room(desk):
    for _game in range(MAX_UNFINISHED + 2):
        shoot(play_torpedo("hunter", FLEET), "B7")
    assert len(desk.logbook.slots("game/torpedo/")) == MAX_UNFINISHED


@pytest.mark.parametrize("closed", [False, True])
def test_in_a_kernel_a_move_is_kept_after_its_picture_or_as_the_screen_closes(desk, closed):
    async def play():
        shoot(screen := play_torpedo("hunter", FLEET), "B7")
        assert not desk.logbook.kept("game/torpedo")
        screen.close() if closed else await asyncio.sleep(0.2)
        assert desk.logbook.kept("game/torpedo")

    asyncio.run(play())
