"""The notebook's variables, as the kit and the student share them."""

import builtins
from collections.abc import Mapping
from typing import Any

from torpedo_edu.course.commands import COMMANDS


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
