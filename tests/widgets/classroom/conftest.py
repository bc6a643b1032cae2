"""Pupils' screens on a real class server, without a browser."""

import threading
import time

import pytest

from tests.classroom.conftest import Server
from torpedo_edu.classroom import ServerAway, connection
from torpedo_edu.classroom.screens.pupil.screen import PupilScreen
from torpedo_edu.course import desk
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.base import screen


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

    def door(self, name, code=None):
        screen = self.add(PupilScreen())
        door = screen.door
        door.address.value, door.code.value = self.server.url, code or self.server.code
        door.name.value = name
        return screen

    def pupil(self, name=None):
        screen = self.door(name or f"Pupil {next(Server.numbers)}")
        screen.door.join()
        self.until(lambda: screen.visit and screen.visit.snapshot)
        return screen

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, [each.status.text for each in self.screens]
            time.sleep(0.01)
            for each in self.screens:
                each.wire.deliver()


@pytest.fixture
def room(shared_server, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(screen, "_animation", False)
    monkeypatch.setattr(desk, "listeners", [])
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    desk.the_desk.cache_clear()
    room = Room(shared_server)
    yield room
    for each in room.screens:
        each.close()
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
