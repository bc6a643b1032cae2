import argparse
import errno
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from torpedo_edu import NotationError
from torpedo_edu.classroom import find_server, join, start_server
from torpedo_edu.classroom.data_folder import Note, is_held
from torpedo_edu.classroom.protocol import CODE_CHARACTERS
from torpedo_edu.classroom.server import running
from torpedo_edu.classroom.server.actions import perform
from torpedo_edu.classroom.server.projector import FONT, big_letters
from torpedo_edu.classroom.server.room import Room
from torpedo_edu.classroom.server.running import lan_addresses
from torpedo_edu.classroom.server.store import Store
from torpedo_edu.cli import classroom, main
from torpedo_edu.cli.work_folder import default_work_folder

SAMPLES = Path(__file__).parent.parent / "samples"


def test_a_notebook_starts_finds_and_stops_the_server(tmp_path, refused):
    assert find_server(tmp_path) is None
    teacher = start_server(tmp_path, port=0)
    try:
        join(teacher.url, teacher.code, "Zoé", tmp_path)
        assert [pupil.name for pupil in start_server(tmp_path).state().pupils] == ["Zoé"]
        assert refused(start_server, tmp_path, lan=True) == "already_running"
    finally:
        teacher.stop()
    assert (teacher.running, find_server(tmp_path)) == (False, None)


def test_a_busy_port_gets_a_plain_message(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["class", f"--data={tmp_path}", f"--port={port}", "--lang=en"]) == 1
    assert capsys.readouterr().err.startswith(f"Port {port} is busy")


def test_one_data_folder_has_one_server(server, capsys):
    assert main(["class", f"--data={server.data}", "--port=0", "--lang=en"]) == 1
    assert "already running" in capsys.readouterr().err
    assert find_server(server.data).code == server.code


def test_a_database_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "class.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(ValueError, match="A newer torpedo-edu made this class database"):
        start_server(tmp_path, port=0)
    assert path.read_bytes() == before


@pytest.mark.parametrize("cut", [slice(5000), slice(100, None)])
def test_a_damaged_database_is_named_and_left_alone(tmp_path, cut, refused):
    path, content = tmp_path / "class.sqlite3", (SAMPLES / "class-v1.sqlite3").read_bytes()[cut]
    path.write_bytes(content)
    assert refused(Store, path, kind=NotationError) == "damaged_file"
    assert path.read_bytes() == content


@pytest.mark.parametrize("sample", ["class-v1.sqlite3", "class-v2.sqlite3"])
def test_a_database_of_any_version_opens_and_plays_on(tmp_path, sample):
    with closing(Store(Path(shutil.copy(SAMPLES / sample, tmp_path)))) as store:
        room, zoe = Room(store), "a" * 48
        assert perform(room, "fire", zoe, {"id": 1, "cell": "B1"}) == "hit"
        assert perform(room, "fly", zoe, {"id": 2, "program": ""})
        assert perform(room, "leaderboard", zoe, {})["standings"][0]["name"] == "Zoé"


def test_a_version_1_server_note_opens(tmp_path):
    shutil.copy(SAMPLES / "class-server-v1.json", tmp_path / "server.json")
    assert Note.read(tmp_path).port == 8765


def test_the_lan_address_is_a_real_adapters(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Wi-Fi": "192.168.1.20"}
    adapters |= {"Ethernet": "169.254.3.4", "unplugged": "10.0.0.2"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_big_letters_differ_and_fit_a_terminal():
    assert len({FONT[character] for character in CODE_CHARACTERS}) == len(CODE_CHARACTERS)
    for text in ("192.168.100.100:8765", "MMMMMM"):
        assert max(map(len, big_letters(text, 80).splitlines())) < 80


def test_the_data_goes_to_the_work_folder(tmp_path, monkeypatch):
    def default():
        parser = argparse.ArgumentParser()
        classroom.add_arguments(parser)
        return parser.parse_args([]).data

    monkeypatch.delenv("TORPEDO_EDU_FOLDER", raising=False)
    assert default() == default_work_folder() / "class-data"
    monkeypatch.setenv("TORPEDO_EDU_FOLDER", str(tmp_path))
    assert default() == tmp_path / "class-data"


def test_importing_the_client_starts_nothing():
    script = (
        "import sys, threading\n"
        "sys.addaudithook(lambda event, _: event == 'socket.__new__' and sys.exit('socket'))\n"
        "import torpedo_edu.classroom\n"
        "print(threading.active_count(), 'tornado' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "1",
        "False",
    ]


def test_the_server_is_no_descendant_of_the_kernel_that_started_it(tmp_path):
    before = set(psutil.Process().children(recursive=True))
    teacher = start_server(tmp_path, port=0)
    try:
        assert teacher.running and set(psutil.Process().children(recursive=True)) <= before
    finally:
        teacher.stop()


@pytest.mark.parametrize(("mine", "theirs"), [("", "127.0.0.1"), ("127.0.0.1", "")])
def test_a_port_is_busy_if_a_server_has_it_on_another_address(monkeypatch, refused, mine, theirs):
    class LenientSocket(socket.socket):
        """As on Windows and macOS, only the very same address is refused. It binds nothing."""

        def bind(self, address):
            if address == (theirs, 8765):
                raise OSError(errno.EADDRINUSE, "in use")

        def listen(self, backlog):
            pass

    monkeypatch.setattr(socket, "socket", LenientSocket)
    assert refused(running.listen, mine, 8765, None) == "busy_port"


def test_the_server_may_hold_a_connection_for_every_pupil():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        running.allow_many_connections()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 1000
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_a_server_of_the_first_release_that_outlives_an_update_is_noticed(tmp_path):
    with closing(sqlite3.connect(tmp_path / "server.lock", isolation_level=None)) as its_lock:
        assert not is_held(tmp_path)
        its_lock.execute("BEGIN EXCLUSIVE")
        assert is_held(tmp_path)
    assert not is_held(tmp_path)
