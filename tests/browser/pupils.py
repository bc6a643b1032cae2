"""What a pupil does on the class screen, in the browser."""

from playwright.sync_api import expect

from torpedo_edu.pictures import sea

JOIN = (
    "from torpedo_edu import join_class; from torpedo_edu import set_animation\n"
    "set_animation(False); screen = join_class()"
)


def join(page, code, name, address=None):
    if address:
        page.locator(".class-address input").fill(address)
    page.locator(".class-code input").fill(code.lower())
    page.locator(".class-name input").fill(name)
    page.locator(".class-join").dblclick()
    expect(page.locator(".class-plate")).to_have_text(name)


def start_duel(opener, other):
    opener.locator(".class-open-match").dblclick()
    other.locator(".class-offer").dblclick()
    for page in (opener, other):
        page.locator(".torpedo-random").click()
        page.locator(".torpedo-ready").dblclick()
    for page in (opener, other):
        page.locator(".torpedo-target.kit-interactive").wait_for()


def at(cell):
    x, y = sea.cell_centre(10, cell)
    return x / sea.SIDE, y / sea.SIDE


def shoot(page, cell):
    page.click_canvas(".torpedo-target", *at(cell))
    page.locator(".torpedo-fire").dblclick()


def sign_in(page, name, code):
    """On the first screen of a page that a class server serves."""
    page.locator(".kit-asking .kit-name").fill(name)
    page.locator(".kit-asking .kit-code").fill(code)
    page.keyboard.press("Enter")
