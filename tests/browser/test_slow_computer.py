"""The pupil view on a computer that takes its time."""

from playwright.sync_api import expect

SLOW_SCRIPTS = """() => {
    const address = URL.createObjectURL
    const pause = "await new Promise(done => setTimeout(done, 2500));"
    URL.createObjectURL = blob => address(
        blob.type === "text/javascript" ? new Blob([pause, blob], {type: blob.type}) : blob)
}"""


def test_a_card_that_loads_slowly_still_gets_its_words_and_buttons(lab):
    page = lab.home("Slow")
    page.evaluate(SLOW_SCRIPTS)
    page.enter("01-coordinates")
    page.locator(".kit-shown .course-hint").click()
    expect(page.locator(".kit-shown .course-task")).to_contain_text("Hint 1:")
