import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torpedo_edu import RuleError
from torpedo_edu.cli import usb

CLONE = Path(__file__).parents[2]


def test_the_conda_environment_has_the_same_ranges_as_pyproject():
    def ranges(lines):
        needs = map(Requirement, lines)
        return {canonicalize_name(n.name).removesuffix("-base"): n.specifier for n in needs}

    project = tomllib.loads((CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((CLONE / "environment.yml").read_bytes())
    *from_conda, from_pip = environment["dependencies"]
    *from_pip, kit = from_pip["pip"]
    assert kit == "-e ."
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    wanted = [*project["dependencies"], "pip", f"python{project['requires-python']}"]
    assert ranges(from_conda + from_pip) == ranges(wanted)


@pytest.fixture
def clone(tmp_path):
    for name in ("start.py", "notebooks/en/00.ipynb", ".venv/python", ".git/HEAD"):
        (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "clone" / name).touch()
    return tmp_path / "clone"


def test_the_stick_gets_the_kit_without_this_computers_environment(clone, tmp_path):
    for _again in range(2):
        kit = usb.copy_kit(tmp_path / "stick", clone)
    assert sorted(path.name for path in kit.iterdir()) == ["notebooks", "start.py", "wheels"]


def test_the_stick_is_never_made_inside_the_kit_or_over_other_files(clone, tmp_path):
    (tmp_path / "torpedo-edu").mkdir()
    (tmp_path / "torpedo-edu/start.py").write_bytes(b"mine")
    for folder in (clone / "stick", tmp_path):
        with pytest.raises(RuleError):
            usb.copy_kit(folder, clone)
    assert (tmp_path / "torpedo-edu/start.py").read_bytes() == b"mine"


def test_a_stick_needs_no_permissions_and_gets_no_pupils_work(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    for name in ("lessons/pages/progress/en.md", "en/progress/zoe.json", "class-data/server.json"):
        (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "clone" / name).touch()
    monkeypatch.setattr("os.chmod", refuse)
    kit = usb.copy_kit(tmp_path / "stick", tmp_path / "clone")
    assert [path.name for path in kit.rglob("*") if path.is_file()] == ["en.md"]


def test_the_stick_has_the_tests_sample_work_folders(tmp_path):
    samples = usb.copy_kit(tmp_path) / "tests/samples"
    assert list(samples.glob("*/progress/*.json")) and list(samples.glob("*/hand-ins/*.json"))
