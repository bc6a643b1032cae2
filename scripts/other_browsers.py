"""Do a lesson and play both games in the browser edition, in Firefox and in WebKit.

python scripts/other_browsers.py [firefox] [webkit] [--pictures FOLDER]

It needs `pip install selenium`. For Firefox, geckodriver must be on the PATH. For WebKit, which is
Safari's engine and not Safari, it needs Debian's webkit2gtk-driver, and a display or xvfb-run.
"""

import argparse
import shutil
import socket
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser.pupils import at
from tests.browser.site import Site, built_site
from tests.browser.steps import place_of
from torpedo_edu.course import find_lesson
from torpedo_edu.grid import board_cells
from torpedo_edu.spaceship import Program

PATIENCE = 180  # seconds


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", "school.test")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    return webdriver.Firefox(options, service), "school.test"


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    # It cannot be given a name for this computer, but the computer's own name is insecure too.
    return webdriver.WebKitGTK(options, service), socket.gethostname()


class Pupil:
    def __init__(self, browser):
        self.browser = browser

    def until(self, condition):
        wait = WebDriverWait(self.browser, PATIENCE, 0.1, [WebDriverException])
        return wait.until(lambda _browser: condition())

    def all(self, selector):
        found = self.browser.find_elements("css selector", selector)
        return [each for each in found if each.is_displayed()]

    def see(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, selector):
        self.until(lambda: [each.click() for each in self.all(f"{selector}:not(:disabled)")[:1]])

    def click_board(self, selector, across, down):
        board = self.see(selector)
        size = self.browser.execute_script("return arguments[0].getBoundingClientRect()", board)
        x, y = round((across - 0.5) * size["width"]), round((down - 0.5) * size["height"])
        ActionChains(self.browser, 0).move_to_element_with_offset(board, x, y).click().perform()

    def enter(self, id):
        self.click(".kit-home")
        self.click(f'.kit-open[data-id="{id}"]')

    def lesson(self):
        self.enter("02-sequence")
        for task in find_lesson("02-sequence").steps:
            self.click(f'.kit-step[data-id="{task.id}"]')
            self.see(".kit-shown .course-go")
            self.answer(task)
            self.click(".kit-shown .course-go")
            self.see(f'.kit-step.kit-solved[data-id="{task.id}"]')

    def answer(self, task):
        if task.kind == "dice":
            filled = ".kit-shown .space-slot:not(.space-empty)"
            self.see(".kit-shown .space-slot")
            while count := len(self.all(filled)):
                self.click(filled)
                self.until(lambda: len(self.all(filled)) < count)
            for count, die in enumerate(Program.parse(task.solution).slots, 1):
                self.click(f'.kit-shown .space-die[title="{die.word}"]')
                self.until(lambda count=count: len(self.all(filled)) == count)
        elif task.kind == "order":
            for place, line in enumerate(task.solution.splitlines()):
                while (now := self.lines().index(line, place)) > place:
                    moves = '.kit-shown [aria-label="Move up"]'
                    self.browser.find_elements("css selector", moves)[now].click()
                    self.until(lambda now=now, line=line: self.lines()[now - 1] == line)
        elif self.all(".kit-shown .course-choices"):
            self.click(f'.kit-shown .course-choices [data-action="{task.solution}"]')
        else:
            self.click_board(".kit-shown canvas.kit-interactive", *place_of(task.solution))

    def lines(self):
        lines = self.until(lambda: self.all(".kit-shown .course-line"))
        return [each.get_attribute("textContent") for each in lines]

    def python(self):
        """Type an endless loop, and then the solution."""
        task = next(each for each in find_lesson("04-loops").steps if each.kind == "python")
        self.enter("04-loops")
        self.click(f'.kit-step[data-id="{task.id}"]')
        self.run("while True: pass")
        self.until(lambda: "never" in self.see(".kit-shown .kit-screen").text)
        self.run(task.solution)
        self.see(f'.kit-step.kit-solved[data-id="{task.id}"]')

    def run(self, code):
        self.click('.kit-shown[data-kit-role="answer"] .cm-content')
        keys = ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(code.replace("\n", Keys.RETURN)).perform()
        self.click(".kit-shown .kit-run")

    def torpedo(self):
        """To its end, against the bot that needs NumPy."""
        self.enter("torpedo")
        for button in ("[data-opponent=champion]", ".torpedo-start", ".torpedo-random"):
            self.click(button)
        self.click(".torpedo-ready")
        target = ".torpedo-target.kit-interactive"
        for cell in board_cells(10):
            self.see(f"{target}, .torpedo-again")
            if not self.all(".torpedo-again"):
                self.click_board(".torpedo-target", *at(cell))
            self.see(".torpedo-fire:not(:disabled), .torpedo-again")
            if self.all(".torpedo-again"):
                return
            self.click(".torpedo-fire")
            self.until(
                lambda cell=cell: (
                    self.all(".torpedo-again") or f": {cell}" in self.see(".torpedo-status").text
                )
            )

    def space(self):
        """To its end, with one die a turn."""
        self.enter("space")
        self.click(".space-start")
        ready = ".space-roll:not(:disabled), .space-fly:not(:disabled), .space-banner"
        while "space-banner" not in (
            css := self.until(lambda: self.see(ready).get_attribute("class"))
        ):
            button = ".space-roll" if "space-roll" in css else ".space-fly"
            if button == ".space-fly" and self.all('.space-pool [title="forward"]'):
                self.click('.space-pool [title="forward"]')
            self.click(button)
            time.sleep(0.5)

    def reload(self):
        self.browser.refresh()
        self.see(".kit-stage")
        self.enter("02-sequence")
        self.see(f'.kit-step.kit-solved[data-id="{find_lesson("02-sequence").steps[-1].id}"]')


def try_browser(start, site, pictures):
    browser, host = start()
    with browser:
        browser.set_window_size(1366, 860)
        began, pupil = time.monotonic(), Pupil(browser)
        browser.get(site.url.replace("school.test", host))
        version = browser.capabilities["browserVersion"]
        print(start.__name__, version, "secure:", browser.execute_script("return isSecureContext"))
        pupil.see(".kit-name").send_keys("Zoé", Keys.RETURN)
        for part in (pupil.lesson, pupil.python, pupil.torpedo, pupil.space, pupil.reload):
            try:
                pupil.until(lambda: not pupil.all(".kit-asking"))
                part()
                print(f"  {part.__name__}: done after {time.monotonic() - began:.0f} s", flush=True)
            finally:
                if pictures:
                    browser.save_screenshot(pictures / f"{start.__name__}-{part.__name__}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browsers", nargs="*", default=["firefox", "webkit"])
    parser.add_argument("--pictures", type=Path)
    options = parser.parse_args()
    with Site(built_site(), browser=False) as site:
        for name in options.browsers:
            try_browser({"firefox": firefox, "webkit": webkit}[name], site, options.pictures)
