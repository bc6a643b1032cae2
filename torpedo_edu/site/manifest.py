"""A site's folder, and `site.json`, which lists the files that the kit wrote there."""

import gzip
import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.language import _
from torpedo_edu.storage import dump_record, load_record, read_limited, write_atomically

MANIFEST = "site.json"
COMPRESSIBLE = (".html", ".js", ".css", ".json", ".ipynb", ".svg")

Files = dict[str, bytes]


def site_files(out: Path) -> dict[str, int]:
    """The size of each of the site's files, by its path. X.gz is X, for sending compressed."""
    try:
        files = load_record(read_limited(out / MANIFEST), "site", 1).get("files")
    except (OSError, NotationError):
        return {}
    listed = files.items() if isinstance(files, dict) else ()
    return {name: size for name, size in listed if _stays_inside(name)}


def fingerprint(*parts: Mapping[str, bytes] | str) -> str:
    """For the name of a folder whose content never changes, so that browsers may keep it."""
    digest = hashlib.sha256()
    for part in parts:
        for name, content in [(part, b"")] if isinstance(part, str) else sorted(part.items()):
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:10]


def read_folder(folder: Path, prefix: str = "", without: Iterable[str] = ()) -> Files:
    """All that is not hidden, by its path after `prefix`."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        prefix + name: path.read_bytes()
        for name, path in sorted(paths.items())
        if not name.startswith(tuple(without))
        if "/." not in f"/{name}" and "__pycache__" not in name and path.is_file()
    }


class SiteFolder:
    """A new edition goes in beside the old, which works until `finish` takes it away."""

    def __init__(self, out: Path) -> None:
        self._out, self._before = out, site_files(out)
        self._now: dict[str, int] = {}
        others = any(not path.name.startswith(".") for path in out.glob("*"))
        if out.is_file() or (others and not (out / MANIFEST).is_file()):
            message = _("Something else is already here, and would be overwritten: {folder}")
            raise RuleError("folder_taken", message.format(folder=out))

    def has(self, part: str) -> bool:
        """Whether this folder of the site is whole. If so, it stays."""
        files = {name: size for name, size in self._before.items() if name.startswith(f"{part}/")}
        try:
            whole = all((self._out / name).stat().st_size == size for name, size in files.items())
        except OSError:
            return False
        if whole:
            self._now |= files
        return whole and bool(files)

    def add(self, part: str, files: Files) -> None:
        files = _with_compressed({f"{part}/{name}": content for name, content in files.items()})
        self._now |= {name: len(content) for name, content in files.items()}
        # Listed first: after a crash the next run finds them short or missing, and writes them.
        self._list(self._before | self._now)
        for name, content in files.items():
            (self._out / name).parent.mkdir(parents=True, exist_ok=True)
            (self._out / name).write_bytes(content)

    def finish(self, page: str) -> None:
        """Put the new page in place, and delete what only the old one needed."""
        # The class server answers this address itself. Any other server has no class.
        top = {"class.json": b"null", **_with_compressed({"index.html": page.encode()})}
        for name, content in top.items():
            self._now[name] = len(content)
            if not (self._out / name).is_file() or (self._out / name).read_bytes() != content:
                write_atomically(self._out / name, content)
        for name in self._before.keys() - self._now.keys():
            (self._out / name).unlink(missing_ok=True)
            with suppress(OSError):
                for folder in Path(name).parents[:-1]:
                    (self._out / folder).rmdir()
        if self._now != self._before:
            self._list(self._now)

    def _list(self, files: dict[str, int]) -> None:
        write_atomically(self._out / MANIFEST, dump_record("site", 1, {"files": files}, indent=0))


def _with_compressed(files: Files) -> Files:
    return files | {
        f"{name}.gz": gzip.compress(content, 6, mtime=0)
        for name, content in files.items()
        if name.endswith(COMPRESSIBLE)
    }


def _stays_inside(name: str) -> bool:
    return not {"", ".."} & set(name.split("/")) and not {"\\", ":"} & set(name)
