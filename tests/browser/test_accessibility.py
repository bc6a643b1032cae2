"""Every screen under axe-core, in JupyterLab's light and dark themes, and what axe cannot see."""

import json
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import pupils
from tests.reports.a_class import FIRST, failing, solved
from torpedo_edu.classroom import find_server, join
from torpedo_edu.course.progress import Progress
from torpedo_edu.printables.puzzles import make_puzzle
from torpedo_edu.submarines import bots

EVERY_KIND = Path(__file__).parents[1] / "widgets" / "lesson" / "07-every-kind"
TALL = (1366, 6000)  # axe cannot judge the contrast of what is scrolled out of sight
GAMES = """
from torpedo_edu import *
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.submarines import Fleet
play_torpedo()
play_torpedo("hunter")
play_torpedo("friend", Fleet.random(1))
play_torpedo("hunter", Fleet.random(1), coach=True)
ended = play_torpedo("random_shots", Fleet.random(1), seed=1)
ended.animated = False
for cell in ended.duel.fleets[1].cells:
    ended.part.select(cell)
    ended.part.fire()
play_space()
game = Game(4, Rules(big_asteroids=1, target=9, time_limit=600), seed=1)
game.roll("F R L P F F F P fuel R", "C5")
play_space(game=game)
lost = Game(2, Rules(fuel=1), seed=1)
lost.roll("F R L P F F F P fuel R", "C5")
play_space(game=lost)
play_table(1)
"""
# axe asks no canvas for a description, and cannot know which line is a status line.
UNSPOKEN = """root => [
    ...root.querySelectorAll("canvas:not([aria-label]), canvas[aria-label='']"),
    ...root.querySelectorAll(".kit-status:not([role=status])"),
].filter((each) => each.checkVisibility()).map((each) => each.className)"""
FOCUS = """() => {
    const { outlineStyle, outlineWidth } = getComputedStyle(document.activeElement);
    return [document.activeElement.tagName, outlineStyle, outlineWidth];
}"""


def faults(page, selector=".kit-screen"):
    """What axe calls serious or critical, in the theme that shows."""
    if not page.evaluate("!!window.axe"):
        page.evaluate(Axe().axe_script)
    options = {"resultTypes": ["violations"], "preload": False}
    found = page.evaluate(
        "async ([where, options]) => (await axe.run(where, options)).violations",
        [selector, options],
    )
    return [
        f"{each['id']}: {node['html'][:200]} {node['failureSummary']}"
        for each in found
        for node in each["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def check(page, screens):
    """Once that many screens are drawn, judge them in both themes."""
    expect(page.locator(".kit-screen[lang]")).to_have_count(screens)
    expect(page.locator(".kit-screen canvas:not([role])")).to_have_count(0)
    found = page.locator(".jp-Notebook").evaluate(UNSPOKEN)
    for scheme, light in (("dark", "false"), ("light", "true")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        found += [f"{scheme}: {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)


def test_the_games_pass_axe(lab):
    page = lab.notebook(GAMES, viewport=TALL, reduced_motion="reduce")
    page.locator(".torpedo-random").first.click()
    page.locator(".space-die").first.click()
    page.locator(".space-answer").fill("B1\n")
    page.locator(".space-ok").click()
    for ready in (".torpedo-summary", ".space-banner", ".space-faces button"):
        expect(page.locator(ready).first).to_be_visible()
    check(page, 9)
    plant_a_fault = "menu => menu.append(document.createElement('button'))"
    page.locator(".torpedo-menu").evaluate(plant_a_fault)
    assert "button-name" in "".join(faults(page, ".torpedo-menu"))


@pytest.mark.slow
def test_the_games_can_stand_still_and_show_the_focus(lab):
    games = "from torpedo_edu import *\nplay_torpedo(); play_torpedo('hunter'); play_space(1);"
    page = lab.notebook(games, viewport=(1366, 1800), reduced_motion="reduce")
    switches = page.get_by_role("checkbox", name="Animation")
    expect(page.locator(".kit-still")).to_have_count(3)
    expect(switches).to_have_count(2)
    expect(switches.first).not_to_be_checked()
    switches.first.check()
    expect(switches.last).to_be_checked()
    expect(page.locator(".kit-still")).to_have_count(0)

    expect(page.locator("canvas.kit-interactive")).to_have_count(2)
    page.locator("[data-opponent]").first.focus()
    stops = set()
    for _stop in range(14):
        page.keyboard.press("Tab")
        stops.add(tuple(page.evaluate(FOCUS)))
    assert {tag for tag, *_outline in stops} >= {"BUTTON", "CANVAS", "INPUT"}
    assert {tuple(outline) for _tag, *outline in stops} == {("solid", "3px")}


@pytest.mark.slow
def test_lessons_puzzles_the_lab_and_the_print_form_pass_axe(lab):
    shutil.rmtree(lab.folder / "progress", ignore_errors=True)
    kinds = ["click", "fleet", "heading", "output", "order"]
    cells = [
        f"from torpedo_edu import *\nopen_lesson({json.dumps(str(EVERY_KIND))})",
        *(f"%%task {kind}\n#" for kind in kinds),
        "%%task worlds\nforward()\nforward()",
        "finish_lesson()",
        "progress_map(); practice(3, 1); free_play();",
        "from torpedo_edu import open_puzzle\nopen_puzzle()",
        "from torpedo_edu import open_lab\nopen_lab()",
        "from torpedo_edu import open_print_form\nopen_print_form()",
    ]
    page = lab.notebook(*cells, viewport=(1366, 8000))
    page.locator(".print-form").wait_for()
    page.output(0).get_by_role("checkbox", name="Animation").uncheck()
    expect(page.locator(".course-task:not(.kit-still)")).to_have_count(0)
    page.output(0).get_by_role("button", name="My answers").click()
    page.locator(".puzzle-code input").fill(make_puzzle("write-route", 1, 4).code)
    page.locator(".puzzle-code input").press("Enter")
    for ready in (".puzzle-question", ".lab-charts svg", ".course-answers details"):
        expect(page.locator(ready).first).to_be_visible()
    check(page, 14)


@pytest.fixture
def class_folder(tmp_path):
    yield tmp_path / "class"
    if running := find_server(tmp_path / "class"):
        running.stop()


@pytest.mark.slow
def test_the_teachers_screens_and_the_lobby_pass_axe(lab, class_folder, tmp_path):
    opening = "from torpedo_edu import open_class\n"
    opening += f"open_class({str(class_folder)!r}, port=0)"
    own_folder = f"import os; os.environ['TORPEDO_EDU_FOLDER'] = {str(tmp_path / 'pupil')!r}\n"
    page = lab.notebook(opening, own_folder + pupils.JOIN, viewport=(1366, 2000))
    page.locator(".teacher-start").click()
    expect(page.locator(".teacher-code")).to_be_visible()
    check(page, 2)

    teacher = find_server(class_folder)
    stuck, done = (join(teacher.url, teacher.code, name, tmp_path) for name in ("Ana", "Ben"))
    stuck.send_progress(Progress("", {FIRST: failing(answer="F F")}))
    done.send_progress(Progress("Ben", {FIRST: solved()}))
    done.open_match()
    pupils.join(page, teacher.code, "Zoé", teacher.url)
    page.get_by_role("button", name="Pupils", exact=True).click()
    for ready in (".overview-stuck button", ".class-offer"):
        expect(page.locator(ready)).to_be_visible()
    check(page, 2)

    page.locator(".overview-stuck button").click()
    expect(page.locator(".overview-answer pre")).to_be_visible()
    assert not faults(page)
    teacher.new_round(games=1)
    done.enter(bots.hunter)
    page.output(0).get_by_role("button", name="Tournament").click()
    expect(page.locator(".leaderboard-gold").first).to_be_visible()
    check(page, 2)
