"""Pupils' screens on a real class server, without a browser."""

import asyncio
import threading
import time

import pytest

from tests.classroom.conftest import Server
from torpedo_edu.classroom import ServerAway, connection
from torpedo_edu.classroom.screens.pupil.screen import PupilScreen
from torpedo_edu.course import desk
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.base import screen
from torpedo_edu.widgets.base.background import event_loop


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lobby")).start("--port=0")
    yield server
    server.kill()


class Room:
    """All its screens are in one work folder, like pupils who take turns at one computer."""

    def __init__(self, server):
        self.server, self.screens = server, []

    def add(self, screen):
        self.screens.append(screen)
        return screen

    def joining(self, name, code=None):
        screen = self.add(PupilScreen())
        form = screen.form
        form.address.value, form.code.value = self.server.url, code or self.server.code
        form.name.value = name
        return screen

    def pupil(self, name=None):
        screen = self.joining(name or f"Pupil {next(Server.numbers)}")
        screen.form.join()
        self.until(lambda: screen.visit and screen.visit.snapshot)
        return screen

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, [each.status.text for each in self.screens]
            event_loop().run_until_complete(asyncio.sleep(0.01))


@pytest.fixture
def room(shared_server, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(screen, "_animation", False)
    desk.listeners.clear()
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    desk.the_desk.cache_clear()
    room = Room(shared_server)
    yield room
    for each in room.screens:
        each.close()
    jobs = asyncio.all_tasks(event_loop())
    for job in jobs:
        job.cancel()
    room.until(lambda: all(job.done() for job in jobs))
    desk.the_desk.cache_clear()


@pytest.fixture
def network(monkeypatch):
    """Set `down` to cut every call off. `threads` are those that have made one."""
    send = connection.Connection._send

    class Network:
        down = False

        def __init__(self):
            self.threads, self.actions = set(), []

    def watched(self, action, *request):
        network.threads.add(threading.current_thread())
        network.actions.append(action)
        if network.down:
            raise ServerAway("server_away", "down")
        return send(self, action, *request)

    network = Network()
    monkeypatch.setattr(connection.Connection, "_send", watched)
    return network
