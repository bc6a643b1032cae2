"""Work follows a pupil. A device is a work folder, and a new desk in it is a new tab."""

from base64 import b64encode

import pytest

from tests.classroom.conftest import Server
from torpedo_edu import NotationError
from torpedo_edu.classroom import reporting
from torpedo_edu.classroom.protocol import ADDRESS_VARIABLE
from torpedo_edu.classroom.seats import saved_seats
from torpedo_edu.classroom.shared_device import SharedDevice
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.handin import handin_file
from torpedo_edu.course.logbook import students
from torpedo_edu.folders import FOLDER_VARIABLE, work_folder
from torpedo_edu.widgets.base.saves import save_game, saved_games
from torpedo_edu.widgets.home.work_file import load_work


@pytest.fixture
def move_to(room, tmp_path, monkeypatch):
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.02)
    monkeypatch.setenv(ADDRESS_VARIABLE, "")

    def move_to(device):
        monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / device))
        the_desk.cache_clear()
        return the_desk()

    return move_to


@pytest.fixture
def tablet(room, move_to):
    def open_page(device, server=room.server):
        server.pupil()
        class_id = saved_seats(server.folder)[0].member.partition("/")[0]
        move_to(device)
        return SharedDevice(server.url, class_id)

    return open_page


def secret_of(room, name):
    return next(card.secret for card in room.server.teacher.cards() if card.name == name)


def solve(key):
    the_desk().logbook.attempt(key, "F F", None)
    the_desk().changed()


def left_here():
    return b"".join(path.read_bytes() for path in work_folder().rglob("*") if path.is_file())


def test_an_installed_pupil_finds_drafts_and_games_at_another_computer(room, move_to):
    desk = move_to("school")
    desk.choose("Lili")
    room.pupil("Lili").close()
    desk.logbook.keep("draft/one/a", "forward(")
    save_game("torpedo", "the game", "Lili", logbook=desk.logbook)
    room.until(lambda: not reporting.link_of(desk.progress).news(desk.progress))

    desk = move_to("library")
    desk.choose("Somebody before")
    solve("not/hers")
    room.joining("lili", secret_of(room, "Lili")).form.join()
    room.until(lambda: desk.logbook.kept("draft/one/a") == "forward(")
    assert (desk.student, desk.progress.tasks) == ("Lili", {})
    assert [game.read(bytes.decode) for game in saved_games("torpedo", desk.logbook)] == [
        "the game"
    ]


def test_signing_out_leaves_nothing_and_the_card_brings_it_back(room, tablet):
    page = tablet("one")
    key = page.sign_in("Marci", room.server.code)
    secret = page.standing()["secret"]
    the_desk().logbook.keep("draft/one/a", "my_draft")
    assert "Nothing is left" in page.sign_out(key)
    assert b"Marci" not in left_here() and b"my_draft" not in left_here()
    tablet("two").sign_in("marci", secret)
    assert the_desk().logbook.kept("draft/one/a") == "my_draft"


def test_work_behind_a_closed_tab_is_locked_and_is_sent_by_the_next_visit(room, tablet, refused):
    tablet("one").sign_in("Nóra", room.server.code)
    the_desk().logbook.attempt("one/a", "F", None)
    page = tablet("one")
    assert not the_desk().pupils() and refused(the_desk().choose, "nora") == "locked"
    assert refused(page.sign_in, "Nóra", room.server.code) == "name_taken"
    teacher = room.server.teacher
    room.until(lambda: any(p.name == "Nóra" and p.progress for p in teacher.state().pupils))
    page.sign_in("Nóra", secret_of(room, "Nóra"))
    assert students() == ["Nóra"] and the_desk().progress.of("one/a").passed


def test_work_that_cannot_be_sent_is_kept_and_merges_with_what_was_done_elsewhere(
    room, tablet, network
):
    page = tablet("one")
    key, secret = page.sign_in("Olga", room.server.code), secret_of(room, "Olga")
    network.down = True
    solve("one/a")
    assert "has not reached the class" in page.sign_out(key)
    page.sign_in("Olga", secret)
    assert the_desk().progress.of("one/a").passed
    page.sign_out(key)
    page._background.stop()

    network.down = False
    page = tablet("two")
    key = page.sign_in("Olga", secret)
    solve("one/b")
    page.sign_out(key)
    page = tablet("one")
    room.until(lambda: not students())
    page.sign_in("Olga", secret)
    assert set(the_desk().progress.tasks) == {"one/a", "one/b"}


def test_after_a_new_secret_the_unsent_work_goes_with_the_new_card(room, tablet):
    page = tablet("one")
    page.sign_in("Peti", room.server.code)
    secret = room.server.teacher.renew("Peti")
    solve("one/a")
    room.until(lambda: page.standing().get("asks"))
    page.sign_out(page.sign_in("Peti", secret))
    tablet("two").sign_in("Peti", secret)
    assert the_desk().progress.of("one/a").passed


def test_namesakes_in_two_classes_share_a_tablet_and_nothing_else(room, tablet, tmp_path):
    tablet("one").sign_in("Réka", room.server.code)
    solve("first/class")
    other = Server(tmp_path / "other").start("--port=0")
    try:
        page = tablet("one", other)
        page.sign_in("Réka", other.code)
        assert not the_desk().progress.tasks
        page.sign_out(the_desk().key)
    finally:
        other.kill()
    tablet("one").sign_in("Réka", secret_of(room, "Réka"))
    assert students() == ["Réka"] and set(the_desk().progress.tasks) == {"first/class"}


def test_another_pupil_of_one_name_gets_the_next_free_number(room, tablet):
    room.server.pupil("Sári"), room.server.pupil("Sári 2")
    tablet("one").sign_in("Sári", room.server.code, another=True)
    assert students() == ["Sári 3"] and secret_of(room, "Sári 3")


def saved(encoding="utf-8"):
    name, text = handin_file(the_desk().progress)
    return name, b64encode(text.encode(encoding)).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_adds_its_work_to_its_pupils_and_to_nobody_elses(move_to, refused, encoding):
    move_to("home").choose("Szabó Zoé")
    solve("one/a")
    file = saved(encoding)
    move_to("school").choose("Iván")
    assert refused(load_work, *file) == "not_yours" and not the_desk().progress.tasks
    the_desk().choose("zoe")
    solve("one/b")
    load_work(*file), load_work(*file)
    assert (the_desk().student, set(the_desk().progress.tasks)) == ("zoe", {"one/a", "one/b"})
    assert move_to("library").key == "" != load_work(*file)["pupil"]
    assert students() == ["Szabó Zoé"]


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4", b"[]", b'{"format": "torpedo-edu/duel"}'])
def test_another_kind_of_file_is_named_and_changes_nothing(move_to, content):
    move_to("school")
    with pytest.raises(NotationError, match=r"homework\.pdf: "):
        load_work("homework.pdf", b64encode(content).decode())
    assert not students()
