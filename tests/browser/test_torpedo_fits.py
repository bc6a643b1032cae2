"""Torpedo in the pupil view, on two laptops and a tablet."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.pupils import join, shoot
from tests.browser.test_accessibility import faults
from tests.browser.test_class_games import server  # noqa: F401
from torpedo_edu.classroom import join as join_from_python
from torpedo_edu.pictures import sea

FLEET = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"
SIZES = (1366, 768), (1024, 768), (768, 1024)
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    ".kit-screen :is(button, canvas, input, select, h2, h3, li, .kit-status p, [role=alert])"
)].filter((each) => {
    const box = each.getBoundingClientRect();
    const corners = [[box.left + 6, box.top + 6], [box.right - 6, box.bottom - 6]];
    return box.height && corners.some((at) => !each.contains(document.elementFromPoint(...at)));
}).map((each) => each.className || each.textContent)"""


def look(page, name):
    """At each size, all is in sight and uncovered, and a cell is well over the 32 px needed."""
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        with suppress(Error):  # the boards follow the window a moment later
            page.wait_for_function(f"() => !({OUT_OF_SIGHT})().length", timeout=10_000)
        assert page.evaluate(OUT_OF_SIGHT) == [], (name, width)
        for grid in page.locator(".torpedo-own:visible, .torpedo-target:visible").all():
            cell = grid.bounding_box()["width"] * sea.WATER / sea.SIDE / 10
            assert cell >= (44 if width == 1366 else 34), (name, width)
    assert faults(page) == []


def press(page, button, then):
    page.locator(button).click()
    page.locator(then).first.wait_for()


@pytest.mark.slow
def test_each_screen_between_friends_fits_and_no_second_press_lifts_the_cover(lab):
    page = lab.home("Fanni")
    page.enter("torpedo")
    press(page, "[data-opponent=friend]", ".torpedo-names")
    look(page, "menu")
    press(page, ".torpedo-start", ".torpedo-dock.kit-interactive")
    look(page, "placing")
    press(page, ".torpedo-random", ".torpedo-ready:enabled")
    page.close()
    page = lab.home("Fanni")
    page.enter("torpedo")
    page.locator(".kit-carry-on").wait_for()
    look(page, "carry on")
    press(page, ".kit-carry-on", ".torpedo-ready:enabled")
    press(page, ".torpedo-ready", ".torpedo-cover h2")
    look(page, "cover")
    press(page, ".torpedo-uncover", ".torpedo-random")
    press(page, ".torpedo-random", ".torpedo-ready:enabled")
    press(page, ".torpedo-ready", ".torpedo-uncover")
    press(page, ".torpedo-uncover", ".torpedo-target.kit-interactive")
    look(page, "battle")

    for row, (width, height) in enumerate(SIZES, 1):
        page.set_viewport_size({"width": width, "height": height})
        shoot(page, f"A{row}")
        end_turn = page.locator(".torpedo-next")
        end_turn.wait_for()
        box = end_turn.bounding_box()
        end_turn.press("Enter")
        expect(page.locator(".torpedo-cover .kit-focus")).to_be_focused()
        page.keyboard.press("Enter")
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 1)
        assert page.value("game.part.layout.display") == "none"
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".torpedo-own")).to_be_visible()

    sink = "d = game.duel\nwhile not d.over: d.fire(d.view(d.turn).untried[0])\ngame._end()"
    page.value("None", after=sink)
    page.locator(".torpedo-review svg").wait_for()
    look(page, "ending")


@pytest.mark.slow
def test_each_screen_of_a_class_duel_fits(lab, server, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("TORPEDO_EDU_FOLDER", str(tmp_path / "other"))
    match = join_from_python(server.url, server.code, "Iván").open_match()
    match.place(FLEET)
    page = lab.home("Zsófi")
    page.enter("class")
    join(page, server.code, "Zsófi", server.url)
    press(page, ".class-offer", ".torpedo-dock.kit-interactive")
    look(page, "class placing")
    press(page, ".torpedo-random", ".torpedo-ready:enabled")
    press(page, ".torpedo-ready", ".torpedo-target.kit-interactive")
    look(page, "class battle")
    press(page, ".class-resign", ".teacher-yes")
    look(page, "class resigning")
    press(page, ".teacher-yes", ".torpedo-summary svg")
    look(page, "class ending")
