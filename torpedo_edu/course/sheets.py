"""A built notebook with one pupil's work in its cells. The work is kept in their record."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.task import Task

MAX_CELL = 50_000
MAX_ADDED = 100
KINDS = ("code", "markdown", "raw")
_TASK_LINE = re.compile(r"\A\s*%+ *task\b.*\n?", re.IGNORECASE)

Cell = dict[str, Any]
# A cell's "id", "type" and "source", and for an added cell the built one that it comes "after".
Plain = Mapping[str, str]


@dataclass(frozen=True)
class Sheet:
    """`built` are the cells that `lesson build` writes, and `in_file` those of the user's copy."""

    lesson: Lesson
    built: Sequence[Cell]
    in_file: Sequence[Plain]
    logbook: Logbook

    def cells(self) -> list[Cell]:
        """For each task the draft, else the answer, else the starter; and the cells they added."""
        progress = self.logbook.progress
        added = {each["id"]: each for each in [*self._strays(), *self._added()]}
        known = {cell["id"] for cell in self.built}
        cells = []
        for cell in self.built:
            text = progress.kept(self._slot(cell)) if self._is_theirs(cell) else ""
            if task := self._task_of(cell):
                text = text or progress.of(task.key).answer * (task.kind == "python")
            elif self._holds_the_bot(cell):
                from torpedo_edu.course import own_bot  # a lesson opens without it

                text = own_bot.bot_code(self.logbook, text)
            source = self._head(cell) + text if text else cell["source"]
            cells.append(cell | {"source": source})
            cells += [_whole(each) for each in added.values() if each["after"] == cell["id"]]
        return cells + [_whole(each) for each in added.values() if each["after"] not in known]

    def keep(self, cells: Sequence[Plain], before: Sequence[Plain]) -> None:
        """Keep what differs from `before`. The rest may have changed in another tab meanwhile."""
        now, was = ({cell["id"]: cell["source"] for cell in each} for each in (cells, before))
        for cell in filter(self._is_theirs, self.built):
            if (source := now.get(cell["id"])) in (None, was.get(cell["id"])):
                continue
            if self._holds_the_bot(cell):
                from torpedo_edu.course import own_bot

                own_bot.keep_bot(self.logbook, str(source)[:MAX_CELL].strip("\n"))
            else:
                self.logbook.keep(self._slot(cell), self._draft(cell, str(source)))
        added, earlier = (self._own(each) for each in (cells, before))
        if added != earlier:
            seen = {each["id"] for each in [*added, *earlier]}
            added += [each for each in self._added() if each["id"] not in seen]
            text = json.dumps(added[:MAX_ADDED], ensure_ascii=False) if added else ""
            self.logbook.keep(f"cells/{self.lesson.id}", text)

    def _draft(self, cell: Cell, source: str) -> str:
        """An emptied cell is a draft too, and so is the starter once there is an answer."""
        head = self._head(cell)
        if self._task_of(cell):
            return _TASK_LINE.sub("", source)[:MAX_CELL] or "\n"
        return "" if source == cell["source"] else source.removeprefix(head)[:MAX_CELL] or "\n"

    def _head(self, cell: Cell) -> str:
        """The line that is the kit's, and in the notebook's language."""
        first = str(cell["source"]).partition("\n")[0]
        return f"{first}\n" * (first.startswith("%%task ") or "open_page(" in first)

    def _task_of(self, cell: Cell) -> Task | None:
        line = self._head(cell).strip()
        return next((task for task in self.lesson.steps if line == f"%%task {task.id}"), None)

    def _is_theirs(self, cell: Cell) -> bool:
        plumbing = "open_lesson(" in cell["source"] or cell["source"] == "finish_lesson()"
        return cell["cell_type"] == "code" and not plumbing

    def _holds_the_bot(self, cell: Cell) -> bool:
        """The pages' bot cells all show one text."""
        page = not self.lesson.steps and cell["cell_type"] == "code"
        return page and str(cell["source"]).startswith("def my_bot(")

    def _slot(self, cell: Cell) -> str:
        task = self._task_of(cell)
        return f"draft/{task.key}" if task else f"draft/{self.lesson.id}/{cell['id']}"

    def _own(self, cells: Sequence[Plain]) -> list[Plain]:
        strays = {(each["id"], each["source"]) for each in self._strays()}
        return [each for each in _not_built(cells) if (each["id"], each["source"]) not in strays]

    def _added(self) -> list[Plain]:
        slot = f"cells/{self.lesson.id}"
        texts = [*self.logbook.rivals(slot), self.logbook.kept(slot)]
        return list({each["id"]: each for text in texts for each in added_cells(text)}.values())

    def _strays(self) -> list[Plain]:
        """Cells that somebody added to the file, such as a teacher's note, and no pupil's own."""
        taken = self.logbook.computers.kept(f"taken/{self.lesson.id}").split()
        return [each for each in _not_built(self.in_file) if digest(each["source"]) not in taken]


def added_cells(text: str) -> list[Plain]:
    """Read a "cells/" slot, trusting none of it."""
    try:
        cells = [
            {name: str(each[name]) for name in ("id", "after", "type", "source")}
            for each in json.loads(text)
        ]
    except (ValueError, LookupError, TypeError):
        return []
    return [each for each in cells if each["type"] in KINDS and not is_built(each)]


def plain(cells: Sequence[Cell]) -> list[Plain]:
    """A notebook's cells, as the view sends them."""
    return [
        {
            "id": str(c.get("id", f"old-{at}")),
            "type": c["cell_type"],
            "source": "".join(c["source"]),
        }
        for at, c in enumerate(cells)
    ]


def digest(source: str) -> str:
    """Stands for a cell's text."""
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:10]


def is_built(cell: Plain) -> bool:
    return bool(re.fullmatch(r"cell-\d+", cell["id"]))


def _not_built(cells: Sequence[Plain]) -> Iterator[Plain]:
    after = "cell-0"
    for cell in cells:
        if is_built(cell):
            after = cell["id"]
        elif cell["source"].strip() and cell["type"] in KINDS:
            yield {**cell, "after": after, "source": cell["source"][:MAX_CELL]}


def _whole(cell: Plain) -> Cell:
    made: Cell = {"id": cell["id"], "cell_type": cell["type"], "source": cell["source"]}
    unrun: Cell = {"outputs": [], "execution_count": None} if cell["type"] == "code" else {}
    return made | unrun | {"metadata": {}}
