"""The browser edition, over plain HTTP and in a subfolder. Each start costs seconds."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.notebook_page import NotebookPage
from tests.browser.site import Site
from tests.browser.test_accessibility import faults
from tests.browser.test_steps import answer
from torpedo_edu.authoring.folders import new_lesson
from torpedo_edu.course import find_lesson, lessons
from torpedo_edu.site import build_site

TYPED = "first-typed-flight"
PROOF = """
from torpedo_edu.course.catalogue import kits_own
verdicts = {}
for lesson in kits_own():
    for task in lesson.steps:
        verdict = task.check(task.solution)
        verdicts[task.key] = verdict.passed or verdict.message
"""
EVERY_SOLUTION = f"found = {{}}; exec({PROOF!r}, found)"


def solved(page, task):
    return page.locator(f'.kit-step.kit-solved[data-id="{task.id}"]')


def editor(page):
    return page.locator('.kit-shown[data-kit-role="answer"] .cm-content')


@pytest.mark.slow
def test_every_solution_passes_every_page_opens_and_nothing_is_asked_of_the_outside(site):
    profile, asked = site.profile(reduced_motion="reduce"), []
    profile.on("request", lambda request: asked.append(request.url))
    page = site.home("Anna", profile)
    assert page.evaluate("isSecureContext") is False
    signs = {"torpedo": ".torpedo-start", "space": ".space-start", "lab": ".lab-charts svg"}
    tiles = page.locator(".kit-open.kit-tile").evaluate_all("all => all.map(a => a.dataset.id)")
    for id in sorted({*tiles, *signs} - {"arena"}):
        page.enter(id)
        sign = signs.get(id, ".kit-screen")
        expect(page.locator(f".kit-stage {sign}").first).to_be_attached()
        expect(page.locator('[data-mime-type*="jupyter.stderr"]')).to_have_count(0)
        page.locator(".kit-home").click()
    page.enter("arena")
    page.locator(".kit-run").first.click()
    expect(page.locator(".kit-ran")).to_have_count(1)
    duel = "result = tournament([bots.hunter, bots.champion], games=2)"
    assert "champion" in page.value(
        "result.plot()._repr_svg_()", f"from torpedo_edu.submarines import *; {duel}"
    )

    verdicts = page.value("found['verdicts']", after=EVERY_SOLUTION)
    assert {key: said for key, said in verdicts.items() if said is not True} == {}
    assert verdicts.keys() >= {task.key for lesson in lessons() for task in lesson.steps}
    assert len(page.workers) == 1
    assert [url for url in asked if not url.startswith((site.url, "blob:", "data:"))] == []


@pytest.mark.slow
def test_work_outlasts_stop_a_reload_a_second_tab_and_a_newer_edition(
    site_folder, chromium, tmp_path
):
    first, second, third, *_others = find_lesson("02-sequence").steps
    with Site(shutil.copytree(site_folder, tmp_path / "site"), chromium) as site:
        profile = site.profile(reduced_motion="reduce")
        page = site.home("Zoé", profile)
        page.enter("04-loops")
        steps.go_to(page, TYPED)
        steps.type_answer(page, "while True:\n    pass")
        page.locator(".kit-shown .kit-run").click()
        expect(steps.card(page)).to_contain_text("never")

        # The guard counts no steps in the first, and Python hears nothing at all in the second.
        for endless, kept in (("while 1: 0", True), ("sum(iter(int, 1))", False)):
            steps.type_answer(page, f"forward()  # {kept}")
            page.value("0", after="mark = 1")
            page.start_code(f"exec({endless!r}, {{}})")
            page.locator(".kit-stop").click()
            page.wait_for_kernel()
            assert page.value("'mark' in dir()") is kept
            expect(editor(page)).to_contain_text(f"# {kept}")
        page.page.reload()
        steps.go_to(page, TYPED)
        expect(editor(page)).to_contain_text("forward()  # False")
        expect(page.locator(".kit-who")).to_have_text("Zoé")

        other = site.home(profile=profile)
        other.locator(".kit-pupil", has_text="Zoé").click()
        page.locator(".kit-home").click()
        for tab, task in ((page, first), (other, second), (page, third)):
            if not tab.locator(".kit-step").count():
                tab.enter("02-sequence")
            steps.go_to(tab, task.id)
            answer(tab, task)
        page.close()
        other.close()

        new_lesson(tmp_path / "own/90-spirals", None)
        build_site(site.folder, ["hu", "en"], tmp_path / "own")
        page = site.home("zoé", profile)
        expect(page.locator(".kit-language")).to_have_text(["Magyar", "English"])
        page.enter("02-sequence")
        for task in (first, second, third):
            expect(solved(page, task)).to_be_visible()
        page.locator(".kit-home").click()
        page.locator(".kit-language-hu").click()
        expect(page.locator(".kit-home")).to_have_text("Kezdőlap")
        page.enter("90-spirals")
        expect(steps.card(page).locator("canvas").first).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "lack", "words"),
    [
        ("hu-HU", "delete window.DecompressionStream", "túl régi"),
        ("es-MX", "delete window.indexedDB", "no puede guardar"),
        ("de", "IDBObjectStore.prototype.put = () => { throw new Error('full') }", "cannot keep"),
    ],
)
def test_a_browser_that_will_not_do_is_told_so_in_the_pupils_language(site, locale, lack, words):
    page = NotebookPage(site.profile(locale=locale).new_page())
    page.add_init_script(lack)
    page.goto(site.url)
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert faults(page, ".kit-obstacle") == []
    expect(page.locator(".kit-obstacle button")).to_have_count(int("Decompression" not in lack))


def test_a_name_can_be_typed_while_python_loads_and_a_broken_download_is_told(site):
    profile, held = site.profile(), []
    profile.route("**/base.pack", held.append)
    page = site.home(profile=profile)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.locator(".kit-name").fill("Iván")
    page.locator(".kit-language-es").click()
    expect(page.locator(".kit-front h1")).to_have_text("¿Quién está aquí?")
    expect(page.locator(".kit-name")).to_have_value("Iván")
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("no se han cargado")
