"""How long from a click to its picture, beside a canvas that only draws one rectangle?

    python benchmarks/click_to_pixel.py

The floor and the games share one notebook and take turns, so that a busy computer slows them
alike. Animation and autosave are on. It exits with 1 if a median is over 1.15 times the floor's,
or if Next takes over 5 times the floor to show a lesson's next step with its board drawn.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from torpedo_edu.pictures import sea

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser import steps
from tests.browser.lab import JupyterLab

GOAL, ROUNDS, SKIPPED_MOVES = 1.15, 15, 48
NEXT_GOAL = 5
FLOOR = """
from itertools import cycle
from ipycanvas import Canvas, hold_canvas
floor, colours = Canvas(width=720, height=720, layout={"width": "360px"}), cycle(["red", "blue"])
def draw(x, y):
    with hold_canvas():
        floor.fill_style = next(colours)
        floor.fill_rect(0, 0, 66, 66)
floor.on_mouse_down(draw)
floor.add_class("floor")
"""
TORPEDO = """
from torpedo_edu import play_torpedo
from torpedo_edu.submarines import Fleet
game = play_torpedo("random_shots", Fleet.random(2), seed=1)
water = [str(cell) for cell in game.duel.view(0).untried if cell not in game.duel.fleets[1].cells]
"""
FAST_FORWARD = f"""
game.animated = False
for cell in water[{ROUNDS}:{ROUNDS + SKIPPED_MOVES}]:
    game.part.select(Cell.parse(cell))
    game.part.fire()
game.animated = True
"""
SPACE = """
from torpedo_edu import Cell, play_space
from torpedo_edu.spaceship import Rules
space = play_space(players=1, seed=1, rules=Rules(fuel=99))
"""
# Every canvas is watched through a copy of one size, so that looking costs the same for each.
WATCH = """([selector, start]) => {
    const copy = new OffscreenCanvas(90, 90).getContext("2d", { willReadFrequently: true });
    copy.globalCompositeOperation = "copy";
    const look = () => {
        const seen = document.querySelector(selector);
        if (!(seen instanceof HTMLCanvasElement)) return seen.outerHTML;
        copy.drawImage(seen, 0, 0, 90, 90);
        return new Uint32Array(copy.getImageData(0, 0, 90, 90).data.buffer).reduce((a, b) => a + b);
    };
    let before = look();
    window.isStill = () => before === (before = look());
    window.waited = new Promise((resolve) => addEventListener(start, (event) => {
        const frame = () => look() === before
            ? requestAnimationFrame(frame) : resolve(performance.now() - event.timeStamp);
        requestAnimationFrame(frame);
    }, { capture: true, once: true }));
}"""

WATCH_NEXT = """() => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const board = () => document.querySelector(".kit-shown canvas[role]");
    const before = board();
    const drawn = (canvas) => {
        if (!canvas || canvas === before || !canvas.clientWidth) return false;
        copy.drawImage(canvas, 0, 0, 1, 1);
        return copy.getImageData(0, 0, 1, 1).data[3] > 0;
    };
    window.waited = new Promise((resolve) => addEventListener("click", (event) => {
        const frame = () => drawn(board())
            ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(frame);
        requestAnimationFrame(frame);
    }, { capture: true, once: true }));
}"""


def timed(page, clicked, watched, place=None):
    """Milliseconds from a click to the first frame that looks different."""
    target = page.locator(clicked).first
    box = target.bounding_box()
    x, y = place or (0.5, 0.5)
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    page.evaluate(WATCH, [watched, "pointerdown" if place else "click"])
    page.wait_for_timeout(250)
    while not page.evaluate("isStill()"):
        page.wait_for_timeout(250)
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("window.waited")


def settle(page, screen):
    """Wait for the last burst or flight, since its frames would be taken for the next answer."""
    while page.value(f"len({screen}._timers)"):
        page.wait_for_timeout(150)


def enter(page, selector):
    """The first click in a cell also makes it the active one, which is JupyterLab's work."""
    page.locator(selector).click()
    page.wait_for_timeout(400)


def time_floor(page):
    enter(page, "canvas.floor")
    return timed(page, "canvas.floor", "canvas.floor", (0.5, 0.5))


def time_torpedo(page, cells):
    times, grid = defaultdict(list), ".torpedo-target"
    for cell in cells:
        times["floor"].append(time_floor(page))
        enter(page, ".torpedo-status")
        place = [each / sea.SIDE for each in sea.cell_centre(10, cell)]
        times["select a cell"].append(timed(page, grid, grid, place))
        times["Fire"].append(timed(page, ".torpedo-fire:enabled", grid))
        settle(page, "game")
    return times


def time_space(page):
    times = defaultdict(list)
    for _round in range(ROUNDS):
        times["floor"].append(time_floor(page))
        enter(page, ".space-status")
        times["Roll"].append(timed(page, ".space-roll:enabled", ".space-board"))
        settle(page, "space")
        times["slot a die"].append(timed(page, ".space-die:enabled", ".space-slot"))
        page.locator(".space-fly").click()
        page.locator(".space-roll:enabled").wait_for()
        settle(page, "space")
    return times


def time_next(lab, page):
    times, pupil = defaultdict(list), lab.home("Anna")
    for lesson in ("02-sequence", "04-loops"):
        pupil.enter(lesson)
        steps.card(pupil)
        for _step in range(pupil.locator(".kit-step").count() - 1):
            steps.card(pupil)
            # A pupil reads for longer than this takes.
            times["floor"].append(time_floor(page))
            pupil.wait_for_timeout(1000)
            pupil.evaluate(WATCH_NEXT)
            pupil.locator(".kit-next").click()
            times["Next"].append(pupil.evaluate("window.waited"))
        pupil.locator(".kit-home").click()
    return times


def report(title, times, goal=GOAL):
    """Print the medians, and say whether they all meet the goal."""
    floor = median(times.pop("floor"))
    print(f"{title}: the floor is {floor:.0f} ms", flush=True)
    for action, each in times.items():
        print(f"  {action:16}{median(each):5.0f} ms{median(each) / floor:7.2f} times the floor")
    return all(median(each) <= goal * floor for each in times.values())


def main():
    with JupyterLab() as lab:
        page = lab.notebook(FLOOR, TORPEDO, SPACE, viewport=(1366, 2200))
        page.locator(".torpedo-target.kit-interactive").wait_for()
        page.locator(".space-roll").wait_for()
        water = page.value("water")
        met = [report("Torpedo, first moves", time_torpedo(page, water[:ROUNDS]))]
        page.value("None", after=FAST_FORWARD)
        late = water[ROUNDS + SKIPPED_MOVES :][:ROUNDS]
        met.append(report("Torpedo, last moves", time_torpedo(page, late)))
        met.append(report("Space Heroes, first turns", time_space(page)))
        met.append(report("Space Heroes, later turns", time_space(page)))
        met.append(report("A lesson", time_next(lab, page), NEXT_GOAL))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
