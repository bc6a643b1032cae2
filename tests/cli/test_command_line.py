import errno
import os
import socket
import subprocess
import sys

import pytest

from torpedo_edu.cli import MODULES, main, start
from torpedo_edu.cli.console import system_language

LOCALE_VARIABLES = ("TORPEDO_EDU_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture
def started(monkeypatch):
    """The options of each `start`, which goes no further."""
    calls = []
    monkeypatch.setattr(start, "run", lambda options: calls.append(options) or 0)
    return calls


@pytest.mark.parametrize(
    "line",
    [
        "work --lang hu --teacher",
        "start work --lang=HU --teacher",
        "--lang magyar start --teacher work",
    ],
)
def test_start_is_the_default_command_and_lang_may_stand_anywhere(started, line):
    assert main(line.split()) == 0
    (options,) = started
    assert (options.folder.name, options.lang, options.teacher) == ("work", "hu", True)


@pytest.mark.parametrize("command", MODULES)
def test_every_command_has_help_in_the_users_language(command, capsys):
    assert main([command, "--help", "--lang", "es"]) == 0
    assert capsys.readouterr().out.startswith(f"uso: torpedo-edu {command}")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("pritn", "Did you mean “print”?"),
        ("Doctor", "Did you mean “doctor”?"),
        ("help", "Did you mean “--help”?"),
        ("--lang de", "en, es, hu"),
        ("--port 70000", "up to 65535"),
        ("--port x --lang hu", "legfeljebb 65535"),
        ("--techer --lang hu", "ezt nem értem: --techer"),
        ("--port --lang es", "debe ir seguido de un valor"),
    ],
)
def test_a_mistyped_line_is_explained_and_starts_nothing(started, capsys, line, said):
    assert main(line.split()) != 0
    assert said in capsys.readouterr().err
    assert not started


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "hu_HU.UTF-8"}, "hu"),
        ({"LANG": "es_MX"}, "es"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "hu_HU", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "es:en"}, "es"),
        ({"LANG": "es_ES", "TORPEDO_EDU_LANG": "hu"}, "hu"),
    ],
)
def test_the_language_is_the_systems_else_english(monkeypatch, variables, lang):
    for name in LOCALE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == lang


def test_a_busy_port_is_named(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main([str(tmp_path), "--port", str(port)]) == 1
    assert f"Port {port} is busy" in capsys.readouterr().err


def test_when_the_usual_port_is_busy_another_is_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(start, "USUAL_PORT", taken.getsockname()[1])
        assert start.free_port(None) not in (0, start.USUAL_PORT)


def test_a_file_in_place_of_the_work_folder_gets_a_plain_message(tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"mine")
    assert main([str(tmp_path / "notes"), "--port", "0"]) == 1
    assert "a file where a folder should be" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "said"),
    [(errno.EROFS, "may not write"), (errno.EACCES, "may not write"), (errno.ENOSPC, "is full")],
)
def test_what_the_system_refuses_is_said_plainly(monkeypatch, capsys, code, said):
    def refuse(options):
        raise OSError(code, "jargon", "E:/work")

    monkeypatch.setattr(start, "run", refuse)
    assert main([]) == 1
    error = capsys.readouterr().err
    assert error.startswith("E:/work: ") and said in error


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("ascii", "Ellenorzi a telepitest"), ("cp1252", "Ellenorzi a telepítést")],
)
def test_a_narrow_console_gets_the_nearest_letters(encoding, said):
    narrow = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": encoding}
    command = [sys.executable, "-m", "torpedo_edu", "--help", "--lang", "hu"]
    assert said in subprocess.check_output(command, env=os.environ | narrow).decode(encoding)
