"""Tries an answer to a Python task: on every case, then for its shape, then in whole games."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from inspect import ismodule
from types import FunctionType
from typing import TYPE_CHECKING, Any

from torpedo_edu.course.judges.cases import Case
from torpedo_edu.course.judges.demands import Demands
from torpedo_edu.course.running import prepare, tree_of
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.errors import KitError
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _

if TYPE_CHECKING:
    from torpedo_edu.course.judges.generated import Generated

_WRONG_RESULT = ("wrong_value", "wrong_output")


class Trial:
    """Keeps what was worked out from the task's solution, from one answer to the next."""

    def __init__(self, task: Demands, after: Mapping[str, "Trial"]) -> None:
        self.task, self._after = task, after
        self._passes: dict[str, bool] = {}

    def judge(self, answer: str, names: Mapping[str, Any], shrink: bool = True) -> Verdict:
        """Without `shrink` the symptom is the same, but the input shown may not be the smallest."""
        names, task = self.inherited({}) | dict(names), self.task
        with isolated(numpy="numpy" in f"{answer}{task.setup}"):
            verdict = self._try_cases(answer, names, shrink)
            if verdict.passed:
                from torpedo_edu.course.judges.shape import Shape

                verdict = Shape(task, names, self._verdicts).judge(prepare(answer)[1], verdict)
            elif line := self._spoiling_call(answer, names):
                message = _("Your command is right! Take away line {line}: it is called for you.")
                message = message.format(line=line)
                verdict = replace(verdict, message=message, line=line, symptom="own_call")
            if task.console:
                verdict = replace(verdict, own=self.first_case().own_run(answer, task.setup, names))
        if verdict.passed and task.bot:
            verdict = task.bot.judge(answer, task.setup, names, verdict)
        return verdict

    def passes(self, answer: str) -> bool:
        """As `judge` would say, but sooner for a wrong answer: nothing is explained."""
        names = self.inherited({})
        with isolated(numpy="numpy" in f"{answer}{self.task.setup}"):
            works = all(each.passed for each in self._verdicts(answer, names))
        return works and self.judge(answer, {}).passed

    def inherited(self, passed: Mapping[str, str]) -> dict[str, Any]:
        """What the tasks in `after` define, less what this answer is to define itself."""
        names: dict[str, Any] = {}
        for key, earlier in self._after.items():
            names |= earlier.bequest(passed.get(key, ""), passed)
        return {name: value for name, value in names.items() if name not in self._to_define}

    def bequest(self, answer: str, passed: Mapping[str, str]) -> dict[str, Any]:
        """For a later task: the solution's functions, and all that this task asks about.

        What it asks about comes from the pupil's `answer`, if that still passes. Nothing else of
        theirs was tested, so nothing else of theirs could be relied on.
        """
        task, names = self.task, self.inherited(passed)
        with isolated(numpy="numpy" in answer):
            case = self.first_case()
            defined = case.run(task.solution, task.setup, names)[1]
            kept = {
                n: v for n, v in defined.items() if n in task.asked or isinstance(v, FunctionType)
            }
            if answer and answer not in self._passes:
                self._passes[answer] = all(each.passed for each in self._verdicts(answer, names))
            if answer and self._passes[answer]:
                own = case.run(answer, task.setup, names)[1]
                kept |= {n: v for n, v in own.items() if n in task.asked}
        return kept

    def explained(self, verdict: Verdict, answer: str, elsewhere: Mapping[str, Any]) -> Verdict:
        """Says why a name that works in the pupil's other cells is unknown here."""
        if verdict.missing not in elsewhere or ismodule(elsewhere[verdict.missing]):
            return verdict
        message = _(
            "{name} comes from your other code, and an answer is checked by itself. "
            "Put the lines that make {name} into this answer."
        )
        if verdict.missing in _defined_by(answer):
            message = _(
                "{name} has no value yet here: the one from your other code does not count. "
                "Give it a value in this answer, above this line."
            )
        return replace(verdict, message=message.format(name=verdict.missing))

    def first_case(self) -> Case:
        """The first that is listed, or else the smallest that is generated."""
        case = self._cases[0]
        return next(iter(self._generated[case].cases.values())) if case.inputs else case

    @cached_property
    def _cases(self) -> tuple[Case, ...]:
        task, names = self.task, self.inherited({})
        with isolated(numpy=False):
            cases = [
                c if c.inputs else c.solved(task.solution, task.setup, names) for c in task.cases
            ]
        return tuple(cases) or (Case(Scene()),)

    @cached_property
    def _to_define(self) -> set[str]:
        return _defined_by(self.task.solution) & self.task.asked if self._after else set()

    @cached_property
    def _generated(self) -> dict[Case, "Generated"]:
        task = self.task
        if not (patterns := [case for case in self._cases if case.inputs]):
            return {}
        from torpedo_edu.course.judges.generated import Generated

        names, goals = self.inherited({}), any(case.scene.goal for case in self._cases)
        return {
            case: Generated(case, task.solution, task.setup, names, task.aim, task.uses, goals)
            for case in patterns
        }

    def _verdicts(
        self, answer: str, names: Mapping[str, Any], *seconds: float
    ) -> Iterator[Verdict]:
        for case in self._cases:
            if case.inputs:
                yield from self._generated[case].verdicts(answer, names, *seconds)
            else:
                yield case.judge(answer, self.task.setup, names, self.task.aim, *seconds)

    def _try_cases(self, answer: str, names: Mapping[str, Any], shrink: bool) -> Verdict:
        results: dict[int, Verdict] = {}
        for number, case in enumerate(self._cases):
            if case.inputs:
                results[number] = self._generated[case].judge(answer, names)
            else:
                results[number] = case.judge(answer, self.task.setup, names, self.task.aim)
            # After a wrong value the other cases run too, to tell one fault from another.
            if results[number].code not in (None, *_WRONG_RESULT):
                break
        failed = [number for number, each in results.items() if not each.passed]
        drawn = [each for number, each in results.items() if not self._cases[number].inputs]
        if not failed:
            first = (drawn or [results[0]])[0]
            runs = tuple(run for each in drawn or [first] for run in each.runs)
            if self.task.draws:
                runs = max((each.runs for each in results.values()), key=self._count_drawn)
            return replace(first, message=sentences(first.message, self._summary()), runs=runs)
        number = failed[0]
        case, verdict = self._cases[number], results[number]
        if verdict.code in _WRONG_RESULT and not (case.scene.world or case.feedback):
            number = next((each for each in failed if self._cases[each].inputs), number)
        if shrink and (case := self._cases[number]).inputs:
            verdict = self._generated[case].smallest(answer, names)
        before = [results[each] for each in range(failed[0]) if not self._cases[each].inputs]
        before = [] if self.task.draws else before
        return replace(
            verdict,
            message=sentences(self._lead(number, verdict), verdict.message),
            runs=tuple(run for each in (*before, verdict) for run in each.runs),
            symptom=tuple(None if v.passed else (v.code, v.symptom) for v in results.values()),
            names=results[0].names,
        )

    def _spoiling_call(self, answer: str, names: Mapping[str, Any]) -> int:
        """The line of a try that flies the ship away before the task's own call, or 0."""
        if not any(case.then and case.scene.world for case in self._cases):
            return 0
        try:
            tree = tree_of(answer)
        except (SyntaxError, ValueError, KitError):
            return 0
        own = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
        tries = [each for each in tree.body if ast.unparse(each).partition("(")[0] in own]
        tree.body = [each for each in tree.body if each not in tries]
        works = tries and all(each.passed for each in self._verdicts(ast.unparse(tree), names))
        return tries[0].lineno if works else 0

    def _count_drawn(self, runs: tuple[Run, ...]) -> int:
        return sum(run.scene.submarines != self._cases[0].scene.submarines for run in runs)

    def every_case(self) -> list[Case]:
        made = [case for each in self._generated.values() for case in each.cases.values()]
        return [case for case in self._cases if not case.inputs] + made

    def _summary(self) -> str | None:
        cases = self.every_case()
        flown = all(case.scene.world for case in cases)
        every = _("It works in all {count} worlds.") if flown else _("All {count} checks pass.")
        if len(cases) == 2:
            every = _("It works in both worlds.") if flown else _("Both checks pass.")
        return every.format(count=len(cases)) if cases[1:] else None

    def _lead(self, number: int, verdict: Verdict) -> str | None:
        if not number or not all(case.scene.world for case in self._cases[:number]):
            return None
        if not any(run.scene.world for run in verdict.runs):
            return None
        if self._cases[number].inputs:
            return _("It works in the first worlds. Now look at this new one.")
        if number == 1:
            return _("It works in world 1. Now look at world {number}.").format(number=2)
        return _("It works in the first worlds. Now look at world {number}.").format(
            number=number + 1
        )


def _defined_by(source: str) -> set[str]:
    nodes = list(ast.walk(tree_of(source)))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
