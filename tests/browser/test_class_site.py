"""The browser edition as a class server serves it, at a plain HTTP address."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.notebook_page import NotebookPage
from tests.browser.pupils import JOIN, join, shoot, sign_in, start_duel
from tests.browser.site import built_site
from tests.browser.test_accessibility import faults
from tests.browser.test_steps import answer
from tests.classroom.conftest import Server
from torpedo_edu.course import find_lesson
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import Fleet

STORED = """async () => {
    const database = await new Promise((done) => {
        indexedDB.open("torpedo-edu").onsuccess = (event) => done(event.target.result);
    });
    const files = await new Promise((done) => {
        const all = database.transaction("work").objectStore("work").getAll();
        all.onsuccess = () => done(all.result);
    });
    const texts = files.map(({ path, content }) => path + new TextDecoder().decode(content));
    return JSON.stringify([texts, { ...localStorage }, { ...sessionStorage }]);
}"""


class School:
    def __init__(self, server, browser):
        self.server, self.browser, self.profiles = server, browser, []

    def device(self, host="school.test", link="/", profile=None):
        """A new tab, by default in a browser profile that has stored nothing."""
        if not profile:
            size = {"width": 1366, "height": 768}
            profile = self.browser.new_context(viewport=size, reduced_motion="reduce")
            profile.set_default_timeout(180_000)
            self.profiles.append(profile)
        page = NotebookPage(profile.new_page())
        page.goto(self.server.url.replace("127.0.0.1", host) + link)
        return page

    def solved(self, name):
        (pupil,) = (each for each in self.server.teacher.state().pupils if each.name == name)
        return {key for key, task in pupil.progress.tasks.items() if task.passed}


@pytest.fixture
def school(chromium, tmp_path):
    school = School(Server(tmp_path).start("--port=0", f"--site={built_site()}"), chromium)
    yield school
    for profile in school.profiles:
        profile.close()
    school.server.kill()


@pytest.mark.slow
def test_a_pupil_does_a_lesson_and_finds_it_in_a_fresh_profile_with_their_card(school, lab):
    server, lesson = school.server, find_lesson("02-sequence")
    tablet = school.device(link=f"/#code={server.code}")
    tablet.give_name("Zoé")
    secret = tablet.locator(".kit-secret").text_content()
    assert [card.secret for card in server.teacher.cards()] == [secret.replace(" ", "")]
    assert not faults(tablet, ".kit-front")
    tablet.enter(lesson.id)
    answer(tablet, lesson.steps[0])
    server.kill()
    for task in lesson.steps[1:]:
        answer(tablet, task)
    tablet.locator(".kit-who").click()
    expect(tablet.locator(".kit-told")).to_contain_text("has not reached the class yet")
    expect(tablet.locator(".kit-pupil")).to_have_count(0)
    sign_in(tablet, "zoe", "")
    expect(tablet.locator(".kit-refusal")).to_contain_text("type the secret")

    server.start(f"--site={built_site()}")
    for _second in range(90):
        if "Zoé" not in tablet.evaluate(STORED):
            break
        tablet.wait_for_timeout(1000)
    assert "Zoé" not in tablet.evaluate(STORED)
    assert school.solved("Zoé") == {task.key for task in lesson.steps}

    # To a browser, another address is another site, with storage of its own.
    laptop = school.device("127.0.0.1")
    sign_in(laptop, "Zoé", server.code)
    expect(laptop.locator(".kit-refusal")).to_contain_text("already has this name")
    sign_in(laptop, "zoe", secret)
    laptop.enter(lesson.id)
    expect(laptop.locator(".kit-step.kit-solved")).to_have_count(len(lesson.steps))

    laptop.locator(".kit-home").click()
    with laptop.expect_download() as saved:
        laptop.locator(".kit-save-work").click()
    file = Path(lab.folder.parent, saved.value.suggested_filename)
    saved.value.save_as(file)
    laptop.locator(".kit-who").click()
    expect(laptop.locator(".kit-told")).to_contain_text("Nothing is left")
    assert "Zoé" not in laptop.evaluate(STORED)

    installed = lab.home()
    with installed.expect_file_chooser() as chooser:
        installed.locator(".kit-load-work").click()
    chooser.value.set_files(file)
    expect(installed.locator(".kit-told")).to_contain_text(f"solved: {len(lesson.steps)}")
    assert Logbook("Zoé", lab.folder).progress.of(lesson.steps[-1].key).passed


@pytest.mark.slow
def test_a_browser_pupil_plays_a_whole_duel_against_an_installed_one(school, lab, tmp_path):
    server, zoe = school.server, school.device()
    own_folder = f"import os; os.environ['TORPEDO_EDU_FOLDER'] = {str(tmp_path / 'own')!r}\n"
    ivan = lab.notebook(own_folder + JOIN)
    join(ivan, server.code, "Iván", server.url)
    zoe.give_name("Zoé")
    zoe.locator(".kit-standing .kit-code").fill(server.code.lower())
    zoe.locator(".kit-join").dblclick()
    expect(zoe.locator(".kit-secret")).to_be_visible()
    zoe.enter("class")
    expect(zoe.locator(".class-plate")).to_have_text("Zoé")

    start_duel(zoe, ivan)
    targets = sorted(Fleet.parse(ivan.value("str(screen.visit.place.state.fleet)")).cells)
    for her_aim, his_aim in zip(targets, board_cells(10), strict=False):
        shoot(zoe, her_aim)
        if her_aim != targets[-1]:
            expect(ivan.locator(".torpedo-status")).to_contain_text(f"Zoé: {her_aim}, hit")
            shoot(ivan, his_aim)
            expect(zoe.locator(".torpedo-status")).to_contain_text(f"Iván: {his_aim},")
    expect(zoe.locator(".torpedo-summary h2")).to_have_text("You win!")
    expect(ivan.locator(".torpedo-summary h2")).to_have_text("Zoé wins!")
