"""Two browsers, two kernels and a real class server. Opening them is slow, so it is one lesson."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.pupils import JOIN, at, join, shoot, start_duel
from tests.classroom.conftest import Server
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.submarines import Fleet

ZOE, IVAN = "Zoé", "<b>Iván</b>"
OPEN_A_SHORT_GAME = "screen.visit.go_to('table', lambda me: me.open_table(2, Rules(fuel=6)).id)"


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path).start("--port=0")
    yield server
    server.kill()


@pytest.mark.slow
def test_two_pupils_play_both_games_and_outlive_a_killed_server(lab, server, tmp_path):
    def computer(name):
        own_folder = f"import os; os.environ['TORPEDO_EDU_FOLDER'] = {str(tmp_path / name)!r}\n"
        return lab.notebook(own_folder + JOIN)

    zoe, ivan = computer("first"), computer("second")
    join(zoe, server.code, ZOE, server.url)
    join(ivan, server.code, IVAN, server.url)
    play_a_whole_duel(zoe, ivan, server)
    resign_a_rematch(zoe, ivan)
    play_space_heroes(zoe, ivan)


def play_a_whole_duel(zoe, ivan, server):
    start_duel(zoe, ivan)
    hers, his = (
        Fleet.parse(page.value("str(screen.visit.place.state.fleet)")) for page in (zoe, ivan)
    )
    aims = list(zip(sorted(his.cells), sorted(hers.cells), strict=True))
    for number, (her_aim, his_aim) in enumerate(aims, 1):
        if number == 3:
            server.kill()
        shoot(zoe, her_aim)
        if number == 3:
            for page in (zoe, ivan):
                expect(page.locator(".class-away")).to_contain_text("does not answer")
            assert zoe.value("1 + 1") == 2
            server.start()
            for page in (zoe, ivan):
                expect(page.locator(".class-away")).to_be_hidden()
        if number < len(aims):
            expect(ivan.locator(".torpedo-status")).to_contain_text(f"{ZOE}: {her_aim}, hit")
            ivan.wait_for_pixel(".torpedo-own", *at(her_aim), SCREEN.hit)
            shoot(ivan, his_aim)
            expect(zoe.locator(".torpedo-status")).to_contain_text(f"{IVAN}: {his_aim}, hit")
    expect(zoe.locator(".torpedo-summary h2")).to_have_text("You win!")
    expect(ivan.locator(".torpedo-summary h2")).to_have_text(f"{ZOE} wins!")
    expect(zoe.locator(".torpedo-summary tbody tr").first).to_have_text("Shots2019")


def resign_a_rematch(zoe, ivan):
    ivan.locator(".class-rematch").dblclick()
    expect(zoe.locator(".class-note")).to_have_text(f"{IVAN} wants a rematch!")
    zoe.locator(".class-rematch").dblclick()
    expect(ivan.locator(".class-note")).to_have_text(f"{ZOE} is here.")
    ivan.locator(".class-resign").dblclick()
    ivan.locator(".teacher-yes").click()
    expect(zoe.locator(".class-status")).to_have_text(f"{IVAN} has resigned.")


def play_space_heroes(zoe, ivan):
    """The server's dice are secret, so the test plays whatever comes, until the game ends."""
    zoe.value("0", after=f"from torpedo_edu.spaceship import Rules\n{OPEN_A_SHORT_GAME}")
    ivan.locator(".class-offer").dblclick()
    for pilot, watcher in cycle([(zoe, ivan), (ivan, zoe)]):
        if not can_go_on(pilot, ".space-roll"):
            break
        expect(watcher.locator(".space-roll")).to_be_disabled()
        pilot.locator(".space-roll").dblclick()
        if not can_go_on(pilot, ".space-fly"):
            break
        pilot.locator(".space-die").first.click()
        expect(pilot.locator(".space-pool .space-hole")).to_have_count(1)
        expect(watcher.locator(".space-fly")).to_be_disabled()
        pilot.locator(".space-fly").dblclick()
    for page in (zoe, ivan):
        expect(page.locator(".space-hauls")).to_contain_text(IVAN)
    shown = "screen.visit.place.pane.shown.to_json()"
    assert zoe.value(shown) == ivan.value(shown)
    zoe.locator(".class-done").click()
    expect(zoe.locator(".class-games")).to_contain_text("Nobody is waiting")


def can_go_on(page, button):
    page.locator(f"{button}:enabled, .space-banner").first.wait_for()
    return not page.locator(".space-banner").count()
