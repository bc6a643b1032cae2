"""start.py's decisions, with a stand-in for venv and pip. CI runs the real ones."""

import ast
import importlib.util
import shutil
import sys
from importlib.metadata import files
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
        self.venv = self.start.ROOT / ".venv"
        self.packages = self.venv / "lib/python/site-packages"
        self.link = self.packages / "_torpedo_edu.pth"
        self.trouble = None
        monkeypatch.setattr(self.start.subprocess, "call", self.call)
        monkeypatch.setattr(self.start, "run_with_progress", self.call)
        monkeypatch.setattr(self.start, "succeeds", self.succeeds)
        monkeypatch.setattr(self.start, "output_of", lambda *command: "")
        monkeypatch.setattr(self.start, "longest_path", lambda: None)
        monkeypatch.setattr(self.start.os, "environ", {"TORPEDO_EDU_LANG": "en"})
        monkeypatch.setattr(self.start, "hand_over", lambda *words: self.handed.extend(words))

    def succeeds(self, python, *_arguments):
        """An environment runs only for the account whose Python made it."""
        venv = python.parents[1]
        made_by = "".join(each.read_text("utf-8") for each in venv.glob("pyvenv.cfg"))
        return any(venv.rglob("*.pth")) and str(self.start.BASE_PYTHON.parent) in made_by

    def call(self, command, _log=None):
        self.steps.append(command[2])
        self.last_command = command
        venv = command[3] if command[2] == "venv" else Path(command[0]).parents[1]
        link = venv / self.link.relative_to(self.venv)
        link.parent.mkdir(parents=True, exist_ok=True)
        if command[2] == "venv":
            (venv / "pyvenv.cfg").write_text(f"home = {command[0].parent}\n", encoding="utf-8")
        else:
            if self.trouble == "offline":
                return 1
            link.write_text(str(self.start.ROOT), encoding="utf-8")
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


def test_a_second_account_with_another_python_never_touches_the_first_ones(computer):
    computer.run()
    first = computer.start.BASE_PYTHON
    computer.start.BASE_PYTHON = Path("/Users/Bea/Python/python")
    with pytest.raises(SystemExit, match="internet"):
        computer.run(trouble="offline")
    assert computer.run() == ["venv", "pip"] and computer.handed[0] != computer.venv
    assert computer.run() == []
    computer.start.BASE_PYTHON = first
    assert computer.run(trouble="offline") == [] and computer.handed[0] == computer.venv


def test_a_32_bit_python_and_a_long_path_are_named_before_anything_is_tried(computer, monkeypatch):
    room = len(str(computer.venv)) + computer.start.DEEPEST_FILE
    monkeypatch.setattr(computer.start, "longest_path", lambda: room - 1)
    with pytest.raises(SystemExit, match=f"too long.* {len(str(computer.start.ROOT)) - 1} fit"):
        computer.run()
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match="32-bit"):
        computer.run()
    assert computer.steps == []


def test_no_installed_file_lies_deeper_than_the_path_check_allows(computer):
    paths = [path for name in ("jupyterlab", "jupyterlab-widgets") for path in files(name)]
    assert max(len(f"/Lib/site-packages/{path}") for path in paths) <= computer.start.DEEPEST_FILE


def test_pip_is_given_the_systems_certificates_unless_it_has_its_own(computer, monkeypatch):
    monkeypatch.setattr(computer.start, "system_certificates", lambda: "THE SCHOOL'S")
    settings = computer.start.os.environ
    computer.run()
    assert "THE SCHOOL'S" in Path(settings["PIP_CERT"]).read_text(encoding="utf-8")
    settings["PIP_CERT"] = "mine.pem"
    computer.run("test")
    assert settings["PIP_CERT"] == "mine.pem"


def test_a_wheels_folder_replaces_the_internet(computer):
    computer.start.WHEELS.mkdir()
    computer.run()
    assert "--no-index" in computer.last_command


def test_the_link_to_the_clone_is_readable_in_any_encoding(computer):
    computer.run()
    link = computer.link.read_text(encoding="ascii").strip()
    assert (computer.packages / link).resolve() == computer.start.ROOT


def test_a_folder_that_cannot_be_written_gets_a_plain_message(computer):
    computer.venv.touch()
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
