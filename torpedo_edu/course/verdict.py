"""What came of an answer."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from torpedo_edu.course.scene import Scene
from torpedo_edu.grid import Cell
from torpedo_edu.mistakes import Problem
from torpedo_edu.submarines import Fleet


@dataclass(frozen=True)
class Run:
    """One try of the answer, to show: a scene, with a flight or a game's shots if there was one.

    `lines` holds the line of `code` for each step of the scene's flight, or for each shot.
    `again` runs the code once more in the same way, for a console or to step through it.
    That of a `live` run takes the answers that the pupil has typed, and a seed.
    """

    scene: Scene
    code: str = ""
    lines: tuple[int | None, ...] = ()
    fleet: Fleet | None = None
    shots: tuple[Cell, ...] = ()
    output: str = ""
    again: Callable[..., Any] | None = field(default=None, repr=False, compare=False)
    live: bool = False


@dataclass(frozen=True)
class Verdict:
    """`code` is None for a pass, else a language-free name for what went wrong.

    `runs` are the tries in order, so the one that failed is the last. Two answers that go wrong in
    the same way have the same `symptom`. `known_as` names the known wrong answer that matched.
    `missing` is the name that the answer used and did not have, if that is what went wrong.
    In a task with a console, `own` is the run in which the pupil types the answers.
    """

    code: str | None
    message: str
    line: int | None = None
    star: bool = False
    known_as: str | None = None
    runs: tuple[Run, ...] = field(default=(), repr=False)
    symptom: Hashable = field(default=None, repr=False)
    names: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    # Of two right answers, the one with the lower cost is better: dice, lines, or a bot's mean.
    cost: float = field(default=0.0, repr=False, compare=False)
    missing: str = field(default="", repr=False)
    ticks: tuple[str, ...] = field(default=(), repr=False)  # on an open task's checklist
    own: Run | None = field(default=None, repr=False, compare=False)

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.code is None


def problem_verdict(problem: Problem) -> Verdict:
    """An error. Endless loops count as alike; other errors only if their words are."""
    symptom = problem.code if problem.code == "never_ends" else (problem.code, problem.message)
    return Verdict(problem.code, problem.message, problem.line, symptom=symptom)


def sentences(*parts: str | None) -> str:
    """Those that are there, in one paragraph."""
    return " ".join(filter(None, parts)).replace("….", "…")


def listed(things: Iterable[object], most: int = 6) -> str:
    """A few cells or values, with commas."""
    items = [str(each) for each in things]
    return ", ".join(items[:most]) + "…" * (len(items) > most)
