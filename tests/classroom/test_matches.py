import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from torpedo_edu import NotationError, RuleError, set_language
from torpedo_edu.classroom import ServerAway
from torpedo_edu.submarines import Duel, Fleet, Rules

FLEET, OTHER = Fleet.random(1), Fleet.random(2)


def test_a_whole_match_goes_as_a_duel_on_one_computer_does(server):
    match, theirs = server.battle()
    duel = Duel(FLEET, OTHER)
    assert (match.my_turn, theirs.my_turn, match.won) == (True, False, None)
    for mine, other in zip(sorted(OTHER.cells), duel.view(1).untried, strict=False):
        assert match.fire(mine) is duel.fire(mine)
        if not duel.over:
            assert theirs.fire(other) is duel.fire(other)
    assert (match.won, theirs.won, match.my_turn) == (True, False, False)
    assert (match.view, theirs.view) == (duel.view(0), duel.view(1))
    state = theirs.state()
    assert (state.opponent_view, state.shots) == (duel.view(0), duel.shots)
    assert state.opponent_fleet == FLEET


def test_no_reply_holds_the_opponents_fleet_before_the_end(server):
    match, theirs = server.battle()
    match.fire("A1")
    connection = theirs._connection
    said = json.dumps([connection.ask("snapshot"), connection.ask("match", id=match.id)])
    hidden = {str(each) for each in FLEET if each.length > 1} - set(map(str, OTHER))
    assert hidden
    assert [submarine for submarine in hidden if submarine in said] == []
    assert "seed" not in said


def test_a_shot_out_of_turn_is_refused_in_the_pupils_language(server):
    match, theirs = server.battle()
    set_language("hu")
    with pytest.raises(RuleError, match="Most nem te jössz") as caught:
        theirs.fire("B7")
    assert caught.value.code == "not_your_turn"
    assert match.state().shots == ()


def test_a_refused_shot_costs_no_turn(server, refused):
    match, theirs = server.battle()
    match.fire("B7")
    theirs.fire("B7")
    assert refused(match.fire, " b7") == "already_shot"
    assert refused(match.fire, "K11")
    assert refused(match.fire, "hello", kind=NotationError) == "not_a_cell"
    assert match.my_turn


def test_a_shot_sent_twice_counts_once(server, lose_replies):
    match, _theirs = server.battle()
    lose_replies(1)
    assert match.fire(min(OTHER.cells)) != "miss"
    assert len(match.state().shots) == 1


def test_a_shot_repeated_by_hand_after_a_lost_reply_counts_once(server, lose_replies, refused):
    match, theirs = server.battle()
    match._connection.retry_seconds = 0
    lose_replies(1)
    assert refused(match.fire, "B7", kind=ServerAway) == "server_away"
    theirs.fire("A1")
    assert match.fire("B7") == match.view["B7"]
    assert refused(match.fire, "B7") == "already_shot"


def test_the_server_checks_fleets_and_who_plays(server, refused):
    zoe, ivan, third = server.pupil(), server.pupil(), server.pupil()
    match = zoe.open_match(Rules(size=5, fleet=(2, 1)))
    assert refused(match._connection.tell, "place", id=match.id, fleet="A1-B1 C2") == "touching"
    match.place("A1-B1 E5")
    assert refused(match.fire, "A1") == "not_started"
    ivan.join_match(f" {match.id}").place("A1-B1 E5")
    assert refused(match.place, "A1-B1 E4") == "battle_begun"
    assert refused(third.join_match, match.id) == "game_full"
    assert refused(third.match(match.id).state) == "not_your_game"
    assert refused(third.join_match, 10**9) == "no_such_game"


def test_clicking_open_twice_offers_one_game_until_it_is_withdrawn(server):
    zoe, ivan = server.pupil(), server.pupil()
    match = zoe.open_match()
    assert zoe.open_match().id == match.id
    assert [offer.id for offer in ivan.lobby() if offer.names == (zoe.name,)] == [match.id]
    match.resign()
    assert match.id not in [offer.id for offer in ivan.lobby()]
    assert (match.won, match.state().ending) == (None, "cancelled")


def test_a_rematch_is_for_the_same_two(server, refused):
    match, theirs = server.battle()
    assert refused(match.rematch) == "not_over"
    theirs.resign()
    assert (match.won, match.state().ending) == (True, "resigned")
    again = theirs.rematch()
    assert match.state().rematch_offered
    assert refused(server.pupil().join_match, again.id) == "game_full"
    assert match.rematch().id == theirs.rematch().id == again.id
    assert (again.state().phase, again.state().seat) == ("placing", 0)


def test_a_waiting_screen_hears_of_the_opponents_shot(server):
    match, theirs = server.battle()
    ivan = server.pupil(match.state().opponent)
    before = ivan.snapshot()
    assert ivan.snapshot(before, wait=0) is before
    with ThreadPoolExecutor() as pool:
        news, turn = pool.submit(ivan.snapshot, before, 20), pool.submit(theirs.wait)
        match.state()
        match.fire("B7")
        assert news.result(15).matches[match.id].shots[0].cell == "B7"
        assert turn.result(15).my_turn


def test_after_a_kill_the_same_match_object_carries_on(own_server, refused):
    match, theirs = own_server.battle()
    mark, before = match.fire("B7"), (own_server.url, own_server.code)
    own_server.kill()
    theirs._connection.retry_seconds = 0
    assert refused(theirs.fire, "C3", kind=ServerAway) == "server_away"
    own_server.start()
    assert (own_server.url, own_server.code) == before
    assert theirs.fire("C3") == theirs.view["C3"]
    assert (match.view["B7"], match.my_turn) == (mark, True)
