"""Takes the README's pictures of the running kit: python scripts/screenshots.py"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from playwright.sync_api import expect  # noqa: E402

from tests.browser.lab import JupyterLab  # noqa: E402
from torpedo_edu.pictures import sea  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
STILL = "from torpedo_edu import *; from torpedo_edu import set_animation\n"
STILL += "set_animation(False)\n"


def save(page, part, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    part.screenshot(path=PICTURES / f"{name}.png")


def torpedo(lab):
    fleet = "B2-F2 I4-I7 B5-B7 E9-G9 E5-F5 I1-J1 B10"
    page = lab.notebook(f"{STILL}game = play_torpedo('hunter', '{fleet}', seed=3)")
    page.locator(".torpedo-target.kit-interactive").wait_for()
    for _shot in range(19):
        cell = page.value(
            "bots.hunter(game.duel.view(0))", "from torpedo_edu.submarines import bots"
        )
        x, y = sea.cell_centre(10, cell)
        page.click_canvas(".torpedo-target", x / sea.SIDE, y / sea.SIDE)
        page.locator(".torpedo-fire").click()
        page.wait_for_timeout(500)
    save(page, page.locator(".kit-screen"), "torpedo")


def space_heroes(lab):
    page = lab.notebook(
        f"{STILL}from torpedo_edu.spaceship import Game, Rules\n"
        "game = Game(3, Rules(target=5, big_asteroids=1), 1, 'C1 C3 E5', 'E4')\n"
        "game.roll('F R L P F F L P fuel R', 'B5'); screen = play_space(game=game)"
    )
    for count, die in enumerate(["procedure", "right", "procedure", "forward", "forward"]):
        if count == 3:
            page.locator(".space-tray-slot").first.click()
        page.locator(f'.space-die[title="{die}"]').first.click()
        expect(page.locator(".space-pool .space-hole")).to_have_count(count + 1)
    save(page, page.locator(".kit-screen"), "space-heroes")


def lesson(lab):
    page = lab.open("en/04-loops.ipynb", viewport=(1100, 1100))
    page.run_cell(0)
    cell = next(at for at, text in enumerate(page.sources()) if "%%task" in text and "for " in text)
    page.run_cell(cell, page.sources()[cell] + "\nturn_left()").locator("canvas").wait_for()
    page.wait_for_timeout(6000)
    save(page, page.cell(cell), "lesson")


if __name__ == "__main__":
    with JupyterLab() as running:
        for take in (torpedo, space_heroes, lesson):
            take(running)
            running.close_notebooks()
