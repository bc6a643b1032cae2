from playwright.sync_api import expect

from tests.reports.a_class import FIRST, failing, solved
from torpedo_edu.classroom import find_server, join
from torpedo_edu.course.progress import Progress
from torpedo_edu.submarines import bots


def test_the_class_appears_without_a_click_and_fits_a_laptop(lab, tmp_path):
    data = tmp_path / "class"
    page = lab.notebook(f"from torpedo_edu import open_class\nopen_class({str(data)!r}, port=0)")
    try:
        page.locator(".teacher-start").dblclick()
        expect(page.locator(".teacher-code")).to_be_visible()
        teacher = find_server(data)
        page.get_by_role("button", name="Pupils", exact=True).click()
        pupils = [join(teacher.url, teacher.code, f"Pupil {n}", tmp_path) for n in range(10, 38)]
        for pupil in pupils[1:]:
            pupil.send_progress(Progress(pupil.name, {FIRST: solved()}))
        pupils[0].send_progress(Progress("", {FIRST: failing(answer="F F <b>F")}))

        expect(page.locator(".overview-stuck")).to_contain_text("Pupil 10")
        expect(page.locator(".overview-grid .overview-solved")).to_have_count(27)
        expect(page.locator(".overview-errors")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="Pupil 37")).to_be_in_viewport(ratio=1)
        page.locator(".overview-stuck button").press("Enter")
        expect(page.locator(".overview-answer pre")).to_have_text("F F <b>F")
        page.locator(".teacher-new-name input").fill("Zoé")
        page.locator(".teacher-new-name input").press("Enter")
        expect(page.locator(".teacher-board h2")).to_have_text("Zoé")

        page.get_by_role("button", name="Tournament").click()
        expect(page.locator(".leaderboard h2")).to_contain_text("round 1")
        page.get_by_label("A final").check()
        page.locator(".teacher-round").dblclick()
        expect(page.locator(".leaderboard")).to_contain_text("Tries allowed: 1")
        teacher.new_round(games=1)
        pupils[0].enter(bots.hunter)
        expect(page.locator(".leaderboard-gold")).to_contain_text("Zoé")
        expect(page.locator(".leaderboard-mark")).to_have_count(len(bots.LADDER))

        teacher.stop()
        expect(page.locator(".teacher-away")).to_contain_text("server has stopped")
        page.locator(".teacher-start").click()
        expect(page.locator(".teacher-away")).to_be_hidden()
        page.locator(".teacher-stop").click()
        page.locator(".teacher-yes").click()
        expect(page.locator(".teacher-status")).to_contain_text("The server is stopped")
        assert find_server(data) is None
    finally:
        if running := find_server(data):
            running.stop()
