from nbformat import v4, write
from playwright.sync_api import expect

from tests.printables.paper_lesson import paper_lesson
from torpedo_edu.authoring.slides import slides_html
from torpedo_edu.printables.puzzles import make_puzzle


def test_a_pupil_types_a_code_and_watches_the_answer_fly(lab):
    puzzle = make_puzzle("write-route", 1, 4)
    page = lab.notebook("from torpedo_edu import open_puzzle\nopen_puzzle()")
    page.locator(".puzzle-code input").fill(puzzle.code.lower())
    page.locator(".puzzle-code input").press("Enter")
    expect(page.locator(".puzzle-question")).to_have_text(puzzle.question)
    page.locator(".puzzle-answer input").fill("R")
    page.locator(".puzzle-answer input").press("Enter")
    expect(page.locator(".puzzle-status")).to_contain_text("missed")
    expect(page.locator(".puzzle-answer input")).to_be_focused()
    page.locator(".puzzle-answer input").fill(puzzle.key)
    page.locator(".puzzle-try").dblclick()
    expect(page.locator(".puzzle-status")).to_contain_text("Right!")
    expect(page.locator(".puzzle-board")).to_have_count(1)


def test_the_desks_link_opens_slides_that_answer_the_keys_and_fill_the_screen(lab, tmp_path):
    file = lab.folder / "tanár 7b" / "slides" / "02-sequence.html"
    file.parent.mkdir(parents=True)
    file.write_text(slides_html(paper_lesson(tmp_path), "en"), encoding="utf-8")
    link = v4.new_markdown_cell("[Slides](slides/02-sequence.html)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    write(v4.new_notebook(cells=[link], metadata=kernel), file.parents[1] / "desk.ipynb")
    desk = lab.open("tanár 7b/desk.ipynb")
    with desk.context.expect_page() as opened:
        desk.get_by_role("link", name="Slides").click()
    expect(opened.value.locator("output")).to_have_text("1 / 3")
    opened.value.keyboard.press("ArrowRight")
    expect(opened.value.locator("output")).to_have_text("2 / 3")
    opened.value.keyboard.press("f")
    expect(opened.value.locator(":fullscreen")).to_have_count(1)


def test_slides_step_through_their_answers_offline(chromium, tmp_path):
    file = tmp_path / "slides.html"
    file.write_text(slides_html(paper_lesson(tmp_path), "en"), encoding="utf-8")
    with chromium.new_context(viewport={"width": 1024, "height": 768}, offline=True) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text("Where does it end?")).to_be_visible()
        expect(page.get_by_text("At C1.")).to_be_hidden()
        expect(page.locator(".shown svg:visible")).to_have_count(1)
        page.mouse.dblclick(500, 20)
        expect(page.get_by_text("At C1.")).to_be_in_viewport(ratio=1)
        expect(page.locator(".shown svg:visible")).to_have_count(2)
        page.keyboard.press(" ")
        expect(page.locator("output")).to_have_text("3 / 3")
        page.get_by_label("Previous slide").click()
        expect(page.locator("output")).to_have_text("2 / 3")
