"""Takes the README's pictures of the running kit: python scripts/screenshots.py"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from playwright.sync_api import expect  # noqa: E402

from tests.browser import steps  # noqa: E402
from tests.browser.lab import JupyterLab  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
PROGRESS = """
from torpedo_edu.course import desk, lessons
for task in [task for lesson in lessons()[:4] for task in lesson.steps][:32]:
    desk.the_desk().logbook.attempt(task.key, task.solution, None, task.number in ("2.9", "3.9"))
"""
BATTLE = """
from torpedo_edu.submarines import bots
for shot in range(19):
    game.part.select(bots.hunter(game.duel.view(0)))
    game.part.fire()
"""


def save(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.screenshot(path=PICTURES / f"{name}.png")
    page.locator(".kit-home").click()


def lesson(page):
    page.enter("04-loops")
    page.value("None", after=PROGRESS)
    page.locator(".kit-home").click()
    page.enter("04-loops")
    card = steps.go_to(page, "repair-the-stairs")
    page.locator(".kit-shown .kit-key[data-id=indent]").click()
    page.locator(".kit-shown .kit-run").click()
    expect(card.locator(".kit-good")).to_be_visible()
    for _step in range(3):
        card.get_by_label("Step back").click()
    save(page, "lesson")


def home(page):
    page.locator(".kit-open").first.wait_for()
    save(page, "home")


def torpedo(page):
    page.enter("torpedo")
    for button in ("start", "random", "ready"):
        page.locator(f".torpedo-{button}:enabled").click()
    page.locator(".torpedo-target.kit-interactive").wait_for()
    page.value("None", after=BATTLE)
    save(page, "torpedo")


def space_heroes(page):
    page.enter("space")
    page.locator(".space-start").click()
    page.locator(".space-roll:enabled").click()
    for count in range(1, 5):
        page.locator(".space-die:enabled").first.click()
        expect(page.locator(".space-pool .space-hole")).to_have_count(count)
    save(page, "space-heroes")


if __name__ == "__main__":
    with JupyterLab() as lab:
        window = lab.home("Anna", reduced_motion="reduce")
        for take in (lesson, home, torpedo, space_heroes):
            take(window)
