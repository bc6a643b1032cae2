"""Who is working at this computer, and where their record is."""

import atexit
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from torpedo_edu.course.logbook import NOBODY, Logbook, home, new_key, pupils, students
from torpedo_edu.course.names import free_name, name_key, parse_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.folders import START_VARIABLE, seats_folder
from torpedo_edu.language import _
from torpedo_edu.storage import dump_record, load_record, read_limited, write_atomically

# After a longer break somebody else may have sat down, so a new notebook asks again.
REMEMBER_SECONDS = 3600
NAMES_SUGGESTED = 6

# Each is called with the logbook after every saved change, and after a change of student.
listeners: list[Callable[[Logbook], object]] = []


class Desk:
    """One for each kernel. It follows the other notebooks of this start, and no earlier start."""

    def __init__(self) -> None:
        self.saving = self.follows = True
        self.logbook = Logbook()
        # On a shared device, a name alone does not open the work of a pupil who has a card.
        self.locked: Callable[[Progress], bool] = lambda _record: False
        self._path, self._id = home().path / "desk.state", new_key()
        self._start = os.getenv(START_VARIABLE) or os.getenv("JPY_PARENT_PID") or self._id
        self._followed: object = None
        self._announced: Progress | None = None
        atexit.register(self.close)
        self._carry_over(self._noted())

    @property
    def student(self) -> str:
        """The pupil's name, which is empty while nobody is here."""
        return self.logbook.student

    @property
    def key(self) -> str:
        """The pupil's key, which is empty while nobody is here."""
        return self.logbook.key if self.student else ""

    @property
    def progress(self) -> Progress:
        """As the file has it. It is read only once for all the cards that hear of a change."""
        return self._announced or self.logbook.progress

    def pupils(self) -> list[Progress]:
        """Those who are known here, by name. Each has a `key` and a `name`."""
        return [each for each in pupils() if not self.locked(each)]

    def suggested_names(self) -> list[str]:
        """Names that nobody here has, for a child who cannot type."""
        names = _("Fox, Octopus, Panda, Dolphin, Owl, Turtle, Tiger, Bee")
        taken = students()
        free = [free_name(name, taken) for name in names.split(", ")]
        return sorted(free, key=lambda name: name[-1].isdigit())[:NAMES_SUGGESTED]

    def keep(self, saving: bool) -> None:
        """Save progress, or hold it in memory only."""
        if saving != self.saving:
            self.saving, self.logbook, self._followed = saving, Logbook(saving=saving), None
            self.follow()

    def choose(self, typed: str) -> None:
        """Let the pupil of this name work, or a new one if the name is not known here."""
        known = {name_key(name): name for name in students()}
        logbook = Logbook(known.get(name_key(typed)) or parse_name(typed), saving=self.saving)
        if self.locked(record := logbook.progress) and self.key not in record.keys:
            message = _("{name} is in the class. If that is you, type the secret from your card.")
            raise RuleError("locked", message.format(name=record.name))
        self._seat(logbook)

    def add(self, typed: str) -> None:
        """Let a new pupil work. A second Anna becomes "Anna 2"."""
        self.choose(free_name(parse_name(typed), students()))

    def resume(self, key: str) -> None:
        """Let a known pupil work."""
        logbook = self.logbook if key == self.key else Logbook(key=key)
        if not logbook.student:
            raise RuleError("no_such_pupil", _("This name is no longer here. Type it again."))
        self._seat(logbook)

    def leave(self) -> None:
        """From now on nobody is here."""
        self._seat(Logbook(saving=self.saving) if self.student else self.logbook)

    def rename(self, typed: str) -> None:
        """Change the pupil's label and nothing else. A name that is taken here gets a number."""
        others = [each.student for each in pupils() if self.key not in each.keys]
        name = free_name(parse_name(typed), others)
        if self.student not in ("", name):
            self.logbook.change(lambda was: replace(was, student=name, renames=was.renames + 1))
            self.changed()

    def unclaimed(self) -> list[Progress]:
        """Work that has no owner, and that this pupil has not yet been asked about."""
        nameless = [each for each in home().records() if not each.student and each.key != NOBODY]
        return [
            each
            for each in (nameless if self.student and self.saving else [])
            if each.lessons() and not self.logbook.kept(f"declined/{each.key}")
        ]

    def claim(self, key: str, mine: bool = True) -> None:
        """The pupil's answer to "Is this your work?". What they decline waits for its owner."""
        for work in (each for each in self.unclaimed() if each.key == key):
            if mine:
                self.logbook.change(work.merged)
            else:
                self.logbook.keep(f"declined/{key}", "yes")
            self.changed()

    def follow(self) -> None:
        """Take up a change of pupil that was made in another notebook."""
        noted = self._noted()
        if self.follows and noted.get("start") == self._start and noted != self._followed:
            self._followed, key, was = noted, str(noted.get("key")), (self.key, self.student)
            with suppress(KeyError, TypeError, OverflowError):
                recent = abs(time.time() - noted["at"]) < REMEMBER_SECONDS
                if key != self.key and (recent or self.student):
                    self.logbook = Logbook(key=key if recent else "")
            if (self.key, self.logbook.progress.student) != was:
                self._tell()

    def changed(self) -> None:
        """Call this after writing to the logbook."""
        if self.student:
            self._note()
        self._tell()

    def close(self) -> None:
        """After a restart of this notebook, the name is asked for again."""
        if self._noted().get("by") == self._id:
            with suppress(OSError):
                self._path.unlink()

    def _carry_over(self, noted: dict[str, Any]) -> None:
        """Version 1 held the world of free play, for all. Each pupil gets it as their own."""
        if isinstance(world := noted.get("world"), str):
            for logbook in [self.logbook, *(Logbook(key=each.key) for each in pupils())]:
                logbook.keep("world", logbook.kept("world") or world)
            self._note()

    def _seat(self, logbook: Logbook) -> None:
        if logbook.student and self.key in logbook.progress.keys:
            logbook = self.logbook
        elif logbook.student:
            logbook.change(lambda record: record)  # the file puts the name on the list
        self.logbook = logbook
        self._note()
        self._tell()

    def _noted(self) -> dict[str, Any]:
        try:
            return load_record(read_limited(self._path), "desk", 2) if self.saving else {}
        except (OSError, KitError):
            return {}

    def _note(self) -> None:
        """It is only a convenience, so a folder that cannot be written to is no error."""
        fields = {"start": self._start, "by": self._id, "key": self.key, "at": round(time.time())}
        if self.saving:
            with suppress(OSError):
                write_atomically(self._path, dump_record("desk", 2, fields))
            self._followed = self._noted()

    def _tell(self) -> None:
        self._announced = self.logbook.progress
        for listener in [*listeners, self._report]:
            try:
                listener(self.logbook)
            except Exception:
                logging.getLogger(__name__).debug("A listener failed", exc_info=True)
        self._announced = None

    def deliver(self) -> bool:
        """Send the pupil's work to their class now. False if they have none, or it is away."""
        return bool((classroom := self._classroom()) and classroom.deliver(self.logbook))

    def _report(self, _logbook: Logbook) -> None:
        if classroom := self._classroom():
            classroom.report(self.progress)

    def _classroom(self) -> ModuleType | None:
        """Lessons need no classroom, so it is loaded by name, once somebody here has a seat."""
        seated = self.saving and any(seats_folder().glob("*.json"))
        return import_module("torpedo_edu.classroom.reporting") if seated else None


@cache
def the_desk() -> Desk:
    """This kernel's desk."""
    return Desk()


def current_logbook() -> Logbook:
    """The progress of whoever is working now. Its `student` is empty until they give a name."""
    the_desk().follow()
    return the_desk().logbook
