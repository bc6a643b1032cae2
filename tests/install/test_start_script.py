"""start.py's decisions, with a stand-in for venv and pip. CI runs the real ones."""

import ast
import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

from torpedo_edu.language import COMPLETE

SCRIPT = Path(__file__).parents[2] / "start.py"


class Computer:
    def __init__(self, root, monkeypatch):
        shutil.copy(SCRIPT, root)
        (root / "pyproject.toml").write_bytes(b"project.version = 1")
        spec = importlib.util.spec_from_file_location("start", root / "start.py")
        self.start = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.start)
        self.packages = self.start.VENV / "lib/python/site-packages"
        self.link = self.packages / "_torpedo_edu.pth"
        self.trouble = None
        monkeypatch.setattr(self.start.subprocess, "call", self.call)
        monkeypatch.setattr(self.start, "run_with_progress", self.call)
        monkeypatch.setattr(self.start, "succeeds", lambda *command: self.link.exists())
        monkeypatch.setattr(self.start, "hand_over", lambda *words: self.handed.extend(words))

    def call(self, command):
        self.steps.append(command[2])
        self.last_command = command
        self.packages.mkdir(parents=True, exist_ok=True)
        if command[2] == "pip":
            if self.trouble == "offline":
                return 1
            self.link.write_text(str(self.start.ROOT), encoding="utf-8")
            if self.trouble == "killed":
                raise KeyboardInterrupt
        return 0

    def run(self, *arguments, trouble=None):
        self.steps, self.handed, self.trouble = [], [], trouble
        self.start.main(list(arguments))
        return self.steps


@pytest.fixture
def computer(tmp_path, monkeypatch):
    (tmp_path / "Ádám").mkdir()
    monkeypatch.chdir(tmp_path)  # the script moves to its own folder
    return Computer(tmp_path / "Ádám", monkeypatch)


def test_only_the_first_run_installs_and_only_what_a_teacher_needs(computer):
    assert computer.run() == ["venv", "pip"]
    assert computer.last_command[-1] == "."
    assert computer.run("print", "--out", "x") == []
    assert computer.handed[-4:] == ["torpedo_edu", "print", "--out", "x"]


def test_testing_adds_its_tools_once(computer):
    computer.run()
    assert computer.run("test", "-k", "dice") == ["pip"]
    assert computer.last_command[-1] == ".[test]"
    assert {"pytest", "--nbval-lax", "dice"} <= set(computer.handed)
    assert computer.run("test") == computer.run() == []


def test_a_half_finished_installation_starts_afresh(computer):
    with pytest.raises(KeyboardInterrupt):
        computer.run(trouble="killed")
    (computer.packages / "half-written").touch()
    assert computer.run() == ["venv", "pip"]
    assert not (computer.packages / "half-written").exists()


def test_an_environment_that_lost_its_packages_is_made_again(computer):
    computer.run()
    shutil.rmtree(computer.packages)
    assert computer.run() == ["venv", "pip"]


def test_failing_to_add_tools_offline_leaves_the_kit_working(computer):
    computer.run()
    with pytest.raises(SystemExit, match="internet"):
        computer.run("test", trouble="offline")
    assert computer.run(trouble="offline") == []


def test_an_upgrade_installs_what_it_needs(computer):
    computer.run("test")
    (computer.start.ROOT / "pyproject.toml").write_bytes(b"project.version = 2")
    assert computer.run() == ["pip"]
    assert computer.run("test") == ["pip"]


def test_a_wheels_folder_replaces_the_internet(computer):
    computer.start.WHEELS.mkdir()
    computer.run()
    assert "--no-index" in computer.last_command


def test_the_link_to_the_clone_is_readable_in_any_encoding(computer):
    computer.run()
    link = computer.link.read_text(encoding="ascii").strip()
    assert (computer.packages / link).resolve() == computer.start.ROOT


def test_a_folder_that_cannot_be_written_gets_a_plain_message(computer):
    computer.start.VENV.touch()
    with pytest.raises(SystemExit, match="cannot write here"):
        computer.run()


@pytest.mark.parametrize(
    ("line", "said"), [("", "needs Python"), ("--lang hu", "kell"), ("--lang=ES", "necesita")]
)
def test_an_old_python_is_told_so_in_the_users_language(computer, monkeypatch, line, said):
    ast.parse(SCRIPT.read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(computer.start, "OLDEST_PYTHON", (99, 0))
    monkeypatch.setattr(sys, "argv", ["start.py", *line.split()])
    with pytest.raises(SystemExit, match=said):
        computer.run()


def test_every_text_is_in_every_language(computer):
    for text in computer.start.TEXTS.values():
        assert tuple(sorted(text)) == COMPLETE
        assert len({version.count("{}") for version in text.values()}) == 1
