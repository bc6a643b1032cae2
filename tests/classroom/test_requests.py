import asyncio
import json
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from torpedo_edu import NotationError
from torpedo_edu.classroom import ServerAway
from torpedo_edu.classroom.protocol import MAX_PROGRESS_REQUEST_BYTES, MAX_REQUEST_BYTES
from torpedo_edu.classroom.server.actions import FOR_PUPILS, FOR_THE_TEACHER, perform
from torpedo_edu.classroom.server.dispatcher import Dispatcher
from torpedo_edu.errors import KitError
from torpedo_edu.spaceship import Rules
from torpedo_edu.submarines import Fleet


def send(server, method, path, body=None, **headers):
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=30)) as connection:
        connection.request(method, path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def post(server, action, body, **headers):
    headers["Authorization"] = f"Bearer {server.pupil('Sender')._connection.secret}"
    status, text = send(server, "POST", f"/api/1/{action}", body, **headers)
    return status, json.loads(text).get("code")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 50_000, b'{"id": 1e999}', b'{"id": true}'],
    ids=lambda body: repr(body[:14]),
)
def test_a_malformed_request_is_refused(server, body):
    assert post(server, "fire", body) == (400, "bad_request")


def test_an_unknown_request_is_refused(server):
    assert post(server, "launch", b"{}") == (404, "unknown_action")
    assert post(server, "snapshot", b'{"since": "a", "wait": NaN}') == (400, "bad_request")
    assert send(server, "GET", "/../data/server.json")[0] == 405


def test_a_request_past_the_limit_is_refused(server, refused):
    assert post(server, "snapshot", b"{}".ljust(MAX_REQUEST_BYTES)) == (200, None)
    assert post(server, "snapshot", b"{}".ljust(MAX_REQUEST_BYTES + 1)) == (413, "too_big")
    assert post(server, "snapshot", iter([b" " * 1000] * 70)) == (413, "too_big")
    assert post(server, "fire", b"", **{"Content-Length": str(10**10)}) == (413, "too_big")
    too_much = b" " * (MAX_PROGRESS_REQUEST_BYTES + 1)
    assert post(server, "send_progress", too_much) == (413, "too_big")
    assert refused(server.pupil().join_match, "1" * 10**5, kind=NotationError) == "too_big"


def test_only_the_teachers_link_shows_the_code(server):
    shown = f"{server.code[:3]} {server.code[3:]}"
    with_key = server.teacher.projector_url.removeprefix(server.url)
    assert shown in send(server, "GET", with_key)[1]
    for path in ("/", "/?key=", "/?key=%C3%A9"):
        status, page = send(server, "GET", path)
        assert (status, shown in page, server.url[7:] in page) == (200, False, True)


SENSIBLE = {"id": 1, "cell": "B7", "fleet": str(Fleet.random(1)), "rules": {}, "ships": 1}
SENSIBLE |= {"program": "", "bot": "b", "entry": 1, "cells": ["A1"], "progress": "{}", "pupil": 3}
SENSIBLE |= {"name": "Éva", "code": "A", "others": [], "games": 1, "tries": 1}
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=9)
    | st.sampled_from([1, 2, 10**30, "\ud800", "²", "A1"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["size", "fleet", *Rules().as_record()]), inner, max_size=2
        )
    ),
    max_leaves=4,
)


@settings(suppress_health_check=list(HealthCheck))
@given(st.dictionaries(st.sampled_from([*SENSIBLE, "request"]), ANYTHING, min_size=1, max_size=5))
def test_any_request_gets_a_result_or_our_own_error(bench, spoilt):
    zoe = "a" * 48
    if not bench.room.seen:
        bench(zoe, "join", code=bench.room.store.setting("code"), name="Zoé", others=[])
        ivan = bench.pupil("Iván")
        bench(ivan, "join_match", id=bench(zoe, "open_match", rules={}))
        bench(ivan, "place", id=1, fleet=SENSIBLE["fleet"])
        bench(zoe, "open_table", ships=1, rules={})
        bench(bench.teacher, "new_round", games=1)
        bench.room.store.commit()
    calls = [(zoe, action) for action in FOR_PUPILS] + [("b" * 48, "join")]
    for secret, action in calls + [(bench.teacher, action) for action in FOR_THE_TEACHER]:
        game = {"id": 2} if action in ("roll", "fly", "skip") or "table" in action else {}
        fields = SENSIBLE | game | {"code": bench.room.store.setting("code")} | spoilt
        with suppress(KitError):
            json.dumps(perform(bench.room, action, secret, fields), allow_nan=False)
    bench.room.store.roll_back()
    assert bench(zoe, "match", id=1)["phase"] == "placing"


def test_what_cannot_be_committed_is_not_acknowledged(bench, monkeypatch):
    zoe = bench.pupil("Zoé")
    bench.room.store.commit()

    def full_disk():
        raise sqlite3.OperationalError("database or disk is full")

    async def open_match():
        return await Dispatcher(bench.room).answer("open_match", zoe, {"rules": {}}, "here")

    monkeypatch.setattr(bench.room.store, "commit", full_disk)
    with pytest.raises(ServerAway, match="cannot save"):
        asyncio.run(open_match())
    assert bench(zoe, "snapshot")["match"] == []
