"""The frame of the pupil view: who is here, the home screen, trust, Stop, and reloads."""

import shutil
import time
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, JupyterLab
from tests.browser.notebook_page import NotebookPage
from tests.browser.test_accessibility import faults
from tests.browser.test_other_jupyters import UsersJupyter
from torpedo_edu.course import find_lesson
from torpedo_edu.course.logbook import Logbook

LESSON = find_lesson("04-loops")
FLIGHT, COUNT = LESSON.task("first-typed-flight"), LESSON.task("change-the-count")
OLD_RELEASE = Path(__file__).parents[1] / "samples" / "release-v1.zip"
SIZES = [(1366, 768), (1024, 768), (768, 1024)]


def step_to(page, task):
    """Returns the step's editor, once its board is alive."""
    page.locator(f'.kit-step[data-id="{task.id}"]').click()
    expect(page.locator(".course-python canvas:visible").first).to_be_visible()
    return page.locator(".cm-content:visible")


def write(page, task, code):
    step_to(page, task).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def expect_alive(page):
    """A hint comes from Python, so it shows that the card's buttons reach a kernel."""
    page.locator(".course-hint:visible").first.click()
    expect(page.locator(".course-slip:visible").first).to_be_visible()


def wait_until(happened):
    deadline = time.monotonic() + PATIENCE / 3
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.slow
def test_two_pupils_share_a_computer_across_a_restart_and_neither_gets_the_others_code(
    chromium, tmp_path
):
    answer, draft = FLIGHT.solution + "\nannas_name = 1", "# Anna's half-written idea"
    with JupyterLab(tmp_path, browser=chromium) as lab:
        page = lab.home("Anna", reduced_motion="reduce")
        page.enter(LESSON.id)
        write(page, FLIGHT, answer)
        page.locator(".kit-run:visible").click()
        expect(page.locator(".kit-solved:visible").first).to_be_visible()
        write(page, COUNT, draft)
        wait_until(lambda: Logbook("Anna", tmp_path).kept(f"draft/{COUNT.key}") == draft)
        page.save()
    assert "anna" not in (tmp_path / "en/04-loops.ipynb").read_text("utf-8").lower()

    with JupyterLab(tmp_path, browser=chromium) as lab:
        page = lab.home(reduced_motion="reduce")
        expect(page.locator(".kit-pupil")).to_have_text(["Anna"])
        page.give_name("Bence")
        page.enter(LESSON.id)
        expect(step_to(page, FLIGHT)).to_have_text(FLIGHT.starter)
        expect(page.locator(".kit-solved")).to_have_count(0)
        assert "nnas_" not in str(page.sources()) and draft not in "".join(page.sources())
        write(page, FLIGHT, "bences_name = 2\nturn_left()")
        page.locator(".kit-run:visible").click()
        expect(page.locator(".kit-bad:visible")).to_be_visible()
        bences_python = page.value("__import__('os').getpid()")

        page.locator("header .kit-who").click()
        page.locator(".kit-pupil", has_text="Anna").click()
        expect(page.locator(".kit-continue")).to_contain_text(LESSON.title("en"))
        expect(page.locator(".kit-pip-solved, .kit-pip-star")).to_have_count(1)
        page.enter(LESSON.id)
        assert f"%%task {FLIGHT.id}\n{answer}" in page.sources()
        expect(step_to(page, COUNT)).to_have_text(draft)
        assert page.value("__import__('os').getpid()") != bences_python
        assert len(lab.api("GET", "api/kernels")) == 1
    assert Logbook("Anna", tmp_path).progress.of(FLIGHT.key).passed_answer == answer
    assert not Logbook("Bence", tmp_path).progress.of(FLIGHT.key).passed


@pytest.mark.slow
def test_a_new_tab_asks_again_and_two_children_called_eva_stay_apart(lab):
    first = lab.home("Éva")
    first.enter(LESSON.id)
    second = NotebookPage(first.context.new_page())
    second.goto(first.url)
    second.locator(".kit-name:visible").fill("eva")
    second.locator(".kit-another").dblclick()
    expect(second.locator("header .kit-who")).to_have_text("Éva 2")
    for page, code in ((second, "# second"), (first, "# first")):
        page.bring_to_front()
        write(page, FLIGHT, code)
        expect_alive(page)
    expect(first.locator("header .kit-who")).to_have_text("Éva")
    drafts = {"Éva": "# first", "Éva 2": "# second"}
    slot = f"draft/{FLIGHT.key}"
    wait_until(lambda: {name: Logbook(name, lab.folder).kept(slot) for name in drafts} == drafts)


@pytest.mark.slow
def test_a_reload_a_restart_and_stop_leave_a_live_screen_in_the_view_and_the_notebook(lab):
    page = lab.home("Rita", reduced_motion="reduce")
    page.enter(LESSON.id)
    write(page, FLIGHT, "# kept")
    page.page.reload()
    expect(step_to(page, FLIGHT)).to_have_text("# kept")
    expect_alive(page)

    stuck = "import threading\nthreading.Event().wait()"
    deaf = f"import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n{stuck}"
    for code, restarts in ((stuck, False), (deaf, True)):
        before = page.value("__import__('os').getpid()")
        write(page, FLIGHT, code)
        page.locator(".kit-run:visible").click()
        expect(page.locator(".kit-busy")).to_be_visible()
        page.wait_for_timeout(1000)
        page.locator(".kit-stop").click()
        expect(page.locator(".kit-busy")).to_have_count(0)
        page.wait_for_kernel()
        assert (page.value("__import__('os').getpid()") != before) == restarts
        assert Logbook("Rita", lab.folder).kept(f"draft/{FLIGHT.key}") == code
    expect_alive(page)

    page.locator(".kit-notebook").click()
    expect(page.get_by_role("menuitem", name="Kernel")).to_be_visible()
    page.command("notebook:insert-cell-below")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("my_experiment = 1")
    page.page.reload()
    expect(page.locator(".kit-front")).to_have_count(0)
    expect(page.get_by_role("menuitem", name="Kernel")).to_be_visible()
    expect(page.locator(".course-task")).to_have_count(len(LESSON.steps))
    assert {f"%%task {FLIGHT.id}\n{deaf}", "my_experiment = 1"} <= set(page.sources())
    page.restart_kernel()
    assert page.value("'my_experiment' in dir()") is False
    expect_alive(page)
    page.locator(".kit-notebook").click()
    expect(page.get_by_role("menuitem", name="Kernel")).to_be_hidden()
    expect(page.locator("header .kit-who")).to_have_text("Rita")

    write(page, FLIGHT, deaf + " # again")
    page.locator(".kit-run:visible").click()
    page.locator(".kit-home").click()
    page.enter("torpedo")
    expect(page.locator(".kit-screen:visible").first).to_be_visible()
    assert Logbook("Rita", lab.folder).kept(f"draft/{FLIGHT.key}").endswith("# again")


def tamper(file, trap):
    """Every code cell, and one more, would leave the file `trap` behind."""
    notebook, code = nbformat.read(file, 4), f"\nopen({str(trap)!r}, 'w')"
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source += code
    notebook.cells.insert(1, nbformat.v4.new_code_cell("# added" + code))
    nbformat.write(notebook, file)
    return file.read_bytes()


@pytest.mark.slow
def test_nothing_in_a_tampered_notebook_runs_by_itself(chromium, tmp_path):
    with JupyterLab(tmp_path, browser=chromium) as lab:
        page = lab.home("Tom")
        for id in ("03-debugging", "free-play"):
            file = tmp_path / "en" / f"{id}.ipynb"
            tampered = tamper(file, tmp_path / "ran")
            page.enter(id)
            expect(page.locator(".kit-screen canvas:visible").first).to_be_visible()
            page.locator(".kit-notebook").click()
            page.restart_kernel()
            assert page.value("1") == 1 and page.sources()[1].startswith("# added")
            page.locator(".kit-home").click()
            expect(page.locator(".kit-map")).to_be_visible()
            assert file.read_bytes() == tampered

        shutil.copy(file, tmp_path / "copy.ipynb")
        page.command("docmanager:open", path="copy.ipynb")
        expect(page.locator(".jp-Notebook:visible")).to_contain_text("# added")
        page.wait_for_kernel()
        assert page.value("'torpedo_edu' in __import__('sys').modules") is False
    assert not (tmp_path / "ran").exists()


def test_the_home_screens_fit_pass_axe_and_give_each_language_also_after_a_reload(lab):
    page = lab.home(touch=True, reduced_motion="reduce")
    page.locator(".kit-go").tap()
    expect(page.locator(".kit-refusal")).to_contain_text("name")
    found = faults(page, "header.kit-top, .kit-front")
    page.give_name("<b>Zoé")
    # Other tests leave work without a name, and the question about it takes room.
    while question := page.query_selector(".kit-not-mine"):
        question.tap()
        question.wait_for_element_state("hidden")
        expect(page.locator(".kit-map")).to_be_visible()
    for lang, hello in (("es", "¡Hola, <b>Zoé!"), ("hu", "Szia, <b>Zoé!")):
        page.locator(f'.kit-language[data-id="{lang}"]').tap()
        expect(page.locator(".kit-front h1")).to_have_text(hello)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for tile in page.locator(".kit-open, .kit-continue, header.kit-top button").all():
                expect(tile).to_be_in_viewport(ratio=0.99, timeout=1000)
    for scheme, light in (("dark", "false"), ("light", "true")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        found += faults(page, "header.kit-top, .kit-front")
    assert not found, "\n".join(found)
    page.page.reload()
    page.locator(".kit-continue").tap()
    expect(page.locator(".kit-top-title")).to_have_text(find_lesson("01-coordinates").title("hu"))
    expect(page.locator(".course-hint:visible")).to_contain_text("Tipp")


def test_a_teacher_has_a_home_with_guides_and_needs_no_name(chromium, tmp_path):
    with JupyterLab(tmp_path, teacher=True, browser=chromium) as lab:
        page = lab.home()
        assert not faults(page, "header.kit-top, .kit-front")
        page.locator(".kit-paper", has_text="Guide").first.click()
        expect(page.locator(".kit-stage h1")).to_be_visible()
        page.locator(".kit-home").click()
        page.enter("first-lesson")
        page.get_by_role("link", name="Print").first.click()
        expect(page.locator(".kit-top-title")).to_contain_text("Print")
        expect(page.locator(".kit-view .kit-stage .kit-screen")).to_be_visible()
        page.locator(".kit-home").click()
        page.locator(".kit-paper", has_text="Solutions").first.click()
        page.wait_for_kernel()
        expect(page.locator(".jp-Notebook:visible")).to_contain_text("solved=True")


@pytest.mark.slow
def test_a_users_own_jupyterlab_changes_only_once_a_notebook_of_the_kit_is_open(chromium, tmp_path):
    opened = "en/04-loops.ipynb"
    (tmp_path / "en").mkdir()
    (tmp_path / opened).write_bytes(zipfile.Path(OLD_RELEASE, f"notebooks/{opened}").read_bytes())
    tamper(tmp_path / opened, tmp_path / "ran")
    cells = [nbformat.v4.new_code_cell("from torpedo_edu import Cell")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "own.ipynb")
    with UsersJupyter("jupyterlab", tmp_path, chromium) as jupyter:
        page = jupyter.visit("lab/tree/own.ipynb")
        ours = page.locator("[class*='kit-']")
        expect(ours).to_have_count(0)
        assert page.value("'torpedo_edu' in __import__('sys').modules") is False
        assert len(jupyter.api("GET", "api/kernels")) == 1

        page.command("docmanager:open", path=opened)
        page.give_name("Olga")
        step_to(page, FLIGHT)
        expect_alive(page)
        page.locator(".kit-notebook").click()
        page.command("application:close")
        expect(ours).to_have_count(0)
        assert not (tmp_path / "ran").exists()
