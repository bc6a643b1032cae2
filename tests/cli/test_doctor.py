import json
import shutil

from torpedo_edu.cli import doctor, main
from torpedo_edu.cli.doctor import Finding
from torpedo_edu.jupyter.lab import environment
from torpedo_edu.jupyter.lab.environment import OLD_STARTUP, VIEW


def test_a_sound_installation_passes_and_nothing_is_created(tmp_path, monkeypatch, capsys):
    (tmp_path / "hu").mkdir()
    (tmp_path / "hu/00.ipynb").touch()
    monkeypatch.setattr(doctor, "bundled", lambda name: tmp_path)
    assert main(["doctor", str(tmp_path / "work"), "--lang", "hu"]) == 0
    assert capsys.readouterr().out.count("[rendben]") == 7
    assert not (tmp_path / "work").exists()


def test_each_problem_comes_with_its_remedy(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr(doctor, "bundled", lambda name: tmp_path)
    monkeypatch.setattr(doctor, "check_kernel", lambda: Finding("Kernel", ""))
    monkeypatch.setattr(doctor, "requires", lambda name: ["ipycanvas>=99", "not-installed-here"])
    monkeypatch.setitem(doctor.EXTENSIONS, "absent-extension", "its-package")
    assert main(["doctor", str(tmp_path / "file" / "work")]) == 1
    said = capsys.readouterr().out
    assert said.count("[PROBLEM]") == 4
    for clue in ("ipycanvas>=99 not-installed-here", "its-package", "Download", "another folder"):
        assert clue in said


def test_an_extension_that_was_turned_off_is_found(tmp_path):
    settings = tmp_path / "etc/jupyter/labconfig/page_config.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"disabledExtensions": {"ipycanvas": True}}), encoding="utf-8")
    assert "labextension enable ipycanvas" in doctor.check_extensions(tmp_path).remedy


def test_a_view_that_is_damaged_or_turned_off_is_found(tmp_path, monkeypatch):
    settings = tmp_path / "etc/jupyter/labconfig/page_config.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"disabledExtensions": {VIEW: True}}), encoding="utf-8")
    assert f"labextension enable {VIEW}" in doctor.check_view(tmp_path).remedy
    shutil.copytree(environment.EXTENSIONS, tmp_path / "copy", ignore=lambda *_: ["static"])
    monkeypatch.setattr(environment, "EXTENSIONS", tmp_path / "copy")
    assert "Download" in doctor.check_view(tmp_path).remedy


def test_an_earlier_installation_loses_its_start_up_file_and_gets_the_view(tmp_path):
    old, stale = tmp_path / OLD_STARTUP, tmp_path / f"share/jupyter/labextensions/{VIEW}/old.js"
    for path in (old, old.with_name("theirs.py"), stale):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert not doctor.check_view(tmp_path).remedy
    assert [path.name for path in old.parent.iterdir()] == ["theirs.py"]
    assert environment.has_this_view(tmp_path) and not stale.exists()
    old.mkdir()
    assert str(old) in doctor.check_view(tmp_path).seen


def test_a_kernel_that_cannot_load_the_games_is_a_problem():
    finding = doctor.check_kernel("import a_missing_widget")
    assert finding.remedy and "a_missing_widget" in finding.seen


def test_a_work_folder_on_a_drive_that_is_not_there_is_a_problem(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor.os.path, "lexists", lambda place: False)
    assert "no such file or folder" in doctor.check_work_folder(tmp_path / "E" / "work").seen


def test_trying_the_work_folder_leaves_nothing_in_it(tmp_path):
    assert not doctor.check_work_folder(tmp_path).remedy and not list(tmp_path.iterdir())
