"""Torpedo in a real JupyterLab. Opening a notebook is slow, so each test follows a whole story."""

import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from torpedo_edu.pictures import sea
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.submarines import Fleet, Mark, Ocean

FLEET = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"
IMPORTS = "from torpedo_edu import play_torpedo; from torpedo_edu import set_animation"
OWN, TARGET, DOCK = ".torpedo-own", ".torpedo-target", ".torpedo-dock"
# An output waits two seconds for its widget. Here the widgets arrive just as that time ends.
SLOW_COMPUTER = """{
    const later = setTimeout;
    const restored = () => [...document.querySelectorAll("style")].some(
        (style) => style.textContent.includes(".kit-screen"));
    window.setTimeout = (then, wait, ...rest) => {
        if (wait !== 100 || !Error().stack.includes("get_model")) return later(then, wait, ...rest);
        const look = () => (restored() ? later(then, 2100) : later(look, 50));
        return look();
    };
}"""


def at(cell, right=0, down=0):
    """A place on a grid: the middle of a cell, or some pixels from it."""
    x, y = sea.cell_centre(10, cell)
    return (x + right) / sea.SIDE, (y + down) / sea.SIDE


def berth(number):
    return 0.3, (sea.MARGIN + (number + 0.5) * sea.WATER / 7) / sea.SIDE


def on_page(page, canvas, place):
    box = page.canvas(canvas).bounding_box()
    return {"x": box["x"] + place[0] * box["width"], "y": box["y"] + place[1] * box["height"]}


def await_live(page, canvas):
    page.locator(f"{canvas}.kit-interactive").first.wait_for()


def expect_mark(page, canvas, cell, mark):
    """Grey or red in the middle. Straight above it, a dot is still red, and an X has a gap."""
    page.wait_for_pixel(canvas, *at(cell), SCREEN.miss if mark == Mark.MISS else SCREEN.hit)
    if mark == Mark.HIT:
        page.wait_for_pixel(canvas, *at(cell, 0, -7), SCREEN.hit)
    if mark == Mark.SUNK:
        page.wait_for_pixel(canvas, *at(cell, 8, -8), SCREEN.hit)
        assert page.pixel(canvas, *at(cell, 0, -7))[1] > 100


def tap_one_by_one(page, *buttons):
    """Any quicker is a double tap, whose second half the screen ignores."""
    for button in buttons:
        page.wait_for_timeout(500)
        page.locator(f".torpedo-{button}").tap()


def expect_fit(page):
    box = page.locator(".kit-screen").bounding_box()
    assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366


def test_a_whole_game_by_clicks_shows_each_mark_and_keeps_the_fleet_hidden(lab):
    page = lab.notebook(f"{IMPORTS}\nset_animation(False); game = play_torpedo(seed=1)", run=False)
    traffic = []
    tap = page.context.new_cdp_session(page.page)
    tap.on("Network.webSocketFrameReceived", lambda frame: traffic.append(frame["response"]))
    tap.send("Network.enable")
    page.reload()
    page.run_all()
    status, fire = page.locator(".torpedo-status"), page.locator(".torpedo-fire")

    page.locator("[data-opponent=random_shots]").click()
    expect_fit(page)
    page.locator(".torpedo-start").dblclick()
    await_live(page, DOCK)
    await_live(page, OWN)
    page.mouse.move(**on_page(page, DOCK, berth(0)))
    page.mouse.down()
    page.mouse.move(**on_page(page, OWN, at("A1")), steps=4)
    page.wait_for_pixel(OWN, *at("A1", -12, -17), SCREEN.good)
    page.mouse.up()
    page.click_canvas(DOCK, *berth(1))
    page.click_canvas(OWN, *at("F2"))
    page.wait_for_pixel(OWN, *at("F2", -12, -19), SCREEN.bad)
    expect(status).to_contain_text("touch at a corner: E1 and F2")
    for number, cell in enumerate(["A3", "A5", "A7", "A9", "J1", "J10"], 1):
        page.click_canvas(DOCK, *berth(number))
        if cell == "J1":
            page.locator(".torpedo-rotate").click()
        page.click_canvas(OWN, *at(cell))
    expect(page.locator(".torpedo-read-out")).to_contain_text(FLEET)
    expect_fit(page)
    page.locator(".torpedo-ready").click()

    await_live(page, TARGET)
    expect(fire).to_be_disabled()
    expect_fit(page)
    hidden = Fleet.parse("".join(page.value("list(str(game.duel.fleets[1]))")))
    ocean, longest = Ocean(hidden), hidden.submarines[0]
    misses = [cell for cell in ocean.view.untried if cell not in hidden.cells][:2]
    shots = misses + [cell for submarine in reversed(hidden.submarines) for cell in submarine]
    for cell in shots[:-1]:
        if cell == misses[1]:
            assert not told(traffic, hidden)
        page.click_canvas(TARGET, *at(cell))
        fire.dblclick()
        expect_mark(page, TARGET, cell, ocean.fire(cell))
    small = hidden.submarines[-1].start
    page.wait_for_pixel(TARGET, *at(small, 0, 15), SCREEN.hit, tolerance=40)
    theirs = page.value("{str(c): str(mark) for c, mark in game.duel.view(1).marks.items()}")
    assert len(theirs) == len(shots) - 1 and {"miss", "hit"} <= set(theirs.values())
    for cell, mark in theirs.items():
        expect_mark(page, OWN, cell, mark)
    assert longest not in told(traffic, hidden)

    page.click_canvas(TARGET, *at(shots[-1]))
    fire.click()
    expect(page.locator(".torpedo-summary")).to_contain_text("You win!")
    expect(page.locator(".torpedo-summary")).to_contain_text("91%")
    expect(page.locator(".torpedo-review")).to_contain_text("of 22")
    expect_mark(page, TARGET, shots[-1], Mark.SUNK)
    assert longest in told(traffic, hidden)
    expect_fit(page)
    page.locator(".torpedo-back").click()
    page.wait_for_pixel(TARGET, *at(longest.start, 0, -7), SCREEN.hit)
    page.locator(".torpedo-again").click()
    expect(page.locator(".torpedo-read-out")).to_contain_text("0 of 7")


def told(traffic, fleet):
    """The submarines that the kernel has sent to the browser, in words or as a drawing."""
    frames = (b64decode(f["payloadData"]) if f["opcode"] == 2 else b"" for f in traffic)
    text = b"".join(frames).decode("latin-1") + "".join(f["payloadData"] for f in traffic)
    places = {(float(x), float(y)) for x, y in re.findall(r", ?([\d.]+), ?([\d.]+)\], ?0\]", text)}
    # A hull of even length is drawn around a grid line, where no other piece is.
    drawn = {each: sea.along(10, each, ()) for each in fleet if len(each) % 2 == 0}
    return [
        each
        for each in fleet
        if (len(each) > 1 and str(each) in text)
        or (each in drawn and (drawn[each].x, drawn[each].y) in places)
    ]


def test_the_keyboard_alone_plays_and_can_leave_the_grid(lab):
    page = lab.notebook(f"{IMPORTS}\ngame = play_torpedo(seed=1)", "# below\n" * 60)
    status, press = page.locator(".torpedo-status"), page.keyboard.press
    page.locator("[data-opponent=hunter]").focus()
    for _stop in range(4):
        press("Tab")
    expect(page.locator(".torpedo-start")).to_be_focused()
    press("Enter")
    expect(page.locator(OWN)).to_be_focused()
    for key in ("Enter", "r", "ArrowRight", "Enter", "d", "d"):
        press(key)
    expect(page.locator(".torpedo-read-out")).to_contain_text("B1-B5")
    for _stop in range(4):
        press("Tab")
    press("Enter")
    expect(page.locator(".torpedo-ready")).to_be_enabled()
    for key in ("Tab", "Tab", "Enter"):
        press(key)
    expect(page.locator(TARGET)).to_be_focused()
    expect(status).to_contain_text("Select a cell")
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        press(key)
    expect(status).to_contain_text(re.compile("Your shot: B2.*Hunter: "))
    press("ArrowRight")
    expect(page.locator(".torpedo-fire")).to_be_enabled()
    press("Tab")
    expect(page.locator(".torpedo-fire")).to_be_focused()
    press("Enter")
    expect(status).to_contain_text("Your shot: C2")
    expect(page.locator(TARGET)).to_be_focused()
    assert len(page.sources()) >= 2

    top = on_page(page, TARGET, (0, 0))["y"]
    page.mouse.move(**on_page(page, TARGET, at("E5")))
    page.mouse.wheel(0, 150)
    script = f"top => document.querySelector('{TARGET}').getBoundingClientRect().top < top - 50"
    page.wait_for_function(script, arg=top)


def test_fingers_alone_play_with_a_friend(lab):
    code = f"{IMPORTS}\ngame = play_torpedo('friend', '{FLEET}', names=['Zoé', 'Iván'])"
    page = lab.notebook(code, touch=True, scale=2)
    page.locator(".torpedo-uncover").tap()
    await_live(page, DOCK)
    await_live(page, OWN)
    finger = page.context.new_cdp_session(page.page)
    path = [(DOCK, berth(0)), (DOCK, (0.05, 0.2)), (OWN, at("H2")), (OWN, at("B2"))]
    for kind, place in zip(["Start", "Move", "Move", "Move", "End"], [*path, None], strict=True):
        points = [on_page(page, *place)] if place else []
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator(".torpedo-read-out")).to_contain_text("B2-F2")
    page.click_canvas(DOCK, *berth(1), tap=True)
    page.click_canvas(OWN, *at("B4"), tap=True)
    expect(page.locator(".torpedo-read-out")).to_contain_text("B4-E4")
    tap_one_by_one(page, "random", "ready", "uncover")
    await_live(page, TARGET)
    page.click_canvas(TARGET, *at("F6"), tap=True)
    tap_one_by_one(page, "fire", "next")
    expect(page.locator(".torpedo-cover")).to_contain_text("Your turn, Iván!")
    expect(page.locator(OWN)).to_be_hidden()
    tap_one_by_one(page, "uncover")
    page.click_canvas(TARGET, *at("J10"), tap=True)
    tap_one_by_one(page, "fire")
    expect_mark(page, TARGET, "J10", Mark.SUNK)


@pytest.mark.slow
def test_two_games_keep_apart_show_errors_and_survive_a_reload_on_a_slow_computer(lab):
    page = lab.notebook(
        f"{IMPORTS}\nfirst = play_torpedo('hunter', '{FLEET}', seed=1)",
        f"def broken(view):\n    return 'Z99'\nsecond = play_torpedo(broken, '{FLEET}', seed=1)",
        viewport=(1366, 1500),
    )
    one, other = page.output(0), page.output(1)
    water = page.value(
        "[str(c) for c in first.duel.view(0).untried if c not in first.duel.fleets[1].cells]"
    )

    def shoot(game, cell):
        game.locator(f"{TARGET}.kit-interactive").wait_for()
        page.click_canvas(game.locator(TARGET), *at(cell))
        game.locator(".torpedo-fire").click()
        expect_mark(page, game.locator(TARGET), cell, Mark.MISS)

    shoot(one, water[0])
    shoot(other, water[1])
    expect(other.locator(".torpedo-status")).to_contain_text("broken: Z99 is off the board")
    page.add_init_script(SLOW_COMPUTER)
    page.reload()
    for game, shot, untouched in ((one, *water[:2]), (other, *water[1::-1])):
        expect_mark(page, game.locator(TARGET), shot, Mark.MISS)
        page.wait_for_pixel(game.locator(TARGET), *at(untouched), SCREEN.water)
        page.wait_for_pixel(game.locator(OWN), *at("B1", 14, 3), SCREEN.hull)
    # A drawing command that comes after its canvas has closed must not stop the other canvases.
    closed = (
        "from ipycanvas import Canvas; c = Canvas(); c.fill_rect(0, 0, 1, 1); gone = c.model_id"
    )
    late = "c.close(); c._canvas_manager._send_custom([SWITCH, [f'IPY_MODEL_{gone}']])"
    switch = "from ipycanvas.canvas import COMMANDS; SWITCH = COMMANDS['switchCanvas']"
    page.value("None", after=f"{switch}; {closed}; {late}")
    shoot(one, water[2])

    page.value("None", after="first.duel.to_json = lambda: 1 / 0")
    one.locator(".torpedo-save").click()
    expect(one.locator(".torpedo-status")).to_contain_text("ZeroDivisionError")


def test_running_the_cell_again_frees_the_game_before(lab):
    page = lab.notebook(f"{IMPORTS}\nplay_torpedo('hunter', '{FLEET}')")
    counts = []
    for _run in range(4):
        page.run_cell(0)
        await_live(page, TARGET)
        counts.append(page.value("len(w._instances)", "from ipywidgets.widgets import widget as w"))
    assert len(set(counts)) == 1
    page.wait_for_pixel(OWN, *at("B1", 14, 3), SCREEN.hull)
