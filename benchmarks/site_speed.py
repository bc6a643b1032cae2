"""The browser edition beside a bare JupyterLite, in Chromium, on an insecure origin.

python benchmarks/site_speed.py [ROUNDS]      the times, the download and the tab's memory
"""

import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import unquote

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from benchmarks.bare_lite import write_bare_lite
from tests.browser import steps
from tests.browser.lab import Chromium
from tests.browser.notebook_page import NotebookPage
from tests.browser.site import Site, built_site
from torpedo_edu.course import lessons

LOOPS = {
    "lesson": ("04-loops", "first-typed-flight", "while True:\n    pass"),
    "bot": ("10-search", None, "def my_bot(view):\n    while True:\n        pass"),
}
# As shares of the bare time.
GOALS = {"ready for a name": 1 / 3, "link to a live board": 1.1}
GOALS |= dict.fromkeys(["another lesson", "Torpedo", "Space Heroes"], 1 / 5)
MOST_MB, MOST_LOOP_SECONDS = 18, 10
seconds = defaultdict(list)


@contextmanager
def timed(what):
    began = perf_counter()
    yield
    seconds[what].append(perf_counter() - began)


def bare_visit(site):
    page = NotebookPage(site.profile().new_page())
    with timed("bare JupyterLite, to an idle kernel"):
        page.goto(f"{site.url}lab/index.html?path=empty.ipynb")
        page.wait_for_kernel()
    site.close_pages()


def board(page):
    page.locator(".kit-shown canvas[role]").first.wait_for()


def go_home(page):
    page.locator(".kit-home").click()
    page.locator(".kit-map").first.wait_for()


def visit(site):
    """The name is typed and the lesson chosen the moment that they can be."""
    profile = site.profile(reduced_motion="reduce")
    with timed("link to a live board"):
        with timed("ready for a name"):
            page = site.home(profile=profile)
        page.give_name("Anna")
        page.enter("02-sequence")
        board(page)
    ready = {"another lesson": ("03-debugging", ".kit-shown canvas[role]")}
    ready |= {"Torpedo": ("torpedo", ".torpedo-start"), "Space Heroes": ("space", ".space-start")}
    for what, (id, sign) in ready.items():
        go_home(page)
        with timed(what):
            page.enter(id)
            page.locator(sign).first.wait_for()
    page.close()
    with timed("a later visit, link to a live board"):
        page = site.home("Anna", profile)
        page.enter("02-sequence")
        board(page)
    return page


def endless_loops(page):
    for what, (lesson, task, code) in LOOPS.items():
        go_home(page)
        page.enter(lesson)
        found = next(each for each in lessons() if each.id == lesson)
        steps.go_to(page, task or next(t.id for t in found.steps if "def my_bot(" in t.solution))
        steps.type_answer(page, code)
        with timed(f"an endless loop in a {what}"):
            page.locator(".kit-shown .kit-run").click()
            page.locator(".kit-shown .kit-screen").get_by_text("never").first.wait_for()


def an_hour(page):
    """Four whole lessons with every board drawn, and Torpedo's strongest bot."""
    for lesson in ("02-sequence", "04-loops", "07-conditions", "11-state"):
        go_home(page)
        page.enter(lesson)
        steps.wake_all(page)
        page.value("None", after=steps.SOLVE)
    page.value("benchmark(bots.champion, games=2).mean", "from torpedo_edu.submarines import *")


def tab_megabytes(browser):
    """The private memory of the biggest page's process, with its Python."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [psutil.Process(each["id"]) for each in found if each["type"] == "renderer"]
    return max(each.memory_full_info().uss for each in pages) / 1e6


def megabytes(folder, asked):
    """As a server sends them that takes each .gz."""
    paths = [folder / unquote(name).partition("?")[0] for name in asked]
    paths = [path / "index.html" if path.is_dir() else path for path in paths]
    sent = {next((p for p in (Path(f"{path}.gz"), path) if p.is_file()), None) for path in paths}
    return sum(path.stat().st_size for path in sent if path) / 1e6


def main(rounds=3):
    with tempfile.TemporaryDirectory() as scratch, Chromium() as browser:
        write_bare_lite(Path(scratch))
        with Site(scratch, browser) as bare, Site(built_site(), browser) as site:
            for _round in range(int(rounds)):
                site.close_pages()
                bare_visit(bare)
                page = visit(site)
            endless_loops(page)
            an_hour(page)
            memory, download = tab_megabytes(browser), megabytes(site.folder, site.asked)
    times = {what: median(each) for what, each in seconds.items()}
    base = times["bare JupyterLite, to an idle kernel"]
    missed = download > MOST_MB
    for what, time in times.items():
        goal = MOST_LOOP_SECONDS if "endless" in what else GOALS.get(what, 0) * base
        missed |= 0 < goal < time
        print(f"{what:40}{time:6.1f} s{time / base:6.2f}", f"  goal: {goal:.1f} s" * bool(goal))
    print(f"All that was downloaded, compressed: {download:.1f} MB  goal: {MOST_MB} MB")
    print(f"The tab after an hour's lessons: {memory:.0f} MB")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
