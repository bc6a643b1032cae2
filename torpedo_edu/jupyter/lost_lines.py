"""Notices the cells of a lesson that run without a task line, and puts one back."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from IPython.core.getipython import get_ipython

from torpedo_edu.jupyter.cells import task_name

_WATCH = "_torpedo_edu_lost_lines"


class RunningCell(NamedTuple):
    """`task` is the name on its task line: None with no such line, "" with no name on it.

    `code` is all the rest. The id and the metadata are empty unless the front end sends them.
    """

    task: str | None
    code: str
    id: str
    metadata: Mapping[str, Any]


class Finder(Protocol):
    def owner(self, cell: RunningCell) -> str | None:
        """The task that the cell is known to answer."""

    def starts(self, cell: RunningCell) -> None: ...
    def ends(self) -> None: ...


def find_lost_lines(finder: Finder | None) -> None:
    """From now on `finder` hears of every cell. Call it after the cells are watched."""
    shell = get_ipython()
    if finder and not hasattr(shell, _WATCH):
        setattr(shell, _WATCH, _Watch(shell))
    if hasattr(shell, _WATCH):
        getattr(shell, _WATCH).finder = finder


def cell_metadata() -> Mapping[str, Any]:
    """What the front end sent along with the running cell."""
    return dict((getattr(get_ipython(), "parent_header", None) or {}).get("metadata", {}))


def _with_lost_line(lines: list[str]) -> list[str]:
    """A cell's lines, under the task line that it is known to have lost."""
    watch = getattr(get_ipython(), _WATCH, None)
    if watch and (task := watch.lost(cell := watch.cell(lines))):
        return [f"%%task {task}\n", *(cell.code.splitlines(keepends=True) or ["\n"])]
    return lines


class _Watch:
    finder: Finder | None = None

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        shell.input_transformers_cleanup.insert(0, _with_lost_line)
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def cell(self, lines: list[str]) -> RunningCell:
        names = [name for line in lines if (name := task_name(line)) is not None]
        code = "".join(line for line in lines if task_name(line) is None)
        metadata = cell_metadata()
        return RunningCell(max(names, default=None), code, metadata.get("cellId", ""), metadata)

    def lost(self, cell: RunningCell) -> str | None:
        return self.finder.owner(cell) if self.finder and not cell.task else None

    def _before(self, info: Any) -> None:
        cell = self.cell(info.raw_cell.splitlines(keepends=True))
        if task := self.lost(cell):
            self.shell.set_next_input(f"%%task {task}\n{cell.code}", replace=True)
        if self.finder:
            self.finder.starts(cell._replace(task=task or cell.task))

    def _after(self, _result: object) -> None:
        if self.finder:
            self.finder.ends()
