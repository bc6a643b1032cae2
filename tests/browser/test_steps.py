"""A pupil does lessons in the view, one step at a time."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_accessibility import faults
from torpedo_edu.course import find_lesson
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.spaceship import Program


def answer(page, task, tap=False):
    """Give a task's solution with the pointer alone, and wait for its mark."""
    press = (lambda part: part.tap()) if tap else (lambda part: part.click())
    expect(page.locator(".kit-step[aria-current]")).to_have_attribute("data-id", task.id)
    card = steps.card(page)
    expect(page.locator(".cm-editor:visible")).to_have_count(0)
    if task.kind == "dice":
        filled = card.locator(".space-slot:not(.space-empty)")
        while count := filled.count():
            press(filled.first)
            expect(filled).to_have_count(count - 1)
        for count, die in enumerate(Program.parse(task.solution).slots, 1):
            press(card.locator(f'.space-die[title="{die.word}"]').first)
            expect(filled).to_have_count(count)
    elif task.kind == "order":
        lines = card.locator(".course-line")
        for place, line in enumerate(task.solution.splitlines()):
            while (at := lines.all_text_contents().index(line, place)) > place:
                press(card.get_by_label("Move up").nth(at))
                expect(lines.nth(at - 1)).to_have_text(line)
    elif card.locator(".course-choices").count():
        press(card.locator(f'.course-choices [data-action="{task.solution}"]'))
    else:
        board = card.locator("canvas.kit-interactive")
        page.click_canvas(board, *steps.place_of(task.solution), tap)
    press(card.locator(".course-go"))
    expect(page.locator(f'.kit-step.kit-solved[data-id="{task.id}"]')).to_be_visible()
    press(page.locator(".kit-next"))


def test_a_lesson_is_done_by_mouse_alone_and_outlasts_a_reload_and_a_restart(lab):
    first, second, *others = find_lesson("02-sequence").steps
    page = lab.home("Mouse", reduced_motion="reduce")
    page.enter("02-sequence")
    page.wait_for_pixel(steps.card(page), 0.02, 0.5, SCREEN.space)
    answer(page, first)
    steps.card(page).locator(".course-hint").dblclick()
    expect(steps.card(page).locator(".course-slip")).to_contain_text(second.hints("en")[0])
    page.page.reload()
    answer(page, second)
    before = steps.card(page).element_handle()
    page.restart_kernel()
    before.wait_for_element_state("hidden")
    for task in others:
        answer(page, task)

    expect(page.locator(".kit-shown .space-roll")).to_be_in_viewport()
    page.locator(".kit-next").click()
    finish = steps.card(page)
    expect(finish).to_contain_text("Mission complete!")
    finish.locator(".course-hand-in").click()
    expect(finish.locator(".kit-good")).to_contain_text("hand-ins")
    record = Logbook("Mouse", lab.folder).progress.of(second.key)
    assert (record.passed, record.attempts, record.hints) == (True, 1, 1)
    finish.get_by_role("button", name="Next lesson").click()
    expect(page.locator('.kit-step[data-id="predict-the-bug"][aria-current]')).to_be_visible()


@pytest.mark.slow
def test_a_lesson_is_done_by_touch_alone_on_an_upright_tablet(lab):
    page = lab.home("Finger", viewport=(768, 1024), touch=True, reduced_motion="reduce")
    page.locator('.kit-open[data-id="03-debugging"]').tap()
    for task in find_lesson("03-debugging").steps:
        answer(page, task, tap=True)
    expect(steps.card(page)).to_contain_text("Mission complete!")
    assert steps.out_of_sight(page) == []


def test_python_is_typed_beside_the_board_and_the_task_line_cannot_be_hurt(lab):
    page = lab.home("Typist", reduced_motion="reduce")
    page.enter("04-loops")
    card = steps.go_to(page, "first-typed-flight")
    cell = page.locator('.kit-shown[data-kit-role="answer"]')
    editor, keys = cell.locator(".cm-content"), page.keyboard

    def expect_code(*lines):
        expect(cell.locator(".cm-line")).to_have_text(list(lines))
        assert "\n".join(["%%task first-typed-flight", *lines]) in page.sources()

    expect_code("forward()")
    editor.click()
    for key in ("ControlOrMeta+a", "Backspace", "Backspace", "ArrowUp", "Backspace", "Delete"):
        keys.press(key)
    expect_code("")
    keys.type("forward()\nforwrd()")
    keys.press("Shift+Enter")
    expect(cell.locator(".kit-fault")).to_have_text("forwrd()")
    for key in ("Escape", "d", "d"):
        keys.press(key)
    expect_code("forward()", "forwrd()")

    card.get_by_role("button", name="Start again").click()
    expect_code("forward()")
    for _more in range(2):
        cell.get_by_role("button", name="forward()").click()
    cell.locator(".kit-run").click()
    expect(page.locator(".kit-step.kit-solved")).to_have_attribute("data-id", "first-typed-flight")
    card.get_by_label("Step back").click()
    expect(cell.locator(".cm-line").nth(1)).to_contain_class("kit-running")

    for name in ("Erase", "Indent the line", "Colon"):
        cell.get_by_label(name).click()
    expect_code("forward()", "forward()", "    :")
    card.get_by_role("button", name="Saved answer").click()
    expect_code(*["forward()"] * 3)

    for scheme, light in (("dark", "false"), ("light", "true")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        found = []
        for dot in (".kit-step >> nth=0", ".kit-step >> nth=6", ".kit-stopover >> nth=-1"):
            page.locator(dot).click()
            steps.card(page)
            found += faults(page, ".kit-steps")
        steps.go_to(page, "first-typed-flight")
        assert found + faults(page, ".kit-steps") == []

    page.locator(".kit-notebook").click()
    expect(page.get_by_text("%%task first-typed-flight")).to_be_visible()
    page.set_source(page.sources().index("%%task first-typed-flight" + "\nforward()" * 3), "pass")
    page.locator(".kit-notebook").click()
    expect_code("pass")


def test_a_game_opens_alive_with_its_rules_a_click_away_and_the_arena_has_run_buttons(lab):
    page = lab.home("Player")
    page.enter("torpedo")
    expect(page.locator(".torpedo-start")).to_be_in_viewport()
    page.locator(".kit-rules").click()
    expect(page.get_by_role("heading", name="Hide your fleet")).to_be_visible()
    page.locator(".kit-rules").click()
    expect(page.locator(".torpedo-start")).to_be_in_viewport()
    page.locator(".kit-home").click()
    page.enter("arena")
    for at in (0, 1):
        page.locator(".kit-run").nth(at).click()
    expect(page.locator(".kit-ran")).to_have_count(2)
    expect(page.locator(".kit-ran").last.locator(".jp-OutputArea")).to_contain_text("100")
