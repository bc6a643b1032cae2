"""The site's downloads, from a registry on this computer."""

import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from torpedo_edu.errors import RuleError
from torpedo_edu.site import pieces
from torpedo_edu.site.pieces import Piece, fetch, pinned

RUNTIME = Piece(hashlib.sha256(b"runtime").hexdigest(), "pyodide-1.2.3.tgz")


def quiet(_words, _share):
    pass


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The file that a school's npm mirror gives out."""
    file = tmp_path / "mirror/pyodide/-" / RUNTIME.file
    file.parent.mkdir(parents=True)
    file.write_bytes(b"runtime")
    monkeypatch.setenv(pieces.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr(pieces, "CARRIED", tmp_path / "stick")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.delenv("npm_config_registry", raising=False)
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield file
        server.shutdown()


def test_a_piece_is_downloaded_once_and_again_only_if_its_copy_is_damaged(registry):
    told = []
    for _run in range(2):
        path = fetch([RUNTIME], lambda words, _share: told.append(words))["pyodide"]
    assert told == ["Downloading pyodide"]
    path.write_bytes(b"runtim")
    assert fetch([RUNTIME], quiet)["pyodide"].read_bytes() == b"runtime"


def test_a_failed_or_damaged_download_is_told_plainly_and_the_next_run_heals_it(registry):
    registry.unlink()
    with pytest.raises(RuleError, match=r"pyodide could not be downloaded.*not found"):
        fetch([RUNTIME], quiet)
    registry.write_bytes(b"<h1>Log in to the school's Wi-Fi</h1>")
    with pytest.raises(RuleError, match="pyodide arrived damaged"):
        fetch([RUNTIME], quiet)
    assert RUNTIME.find() is None
    registry.write_bytes(b"runtime")
    assert fetch([RUNTIME], quiet)["pyodide"].read_bytes() == b"runtime"


def test_a_usb_stick_carries_the_pieces_to_a_computer_with_no_internet(
    registry, tmp_path, monkeypatch
):
    monkeypatch.setattr(pieces, "pinned", lambda: [RUNTIME])
    assert not pieces.has_pieces()
    pieces.carry(pieces.CARRIED, quiet)
    registry.unlink()
    monkeypatch.setenv(pieces.CACHE_VARIABLE, str(tmp_path / "another cache"))
    assert pieces.has_pieces()
    assert fetch([RUNTIME], quiet) == {"pyodide": pieces.CARRIED / RUNTIME.file}


def test_a_wheel_comes_from_where_the_users_pip_looks(registry, monkeypatch):
    wheel = registry.with_name("periscope-1.0-py3-none-any.whl")
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr("periscope-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        about = "Metadata-Version: 2.1\nName: periscope\nVersion: 1.0\n"
        files.writestr("periscope-1.0.dist-info/METADATA", about)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheel.parent.as_uri())
    piece = Piece(hashlib.sha256(wheel.read_bytes()).hexdigest(), wheel.name)
    assert fetch([piece], quiet)["periscope"].read_bytes() == wheel.read_bytes()


def test_every_piece_is_pinned_once():
    assert len({piece.name for piece in pinned()}) == len(pinned()) > 0
    assert all(len(bytes.fromhex(piece.sha256)) == 32 for piece in pinned())
