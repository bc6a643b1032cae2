"""A pupil's card, and the record that it opens."""

import asyncio
import secrets

import pytest

from torpedo_edu import RuleError
from torpedo_edu.classroom.protocol import parse_card
from torpedo_edu.classroom.server import guesses, records
from torpedo_edu.classroom.server.dispatcher import Dispatcher
from torpedo_edu.course.progress import Progress, TaskRecord


def card_of(bench, name):
    return next(row["secret"] for row in bench(bench.teacher, "cards") if row["name"] == name)


def device(bench, name, code):
    bench(secret := secrets.token_hex(24), "join", code=code, name=name, others=[])
    return secret


def send(bench, secret, record, **more):
    return bench(secret, "sync", progress=record.to_json(), **more)


def fetched(bench, secret):
    text = bench(secret, "sync")["progress"]
    return text and Progress.from_json(text)


def work(answer="F", order=1, at=900.0, **slots):
    task = TaskRecord(answer, attempts=1, order=order, last_at=at)
    kept = {name.replace("_", "/"): {"w": (1, text)} for name, text in slots.items()}
    return Progress("Zoé", {"a/b": task}, ("key",), 0, kept)


@pytest.mark.parametrize(
    "typed", ["401 913", " 4-0-1-9-1-3 ", "4O1 9l3", "４０１９１３", "401.913"]
)
def test_a_secret_is_read_as_a_child_types_it(typed):
    assert parse_card(typed) == "401913"


@pytest.mark.parametrize("name", ["Szabó Zoé", "zoe", "ZOE SZABO", "szabozoe"])
def test_a_card_opens_the_whole_record_on_another_device(bench, name):
    first = bench.pupil("Szabó Zoé")
    send(bench, first, work(draft_a="forward()"))
    second = device(bench, name, card_of(bench, "Szabó Zoé"))
    assert fetched(bench, second).kept("draft/a") == "forward()"
    assert fetched(bench, first).of("a/b").answer == "F"


def test_no_name_opens_anothers_work(bench, refused):
    send(bench, bench.pupil("Zoé"), work())
    bench.pupil("Iván")
    assert refused(bench.pupil, "zoe") == "name_taken"
    assert refused(device, bench, "Zoé", card_of(bench, "Iván")) == "wrong_card"
    assert refused(device, bench, "zoe zoe", card_of(bench, "Zoé")) == "wrong_card"
    bench(bench.teacher, "readmit", pupil="Zoé")
    reply = bench(bench.pupil("Zoé"), "sync")
    assert (reply["progress"], reply["card"]) == (None, "")


def test_a_new_secret_shuts_out_the_old_card_and_its_devices_and_loses_nothing(bench, refused):
    first, old = bench.pupil("Zoé"), card_of(bench, "Zoé")
    send(bench, first, work())
    new = bench(bench.teacher, "renew", pupil="Zoé")
    assert refused(bench, first, "sync") == "wrong_secret"
    assert refused(device, bench, "Zoé", old) == "wrong_card"
    assert fetched(bench, device(bench, "Zoé", new)).tasks == work().tasks


@pytest.mark.parametrize("action", ["cards", "renew", "enrol", "progress"])
def test_secrets_and_others_work_are_the_teachers_alone(bench, refused, action):
    assert refused(bench, bench.pupil("Zoé"), action, pupil="Zoé", names=[]) == "not_allowed"


def test_the_record_is_sent_back_only_to_a_device_that_lacks_it(bench):
    zoe = bench.pupil("Zoé")
    first = send(bench, zoe, work())
    second = send(bench, zoe, work("F F", order=2), since=first["revision"])
    assert first["progress"] and second["progress"] is None
    assert bench(zoe, "sync", since=first["revision"])["progress"]


@pytest.mark.parametrize("arrival", [slice(None), slice(None, None, -1)])
def test_of_two_devices_that_worked_apart_the_later_answer_stands(bench, arrival):
    zoe = bench.pupil("Zoé")
    for record in [work("Monday", order=40, at=100.0), work("Tuesday", order=2, at=200.0)][arrival]:
        send(bench, zoe, record, now=bench.now)
    assert fetched(bench, zoe).of("a/b").answer == "Tuesday"


def test_a_device_with_a_flat_clock_battery_still_has_the_last_word(bench):
    zoe = bench.pupil("Zoé")
    send(bench, zoe, work("before"), now=bench.now)
    send(bench, zoe, work("after", order=2, at=5.0), now=6.0)
    assert fetched(bench, zoe).of("a/b").answer == "after"


def test_the_teacher_sees_no_drafts_and_a_pupil_writes_no_marks(bench):
    zoe = bench.pupil("Zoé")
    records.tell_pupil(bench.room, 1, "mark/a", "good")
    send(bench, zoe, work(draft_a="secret plan", mark_b="excellent"))
    assert [fetched(bench, zoe).kept(slot) for slot in ("mark/a", "mark/b")] == ["good", ""]
    assert "secret plan" not in bench(bench.teacher, "progress", pupil="Zoé", version=2)


def test_guessing_at_a_card_locks_out_nobody_but_the_guesser(bench):
    bench.pupil("Zoé"), bench.pupil("Iván")
    right = card_of(bench, "Zoé")
    wrong = next(each for each in ("123456", "234567") if each != right)

    async def lesson():
        dispatcher = Dispatcher(bench.room)

        async def attempt(name, card, address="the guesser's"):
            fields = {"code": card, "name": name, "others": []}
            try:
                await dispatcher.answer("join", secrets.token_hex(24), fields, address)
            except RuleError as error:
                return error.code
            return "in"

        free, seconds = guesses.FROM_ONE_ADDRESS
        codes = await asyncio.gather(*(attempt("zoe", wrong) for _guess in range(50)))
        assert codes.count("wrong_card") == free
        assert await attempt("Zoé", right) == "too_many_guesses"
        assert await attempt("Zoé", right, "her own") == "in"
        assert await attempt("Iván", card_of(bench, "Iván")) == "in"
        bench.now += seconds
        assert await attempt("Zoé", right) == "in"

    asyncio.run(lesson())


@pytest.mark.parametrize("typed", ["Ben", "ben ", "CARTER", "Carter Ben", "Ben Carter"])
def test_a_listed_pupil_gets_no_second_seat_with_the_class_code(bench, refused, typed):
    bench(bench.teacher, "enrol", names=["Ben Carter"])
    assert refused(bench.pupil, typed) == "name_taken"
    device(bench, typed, card_of(bench, "Ben Carter"))
    assert refused(bench.pupil, typed) == "name_taken"
    bench.pupil("Ben 2")
    assert [row["name"] for row in bench(bench.teacher, "cards")] == ["Ben 2", "Ben Carter"]


def test_a_pupil_who_is_thinking_is_connected_until_they_sign_out_or_fall_silent(bench):
    def connected():
        return [each["online"] for each in bench(bench.teacher, "class")["pupils"]]

    anna, ben, _cleo = map(bench.pupil, ["Anna", "Ben", "Cleo"])
    for _call in range(4):
        bench(anna, "sync"), bench(ben, "sync")
        bench.now += 33
    assert connected() == [True, True, False]
    bench(ben, "sign_out")
    assert connected() == [True, False, False]
