"""Brings work that stands only in notebook files into a record. The files stay as they are."""

import hashlib
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from torpedo_edu.course.catalogue import TRAVELLING, kits_own, lesson_folders, readable
from torpedo_edu.course.file_names import file_stem
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.logbook import NOBODY, Logbook, home
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.sheets import KINDS, Plain, added_cells, digest, is_built, plain
from torpedo_edu.course.task import bare
from torpedo_edu.folders import bundled
from torpedo_edu.language import _, languages
from torpedo_edu.storage import read_limited

MAX_NOTEBOOK_BYTES = 50_000_000
# The digests of the code cells that earlier editions were shipped with.
SHIPPED = Path(__file__).with_name("shipped_cells.txt")
_OPENING = re.compile(r"""open_lesson\(\s*["']([^"']+)["']([^)]*)""")
_TASK_CELL = re.compile(r"\s*%+ *task[ \t]+([\w-]+).*\n?", re.IGNORECASE)
_PLUMBING = re.compile(r"from torpedo_edu import (open_|set_lang)|open_lesson\(|finish_lesson\(")


def harvest(folder: Path) -> dict[Path, str]:
    """The notebooks that held such work, and whose it now is. Pupils are asked about ""."""
    computer, found = Logbook("", folder, NOBODY), {}
    for file in sorted(file for lang in languages() for file in (folder / lang).glob("*.ipynb")):
        name = file.relative_to(folder).as_posix()
        try:
            content = read_limited(file, MAX_NOTEBOOK_BYTES) if file.is_file() else b""
            edition, original = (
                hashlib.sha256(content).hexdigest()[:16],
                bundled("notebooks") / name,
            )
            clean = original.is_file() and original.read_bytes() == content
            if not clean and computer.kept(f"read/{name}") != edition:
                if owner := _harvest(file, _cells(content), computer):
                    found[file] = owner.student
                if not owner or owner.saved:
                    computer.keep(f"read/{name}", edition)
        except (OSError, ValueError, RecursionError, LookupError, TypeError, AttributeError):
            words = _("{file} cannot be read as a notebook, so any work in it stays there.")
            logging.getLogger(__name__).warning(words.format(file=name))
    return found


def _cells(content: bytes) -> list[Plain]:
    """An editor may have saved the file again, in another encoding."""
    notebook = json.loads(content.decode(json.detect_encoding(content), errors="replace"))
    return [cell for cell in plain(notebook["cells"]) if cell["type"] in KINDS]


def _harvest(file: Path, cells: list[Plain], computer: Logbook) -> Logbook | None:
    if not (lesson := _lesson_of(file, cells)):
        return None
    folder, slot = file.parent.parent, f"taken/{lesson.id}"
    records, taken = home(folder).records(), computer.kept(slot).split()
    work = list(_work(lesson, cells))
    # A note in a notebook that nobody has worked in is the teacher's, and for everybody.
    if all(cell["type"] != "code" for cell in work):
        return None
    work = [c for c in work if digest(c["source"]) not in taken and not _saved(lesson, c, records)]
    if not work:
        return None
    digests = [digest(cell["source"]) for cell in work]
    owner = Logbook("", folder, _owner(lesson, cells, records) or digest(f"{lesson.id} {digests}"))
    added = added_cells(owner.kept(f"cells/{lesson.id}"))
    for cell in work:
        key, typed = _answer(lesson, cell)
        if key and not owner.kept(f"draft/{key}"):
            owner.keep(f"draft/{key}", typed)
        else:
            added.append({**cell, "id": f"kept-{digest(cell['source'])}"})
    if added:
        owner.keep(f"cells/{lesson.id}", json.dumps(added, ensure_ascii=False))
    if owner.saved:
        computer.keep(slot, " ".join([*taken, *digests]))
    return owner


def _lesson_of(file: Path, cells: list[Plain]) -> Lesson | None:
    """By its opening line, so that copies count. A page goes by the beginning of its name."""
    lang = file.parent.name
    sources = [*readable(lesson_folders(file.parent / TRAVELLING)), *kits_own()]
    code = "\n".join(cell["source"] for cell in cells if cell["type"] == "code")
    if opening := _OPENING.search(code):
        same = [each for each in sources if each.id == opening[1] and "solved" not in opening[2]]
    else:
        written = (each for each in sources if lang in each.languages)
        same = [each for each in written if file.stem.startswith(file_stem(each, lang))]
    return next(iter(same), None)


def _work(lesson: Lesson, cells: list[Plain]) -> Iterator[Plain]:
    """The cells that hold something which no edition of the kit put there."""
    shipped, after = set(SHIPPED.read_text(encoding="utf-8").split()), "cell-0"
    given = [bare(code) for prose in lesson.prose.values() for code in prose.code_cells]
    starters = {task.key: bare(task.starter) for task in lesson.steps}
    for cell in cells:
        key, typed = _answer(lesson, cell)
        code = [line for line in bare(typed) if not _PLUMBING.match(line)]
        if is_built(cell):
            after = cell["id"]
        if key or (is_built(cell) and cell["type"] == "code"):
            theirs = bool(code) and code not in ([starters[key]] if key else given)
        else:
            theirs = bool(typed.strip()) and not is_built(cell) and not _PLUMBING.match(typed)
        if theirs and digest(cell["source"]) not in shipped:
            yield {**cell, "after": after}


def _answer(lesson: Lesson, cell: Plain) -> tuple[str, str]:
    """The key of the cell's task, if it has one, and what stands under the task line."""
    line = _TASK_CELL.match(cell["source"]) if cell["type"] == "code" else None
    for task in lesson.steps:
        if line and line[1].lower() == task.id:
            return task.key, cell["source"][line.end() :].rstrip()
    return "", cell["source"]


def _saved(lesson: Lesson, cell: Plain, records: list[Progress]) -> bool:
    key, typed = _answer(lesson, cell)
    return bool(key) and any(
        typed in (each.of(key).answer, each.of(key).passed_answer, each.kept(f"draft/{key}"))
        for each in records
    )


def _owner(lesson: Lesson, cells: list[Plain], records: list[Progress]) -> str:
    """The only pupil here, or the only one to do this lesson, if the file has their answers."""
    possible = [each for each in records if each.student or each.tasks]
    if len(possible) > 1:
        possible = [each for each in possible if lesson.id in each.lessons()]
        if not any(_saved(lesson, cell, possible) for cell in cells):
            return ""
    return possible[0].key if len(possible) == 1 else ""
