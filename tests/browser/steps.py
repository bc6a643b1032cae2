"""A lesson in the pupil view: its steps, and whether each is wholly in sight."""

from playwright.sync_api import expect

from torpedo_edu.grid import Cell
from torpedo_edu.pictures import sea, space

SIZES = ((1366, 768), (1024, 768), (768, 1024))
# Each card is given its longest hint and its first known wrong answer, and each cell its solution.
STRUGGLE = """
from torpedo_edu.widgets.base.screen import set_animation as _animate
from torpedo_edu.widgets.lesson.notebook import this_notebook as _notebook
_animate(False)
for _card in _notebook().cards.values():
    _hints = _card.task.hints()
    for _click in range(_hints.index(max(_hints, key=len)) + 1 if _hints else 0):
        _card.act("hint")
    if _card.task.kind == "python":
        _card._put(_card.task.solution)
    _card.submit(next(iter(_card.task.wrong.values()), _card.task.starter))
"""
SOLVE = """
from torpedo_edu.widgets.lesson.notebook import this_notebook as _notebook
for _card in _notebook().cards.values():
    _card.submit(_card.task.solution)
"""
_OUT_OF_SIGHT = """async () => {
    const faults = [];
    for (const dot of document.querySelectorAll(".kit-step")) {
        dot.click();
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const fault = (what) => faults.push(`${dot.dataset.id}: ${what}`);
        const room = document.querySelector(".kit-steps .jp-Notebook").getBoundingClientRect();
        const scrolling = ".kit-steps .jp-WindowedPanel-viewport, .kit-dots, .kit-shown,"
            + " .kit-shown :is(.kit-full, .cm-scroller)";
        for (const box of document.querySelectorAll(scrolling)) {
            const down = box.scrollHeight - box.clientHeight;
            const across = box.scrollWidth - box.clientWidth;
            if (getComputedStyle(box).overflowY !== "visible" && Math.max(down, across) > 2)
                fault(`${box.dataset.kitRole ?? box.classList[0]} scrolls by ${down}, ${across}`);
        }
        for (const part of document.querySelectorAll(".kit-shown :is(canvas, button, input)")) {
            const { left, top, right, bottom, width } = part.getBoundingClientRect();
            const over = Math.max(-left, room.top - top, right - room.right, bottom - room.bottom);
            if (width && over > 1) fault(`${part.className} is outside`);
            if (width && part.matches(".course-board") && width < 280) fault(`board of ${width}`);
        }
    }
    return faults;
}"""


def go_to(page, task):
    """Click a task's dot. Returns the step's card, once it is alive."""
    page.locator(f'.kit-step[data-id="{task}"]').click()
    return card(page)


def card(page):
    shown = page.locator(".kit-shown .kit-screen")
    expect(
        shown.locator(".course-tools button, .course-hand-in, .course-status p").first
    ).to_be_visible()
    return shown


def type_answer(page, code):
    """In place of all that the step's editor holds."""
    page.locator('.kit-shown[data-kit-role="answer"] .cm-content').click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def place_of(cell, size=0):
    """As fractions of a board: of a sea of this size, or else of space."""
    if size:
        return [each / sea.SIDE for each in sea.cell_centre(size, cell)]
    return [each / space.BOARD for each in space.centre(Cell.parse(cell))]


def wake_all(page):
    card(page)
    dots = page.locator(".kit-step")
    dots.evaluate_all("dots => dots.forEach((dot) => dot.click())")
    expect(page.locator(".course-task .course-head h3")).to_have_count(dots.count())
    expect(page.locator(".kit-screen canvas:not([role])")).to_have_count(0)


def out_of_sight(page):
    """What a pupil would have to scroll for, in each task of the open lesson at each size."""
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height} {each}" for each in page.evaluate(_OUT_OF_SIGHT)]
    return faults
