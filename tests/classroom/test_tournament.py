import time

import pytest

from torpedo_edu.arena.referee import BotError
from torpedo_edu.classroom.server import contest
from torpedo_edu.classroom.server.contest import fleets
from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import bots


def in_order(view):
    return view.untried[0]


def test_everybody_meets_the_same_fleets_and_the_bots_to_beat(server, refused):
    server.teacher.new_round(games=2, tries=1)
    zoe, ivan, eva = server.pupil(), server.pupil(), server.pupil()
    assert refused(zoe.enter, lambda view: None, kind=BotError) == "no_cell"
    first, second = zoe.enter(in_order), ivan.enter(in_order)
    assert sorted(first.shots) == sorted(second.shots)
    assert refused(zoe.enter, in_order) == "no_tries_left"
    hunted = eva.enter(bots.hunter)
    give_up = time.monotonic() + 120
    while not (board := zoe.leaderboard()).marks_ready and time.monotonic() < give_up:
        time.sleep(0.05)
    assert list(board.marks) == list(bots.LADDER)
    assert {row.name: (row.bot, row.mean) for row in board.standings} == {
        zoe.name: ("in_order", first.mean),
        ivan.name: ("in_order", first.mean),
        eva.name: ("hunter", hunted.mean),
    }
    assert board == server.teacher.leaderboard()


def test_a_bot_that_knows_the_fleets_is_flagged_and_its_tries_are_counted(bench):
    zoe = bench.pupil("Zoé")
    bench(bench.teacher, "new_round", games=20)
    round_ = contest.present_round(bench.room)
    contest.keep_rival_scores(bench.room, round_["number"], {"champion": 40.0})
    earlier, entry = (bench(zoe, "enter", bot="memory")["id"] for _try in range(2))
    order, other = (
        [each.fleet for each in contest._replay(round_, n, "")] for n in (entry, earlier)
    )
    assert order != other
    assert set(order) == set(other) == set(fleets(round_["seed"], 20))
    for cells in zip(*(sorted(fleet.cells) for fleet in order), strict=True):
        bench(zoe, "volley", entry=entry, cells=list(cells))
    (row,) = bench(zoe, "leaderboard")["standings"]
    assert (row["mean"], row["tries"], row["first_mean"], row["suspicious"]) == (20, 2, None, True)


def test_a_refused_volley_changes_nothing(bench, refused):
    zoe = bench.pupil("Zoé")
    bench(bench.teacher, "new_round", games=2)
    entry = bench(zoe, "enter", bot="bot")["id"]
    first, second = board_cells(10)[:2]
    bench(zoe, "volley", entry=entry, cells=[first, first])
    assert refused(bench, zoe, "volley", entry=entry, cells=[second, first]) == "already_shot"
    assert len(bench(zoe, "volley", entry=entry, cells=[second, second])) == 2
    assert refused(bench, bench.pupil("Iván"), "volley", entry=entry, cells=[]) == "entry_closed"


def test_a_failed_run_is_seen_to_count_by_its_author_and_the_teacher(server):
    pupil = server.pupil()
    with pytest.raises(BotError) as failure:
        pupil.enter(lambda view: "A1")
    assert "try number 1" in failure.value.__notes__[0]
    assert server.teacher.leaderboard().unfinished[pupil.name] == 1
    assert "unfinished" not in pupil._connection.ask("leaderboard")
