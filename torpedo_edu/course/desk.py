"""Who is working at this computer, and where their progress goes."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from torpedo_edu.course.logbook import Logbook, progress_folder, students
from torpedo_edu.course.names import name_key, parse_name, stored_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError
from torpedo_edu.folders import seats_folder
from torpedo_edu.storage import dump_record, load_record, read_limited, write_atomically

# After a longer break somebody else may have sat down, so the name is asked for again.
REMEMBER_SECONDS = 3600

# Each is called with the logbook after every saved change, and after a change of student.
listeners: list[Callable[[Logbook], object]] = []


class _Unsaved(Logbook):
    def _update(self) -> Progress:
        return self._with_unsaved()


class Desk:
    """One for each kernel. All the notebooks of a work folder follow the name last chosen."""

    def __init__(self) -> None:
        self.saving = True
        self.logbook = Logbook()
        self._path = progress_folder() / "desk.state"
        self._announced: Progress | None = None

    @property
    def student(self) -> str:
        """Empty until a name is given."""
        return self.logbook.student

    @property
    def progress(self) -> Progress:
        """As the file has it. It is read only once for all the cards that hear of a change."""
        return self._announced or self.logbook.progress

    def keep(self, saving: bool) -> None:
        """Save progress, or hold it in memory only."""
        if saving != self.saving:
            self.saving, self.logbook = saving, Logbook() if saving else _Unsaved()
            self.follow()

    def choose(self, typed: str) -> None:
        """Let this student work. They take over what was done before any name was given."""
        known = {name_key(name): name for name in students()}
        self._seat(known.get(name_key(typed)) or parse_name(typed))
        self.changed()

    def follow(self) -> None:
        """Take up a name that was chosen in another notebook, or before a restart."""
        noted = self.noted()
        with suppress(KitError, KeyError, TypeError, OverflowError):
            recent = abs(time.time() - noted["at"]) < REMEMBER_SECONDS
            name = stored_name(noted["student"])
            if recent and name and name_key(name) != name_key(self.student):
                self._seat(name)
                self._tell()

    def changed(self) -> None:
        """Call this after writing to the logbook."""
        if self.student:
            self.note(student=self.student, at=round(time.time()))
        self._tell()

    def noted(self) -> dict[str, Any]:
        """What outlasts a restart: the last student, and the world of free play."""
        try:
            return load_record(read_limited(self._path), "desk", 1) if self.saving else {}
        except (OSError, KitError):
            return {}

    def note(self, **fields: object) -> None:
        """These are only conveniences, so a folder that cannot be written to is no error."""
        if self.saving:
            with suppress(OSError):
                write_atomically(self._path, dump_record("desk", 1, self.noted() | fields))

    def _seat(self, name: str) -> None:
        before, self.logbook = self.logbook, Logbook(name)
        # Also with nothing to take over, this makes the file that puts the name on the list.
        self.logbook.take_over(self.logbook if before.student else before)

    def _tell(self) -> None:
        self._announced = self.logbook.progress
        for listener in [*listeners, self._report]:
            try:
                listener(self.logbook)
            except Exception:
                logging.getLogger(__name__).debug("A listener failed", exc_info=True)
        self._announced = None

    def _report(self, _logbook: Logbook) -> None:
        """Lessons need no classroom, so it is loaded by name, once somebody here has a seat."""
        if self.saving and any(seats_folder().glob("*.json")):
            import_module("torpedo_edu.classroom.reporting").report(self.progress)


@cache
def the_desk() -> Desk:
    """This kernel's desk."""
    return Desk()


def current_logbook() -> Logbook:
    """The progress of whoever is working now. Its `student` is empty until they give a name."""
    the_desk().follow()
    return the_desk().logbook
