from torpedo_edu import NotationError
from torpedo_edu.course.progress import Progress, TaskRecord


def member(server, name):
    return next((each for each in server.teacher.state().pupils if each.name == name), None)


def test_progress_is_merged_and_reaches_the_teacher(server, refused):
    zoe = server.pupil()
    assert member(server, zoe.name).progress is None
    passed = TaskRecord(passed=True, attempts=1, last_at=1.0)
    zoe.send_progress(Progress("Zoé", {"one": passed}))
    assert member(server, zoe.name).progress.tasks == {"one": passed}
    long = {f"task {number}": TaskRecord(answer='"ő' * 5000) for number in range(10)}
    zoe.send_progress(Progress("Zoé", long))
    assert refused(zoe._connection.ask, "send_progress", progress="{", kind=NotationError)
    seen = member(server, zoe.name)
    assert (seen.online, seen.progress.tasks) == (True, {"one": passed, **long})


def test_the_teacher_sees_the_games_under_way(server):
    match, theirs = server.battle()
    match.fire("A1")
    (game,) = [game for game in server.teacher.state().games if game.id == match.id]
    assert (game.phase, game.moves, game.turn) == ("battle", 1, match.state().opponent)
    theirs.resign()
    assert match.id not in [game.id for game in server.teacher.state().games]


def test_an_erased_pupil_leaves_no_trace_in_the_data_folder(server):
    def stored():
        return b"".join(path.read_bytes() for path in server.data.glob("class.sqlite3*")).lower()

    pupil = server.pupil("Xanthippe")
    pupil.open_match()
    pupil.send_progress(Progress("Xanthippe", {"one": TaskRecord(answer="xanthippe = 1")}))
    assert b"xanthippe" in stored()
    server.teacher.erase("Xanthippe")
    assert member(server, "Xanthippe") is None
    assert b"xanthippe" not in stored()


def test_a_pupil_who_falls_silent_goes_offline_and_their_offer_lapses(bench):
    zoe, ivan = bench.pupil("Zoé"), bench.pupil("Iván")
    bench(zoe, "open_match", rules={})
    assert len(bench(ivan, "snapshot")["lobby"]) == 1
    bench.now += 3600
    assert bench(ivan, "snapshot")["lobby"] == []
    assert [each["online"] for each in bench(bench.teacher, "class")["pupils"]] == [True, False]
