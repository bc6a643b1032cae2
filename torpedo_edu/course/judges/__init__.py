"""One judge for each kind of task. A judge looks at what an answer does, not at how it reads."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from torpedo_edu.course.judges.calls import CallJudge
from torpedo_edu.course.judges.clicks import ClickJudge, FleetJudge
from torpedo_edu.course.judges.dice import DiceJudge
from torpedo_edu.course.judges.predictions import PredictionJudge
from torpedo_edu.course.judges.python import OrderJudge, PythonJudge
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Verdict


class Judge(Protocol):
    """Made from a task's table and the lesson's set-up code. The first `shown` scenes are drawn."""

    starter: str
    scenes: tuple[Scene, ...]
    shown: int

    @property
    def solution(self) -> str:
        """One right answer."""

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        """A verdict, or a KitError for an answer that cannot be read."""


def _choice(table: Settings, setup: str) -> Judge:
    from torpedo_edu.course.judges.choices import ChoiceJudge  # many lessons have none

    return ChoiceJudge(table, setup)


def _missions() -> Any:
    from torpedo_edu.course.judges import missions  # few lessons have any

    return missions


def _python(table: Settings, setup: str) -> Judge:
    kind: type[PythonJudge] = _missions().PilotJudge if "mission" in table else PythonJudge
    return kind(table, setup)


JUDGES: dict[str, Callable[[Settings, str], Judge]] = {
    "click": ClickJudge,
    "fleet": FleetJudge,
    "call": CallJudge,
    "predict": PredictionJudge,
    "choice": _choice,
    "dice": DiceJudge,
    "order": OrderJudge,
    "python": _python,
    "mission": lambda table, setup: _missions().DesignJudge(table, setup),
}
