"""Which running code is the student's, and what its text is."""

import linecache
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from types import FrameType


def remember(source: str) -> str:
    """A file name to compile `source` under, by which its lines can be found later."""
    filename = f"<answer {sha256(source.encode(errors='replace')).hexdigest()[:12]}>"
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return filename


def source_of(filename: str) -> str:
    """The text of an answer, a notebook cell or a file; empty if it is not known."""
    return "".join(linecache.getlines(filename))


def line_of(filename: str, line: int | None) -> str:
    """One line of it, short enough to show."""
    return linecache.getline(filename, line or 0).rstrip()[:200]


@lru_cache(maxsize=1024)
def is_students(filename: str) -> bool:
    """All code is the student's but the kit's, Python's and the installed libraries'."""
    if filename.startswith("<"):
        return filename.startswith(("<answer", "<ipython-input"))
    path = Path(filename)
    return "site-packages" not in path.parts and not any(map(path.is_relative_to, _libraries()))


def callers(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame and those that called it, innermost first."""
    while frame:
        yield frame
        frame = frame.f_back


@cache
def _libraries() -> tuple[Path, ...]:
    return Path(__file__).parent.parent, Path(sysconfig.get_path("stdlib"))
