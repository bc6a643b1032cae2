"""A lesson as a plain notebook, with no pupil view."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from torpedo_edu.course import find_lesson
from torpedo_edu.course.notebooks import lesson_notebook
from torpedo_edu.pictures import sea

EVERY_KIND = Path(__file__).parents[1] / "widgets" / "lesson" / "07-every-kind"


@pytest.fixture(autouse=True)
def nobody_has_worked(lab):
    shutil.rmtree(lab.folder / "progress", ignore_errors=True)


def run_task(page, name, typed=None):
    index = next(
        at for at, text in enumerate(page.sources()) if text.startswith(f"%%task {name}\n")
    )
    card = page.run_cell(index, typed and f"%%task {name}\n{typed}").locator(".course-task")
    expect(card.locator(".course-hint")).to_be_visible()
    return card


def expect_solved(card):
    expect(card.locator(".course-status .kit-good")).to_be_visible()
    expect(card.locator(".course-badge")).to_be_visible()


def test_after_shift_enter_the_words_the_code_and_the_card_share_the_screen(lab):
    lesson = find_lesson("04-loops")
    page = lab.notebook(*lesson_notebook(lesson, "en").cells, run=False, reduced_motion="reduce")

    def shift_enter(task):
        at = next(at for at, text in enumerate(page.sources()) if task in text)
        page.cell(at).locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        return page.cell(at - 1), page.cell(at)

    shift_enter("open_lesson")
    expect(page.get_by_label("Your name")).to_be_focused()

    words, cell = shift_enter("%%task repair-the-stairs")
    expect(cell.locator(".course-transport .kit-button").first).to_be_in_viewport(ratio=0.9)
    expect(words.locator("p").first).to_be_in_viewport(ratio=0.9)
    expect(words.locator("h2 + img")).to_be_hidden()
    numbers = "lines => lines.map(line => getComputedStyle(line, '::before').content != 'none')"
    assert cell.locator(".cm-line").evaluate_all(numbers) == [False] + [True] * 5


def test_the_other_kinds_of_task_work_by_keyboard_and_by_touch(lab):
    names = ["click", "fleet", "heading", "output", "order", "worlds"]
    opening = f"from torpedo_edu import open_lesson\nopen_lesson({json.dumps(str(EVERY_KIND))})"
    page = lab.notebook(opening, *(f"%%task {name}\n#" for name in names), run=False, touch=True)
    page.run_cell(0)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    card = run_task(page, "click")
    card.locator("canvas.kit-interactive").focus()
    press("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Enter", "Tab", "Enter")
    expect_solved(card)

    card = run_task(page, "fleet")
    for placed, (berth, cell) in enumerate(((0.3, "A1"), (0.75, "D4")), 1):
        page.click_canvas(card.locator(".torpedo-dock.kit-interactive"), 0.5, berth, tap=True)
        x, y = sea.cell_centre(6, cell)
        page.click_canvas(card.locator(".torpedo-own"), x / sea.SIDE, y / sea.SIDE, tap=True)
        expect(card).to_contain_text(f"Placed: {placed} of 2")
    card.locator(".torpedo-ready").tap()
    expect_solved(card)

    card = run_task(page, "heading")
    card.get_by_role("button", name="south").tap()
    card.locator(".course-go").tap()
    expect_solved(card)

    card = run_task(page, "output")
    card.get_by_label("Your answer").fill("0, 1")
    press("Enter")
    expect_solved(card)

    card = run_task(page, "order")
    lines = card.locator(".course-line")
    lines.nth(2).drag_to(lines.nth(0))
    expect(lines.nth(0)).to_have_text("turn_right()")
    lines.nth(0).focus()
    press("ArrowDown")
    expect(lines.nth(1)).to_have_text("turn_right()")
    press("Tab", "Tab", "Enter")
    expect_solved(card)

    card = run_task(page, "worlds", "forward()\nforward()")
    expect(card.locator(".kit-bad")).to_contain_text("world 2")
    card.get_by_label("Rewind").tap()
    card.get_by_label("Step", exact=True).tap()
    expect(card.locator(".space-lit")).to_have_attribute("data-line", "1")
    card.get_by_role("button", name="Start again").tap()
    expect(card).to_contain_text("once more")
    card = run_task(page, "worlds")
    expect(card).to_contain_text("starting program")
    assert page.sources()[len(names)] == "%%task worlds\nforward()"
    page.context.grant_permissions(["clipboard-read"])
    card.get_by_role("button", name="Saved answer").tap()
    card.get_by_role("button", name="Copy").tap()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == ["%%task worlds", "forward()", "forward()"]
    expect_solved(run_task(page, "worlds", "while cargo() == 0:\n    forward()"))
