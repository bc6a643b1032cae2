"""The downloads that the site is made of. They are pinned in pieces.txt, and kept once fetched."""

import hashlib
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.storage import write_atomically

PINS = Path(__file__).with_name("pieces.txt")
CACHE_VARIABLE = "TORPEDO_EDU_CACHE"
# Where the USB stick has them.
CARRIED = Path(__file__).resolve().parents[2] / "wheels" / "site"
NPM = "https://registry.npmjs.org"
BROWSER = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:"]

# Hears a line of words for each stage, and the share of the whole that is done.
Progress = Callable[[str, float], object]


@dataclass(frozen=True)
class Piece:
    """A wheel from PyPI, or a package from npm."""

    sha256: str
    file: str

    @property
    def name(self) -> str:
        return self.file.partition("-")[0]

    @property
    def version(self) -> str:
        return self.file.removesuffix(".tgz").split("-")[1]

    def whole_in(self, folder: Path) -> bool:
        try:
            return hashlib.sha256((folder / self.file).read_bytes()).hexdigest() == self.sha256
        except OSError:
            return False

    def find(self) -> Path | None:
        """A copy on this computer that is not damaged."""
        homes = (cache_folder() / "pieces", CARRIED)
        return next((home / self.file for home in homes if self.whole_in(home)), None)


def pinned(pins: Path = PINS) -> list[Piece]:
    lines = pins.read_text(encoding="utf-8").splitlines()
    return [Piece(*line.split()) for line in lines if line and not line.startswith("#")]


def cache_folder() -> Path:
    """This user's folder for what the kit can fetch or build again."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen)
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    named = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME")
    return Path(named or Path.home() / usual) / "torpedo-edu"


def has_pieces() -> bool:
    """Whether the site can be built with no internet."""
    return all(piece.find() for piece in pinned())


def fetch(pieces: Sequence[Piece], progress: Progress) -> dict[str, Path]:
    """Each piece's file, by name. What is missing or damaged is downloaded."""
    found = {}
    for done, piece in enumerate(pieces):
        if not (path := piece.find()):
            progress(_("Downloading {name}").format(name=piece.name), done / len(pieces))
            path = _download(piece)
        found[piece.name] = path
    return found


def carry(folder: Path, progress: Progress) -> None:
    """Copy every piece into the folder of a USB stick."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in fetch(pinned(), progress).values():
        shutil.copyfile(path, folder / path.name)


def _download(piece: Piece) -> Path:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            (_from_npm if piece.file.endswith(".tgz") else _from_pypi)(piece, scratch)
        except (OSError, HTTPException, ValueError) as error:
            message = _(
                "{name} could not be downloaded. The browser edition needs the internet once: "
                "connect, and try again. What has arrived is kept. The cause: {cause}"
            )
            cause = getattr(error, "reason", error)
            raise RuleError(
                "download_failed", message.format(name=piece.name, cause=cause)
            ) from None
        if not piece.whole_in(scratch):
            message = _("{name} arrived damaged, and was thrown away. Try again.")
            raise RuleError("download_damaged", message.format(name=piece.name))
        path = cache_folder() / "pieces" / piece.file
        write_atomically(path, (scratch / piece.file).read_bytes())
    return path


def _from_pypi(piece: Piece, folder: Path) -> None:
    """pip knows the school's mirror, proxy and certificates. Its cache may keep a damaged file."""
    command = [sys.executable, "-m", "pip", "download", f"{piece.name}=={piece.version}", *BROWSER]
    command += ["--no-deps", "--no-cache-dir", "--retries=2", "--no-input", "--quiet"]
    command += ["--disable-pip-version-check", "--dest", str(folder)]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if "No module named pip" in ran.stderr:
        message = _("This Python has no pip. Run this first: {command}")
        raise RuleError("no_pip", message.format(command=f'"{sys.executable}" -m ensurepip'))
    if ran.returncode and not re.search("DO NOT MATCH THE HASHES|is invalid", ran.stderr):
        raise OSError(ran.stderr.strip().rpartition("\n")[2])


def _from_npm(piece: Piece, folder: Path) -> None:
    context = ssl.create_default_context()
    # A Mac's Python comes with no certificates. JupyterLab brings these.
    with suppress(ImportError):
        import certifi

        context.load_verify_locations(certifi.where())
    address = f"{_npm_registry().rstrip('/')}/{piece.name}/-/{piece.file}"
    with urlopen(address, timeout=60, context=context) as reply:
        (folder / piece.file).write_bytes(reply.read())


def _npm_registry() -> str:
    """As npm would choose it, which need not be installed."""
    for name, value in os.environ.items():
        if name.lower() == "npm_config_registry" and value:
            return value
    with suppress(OSError):
        settings = (Path.home() / ".npmrc").read_text(encoding="utf-8-sig", errors="replace")
        if found := re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", settings, re.MULTILINE):
            return str(found[-1])
    return NPM
