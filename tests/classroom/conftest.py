"""Real class servers on loopback: one shared by the tests, and others for a test to kill."""

import itertools
import json
import secrets
import subprocess
import sys

import pytest

from torpedo_edu import RuleError
from torpedo_edu.classroom import ServerAway, find_server, join
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.server.actions import perform
from torpedo_edu.classroom.server.room import Room
from torpedo_edu.classroom.server.store import Store
from torpedo_edu.submarines import Fleet


class Server:
    numbers = itertools.count(1)

    def __init__(self, folder):
        self.data, self.folder = folder / "data", folder / "work"

    def start(self, *options):
        command = [sys.executable, "-m", "torpedo_edu", "class", "--json", "--data", self.data]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE)
        with self.process.stdout as output:
            first = json.loads(output.readline())
        self.url, self.code = first["url"], first["code"]
        self.teacher = find_server(self.data)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def pupil(self, name=None):
        return join(self.url, self.code, name or f"Pupil {next(self.numbers)}", self.folder)

    def battle(self):
        """Two new pupils' matches, with Fleet.random(1) and Fleet.random(2) placed."""
        opener, other = self.pupil(), self.pupil()
        match = opener.open_match()
        theirs = other.join_match(match.id)
        match.place(Fleet.random(1))
        theirs.place(str(Fleet.random(2)))
        return match, theirs


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("class")).start("--port=0")
    yield server
    server.kill()


@pytest.fixture
def own_server(tmp_path):
    server = Server(tmp_path).start("--port=0")
    yield server
    server.kill()


@pytest.fixture
def refused():
    """`refused(call, *arguments)` is the code of the error that the call must raise."""

    def code_of(call, *arguments, kind=RuleError, **named):
        with pytest.raises(kind) as caught:
            call(*arguments, **named)
        return caught.value.code

    return code_of


@pytest.fixture
def lose_replies(monkeypatch):
    """`lose_replies(n)`: the next n requests reach the server, and their replies get lost."""
    send, to_lose = Connection._send, []

    def send_and_lose(connection, *request):
        result = send(connection, *request)
        if to_lose:
            to_lose.pop()
            raise ServerAway("server_away", "lost")
        return result

    monkeypatch.setattr(Connection, "_send", send_and_lose)
    return lambda count: to_lose.extend(range(count))


class Bench:
    """The referee without HTTP, on a clock that the test sets."""

    def __init__(self, path):
        self.now = 1000.0
        self.room = Room(Store(path), clock=lambda: self.now)

    def __call__(self, secret, action, **fields):
        return json.loads(json.dumps(perform(self.room, action, secret, fields)))

    def pupil(self, name):
        secret = secrets.token_hex(24)
        self(secret, "join", code=self.room.store.setting("code"), name=name, others=[])
        return secret

    @property
    def teacher(self):
        return self.room.store.setting("teacher_secret")


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path / "class.sqlite3")
    yield bench
    bench.room.store.close()
