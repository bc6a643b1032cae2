"""Tasks answered in Python: written, repaired, or put in order."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from torpedo_edu.course.judges.demands import Demands
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.language import _

if TYPE_CHECKING:
    from torpedo_edu.course.judges.trial import Trial


class PythonJudge(Demands):
    """`after` holds the judges of the tasks whose answers this one may use, by their keys."""

    def __init__(self, table: Settings, setup: str) -> None:
        super().__init__(table, setup)
        self.after: dict[str, PythonJudge] = {}

    @cached_property
    def trial(self) -> "Trial":
        """What does the judging. A lesson opens without it."""
        from torpedo_edu.course.judges.trial import Trial

        return Trial(self, {key: judge.trial for key, judge in self.after.items()})

    def judge(self, answer: str, names: Mapping[str, Any], shrink: bool = True) -> Verdict:
        """`names` stand in for those that the earlier tasks' solutions define."""
        return self.trial.judge(answer, names, shrink)


class OrderJudge(PythonJudge):
    """Starts from the solution's lines, shuffled, each with its indentation."""

    def __init__(self, table: Settings, setup: str) -> None:
        super().__init__(table, setup)
        lines = [line for line in self.solution.splitlines() if line.strip()]
        chance = Random(table.get("id", str))
        shuffles = (sorted(lines, key=lambda _line: chance.random()) for _try in range(20))
        furthest = min(shuffles, key=lambda order: sum(map(str.__eq__, order, lines)))
        self.starter = self.starter or "\n".join(furthest)

    def judge(self, answer: str, names: Mapping[str, Any], shrink: bool = True) -> Verdict:
        verdict = super().judge(answer, names, shrink)
        if verdict.code not in ("indentation", "misplaced"):
            return verdict
        # The usual advice is to add or delete spaces, and here lines can only be moved.
        message = _(
            "This line does not fit here. Each line that ends in a colon needs a line "
            "right below it that starts one step further in."
        )
        return replace(verdict, message=message)
