"""A pupil plays their own game in the console, takes it home, and finds it in the next lesson."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_accessibility import faults
from torpedo_edu.course import find_lesson

EDITOR = ".kit-shown .cm-content[aria-label=Python]"


def play_and_take_home(page):
    game = find_lesson("23-own-torpedo").task("the-game").solution.replace("E4", "A5")
    page.enter("23-own-torpedo")
    card = steps.go_to(page, "the-game")
    page.locator(EDITOR).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(game)
    page.keyboard.press("Shift+Enter")
    expect(card.locator(".course-console input")).to_be_focused()
    card.locator(".course-widen").click()
    assert card.locator(".course-console").bounding_box()["x"] < 20
    page.keyboard.type("d1\nb2\nc2\na5\n")
    expect(card.locator(".course-said")).to_contain_text("win")
    expect(card.locator("kbd")).to_have_text(["d1", "b2", "c2", "a5"])
    page.keyboard.press("Escape")
    card.locator(".course-by-line").click()
    expect(card.locator(".course-variables")).to_contain_text("'A5'")
    expect(page.locator(".kit-shown .kit-running")).to_contain_text("fleet")
    assert faults(page, ".kit-shown .kit-screen") == []
    with page.expect_download() as download:
        card.locator(".course-take-home").click()
    assert download.value.suggested_filename == "torpedo.py"
    assert game in Path(download.value.path()).read_text(encoding="utf-8")
    page.locator(".kit-home").click()
    page.enter("24-own-twist")
    steps.go_to(page, "ten-torpedoes")
    expect(page.locator(EDITOR)).to_contain_text('"A5"')
    editor = page.locator(".kit-shown .cm-editor:visible")
    small = editor.bounding_box()["height"]
    page.locator(".kit-shown .kit-enlarge").click()
    expect(page.locator(".kit-shown .kit-commands")).to_be_hidden()
    assert editor.bounding_box()["height"] > small + 80


def test_a_game_is_played_in_the_console_taken_home_and_carried_on(lab):
    play_and_take_home(lab.home("Captain"))
