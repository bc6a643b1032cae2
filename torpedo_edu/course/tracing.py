"""Runs a program once more, and notes how things stand after each of its lines."""

import reprlib
import sys
from collections.abc import Mapping
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from torpedo_edu.course.commands import ShipStopped, voyage_under_way
from torpedo_edu.course.console import Transcript
from torpedo_edu.course.judges.namespace import KIT_NAMES
from torpedo_edu.course.running import prepare
from torpedo_edu.course.verdict import Run
from torpedo_edu.guard.budget import running_budget
from torpedo_edu.guard.isolation import isolated

MAX_MOMENTS = 1000
MAX_VARIABLES = 16
_MODULE = "<module>"
_PLAIN = (int, float, str, list, tuple, dict, set, frozenset, range, type(None))
_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxtuple = _BRIEF.maxset = _BRIEF.maxdict = 12
_BRIEF.maxstring, _BRIEF.maxlevel = 60, 2


class Variable(NamedTuple):
    """`function` is the one that it belongs to, or "" for the whole program."""

    function: str
    name: str
    value: str


class Moment(NamedTuple):
    """`line` has just run. `flown` counts the ship's steps, and `calls` a bot's finished turns."""

    line: int
    variables: tuple[Variable, ...]
    said: Transcript
    flown: int
    calls: int


def moments_of(run: Run, after_calls: int = 0) -> list[Moment]:
    """The first `MAX_MOMENTS`. With `after_calls`, they begin once the bot has had those turns."""
    tracer, before = _Tracer(prepare(run.code)[0], after_calls), sys.gettrace()
    with isolated(numpy="numpy" in run.code):
        sys.settrace(tracer.called)
        try:
            if run.again:
                run.again()
        finally:
            sys.settrace(before)
    return tracer.moments


class _Tracer:
    """Python tells of a line before it runs, so a line's moment is noted at the next event."""

    def __init__(self, filename: str, after_calls: int) -> None:
        self.moments: list[Moment] = []
        self._filename, self._after_calls = filename, after_calls
        self._line = self._calls = 0

    def called(self, frame: FrameType, _event: str, _value: object) -> Any:
        if not self._is_theirs(frame) or len(self.moments) >= MAX_MOMENTS:
            return None
        if caller := self._caller(frame):
            self._note(caller)
        self._line = 0
        return self._heard

    def _heard(self, frame: FrameType, event: str, _value: object) -> Any:
        if event == "line":
            self._note(frame)
            self._line = frame.f_lineno
        elif event == "return":
            self._note(frame)
            caller = self._caller(frame)
            self._line = caller.f_lineno if caller else 0
            self._calls += not caller and frame.f_code.co_name != _MODULE
        return self._heard

    def _is_theirs(self, frame: FrameType) -> bool:
        """A comprehension or a lambda counts as part of its line."""
        name = frame.f_code.co_name
        return frame.f_code.co_filename == self._filename and (name == _MODULE or name[0] != "<")

    def _caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        while caller and not self._is_theirs(caller):
            caller = caller.f_back
        return caller

    def _note(self, frame: FrameType) -> None:
        if not self._line or self._calls < self._after_calls:
            return
        if len(self.moments) >= MAX_MOMENTS:
            running_budget.get().halt(ShipStopped())
            return
        variables = _variables("", frame.f_globals)
        if (function := frame.f_code.co_name) != _MODULE:
            variables = _variables(function, frame.f_locals) + variables
        said = Transcript(getattr(sys.stdout, "text", ""), getattr(sys.stdout, "questions", ()))
        flown = len(voyage.steps) if (voyage := voyage_under_way.get()) else 0
        moment = Moment(self._line, variables[:MAX_VARIABLES], said, flown, self._calls)
        if [moment] != self.moments[-1:]:
            self.moments.append(moment)


def _variables(function: str, names: Mapping[str, Any]) -> tuple[Variable, ...]:
    """A grid comes last, so that it pushes no other out of sight."""
    found = (
        Variable(function, name, _written(value))
        for name, value in names.items()
        if name[0] != "_" and KIT_NAMES.get(name, names) is not value
        if not (callable(value) or isinstance(value, ModuleType))
    )
    return tuple(sorted(found, key=lambda each: "\n" in each.value))


def _written(value: Any) -> str:
    """As Python writes it; a list of lists with a line for each row."""
    if not isinstance(value, _PLAIN):
        return f"<{type(value).__name__}>"
    if isinstance(value, list | tuple) and type(value) not in (list, tuple):
        value = list(value[: _BRIEF.maxlist + 1])
    try:
        text = _BRIEF.repr(value)
    except ValueError:  # Python will not print a huge number
        return "…"
    is_grid = isinstance(value, list) and all(isinstance(row, list) for row in value[:12])
    return text.replace("], [", "],\n [") if is_grid else text
