"""How long from a click on a lesson to its live board, beside a bare notebook's start?

    python benchmarks/click_to_lesson.py

The floor is an empty notebook, from the command that opens it to an idle kernel, in a JupyterLab
that has loaded already. Each round has a new page and a new kernel for both, so every click is
the first of its day. It exits with 1 if the median is over 1.3 times the floor's.
"""

import sys
import time
from pathlib import Path
from statistics import median

import nbformat

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.lab import JupyterLab

GOAL = 1.3
LESSONS = ("01-coordinates", "02-sequence", "04-loops", "08-lists", "10-search")
# A canvas is blank until Python has drawn on it.
DRAWN = """() => [...document.querySelectorAll(".course-task canvas")].some((canvas) =>
    canvas.checkVisibility({visibilityProperty: true}) && canvas.width &&
    canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3])"""
IDLE = """() => [...jupyterapp.shell.widgets("main")].some(({sessionContext}) =>
    sessionContext?.isReady && sessionContext.session.kernel.status === "idle")"""
LOOKING_SECONDS = 3


def home(lab):
    """A pupil looks at the home screen for a moment, and the floor is given the same rest."""
    lab.close_notebooks()
    page = lab.home("Zoé")
    page.locator(".kit-map").wait_for()
    time.sleep(LOOKING_SECONDS)
    return page


def bare_notebook(lab):
    page = home(lab)
    began = time.perf_counter()
    page.command("docmanager:open", path="bare.ipynb")
    page.wait_for_function(IDLE, polling=100)
    return time.perf_counter() - began


def lesson(lab, id):
    page = home(lab)
    began = time.perf_counter()
    page.locator(f'.kit-open[data-id="{id}"]').click()
    page.wait_for_function(DRAWN, polling=100)
    return time.perf_counter() - began


def main():
    with JupyterLab() as lab:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
        nbformat.write(bare, lab.folder / "bare.ipynb")
        rounds = []
        for id in LESSONS:
            rounds.append((bare_notebook(lab), lesson(lab, id)))
            print("{:16} bare {:5.2f} s   lesson {:5.2f} s".format(id, *rounds[-1]), flush=True)
    floor, board = map(median, zip(*rounds, strict=True))
    print(f"Medians: {floor:.2f} s and {board:.2f} s, {board / floor:.2f} times. Goal: {GOAL}.")
    return board > GOAL * floor


if __name__ == "__main__":
    sys.exit(main())
