from playwright.sync_api import expect

BOARD = """
from torpedo_edu.pictures.shapes import Picture, Rect
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
halves = Rect(0, 0, 100, 100, "#ff0000"), Rect(100, 0, 100, 100, "#0000ff")
screen, board, presses = Screen(), Surface(Picture(200, 100, halves), "board"), []
board.listen(press=lambda x, y: presses.append((round(x), round(y))), key=presses.append)
screen.show(board)
screen
"""


def test_a_stretched_canvas_is_drawn_again_with_enough_pixels(lab):
    page = lab.notebook(BOARD)
    canvas = page.locator(".board.kit-interactive")
    expect(canvas).to_have_css("width", "200px")
    page.add_style_tag(content=".board { --kit-board: calc(300px * var(--kit-ratio)); }")
    expect(canvas).to_have_css("height", "300px")
    expect(canvas).to_have_attribute("width", "600")
    page.wait_for_pixel(canvas, 0.45, 0.9, "#ff0000")
    page.wait_for_pixel(canvas, 0.95, 0.9, "#0000ff")
    page.click_canvas(canvas, 0.75, 0.5)
    page.keyboard.press("r")
    expect(canvas).to_be_focused()
    assert page.value("presses") == [(150, 50), "r"]
