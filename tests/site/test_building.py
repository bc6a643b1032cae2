"""What `torpedo-edu site` writes. JupyterLite and Python are left out: browser/ tests those."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from torpedo_edu.authoring.folders import new_lesson
from torpedo_edu.cli import main
from torpedo_edu.site import building, site_files
from torpedo_edu.site.manifest import SiteFolder

SAMPLE = Path(__file__).parents[1] / "samples/site-v1.json"


@pytest.fixture(autouse=True)
def no_pieces(monkeypatch):
    monkeypatch.setattr(building, "fetch", lambda *_pieces: {})
    monkeypatch.setattr(building.lite, "lite_files", lambda _pieces: {"bundle.js": b"lite"})
    python = {"runtime.pack": b"wasm", "base.pack": b"python"}
    monkeypatch.setattr(building.packs, "python_files", lambda _pieces: python)


def packed_names(out):
    (pack,) = out.glob("*/kit.pack")
    return [name for name, _size in json.loads(gzip.decompress(pack.read_bytes()).split(b"\n")[0])]


def test_a_site_has_the_chosen_languages_course_and_lessons_and_no_teachers_pages(tmp_path, capsys):
    out, own = tmp_path / "year 5", tmp_path / "own"
    new_lesson(own / "90-spirals", "hu")
    command = ["site", "--out", str(out), "--lang", "EN, Magyar", "--course", "cadets"]
    assert main([*command, "--lessons", str(own)]) == 0
    assert "90% Packing the lessons" in capsys.readouterr().out
    files = site_files(out)
    written = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    assert written == {*files, "site.json"}
    assert {path.name for path in out.glob("*/files/*")} == {"en", "hu"}
    packed = packed_names(out)
    assert {"work/course.toml", "work/hu/.lessons/90-spirals/lesson.toml"} <= set(packed)
    assert [name for name in [*files, *packed] if "/teacher/" in name or "/server/" in name] == []
    (home,) = out.glob("*/home-hu.json")
    assert json.loads(home.read_bytes())["words"]["who"] == "Ki van itt?"
    assert gzip.decompress(home.with_suffix(".json.gz").read_bytes()) == home.read_bytes()

    assert main([*command, "--lessons", str(own)]) == 0
    assert "%" not in capsys.readouterr().out
    (script,) = out.glob("lite-*/bundle.js")
    script.write_bytes(b"l")
    (out / "notes.txt").write_text("The teacher's own", encoding="utf-8")
    assert main(["site", "--out", str(out), "--lang", "en"]) == 0
    assert script.read_bytes() == b"lite"
    assert not home.parent.exists()
    assert (out / "notes.txt").exists()


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["--out", "own"], "would be overwritten"),
        (["--lang", "en,klingon"], "does not speak “klingon”"),
        (["--course", "cadest"], "cadets"),
        (["--lessons", "nowhere"], "There is no lesson in"),
        (["--lessons", "own", "--lang", "en"], "90-spirals is not written in"),
    ],
)
def test_a_slip_is_refused_before_anything_is_written(
    words, refusal, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    new_lesson(tmp_path / "own/90-spirals", "hu")
    assert main(["site", "--out", "site", *words]) == 1
    assert refusal in capsys.readouterr().err
    assert not list(tmp_path.rglob("site.json"))


def test_only_listed_files_inside_the_site_are_ever_deleted(tmp_path):
    (out := tmp_path / "site").mkdir()
    shutil.copy(SAMPLE, out / "site.json")
    assert site_files(out) == {"index.html": 4, "kit-0123456789/kit.pack": 3}
    (out / "site.json").write_bytes(SAMPLE.read_bytes().replace(b"index.html", b"../thesis.txt"))
    (tmp_path / "thesis.txt").touch()
    SiteFolder(out).finish("page")
    assert (tmp_path / "thesis.txt").exists()
