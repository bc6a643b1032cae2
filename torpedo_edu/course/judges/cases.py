"""One trial of a student's Python: a world to fly in, a question to ask of it, or both."""

import ast
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from torpedo_edu.course.judges.flights import Aim, flight_symptom, line_place
from torpedo_edu.course.judges.namespace import public_names, require_names, starting_names
from torpedo_edu.course.judges.values import is_cell, plain_value, same, shown
from torpedo_edu.course.running import Outcome, run_code
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Run, Verdict, listed, problem_verdict, sentences
from torpedo_edu.errors import excerpt
from torpedo_edu.grid import parse_cells
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake

CASE_KEYS = ("given", "then", "ask", "expect", "one_of", "prints")


@dataclass(frozen=True)
class Case:
    """`given` runs before the answer and `then` after it; `ask` must give one of `expected`."""

    scene: Scene
    given: str = ""
    then: str = ""
    ask: str = ""
    expected: tuple[Any, ...] = ()
    exact: bool = True
    any_order: bool = False
    prints: str | None = None
    feedback: str = ""

    @classmethod
    def read(cls, table: Settings, scene: Scene | None = None) -> "Case":
        for key in ("given", "then", "ask"):
            try:
                ast.parse(table.get(key, str, "0"), mode="eval" if key == "ask" else "exec")
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                raise table.where(key).fault(f"{key}: {error}") from None
        given, then, ask = (table.get(key, str, "").strip() for key in ("given", "then", "ask"))
        expected: tuple[Any, ...] = table.parsed("one_of", parse_cells) or ()
        if (ask and not expected) or "expect" in table:
            table.get("ask", str)
            expected = (table.get("expect", object),)
        return cls(
            scene or read_scene(table),
            given,
            then,
            ask,
            expected,
            exact="one_of" not in table,
            any_order=table.get("any_order", bool, False),
            prints=table.parsed("prints", str),
            feedback=table.get("feedback", str, ""),
        )

    def judge(self, answer: str, setup: str, names: Mapping[str, Any], aim: Aim) -> Verdict:
        """Run the answer afresh, so that no case sees what another left behind."""
        start = {**names, **starting_names(f"{setup}\n{self.given}", self.scene)}
        outcome = run_code(answer, self.scene.world, names=start)
        defined = {n: v for n, v in public_names(outcome.names).items() if start.get(n) is not v}
        try:
            if outcome.problem:
                raise Mistake(outcome.problem)
            verdict = self._examine(outcome, aim)
        except Mistake as mistake:
            verdict = problem_verdict(mistake.problem)
        scene = replace(
            verdict.runs[0].scene if verdict.runs else self.scene, flight=outcome.flight
        )
        run = Run(scene, answer, outcome.lines, output=outcome.output)
        given = _("Tried with: {code}").format(code=excerpt(self.given, 150)) if self.given else ""
        if not verdict.passed and not verdict.known_as and given:
            verdict = replace(verdict, message=f"{verdict.message}\n{given}")
        return replace(verdict, runs=(run,), names=defined)

    def _examine(self, outcome: Outcome, aim: Aim) -> Verdict:
        if self.then:
            self._evaluate(outcome, self.then, "exec")
        said = [self._judge_flight(outcome, aim)] if self.scene.world else []
        if self.ask and all(each.passed for each in said):
            said.append(self._judge_value(self._evaluate(outcome, self.ask, "eval")))
        if self.prints is not None:
            said.append(self._judge_output(outcome.output))
        if failed := [each for each in said if not each.passed]:
            return replace(failed[0], known_as=self.feedback or None)
        return replace(
            (said or [Verdict(None, "")])[-1], message=sentences(*(s.message for s in said))
        )

    def _evaluate(self, outcome: Outcome, source: str, mode: str) -> Any:
        code = compile(source, "<the task>", mode)
        require_names(source, outcome.names)
        return outcome.call(eval, code, outcome.names)

    def _judge_flight(self, outcome: Outcome, aim: Aim) -> Verdict:
        flight, line = outcome.flight, outcome.lines[-1] if outcome.lines else None
        if flight is None or (self.ask and not flight.steps and not flight.start.asteroids):
            return Verdict(None, "")
        code, message = aim.judge(self.scene, flight, line_place(line))
        message = sentences(
            _("Tried with: {code}").format(code=self.then) + "." if self.then else "", message
        )
        return Verdict(
            code, message, line if flight.stopped else None, symptom=flight_symptom(flight)
        )

    def _judge_value(self, value: Any) -> Verdict:
        plain = plain_value(value, self.any_order)
        cells = [
            c
            for c in (plain if isinstance(plain, tuple) else [plain])
            if is_cell(c, self.scene.board_size)
        ]
        runs = (
            Run(
                replace(self.scene, highlight=parse_cells(map(str, cells)) or self.scene.highlight)
            ),
        )
        words = {"ask": self.ask, "got": excerpt(shown(value), 100)}
        if any(same(plain, plain_value(each, self.any_order)) for each in self.expected):
            said = "" if self.feedback else _("{ask} gives {got}.").format(**words)
            return Verdict(None, said, runs=runs)
        remark = _("None means that no return was reached.") if value is None else ""
        if self.feedback:
            message, remark = "", ""
        elif self.exact:
            message = _("{ask} gives {got}, but it should give {wanted}.")
            words["wanted"] = excerpt(repr(self.expected[0]), 100)
            if isinstance(value, str) and value == repr(self.expected[0]):
                remark = _("Quotation marks make it text. Leave them out.")
        else:
            message = _("{ask} gives {got}. A good choice here would be one of: {wanted}.")
            words["wanted"] = listed(self.expected)
            if isinstance(plain, tuple):
                remark = _("Return one cell, not a whole list.")
        message = sentences(message.format(**words), remark)
        return Verdict("wrong_value", message, runs=runs, symptom=self._symptom(plain))

    def _symptom(self, plain: Hashable) -> Hashable:
        """Where any of several cells is right, only the sort of a wrong one counts."""
        if self.exact or plain is None:
            return plain
        if not is_cell(plain, self.scene.board_size):
            return "not a cell"
        return "tried" if self.scene.view and str(plain) in self.scene.view else "untried"

    def _judge_output(self, output: str) -> Verdict:
        got, wanted = (text.casefold().split() for text in (output, self.prints or ""))
        if got == wanted:
            return Verdict(None, _("It prints “{output}”.").format(output=excerpt(output, 80)))
        message = _("It prints “{got}”, but it should print “{wanted}”.")
        if not got:
            message = _("It prints nothing, but it should print “{wanted}”.")
        message = message.format(got=excerpt(output, 80), wanted=excerpt(self.prints, 80))
        return Verdict("wrong_output", message, symptom=tuple(got))
