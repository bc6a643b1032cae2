"""What a pupil has chosen or begun at a class's Space Heroes table stays."""

from torpedo_edu.spaceship import Rules, preset
from torpedo_edu.widgets.space import signs


def test_the_lobbys_choices_outlast_each_other_and_news_from_the_class(room):
    screen, other = room.pupil(), room.server.pupil()
    lobby = screen.visit.place
    lobby.rules.value, lobby.ships.value = "hard", 3
    other.open_match()
    room.until(lambda: other.name in lobby.games.html)
    lobby.open_table()
    room.until(lambda: screen.visit.snapshot.tables)
    assert [table.rules for table in screen.visit.snapshot.tables.values()] == [preset("hard", 3)]


def test_a_visit_to_the_lobby_neither_refills_the_clock_nor_empties_the_slots(room, monkeypatch):
    monkeypatch.setattr(signs, "monotonic", lambda: 0)
    screen, other = room.pupil(), room.server.pupil()
    visit, rules = screen.visit, Rules(fuel=99, dice=20, time_limit=30)
    visit.go_to("table", lambda me: me.open_table(2, rules).id)
    room.until(lambda: visit.snapshot.tables)
    table = other.join_table(max(visit.snapshot.tables))
    room.until(lambda: getattr(visit.place, "pane", None))
    pane = visit.place.pane
    pane.roll()
    room.until(lambda: not pane.buttons["fly"].disabled)
    die = rules.usable(pane.rack.dice)[0]
    pane.rack.click(f"pool:{pane.rack.dice.index(die)}")
    monkeypatch.setattr(signs, "monotonic", lambda: 22)
    visit.open_lobby()
    visit.place.choose(f"table {table.id}")
    room.until(lambda: getattr(visit.place, "pane", None))
    pane = visit.place.pane
    assert (pane.match.seconds_left(), pane.rack.program.slots) == (8, (die,))
