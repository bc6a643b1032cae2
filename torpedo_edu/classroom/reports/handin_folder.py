"""A folder of hand-ins, sorted into one progress for each pupil."""

import os
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path

from torpedo_edu.course.handin import MAX_BYTES, read_handin
from torpedo_edu.course.names import name_key
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.verdict import listed
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited

MAX_FILES = 10_000
SITTING_SECONDS = 30 * 60
REPORT_NAME = "class-report"
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "system volume information", "$recycle.bin"}


@dataclass(frozen=True)
class HandinFolder:
    """`skipped` pairs a file's name with the reason. `others` are plainly no hand-ins."""

    pupils: tuple[Progress, ...]
    files: int
    skipped: tuple[tuple[str, str], ...]
    others: tuple[str, ...]
    doubts: tuple[str, ...]


def read_handins(folder: Path, ignore: Collection[Path] = ()) -> HandinFolder:
    """Read a folder and its subfolders, or a single file."""
    if not folder.exists():
        message = _("There is no such folder: {folder}")
        raise NotationError("no_folder", message.format(folder=folder))
    skipped: list[tuple[str, str]] = []
    paths = list(islice(_files(folder, skipped), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        message = _("This folder holds over {limit} files. Choose the one with the hand-ins.")
        raise NotationError("too_many_files", message.format(limit=MAX_FILES))
    ignored = {path.resolve() for path in ignore}
    found, others = [], []
    for path in (path for path in paths if path.resolve() not in ignored):
        name = _shown(path, folder)
        try:
            if _may_be_handin(path):
                found.append((name, read_handin(read_limited(path, MAX_BYTES))))
            else:
                others.append(name)
        except NotationError as error:
            foreign = error.code == "wrong_format"
            skipped.append((name, _("This is not a hand-in.") if foreign else error.message))
        except OSError as error:
            skipped.append((name, error.strerror or str(error)))
    pupils, doubts = _by_pupil(found)
    return HandinFolder(tuple(pupils), len(found), tuple(skipped), tuple(others), tuple(doubts))


def _files(folder: Path, skipped: list[tuple[str, str]]) -> Iterator[Path]:
    def wanted(names: list[str]) -> list[str]:
        own = (".", "~$", REPORT_NAME + ".")
        return sorted(n for n in names if not n.startswith(own) and n.lower() not in CLUTTER)

    def refused(error: OSError) -> None:
        skipped.append((_shown(Path(error.filename), folder), error.strerror or str(error)))

    if folder.is_file():
        yield folder
        return
    for place, folders, files in os.walk(folder, onerror=refused):
        folders[:] = wanted(folders)
        yield from filter(Path.is_file, (Path(place, name) for name in wanted(files)))


def _shown(path: Path, folder: Path) -> str:
    name = path.name if path == folder else path.relative_to(folder).as_posix()
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _may_be_handin(path: Path) -> bool:
    """Mail programs and pupils change a file's ending."""
    start = read_limited(path, 200).replace(b"\0", b"")
    return ".json" in path.name.lower() or b'"torpedo-edu/' in start


def _by_pupil(found: list[tuple[str, Progress]]) -> tuple[list[Progress], list[str]]:
    named: defaultdict[str, list[tuple[str, Progress]]] = defaultdict(list)
    for file, progress in _relabelled(found):
        named[name_key(progress.student)].append((file, progress))
    pupils, doubts = [], []
    for key, files in sorted(named.items()):
        copies = _without_repeats(files)
        name, sources = copies[0][1].student, listed(file for file, _progress in copies)
        works = [progress for _file, progress in copies]
        if not key:
            label = _("No name ({file})")
            pupils += [replace(p, student=label.format(file=f)) for f, p in copies if p.tasks]
        elif len(works) == 1:
            pupils += works
        elif _at_once(works):
            pupils += [replace(each, student=f"{name} ({n})") for n, each in enumerate(works, 1)]
            message = _("{name}: written at the same time, so counted as different pupils: {files}")
            doubts.append(message.format(name=name, files=sources))
        else:
            pupils.append(_together(works))
            message = _("{name}: begun separately, and counted as one pupil: {files}")
            doubts.append(message.format(name=name, files=sources))
    return pupils, doubts


def _relabelled(found: list[tuple[str, Progress]]) -> Iterator[tuple[str, Progress]]:
    """What was handed in before a rename goes under the new name."""
    renamed = sorted((p for _file, p in found if p.renames), key=lambda each: each.renames)
    latest = {key: each for each in renamed for key in each.keys}
    for file, progress in found:
        later = [latest[key] for key in progress.keys if key in latest]
        named = max(later, key=lambda each: each.renames, default=progress)
        yield file, replace(progress, student=named.student)


def _without_repeats(files: list[tuple[str, Progress]]) -> list[tuple[str, Progress]]:
    """Earlier and later copies of one logbook become one."""
    groups: list[tuple[str, list[Progress]]] = []
    places: dict[object, int] = {}
    for file, progress in sorted(files, key=lambda each: -len(each[1].tasks)):
        signs = [*progress.keys, *((key, each.first_at) for key, each in progress.tasks.items())]
        known = (places[sign] for sign in signs if sign in places)
        place = min(known, default=len(groups)) if progress.tasks else 0
        if place == len(groups):
            groups.append((file, []))
        groups[place][1].append(progress)
        for sign in signs:
            places.setdefault(sign, place)
    return [(file, _together(copies)) for file, copies in groups]


def _together(works: list[Progress]) -> Progress:
    """Merged by halves, since a merge takes longer the more it already holds."""
    half = len(works) // 2
    return _together(works[:half]).merged(_together(works[half:])) if half else works[0]


def _at_once(works: list[Progress]) -> bool:
    """Nobody does the same task on two computers in the middle of one sitting."""
    moments = sorted((at, place) for place, work in enumerate(works) for at in _moments(work))
    for work in works:
        for start, end in pairwise(_moments(work)):
            if end - start < SITTING_SECONDS:
                between = range(bisect(moments, (start, len(works))), bisect(moments, (end, -1)))
                if any(work.tasks.keys() & works[moments[at][1]].tasks.keys() for at in between):
                    return True
    return False


def _moments(progress: Progress) -> list[float]:
    return sorted(at for each in progress.tasks.values() for at in (each.first_at, each.last_at))
