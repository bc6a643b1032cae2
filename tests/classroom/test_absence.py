"""Pupils who walk away, a server that was down, and games that nobody finishes."""

from torpedo_edu.classroom.server.room import (
    ABANDONED_DAYS,
    DAY_SECONDS,
    MAX_UNFINISHED_GAMES,
    STALE_SECONDS,
    Room,
)
from torpedo_edu.classroom.server.tables import PATIENCE_SECONDS


def at_a_table(bench):
    zoe, ivan = bench.pupil("Zoé"), bench.pupil("Iván")
    table = bench(zoe, "open_table", ships=2, rules={"fuel": 50})
    bench(ivan, "join_table", id=table)
    return zoe, ivan, table


def test_a_skipped_pupil_is_told_until_they_move_again(bench):
    zoe, ivan, table = at_a_table(bench)
    bench.now += PATIENCE_SECONDS
    bench(ivan, "skip", id=table)
    bench(ivan, "roll", id=table)
    bench(ivan, "fly", id=table, program="")
    assert bench(zoe, "snapshot")["notices"] == [[table, "skipped"]]
    assert bench(ivan, "snapshot")["notices"] == []
    bench(zoe, "roll", id=table)
    assert bench(zoe, "snapshot")["notices"] == []


def test_a_dropped_pupil_costs_no_more_waiting_and_can_come_back(bench, refused):
    zoe, ivan, table = at_a_table(bench)
    assert refused(bench, ivan, "drop", id=table) == "too_soon"
    bench.now += PATIENCE_SECONDS
    bench(ivan, "drop", id=table)
    for _round in range(2):
        bench(ivan, "roll", id=table)
        bench(ivan, "fly", id=table, program="")
    assert bench(zoe, "snapshot")["notices"] == [[table, "dropped"]]
    bench(zoe, "join_table", id=table)
    bench(ivan, "roll", id=table)
    bench(ivan, "fly", id=table, program="")
    assert bench(zoe, "table", id=table)["my_turn"] and not bench(zoe, "snapshot")["notices"]


def test_the_time_in_which_the_server_was_down_is_nobodys_idleness(bench):
    _zoe, ivan, table = at_a_table(bench)
    bench.now += 3600
    bench.room = Room(bench.room.store, bench.room.clock)
    assert not bench(ivan, "table", id=table)["can_skip"]
    bench.now += PATIENCE_SECONDS
    assert bench(ivan, "table", id=table)["can_skip"]


def test_a_game_outlasts_a_missed_week_and_an_unanswered_offer_one_day(bench):
    zoe, _ivan, _table = at_a_table(bench)
    bench(bench.pupil("Bori"), "open_match", rules={})

    def phases():
        bench(zoe, "snapshot")
        return [game.phase for game in bench.room.games("ORDER BY id")]

    bench.now += 14 * DAY_SECONDS
    assert phases() == ["playing", "over"]
    bench.now += (ABANDONED_DAYS - 13) * DAY_SECONDS
    assert phases() == ["over", "over"]


def test_old_games_make_room_for_a_new_one(bench):
    zoe = bench.pupil("Zoé")
    for fuel in range(1, MAX_UNFINISHED_GAMES + 1):
        bench(zoe, "open_table", ships=2, rules={"fuel": fuel})
    bench.now += STALE_SECONDS + 1
    match = bench(zoe, "open_match", rules={})
    assert bench(zoe, "match", id=match)["phase"] == "open"
    assert len(bench.room.games("WHERE phase = 'open'")) == MAX_UNFINISHED_GAMES
