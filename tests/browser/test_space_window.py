"""Every screen of Space Heroes fits the room that the pupil view gives it, and uses it."""

import os
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser import pupils, test_accessibility
from tests.classroom.conftest import Server
from torpedo_edu.classroom import join
from torpedo_edu.pictures.space import BOARD, CELL

SIZES = [(1366, 768), (1024, 768), (768, 1024)]
SET_UP = """
from torpedo_edu import *
from torpedo_edu.spaceship import Game, Rules
set_animation(False)
NAMES = ["Szuperszonikus sünök", "Los búhos valientes", "Zoé", "Foxes"]
MOST = Rules(99, 10, 5, dice=20, big_asteroids=3, target=40, time_limit=900)
ROLL = "F " * 9 + "R R R L L L P P fuel fuel fuel"
LONGEST = "P R F L P F R F L F; P = F R F L F"

def usual(fuel=11):
    game = Game(2, Rules(fuel=fuel, target=4), seed=1)
    game.roll("F R L P F F F P fuel R", "C5")
    return game

def most():
    game = Game(4, MOST, seed=1)
    game.roll(ROLL, "C5")
    screen = play_space(NAMES, game=game)
    screen.pane.fly()
    screen.pane.match.game.roll(ROLL, "C4")
    screen.pane.catch_up()
    screen.skip("pause")
    screen.pane.rack.place(LONGEST)
    screen.pane.code.show_program(LONGEST)

def busy_start():
    screen = play_space(NAMES, 1)
    screen.pane.buttons["roll"].click()
    screen.save()
    screen.open_menu()

def lost():
    game = Game(4, Rules(fuel=1, dice=20), seed=1)
    game.roll(ROLL, "C5")
    play_space(NAMES, game=game)

def table(names, rules, *answers):
    screen = play_table(names, rules)
    for answer in answers:
        screen.pane.entry.write(answer)
        screen.pane.confirm()
    return screen.pane

TOLD = ["B1 B2 B3 B4", "C3 D4 E5", ROLL, "C5", LONGEST, "0 0 0"]
"""
SCREENS = {
    "game": ("play_space(game=usual())", ".space-die"),
    "most": ("most()", ".space-clock"),
    "start": ("busy_start()", ".kit-carry-on"),
    "ending": ("lost()", ".space-again"),
    "table-start": ("play_table()", ".space-start"),
    "table": ("table(2, Rules(procedure_slots=0), 'B1 B2').add('F')", ".space-faces button"),
    "table-most": ("table(NAMES, MOST, *TOLD[:5]).add('+2')", ".space-drift svg"),
    "dispute": ("table(NAMES, MOST, *TOLD).replay()", ".space-return"),
    "table-ending": (
        "table(NAMES, Rules(fuel=1, dice=20), TOLD[0], ROLL, 'C5')",
        ".space-banner",
    ),
    "lab": ("open_lab()", ".lab-charts svg"),
    "lab-game": ("open_lab().play()", ".space-roll"),
}
GIVE_ROOM = """() => {
    document.querySelector(".kit-full")?.remove();
    const room = Object.assign(document.createElement("div"), { className: "kit-full" });
    room.style = "position: fixed; inset: 48px 0 0; z-index: 9999; container-type: size";
    room.append(document.querySelector(".kit-screen"));
    document.body.append(room);
}"""
# Each part must lie in the window, and be what a finger would meet at its corners.
OUT_OF_SIGHT = """async () => {
    for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
    const parts = document.querySelectorAll(`.kit-full :is(button, select, input, canvas, code,
        [role=slider], .kit-status p, .space-crew, .space-fuel, .space-goal, .space-clock,
        .space-hole, .space-spent, .space-drift svg, .space-hauls li, .space-banner,
        .lab-charts)`);
    const shows = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
        return corners.every((corner) => part.contains(document.elementFromPoint(...corner)));
    };
    const small = (part) =>
        part.matches("button") && Math.min(part.offsetWidth, part.offsetHeight) < 44;
    return [...parts]
        .filter((part) => part.checkVisibility() && part.getBoundingClientRect().height)
        .filter((part) => !shows(part) || small(part))
        .map((part) => part.getAttribute("class") || part.textContent);
}"""


def set_up(folder, lang):
    own_folder = f"import os; os.environ['TORPEDO_EDU_FOLDER'] = {str(folder)!r}"
    return f"{own_folder}{SET_UP}set_language({lang!r})\n"


def faults(page, name):
    """With TORPEDO_EDU_PICTURES set to a folder, a picture of each size is left there."""
    found = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        with suppress(Error):  # its parts arrive one by one
            page.wait_for_function(f"() => !({OUT_OF_SIGHT})().length", timeout=5000)
        found += [(name, width, part) for part in page.evaluate(OUT_OF_SIGHT)]
        for board in page.locator(".kit-full .space-board").all():
            cell = board.bounding_box()["width"] * CELL / BOARD
            if cell < (68 if width > height else 48):
                found.append((name, width, f"cells of {cell:.0f} px"))
        if folder := os.environ.get("TORPEDO_EDU_PICTURES"):
            page.screenshot(path=Path(folder) / f"{name}-{width}.png")
    return found + test_accessibility.faults(page, ".kit-full")


@pytest.mark.parametrize("lang", ["hu", "es"])
@pytest.mark.slow
def test_nothing_is_out_of_sight_or_covered_and_the_board_is_big(lab, lang, tmp_path):
    page, found = lab.notebook(set_up(tmp_path, lang), "", dark=lang == "es"), []
    for name, (source, last_part) in SCREENS.items():
        page.evaluate("document.querySelector('.kit-full')?.remove()")
        page.run_cell(1, source + ";")
        expect(page.locator(last_part).first).to_be_visible()
        page.wait_for_function("!document.querySelector('.space-board:not([role])')")
        page.evaluate(GIVE_ROOM)
        found += faults(page, f"{lang}-{name}")
    assert not found, str(found)


@pytest.mark.slow
def test_the_fullest_table_of_a_class_fits_too(lab, tmp_path):
    server = Server(tmp_path).start("--port=0")
    try:
        page = lab.notebook(set_up(tmp_path / "own", "hu") + pupils.JOIN)
        pupils.join(page, server.code, "Zoé", server.url)
        page.evaluate(GIVE_ROOM)
        page.value("0", after="screen.visit.go_to('table', lambda me: me.open_table(4, MOST).id)")
        expect(page.locator(".class-free")).to_have_count(3)
        found = faults(page, "class-wait")
        for name in ("Szuperszonikus sünök", "Iván", "Foxes"):
            other = join(server.url, server.code, name, folder=tmp_path / name)
            other.join_table(other.snapshot().lobby[0].id)
        page.locator(".space-roll").click()
        expect(page.locator(".space-clock")).to_be_visible()
        found += faults(page, "class-table")
        assert not found, str(found)
    finally:
        server.kill()
