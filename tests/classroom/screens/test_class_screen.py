import asyncio
import threading
from datetime import UTC, datetime

import pytest

from tests.reports.a_class import FIRST, failing, hand_in
from torpedo_edu.classroom import Leaderboard, Standing, find_server, join
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.screens.contest import leaderboard_html
from torpedo_edu.classroom.screens.teacher import ClassScreen
from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.base.background import event_loop
from torpedo_edu.widgets.base.controls import Html


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    screen = ClassScreen(port=0)
    yield screen
    screen.close()
    if teacher := find_server():
        teacher.stop()


def seen(screen):
    """All the markup that is not hidden, after the next look at the server."""

    def visible(widget):
        if widget.layout.display == "none":
            return ""
        inside = "".join(map(visible, getattr(widget, "children", ())))
        return widget.html if isinstance(widget, Html) else inside

    screen.skip("look")
    while screen.background.jobs:
        event_loop().run_until_complete(asyncio.wait([*screen.background.jobs.values()]))
    return visible(screen)


def test_the_teacher_sees_the_missions_and_removes_one_after_a_question(screen):
    screen.start()
    seen(screen)
    teacher, code = find_server(), "M5P3 976K 8JHD W6YR CK"
    zoe = join(teacher.url, teacher.code, "<b>Zoé")
    Connection(teacher.url, zoe.secret).ask("send_mission", code=code)
    screen.open_tab("missions")
    assert code in seen(screen) and "<b><b>Zoé" not in seen(screen)
    screen.missions.ask_to_remove("1")
    assert code in seen(screen)
    screen.question.agree()
    seen(screen)
    assert code not in seen(screen) and "No missions yet" in seen(screen)


def test_the_teacher_runs_a_lesson_without_a_terminal(screen, monkeypatch):
    screen.start()
    screen.start()
    shown, teacher = seen(screen), find_server()
    assert f"{teacher.code[:3]} {teacher.code[3:]}" in shown and not teacher.lan
    zoe = join(teacher.url, teacher.code, "<b>Zoé")
    zoe.send_progress(Progress("Zoé", {FIRST: failing(answer="F <i> F")}))
    zoe.open_match()
    send, callers = Connection._send, set()

    def note_the_caller(*request):
        callers.add(threading.current_thread())
        return send(*request)

    monkeypatch.setattr(Connection, "_send", note_the_caller)
    screen.open_tab("games")
    assert "Waiting for players" in seen(screen)
    screen.open_tab("class")
    assert "The ship hits the edge" in seen(screen) and "<b>Zoé" not in seen(screen)

    screen.progress.choose(f"pupil {screen.server.state.pupils[0].id}")
    screen.seat.name.value = "Zoé K."
    assert "F &lt;i&gt; F" in seen(screen)
    screen.seat.rename()
    assert "<h2>Zoé K.</h2>" in seen(screen)
    screen.seat.remove()
    assert "removed from the class" not in seen(screen)
    screen.question.agree()
    assert "removed from the class" in seen(screen)
    screen.seat.readmit()
    assert "F &lt;i&gt; F" in seen(screen)
    screen.seat.name.value = " "
    screen.seat.rename()
    assert "Type your first name" in seen(screen)
    assert callers and threading.main_thread() not in callers

    teacher.stop()
    assert "server has stopped" in seen(screen) and "Zoé K." in seen(screen)
    screen.start()
    assert "server has stopped" not in seen(screen)
    assert screen.server.teacher.code == teacher.code


def test_hand_ins_show_and_are_saved_with_no_server(screen, tmp_path):
    screen.open_tab("hand-ins")
    assert "Copy the pupils" in seen(screen)
    hand_in(tmp_path / "stick", "Zoé", {FIRST: failing()})
    (tmp_path / "7b.csv").write_text("Zoé\nIván", encoding="utf-8")
    screen.handins.folder.value, screen.handins.roster.value = f'"{tmp_path / "stick"}"', "7b.csv"
    screen.handins.read(save=True)
    assert "<dt>Missing</dt><dd><span>Iván" in seen(screen)
    assert "The ship hits the edge" in seen(screen)
    assert {path.suffix for path in (tmp_path / "stick").glob("class-report.*")} == {
        ".html",
        ".csv",
    }
    screen.handins.folder.value = "nowhere"
    screen.handins.read()
    assert "no such folder" in seen(screen) and "Iván" not in seen(screen)


def test_the_built_in_bots_stand_between_the_pupils_and_take_no_place():
    standings = [("<Ada>", 45.0, False), ("Bea", 45.0, False), ("Cili", 70.0, False)]
    rows = [
        Standing(n, "bot", mean, 1, mean, odd) for n, mean, odd in [*standings, ("Dani", 20, True)]
    ]
    html = leaderboard_html(Leaderboard(1, 50, None, tuple(rows), {"hunter": 55.0}, True))
    order = [("1", "&lt;Ada&gt;"), ("1", "Bea"), ("⚑", "Hunter"), ("3", "Cili"), ("?", "Dani")]
    places = [html.index(f"<i>{place}</i><span><b>{name}</b>") for place, name in order]
    assert places == sorted(places)


def test_a_chosen_class_list_makes_the_cards_and_names_the_rows_left_out(screen):
    screen.start()
    seen(screen)
    screen.open_tab("cards")
    seen(screen)
    content = "Name\nSzabó Zoé\nBen Carter\nClass average\n".encode()
    file = {"name": "5b.csv", "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    screen.cards.roster.value = (file | {"content": memoryview(content)},)
    assert "Download the cards" in seen(screen)
    assert [card.name for card in find_server().cards()] == ["Ben Carter", "Szabó Zoé"]
    assert "not pupils: Class average" in screen.status.text
