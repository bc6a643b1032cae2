"""Runs the cells between a lesson's tasks, after the solutions that stand above them."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from torpedo_edu.course import markdown
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.prose import Wording
from torpedo_edu.course.source import LessonError, Place
from torpedo_edu.errors import excerpt
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.language import _

# The guard stops an endless loop long before. This is for a cell that sleeps or hangs.
MOST_SECONDS = 300
# A cell's source, and its place if it is one of those between the tasks.
Cell = tuple[str, Place | None]


def cell_faults(lesson: Lesson) -> Iterator[LessonError]:
    """Languages whose cells differ only in their comments are run once."""
    seen = []
    for lang in lesson.written if lesson.steps else ():
        cells = _cells(lesson, lang)
        code = [re.sub(r"(?m)#[^\n\"']*$", "", source).split() for source, _place in cells]
        if not cells or code in seen:
            continue
        seen.append(code)
        opening = f"open_lesson({str(lesson.folder.resolve())!r}, {lang!r}, solved=True)"
        sources = [f"from torpedo_edu import open_lesson\n{opening}", *(each[0] for each in cells)]
        errors = _errors(sources)[1:]
        errors.append(_("It does not end, or it ends Python."))
        for (_source, place), error in zip(cells, errors, strict=False):
            if place and error:
                yield place.fault(_("This cell fails: {cause}").format(cause=excerpt(error, 200)))


def _cells(lesson: Lesson, lang: str) -> list[Cell]:
    prose, start = lesson.prose[lang], 0
    cells: list[Cell] = []
    for part in prose.parts:
        if isinstance(part, Wording):
            task = lesson.task(part.id)
            cells += [(f"%%task {task.id}\n{task.solution}", None)] * (task.kind == "python")
            start = len("\n".join(prose.text.split("\n")[: part.place.line]))
            continue
        for source in (source for is_code, source in markdown.cells(part) if is_code):
            start = max(start, prose.text.find(f"\n{source}\n", start)) + 1
            cells.append((source, Place(prose.path, prose.text.count("\n", 0, start) + 1)))
    while cells and not cells[-1][1]:
        cells.pop()
    return cells


def _errors(sources: list[str]) -> list[str]:
    """One for each cell that came to an end. Whatever the cells write goes to a scratch folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        cells, report = Path(scratch, "cells.json"), Path(scratch, "errors.json")
        cells.write_text(json.dumps(sources), encoding="utf-8")
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [
                    sys.executable,
                    "-X",
                    "utf8",
                    "-m",
                    "torpedo_edu.jupyter.rehearsal",
                    cells,
                    report,
                ],
                cwd=scratch,
                env=os.environ | {FOLDER_VARIABLE: scratch, "IPYTHONDIR": scratch},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=MOST_SECONDS,
            )
        return json.loads(report.read_bytes()) if report.is_file() else []
