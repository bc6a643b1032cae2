"""`python start.py usb FOLDER`: a copy of the kit with every package that it needs.

pip can download for another system, but it chooses the dependencies of the system that it runs on,
and would leave Windows without pywinpty. So uv makes the list, and pip only fetches it.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from torpedo_edu.cli import run_plainly
from torpedo_edu.cli.console import whole_path
from torpedo_edu.cli.site import show_progress
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.site.pieces import carry
from torpedo_edu.storage import write_atomically

CLONE = Path(__file__).resolve().parents[2]
LEFT_BEHIND = {"__pycache__", "dist", "node_modules", "wheels"}
# Notebooks that were run inside the kit's folder leave pupils' work there, and the class's secrets.
PERSONAL = {"class-data", "hand-ins", "progress", "saved-games"}
_LINUX = [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 29)] + ["manylinux2014_x86_64"]
# Each system as uv names it, and the wheels that pip may take for it.
SYSTEMS = {
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "linux": ("x86_64-manylinux_2_28", _LINUX),
    "mac": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "mac-intel": ("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
}


def this_system() -> str:
    if platform.system() == "Darwin":
        return "mac" if platform.machine() == "arm64" else "mac-intel"
    return "windows" if platform.system() == "Windows" else "linux"


def prepare(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python start.py usb",
        description=_("Make a copy of the kit that installs with no internet."),
    )
    parser.add_argument("folder", type=whole_path, metavar=_("FOLDER"))
    parser.add_argument(
        "--system",
        nargs="+",
        choices=SYSTEMS,
        default=sorted({"windows", this_system()}),
        help=_("the pupils' systems (default: Windows and this computer's)"),
    )
    parser.add_argument(
        "--python",
        nargs="+",
        metavar="3.N",
        choices=[f"3.{minor}" for minor in range(11, max(16, sys.version_info.minor + 1))],
        default=["{}.{}".format(*sys.version_info)],
        help=_("the pupils' Python versions (default: this computer's)"),
    )
    options = parser.parse_args(words)
    kit = copy_kit(options.folder)
    for system, python in product(options.system, options.python):
        print(_("Downloading: {system}, Python {python}").format(system=system, python=python))
        add_wheels(kit / "wheels", system, python)
    carry(kit / "wheels/site", show_progress)
    print(_("Ready, and checked to be complete for these:"))
    print((kit / "wheels/CONTENTS.txt").read_text(encoding="utf-8"))
    print(_("Copy this folder to each computer, and run start.py in it: {kit}").format(kit=kit))
    return 0


def copy_kit(folder: Path, clone: Path = CLONE) -> Path:
    kit = folder / "torpedo-edu"
    if kit.is_relative_to(clone):
        raise RuleError("inside_kit", _("Choose a folder outside the kit's own."))
    if (kit / ".git").exists() or (any(kit.glob("*")) and not (kit / "wheels").is_dir()):
        message = _("Something else is already here, and would be overwritten: {folder}")
        raise RuleError("folder_taken", message.format(folder=kit))
    (kit / "wheels").mkdir(parents=True, exist_ok=True)
    _copy_contents(clone, kit)
    with suppress(OSError):
        (kit / "teacher.command").chmod(0o755)
    return kit


def requirements(clone: Path = CLONE) -> list[str]:
    """What the kit needs to run, and what pip needs to install it in place."""
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))
    return [*project["project"]["dependencies"], *project["build-system"]["requires"], "editables"]


def add_wheels(wheels: Path, system: str, python: str, needs: Sequence[str] = ()) -> None:
    """Download, then prove that the folder alone satisfies the requirements on that system."""
    uv_name, tags = SYSTEMS[system]
    only_wheels = ["--python-version", python, "--only-binary", ":all:"]
    with tempfile.TemporaryDirectory() as scratch:
        wanted, pinned = Path(scratch, "wanted.in"), Path(scratch, "pinned.txt")
        wanted.write_text("\n".join(needs or requirements()), encoding="utf-8")
        resolve = ["uv", "pip", "compile", str(wanted), "--quiet", "--python-platform", uv_name]
        resolve += [*only_wheels, "--output-file", str(pinned)]
        _call(*resolve)
        download = ["pip", "download", "--no-deps", "--disable-pip-version-check", "--quiet"]
        download += [*only_wheels, *(f"--platform={tag}" for tag in tags)]
        _call(*download, "--requirement", str(pinned), "--dest", str(wheels))
        _call(*resolve, "--offline", "--no-index", "--find-links", str(wheels))
    contents = wheels / "CONTENTS.txt"
    listed = contents.read_text(encoding="utf-8").splitlines() if contents.exists() else []
    write_atomically(contents, "\n".join(sorted({*listed, f"{system}, Python {python}"})) + "\n")


def _copy_contents(source: Path, target: Path) -> None:
    """Not copytree: it sets each folder's permissions, which a USB stick may refuse."""
    target.mkdir(exist_ok=True)
    # One of the course's pages is called "progress", and the tests have sample work folders.
    is_ours = source.name == "pages" or source.parts[-3:-1] == ("tests", "samples")
    unwanted = LEFT_BEHIND if is_ours else LEFT_BEHIND | PERSONAL
    for path in source.iterdir():
        if not path.name.startswith(".") and path.name not in unwanted:
            copy = _copy_contents if path.is_dir() else shutil.copyfile
            copy(path, target / path.name)


def _call(*module_and_arguments: str) -> None:
    # uv trusts a school's own certificate only when told to.
    settings = {"UV_SYSTEM_CERTS": "1", **os.environ}
    if subprocess.call([sys.executable, "-m", *module_and_arguments], env=settings):
        message = _("The download stopped; the cause is above. Run the command again to go on.")
        raise RuleError("download_failed", message)


if __name__ == "__main__":
    sys.exit(run_plainly(prepare, sys.argv[1:]))
