import json

from torpedo_edu.classroom.server.tables import PATIENCE_SECONDS
from torpedo_edu.spaceship import Game, Rules


def seated(server, ships, rules=None):
    table = server.pupil().open_table(ships, rules)
    return [table, *(server.pupil().join_table(table.id) for _ship in range(ships - 1))]


def test_every_computer_rebuilds_the_same_game(server, refused):
    tables = seated(server, 3, Rules(big_asteroids=2, fuel=8, equal_turns=True))
    assert refused(tables[1].roll) == "not_your_turn"
    assert refused(tables[0].fly) == "not_rolled_yet"
    while not (game := tables[0].game).over:
        table = tables[game.turn]
        roll = table.roll()
        assert tables[2].game.rolled == roll
        assert refused(table.fly, "F F F F F F") == "too_many_dice"
        assert table.fly("F" if "F" in roll.dice else "") == tables[1].game.turns[-1].flight
    assert {table.game.to_json() for table in tables} == {game.to_json()}
    assert tables[1].wait().phase == "over"


def test_the_seed_stays_on_the_server(bench):
    zoe = bench.pupil("Zoé")
    table = bench(zoe, "open_table", ships=1, rules={"fuel": 50})
    said = [bench(zoe, "roll", id=table), bench(zoe, "fly", id=table, program="")]
    said += [bench(zoe, "table", id=table), bench(zoe, "snapshot")]
    seed = bench.room.games("")[0].record["game"]["seed"]
    assert str(seed) not in json.dumps(said)


def test_the_opener_may_start_with_fewer_ships(server, refused):
    table = server.pupil().open_table(4)
    second, third = server.pupil().join_table(table.id), server.pupil().join_table(table.id)
    third.leave()
    assert table.game is None
    assert refused(second.start) == "not_the_opener"
    table.start()
    assert second.game.players == 2
    assert refused(server.pupil().join_table, table.id) == "game_full"
    assert refused(server.pupil().open_table, 5) == "bad_setting"


def test_a_ship_whose_pilot_left_passes(server):
    first, second = seated(server, 2, Rules(fuel=99))
    first.leave()
    second.roll()
    second.fly("")
    state = second.state()
    assert (state.my_turn, state.left, len(state.game.turns)) == (True, (True, False), 3)
    second.leave()
    assert first.state().phase == "over"


def test_a_pilot_who_vanished_can_be_skipped_after_a_while(bench, refused):
    zoe, ivan = bench.pupil("Zoé"), bench.pupil("Iván")
    table = bench(zoe, "open_table", ships=2, rules={"fuel": 50})
    bench(ivan, "join_table", id=table)
    assert refused(bench, ivan, "skip", id=table) == "too_soon"
    bench.now += PATIENCE_SECONDS
    assert bench(ivan, "table", id=table)["can_skip"]
    bench(ivan, "skip", id=table)
    assert Game.from_json(bench(ivan, "table", id=table)["game"]).turn == 1
