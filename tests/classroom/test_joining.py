import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError
from torpedo_edu.classroom import (
    Seat,
    ServerAway,
    connection,
    join,
    rejoin,
    saved_seats,
)
from torpedo_edu.classroom.protocol import CODE_CHARACTERS, parse_address, parse_code
from torpedo_edu.classroom.server import guesses
from torpedo_edu.classroom.server.register import READMIT_SECONDS
from torpedo_edu.course.names import parse_name


@pytest.mark.parametrize(
    "typed",
    [
        "http://10.0.0.5:8765/",
        " HTTP://10.0.0.5:8765/?key=1",
        "10.0.0.5 : 8765",
        "10.0.0.5",
        "1O,0,o,5;8765",
        "10.0.0.5 8765",
        "10.0.0.5.8765",
        "http:\\\\10. 0. 0. 005:8765.",
    ],
)
def test_addresses_are_read_as_children_type_them(typed):
    assert parse_address(typed) == "http://10.0.0.5:8765"


def test_an_address_behind_a_proxy_keeps_its_scheme_and_path():
    assert parse_address("https://school.example/class/") == "https://school.example/class"


@pytest.mark.parametrize("typed", ["", "10.0.5", "10.0.0.256", "a:99999", "a@b", "ftp://a", "é"])
def test_what_is_no_address_is_refused(typed, refused):
    assert refused(parse_address, typed, kind=NotationError) == "not_an_address"


def test_codes_avoid_look_alikes_and_forgive_them():
    assert not set(CODE_CHARACTERS) & set("0O1ILDQ")
    assert parse_code(" zs-b gu k") == "2586VK"


@given(st.text() | st.text("htps:/.,;[]0123456789ol "))
def test_any_text_is_read_or_refused(text):
    for parse in (parse_address, parse_code, parse_name):
        with suppress(NotationError):
            assert parse(parse(text)) == parse(text)
    with pytest.raises(NotationError):
        Seat.from_json(text)


def test_a_version_1_seat_opens(tmp_path):
    shelf = tmp_path / ".torpedo-edu" / "seats"
    shelf.mkdir(parents=True)
    shutil.copy(Path(__file__).parent.parent / "samples" / "seat-v1.json", shelf)
    (shelf / "damaged.json").write_bytes(b"{")
    assert [seat.name for seat in saved_seats(tmp_path)] == ["Zoé"]


def test_a_seat_belongs_to_its_work_folder(server, tmp_path, refused, monkeypatch):
    monkeypatch.setenv("TORPEDO_EDU_FOLDER", str(tmp_path / "here"))
    monkeypatch.setenv("http_proxy", "not a proxy")
    assert rejoin() is None
    match = join(server.url, server.code, "Anna Sára").open_match()
    join(server.url.removeprefix("http://"), " ".join(server.code.lower()), "Bence")
    assert match.id in join(server.url, server.code, "anna sara").snapshot().matches
    assert rejoin(name="BENCE").snapshot().name == "Bence"
    for name in ("Anna Sára", " ANNA  SARA ", "annasára", "Anna\u200b Sa\u0301ra"):
        assert refused(join, server.url, server.code, name, tmp_path / "there") == "name_taken"
    assert list((tmp_path / "there").rglob("*.json")) == []


def test_a_lost_reply_to_the_join_locks_nobody_out(server, lose_replies, refused, monkeypatch):
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    lose_replies(1)
    assert refused(server.pupil, "Unlucky", kind=ServerAway) == "server_away"
    assert server.pupil("Unlucky").snapshot().name == "Unlucky"


def test_a_wrong_secret_opens_nothing(server, refused):
    match, _theirs = server.battle()
    stranger = connection.Connection(server.url, "ab" * 24)
    assert refused(stranger.tell, "fire", id=match.id, cell="A1") == "wrong_secret"
    assert refused(stranger.ask, "class") == "wrong_secret"
    assert (
        refused(match._connection.ask, "class")
        == refused(match._connection.ask, "stop")
        == "not_allowed"
    )


def test_guessing_is_slowed_while_the_class_carries_on(own_server, tmp_path, refused):
    zoe = own_server.pupil()
    codes = []
    while "too_many_guesses" not in codes and len(codes) < 100:
        codes.append(refused(join, own_server.url, "000000", "Guess", tmp_path))
    assert set(codes[: guesses.FREE_MISTAKES]) == {"wrong_code"}
    assert codes[-1] == "too_many_guesses"
    assert own_server.pupil("Latecomer").join_match(zoe.open_match().id).state().seat == 1


def test_guesses_in_parallel_gain_nothing(refused):
    now = [0.0]
    limiter = guesses.Guesses(lambda: now[0])
    for _guess in range(guesses.FREE_MISTAKES):
        limiter.wrong("here")
    assert [limiter.delay("here") for _guess in range(3)] == pytest.approx([0.1, 0.2, 0.3])
    assert refused(lambda: [limiter.delay("here") for _guess in range(30)]) == "too_many_guesses"
    assert limiter.delay("there") == 0
    now[0] += 60
    assert limiter.delay("here") == 0


def test_a_renamed_pupil_returns_under_either_name(server, refused):
    match = server.pupil("Silly").open_match()
    server.teacher.rename("silly", "Robert'); DROP TABLE pupils")
    for name in ("Silly", "Robert'); DROP TABLE pupils"):
        snapshot = server.pupil(name).snapshot()
        assert (snapshot.name[:6], list(snapshot.matches)) == ("Robert", [match.id])
    assert refused(server.teacher.rename, server.pupil().name, snapshot.name) == "name_taken"


def test_a_removed_pupil_resigns_and_can_be_readmitted_elsewhere(server, tmp_path, refused):
    match, theirs = server.battle()
    name = match.state().opponent
    server.teacher.remove(name)
    assert match.won
    assert refused(theirs.state) == refused(server.pupil, name) == "removed"
    server.teacher.readmit(name)
    assert theirs.won is False
    assert match.id in join(server.url, server.code, name, tmp_path / "new").snapshot().matches
    assert refused(theirs.state) == "wrong_secret"
    assert refused(join, server.url, server.code, name, tmp_path / "third") == "name_taken"


def test_a_readmitted_seat_is_not_free_for_ever(bench, refused):
    bench.pupil("Zoé")
    bench(bench.teacher, "readmit", pupil="Zoé")
    bench.now += READMIT_SECONDS + 1
    assert refused(bench.pupil, "Zoé") == "name_taken"


def test_a_seat_that_cannot_be_saved_gets_a_plain_message(server, tmp_path, refused):
    (tmp_path / "a file").touch()
    assert refused(join, server.url, server.code, "Nowhere", tmp_path / "a file") == "not_written"
