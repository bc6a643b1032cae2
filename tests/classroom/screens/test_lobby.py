import threading

from torpedo_edu.classroom.protocol import ADDRESS_VARIABLE
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.lobby import Lobby
from torpedo_edu.classroom.screens.pupil.screen import PupilScreen
from torpedo_edu.classroom.screens.teacher.server_status import games_table
from torpedo_edu.course.desk import the_desk
from torpedo_edu.spaceship import Rules
from torpedo_edu.submarines import Fleet
from torpedo_edu.widgets.base.controls import family
from torpedo_edu.widgets.torpedo.battle import Battle
from torpedo_edu.widgets.torpedo.ending import Ending


def part(screen, css):
    return next(each for each in family(screen) if css in getattr(each, "_dom_classes", ()))


def shows(screen, kind):
    return isinstance(getattr(screen.visit and screen.visit.place, "widget", None), kind)


def open_duel(room, screen):
    screen.visit.place.open_match()
    room.until(lambda: isinstance(screen.visit.place, RemoteDuel))
    return screen.visit.place


def battle(room):
    """A screen whose turn it is, its duel, and the opponent's side of the match."""
    screen = room.pupil()
    duel = open_duel(room, screen)
    duel.place(Fleet.random(1))
    theirs = room.server.pupil().join_match(duel.state.id)
    theirs.place(Fleet.random(2))
    room.until(lambda: duel.state.my_turn)
    return screen, duel, theirs


def test_the_form_offers_the_lessons_student_and_a_preset_address(room, monkeypatch, network):
    monkeypatch.setenv(ADDRESS_VARIABLE, room.server.url)
    the_desk().choose("Bori")
    form = room.add(PupilScreen()).form
    assert (form.address.value, form.name.value) == (room.server.url, "Bori")
    assert "join" not in network.actions


def test_a_wrong_code_is_named_and_nothing_typed_is_lost(room):
    screen = room.joining("Dani", code="XXXX")
    screen.form.join()
    room.until(lambda: "not the class code" in screen.status.text)
    screen.form.code.value = room.server.code
    screen.form.join()
    room.until(lambda: screen.visit)
    assert screen.visit.pupil.name == "Dani"


def test_one_click_after_a_restart_leads_back_into_the_battle(room):
    first, duel, _theirs = battle(room)
    first.close()
    again = room.add(PupilScreen())
    part(again, "class-seat").click()
    room.until(lambda: shows(again, Battle))
    assert again.visit.place.state.id == duel.state.id


def test_a_seat_whose_server_is_gone_names_the_address_and_waits(room, network):
    room.pupil().close()
    network.down = True
    again = room.add(PupilScreen())
    part(again, "class-seat").click()
    room.until(lambda: room.server.url in again.away.text)
    network.down = False
    room.until(lambda: again.visit.snapshot and not again.away.text)


def test_a_name_in_the_lobby_stays_text(room):
    screen = room.pupil()
    match = room.server.pupil("<img src=x>{name}").open_match()
    room.until(lambda: "&lt;img src=x&gt;{name}" in screen.visit.place.games.html)
    screen.visit.place.choose(f"match {match.id}")
    room.until(lambda: "&lt;img src=x&gt;{name} is here" in part(screen, "class-note").html)


def test_a_shot_waits_for_the_server_counts_once_and_blocks_nothing(room, network):
    screen, duel, theirs = battle(room)
    network.threads.clear()
    network.down = True
    duel.fire("B7")
    duel.fire("B8")
    room.until(lambda: "does not answer" in screen.away.text)
    network.down = False
    room.until(lambda: duel.state.shots and not screen.away.text)
    assert threading.main_thread() not in network.threads
    assert [shot.cell for shot in theirs.state().shots] == ["B7"]


def test_a_duel_has_no_coach_and_resigning_asks_first(room):
    screen, duel, theirs = battle(room)
    assert not any("torpedo-coach" in getattr(w, "_dom_classes", ()) for w in family(screen))
    duel.quit()
    assert theirs.won is None
    screen.visit.question.agree()
    room.until(lambda: shows(screen, Ending))
    assert theirs.won and "You have resigned" in part(screen, "class-note").html


def test_of_two_who_wait_the_later_moves_over_with_their_fleet(room):
    for game in room.server.teacher.state().games:
        if game.phase == "open":  # another test's, which would be the earliest
            room.server.teacher.remove(game.names[0])
    earlier, later = room.pupil(), room.pupil()
    kept, given_up = open_duel(room, earlier), open_duel(room, later)
    given_up.place(Fleet.random(3))
    room.until(lambda: given_up.state.fleet and "too" in part(later, "class-note").html)
    part(later, "class-take").click()
    room.until(lambda: kept.state.opponent_placed)
    room.until(lambda: later.visit.place is not given_up and shows(later, Battle))
    assert later.visit.place.state.fleet == Fleet.random(3)
    assert later.visit.pupil.match(given_up.state.id).state().ending == "cancelled"


def test_a_withdrawn_duel_leads_back_to_the_lobby(room):
    screen = room.pupil()
    open_duel(room, screen).quit()
    room.until(lambda: isinstance(screen.visit.place, Lobby))
    assert "class-mine" not in screen.visit.place.games.html


def test_a_removed_pupil_is_told_so_at_the_form(room):
    screen = room.pupil("Out")
    room.server.teacher.remove("Out")
    room.until(lambda: not screen.visit)
    assert "taken you out" in screen.status.text


def test_a_closed_screen_stops_watching(room):
    screen = room.pupil("Leaver")
    watching = screen.background.jobs["watch"]
    screen.close()
    room.until(watching.cancelled)


def test_a_ship_moves_once_for_two_clicks_and_only_on_its_own_turn(room):
    screen, other = room.pupil(), room.server.pupil()
    screen.visit.go_to("table", lambda me: me.open_table(3, Rules(fuel=30)).id)
    room.until(lambda: "1 of 3" in screen.status.text)
    table = other.join_table(max(screen.visit.snapshot.tables))
    room.until(lambda: "2 of 3" in screen.status.text)
    place = screen.visit.place
    place.start()
    room.until(lambda: place.pane)
    pane = place.pane
    pane.roll()
    pane.roll()
    room.until(lambda: not pane.buttons["fly"].disabled)
    pane.fly()
    pane.fly()
    room.until(lambda: f"{other.name} is playing" in screen.status.text)
    pane.roll()
    assert (len(table.game.turns), table.game.rolled) == (1, None)

    place.leave()
    room.until(lambda: screen.visit.snapshot.tables[table.id].left[0])
    assert isinstance(screen.visit.place, Lobby) and place.pane is None


def test_the_lobby_tells_how_a_game_ended_and_shows_a_rematch_as_one(room):
    screen, _duel, theirs = battle(room)
    screen.visit.open_lobby()
    theirs.resign()
    room.until(lambda: "has resigned" in screen.status.text)
    theirs.rematch()
    room.until(lambda: "wants a rematch" in screen.visit.place.games.html)
    latest = room.server.teacher.state()
    assert latest.results[0].winners == [screen.visit.pupil.name]
    assert f"{screen.visit.pupil.name} won: the other resigned" in games_table(latest)
