"""Space Heroes and its companion in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from torpedo_edu import Cell
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.space import BOARD, centre
from torpedo_edu.spaceship import Game, Rules, best_program

IMPORTS = (
    "from torpedo_edu import *; from torpedo_edu.spaceship import Game, Rules\n"
    "from torpedo_edu import set_animation\n"
)
ROLLED = "game = Game(2, seed=1, asteroids='B1 E4'); game.roll('F R L P F F F P fuel R', 'C5')\n"


def place(cell, across=0, down=0):
    x, y = centre(Cell.parse(cell))
    return (x + across) / BOARD, (y + down) / BOARD


def wait_for_ship(page, number, ship):
    """The hull's colour, just ahead of the number."""
    across, down = ship.heading.offset
    page.wait_for_pixel(
        ".space-board", *place(ship.cell, 12 * across, 12 * down), SCREEN.ships[number]
    )


def expect_slots(page, *words):
    filled = page.locator(".space-slot:not(.space-empty)")
    expect(filled).to_have_count(len(words))
    for at, word in enumerate(words):
        expect(filled.nth(at)).to_have_attribute("aria-label", f"Slot {at + 1}: {word}")


def expect_to_fit(page):
    card = page.locator(".kit-screen").first.bounding_box()
    assert card["width"] <= 1050
    assert card["height"] <= 530


def test_a_whole_game_by_clicks_shows_what_the_rules_say_and_survives_a_reload(lab):
    page = lab.notebook(IMPORTS + "screen = play_space(2, seed=1, rules=Rules(fuel=6))")
    game, status = Game(2, Rules(fuel=6), seed=1), page.locator(".space-status")
    expect(page.locator(".space-slot")).to_have_count(5)
    while True:
        page.locator(".space-roll").dblclick()
        roll = game.roll()
        if game.over:
            break
        expect(page.locator(".space-die")).to_have_count(10 - roll.fuel)
        if roll.asteroid not in ("D2", *(ship.cell for ship in game.world.ships)):
            page.wait_for_pixel(".space-board", *place(roll.asteroid, -27, 0), SCREEN.accent, 40)
        program, ship = best_program(game.world, roll.dice, game.turn), game.turn
        for count, die in enumerate(program.dice):
            if count == len(program.slots):
                page.locator(".space-tray-slot").first.click()
            page.locator(f'.space-die[title="{die.word}"]').first.click()
            expect(page.locator(".space-pool .space-hole")).to_have_count(count + 1)
        page.locator(".space-fly").click()
        game.fly(program)
        expect(status).to_contain_text(f"Ship {game.turn + 1}, it is your turn")
        wait_for_ship(page, ship, game.world.ships[ship])
        expect(page.locator(".space-cargo").nth(ship)).to_have_text(
            str(game.world.ships[ship].cargo)
        )
    expect(page.locator(".space-banner")).to_contain_text(f"Ship {game.winners[0] + 1}")
    assert game.collected
    assert page.value("screen.game.to_json()") == game.to_json()
    page.reload()
    for number, ship in enumerate(game.world.ships):
        wait_for_ship(page, number, ship)
    page.locator(".space-again").click()
    wait_for_ship(page, 0, game.start.ships[0])


@pytest.mark.slow
def test_the_keyboard_alone_plays_from_the_start_screen_to_the_next_game(lab):
    page = lab.notebook(IMPORTS + "screen = play_space(seed=1, rules=Rules(fuel=4))")

    def tab_to(selector):
        for _press in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def enter_on(selector):
        expect(page.locator(f"{selector}:focus")).to_have_count(1)
        page.keyboard.press("Enter")

    page.locator(".space-players select").focus()
    tab_to(".space-start")
    enter_on(".space-start")
    game = Game(2, Rules(fuel=4), seed=1)
    while True:
        enter_on(".space-roll")
        dice = game.rules.usable(game.roll().dice)
        if game.over:
            break
        enter_on(".space-die")
        expect_slots(page, dice[0].word)
        enter_on(".space-die")
        expect_slots(page, dice[0].word, dice[1].word)
        page.keyboard.press("Backspace")
        expect_slots(page, dice[0].word)
        tab_to(".space-fly")
        enter_on(".space-fly")
        game.fly(dice[:1])
    expect(page.locator(".space-again")).to_be_focused()
    assert game.turns
    assert page.value("screen.game.to_json()") == game.to_json()


def test_dice_are_tapped_dragged_and_stepped_without_disturbing_a_second_game(lab):
    cells = (IMPORTS + ROLLED + "screen = play_space(game=game)", "other = play_space(2, seed=1)")
    page = lab.notebook(*cells, touch=True)
    first = page.output(0)
    for die in (1, 0):
        first.locator(f'[data-action="pool:{die}"]').tap()
        expect(first.locator(f'[data-action="held:{die}"]')).to_be_visible()
    fingers, slots = page.context.new_cdp_session(page.page), first.locator(".space-slot")
    boxes = [slots.nth(at).bounding_box() for at in (1, 0)]
    start, end = ({"x": box["x"] + 24, "y": box["y"] + 24} for box in boxes)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_slots(page, "forward", "right")
    # The page may redraw between the press and the release, and the click must still count.
    first.locator('[data-action="pool:4"]').hover()
    page.mouse.down()
    page.value("None", after="screen.pane.rack.light(0)")
    page.mouse.up()
    first.locator('[data-action="held:4"]').tap()
    expect_slots(page, "forward", "right")
    first.locator('[data-action="pool:2"]').drag_to(first.locator(".space-tray-slot").first)
    expect(first.locator(".space-code")).to_contain_text("def procedure():    turn_left()")
    first.locator(".space-step").tap()
    expect(first.locator(".space-running")).to_have_attribute("title", "Slot 1: forward")
    expect(first.locator(".space-lit")).to_have_text("forward()")
    first.locator(".space-fly").tap()
    expect(first.locator(".space-status")).to_contain_text("Ship 1: 1 asteroid collected!")
    expect(page.output(1).locator(".space-status")).to_contain_text("Ship 1, it is your turn")

    first.locator(".space-save").tap()
    expect(first.locator(".space-status")).to_contain_text("Saved as")
    page.run_cell(0, "play_space()")
    first.locator(".kit-resume").tap()
    expect(first.locator(".space-cargo")).to_have_text(["1", "0"])


@pytest.mark.slow
def test_the_clock_the_companion_and_long_languages_fit_a_small_laptop(lab):
    rules = "Rules(big_asteroids=3, target=9, time_limit=3)"
    page = lab.notebook(IMPORTS + f"set_language('hu'); play_space(4, 3, {rules})", dark=True)
    status = page.locator(".space-status")
    page.locator(".space-roll").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile("0:0[123]"))
    expect(status).to_contain_text("Lejárt az idő! 1. űrhajó")
    expect(page.locator(".space-drift svg").nth(2)).to_be_visible()
    expect_to_fit(page)

    page.run_cell(0, "set_language('es'); set_animation(False); play_table(1)")
    answer = page.locator(".space-answer")
    expect(status).to_contain_text("primeros asteroides")
    page.wait_for_function("document.querySelector('canvas.kit-interactive')")
    page.click_canvas(".space-board", *place("B1"))
    expect(answer).to_have_value("B1")
    page.locator(".space-ok").click()
    page.locator('.space-faces [title="izquierda"]').click()
    expect(answer).to_have_value("I")
    answer.focus()
    for typed, then in ((" AAAA DD PP combustible", "cae"), ("f6", "Vuela"), ("A I A", "Tira")):
        page.keyboard.press("End")
        page.keyboard.type(typed + "\n")
        expect(status).to_contain_text(then)
        expect(answer).to_have_value("")
    page.locator(".space-dispute").click()
    for rule in ("Regla 5", "cuarto de vuelta", "Regla 6"):
        page.locator(".space-step").click()
        expect(status).to_contain_text(rule)
    expect_to_fit(page)
    page.locator(".space-return").click()
    page.locator(".space-undo").click()
    expect(answer).to_have_value("A I A")
    expect(page.locator(".space-cargo")).to_have_text("0")


def test_a_typed_target_stays_even_if_it_is_the_suggested_one(lab):
    page = lab.notebook(IMPORTS + "screen = play_table()")
    target, suggestion = page.locator(".space-target-box input"), page.locator(".space-suggestion")
    expect(suggestion).to_have_text("Suggested: 4")
    target.select_text()
    page.keyboard.type("4")
    page.locator(".space-fuel-box input").fill("30")
    page.locator(".space-procedures input").click()
    expect(suggestion).not_to_have_text("Suggested: 4")
    page.locator(".space-start").click()
    expect(page.locator(".space-goal")).to_have_text("Together: 0 of 4")


def test_running_the_cell_again_frees_the_game_before(lab):
    page = lab.notebook(IMPORTS + "import gc, ipywidgets")
    census = "sum(issubclass(type(each), ipywidgets.Widget | Game) for each in gc.get_objects())"
    counts = []
    # From the second round on, the screens also offer the unfinished game.
    for _round in range(3):
        for source in ("play_space()", "play_table(2)", "play_space(2, seed=1)"):
            page.run_cell(0, source)
        page.locator(".space-roll").click()
        expect(page.locator(".space-die").first).to_be_visible()
        counts.append(page.value(census, after="gc.collect()"))
    assert counts[2] <= counts[1]
