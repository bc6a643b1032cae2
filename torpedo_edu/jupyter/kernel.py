"""A notebook's kernel: its variables, as the kit and the student share them, and its cells."""

import builtins
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from torpedo_edu.course.commands import COMMANDS
from torpedo_edu.errors import NotationError
from torpedo_edu.jupyter.cells import watch_cells
from torpedo_edu.language import _


class Names:
    """Tells the student's own variables from the kit's and IPython's."""

    def __init__(self, namespace: dict[str, Any], hidden: Mapping[str, Any]) -> None:
        self._namespace, self._hidden = namespace, hidden
        self._given: dict[str, Any] = {}
        self._from_task: dict[str, Mapping[str, Any]] = {}

    def give(self, names: Mapping[str, Any]) -> None:
        """Add the kit's names, except where the student has made one their own."""
        own = self.own()
        self._namespace.update({name: value for name, value in names.items() if name not in own})
        self._given.update(names)

    def own(self, task: str = "") -> dict[str, Any]:
        """What the student's cells defined, less what an earlier answer to this task did.

        A variable called `cargo` or `sum` in one cell must not break the next task.
        """
        others = (self._hidden, self._given, self._from_task.get(task, {}))
        return {
            name: value
            for name, value in self._namespace.items()
            if not (name.startswith("_") or name in COMMANDS or name in vars(builtins))
            if not any(name in each and each[name] is value for each in others)
        }

    def all(self) -> dict[str, Any]:
        """The student's and the kit's."""
        return self._given | self.own()

    def join(self, names: Mapping[str, Any], task: str = "") -> None:
        """Keep what some code defined, as a normal cell would."""
        self._namespace.update(names)
        if task:
            self._from_task[task] = {**self._from_task.get(task, {}), **names}


class Kernel:
    """All that a lesson asks of IPython."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.names = Names(shell.user_ns, shell.user_ns_hidden)

    def hand_over(self, task: Callable[[str, str], None], free_play: Callable[[str], None]) -> None:
        """From now on every cell is guarded, and those that answer a task or fly come here."""
        self._shell.register_magic_function(task, "cell", "task")
        watch_cells(self._shell, free_play)

    def replace_cell(self, text: str) -> None:
        """Put other text in the cell that is running."""
        self._shell.set_next_input(text, replace=True)


class Source(str):
    """As a cell's last value it shows line by line."""

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


_kernel_of = cache(Kernel)
forget_kernel = _kernel_of.cache_clear


def this_kernel() -> Kernel:
    """The kernel that runs this code; outside a notebook, an error."""
    if shell := get_ipython():
        return _kernel_of(shell)
    message = _("This works only in a notebook. Start the kit with: torpedo-edu")
    raise NotationError("no_notebook", message)
