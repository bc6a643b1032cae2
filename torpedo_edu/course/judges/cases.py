"""One trial of a student's Python: a world to fly in, a question to ask of it, or both."""

from collections.abc import Callable, Hashable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import dedent
from typing import Any

from torpedo_edu.course.judges.flights import Aim, flight_symptom, line_place
from torpedo_edu.course.judges.lent_lists import damage, lend
from torpedo_edu.course.judges.namespace import public_names, require_names, starting_names
from torpedo_edu.course.judges.values import is_cell, plain_value, same, shown
from torpedo_edu.course.running import Outcome, run_code
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Place, Settings
from torpedo_edu.course.verdict import Run, Verdict, listed, problem_verdict, sentences
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.grid import parse_cells
from torpedo_edu.guard.budget import SECONDS
from torpedo_edu.guard.isolation import Printout, seed_global_chance
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake

CASE_KEYS = (
    "given",
    "then",
    "ask",
    "expect",
    "one_of",
    "prints",
    "typed",
    "exact",
    "says",
    "values",
)
MAX_TRIES = 300
# Shown an answer's names before the answer runs, and again before `ask` does.
Watch = Callable[[dict[str, Any]], object]


@dataclass(frozen=True)
class Case:
    """`given` runs before the answer and `then` after it; `ask` must give one of `expected`.

    One with `inputs` is a pattern for many. Those start from `values`, and pass on `arguments`.
    A `secret` one does not say what it expected. A `Talk` also types the answers in `typed`.
    With `keeps_lists`, the function that `ask` calls must leave the lists that it is given whole.
    """

    scene: Scene
    given: str = ""
    then: str = ""
    ask: str = ""
    expected: tuple[Any, ...] = ()
    exact: bool = True
    any_order: bool = False
    prints: str | None = None
    feedback: str = ""
    accept: str = ""
    inputs: str = ""
    tries: int = 0
    place: Place | None = None
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    arguments: Mapping[str, Any] = field(default_factory=dict, hash=False)
    tried_with: str = ""
    draws: str = ""
    secret: bool = False
    typed: tuple[str, ...] = ()
    seed: int = 0
    keeps_lists: bool = False

    @classmethod
    def read(cls, table: Settings, scene: Scene | None = None) -> "Case":
        given, then, ask, accept, inputs = (
            _code(table, key) for key in ("given", "then", "ask", "accept", "inputs")
        )
        case = cls(
            scene or read_scene(table),
            given,
            then,
            ask,
            any_order=table.get("any_order", bool, False),
            feedback=table.get("feedback", str, ""),
            accept=accept,
            tried_with=given,
            typed=tuple(table.texts("typed")),
            seed=table.count("seed", 0, 0, 10**9),
        )
        if accept:
            table.get("ask", str)
        if "inputs" in table:
            for key in {"expect", "one_of"} & table.fields.keys():
                message = _("With inputs, the solution says what is right. Leave out “{field}”.")
                raise table.where(key).fault(message.format(field=key))
            return replace(
                case,
                inputs=inputs or "pass",
                prints="" if table.get("prints", bool, False) else None,
                tries=table.count("tries", 0, 2, MAX_TRIES),
                place=table.start_of("inputs"),
            )
        expected: tuple[Any, ...] = table.parsed("one_of", parse_cells) or ()
        if (ask and not expected) or "expect" in table:
            table.get("ask", str)
            expected = (table.get("expect", object),)
        prints = table.parsed("prints", str)
        return replace(case, expected=expected, exact="one_of" not in table, prints=prints)

    @property
    def compares(self) -> bool:
        """Whether it looks at anything that an answer does."""
        return bool(self.ask or self.then or self.scene.world or self.prints is not None)

    def with_inputs(self) -> "Case":
        """Once its `values` are generated."""
        return self

    def solved(self, solution: str, setup: str, names: Mapping[str, Any]) -> "Case":
        """With all that it needs to know of the solution."""
        return self

    def run(
        self,
        answer: str,
        setup: str,
        names: Mapping[str, Any],
        seconds: float = SECONDS,
        watch: Watch = id,
    ) -> tuple[Outcome, dict[str, Any]]:
        """Run it afresh, so that no case sees what another left. Also gives what it defined."""
        seed_global_chance(self.seed)
        watch(start := self._start(setup, names))
        world, console = self.scene.world, self._console()
        outcome = run_code(answer, world, names=start, seconds=seconds, console=console)
        made = public_names(outcome.names).items()
        return outcome, {n: v for n, v in made if n not in start or start[n] is not v}

    def own_run(self, answer: str, setup: str, names: Mapping[str, Any]) -> Run | None:
        """The one in which the pupil types, if there is a console."""
        return None

    def again(self, answer: str, setup: str, names: Mapping[str, Any]) -> Outcome:
        """All that `judge` runs, with nothing judged."""
        outcome = self.run(answer, setup, names)[0]
        try:
            self.finish(outcome)
            if self.ask:
                self.value(outcome)
        except Mistake as mistake:
            outcome.problem = mistake.problem
        return outcome

    def finish(self, outcome: Outcome) -> None:
        """Run `then`; or raise `Mistake`, also if the answer itself failed."""
        if outcome.problem:
            raise Mistake(outcome.problem)
        if self.then:
            self._evaluate(outcome, self.then, "exec")

    def value(self, outcome: Outcome) -> Any:
        """What `ask` gives; or raise `Mistake`."""
        return self._evaluate(outcome, self.ask, "eval")

    def accepts(self, value: Any, setup: str, names: Mapping[str, Any]) -> bool:
        """Ask `accept`, among names that the answer cannot have changed."""
        result = value.upper() if isinstance(value, str) and is_cell(value.upper(), 26) else value
        known = {"result": value if result == value else result, "expected": self.expected[0]}
        known = self._start(setup, names) | deepcopy(dict(self.arguments)) | known
        outcome = run_code(f"accepted = bool({self.accept})", names=known)
        if outcome.problem and value is self.expected[0] and self.inputs:
            raise RuleError("bad_lesson", f"accept: {outcome.problem.message}")
        return bool(outcome.names.get("accepted"))

    def judge(
        self, answer: str, setup: str, names: Mapping[str, Any], aim: Aim, seconds: float = SECONDS
    ) -> Verdict:
        sketches = None
        if self.draws:
            from torpedo_edu.course.judges.drawing import Sketchbook

            sketches = Sketchbook(self.draws, self.scene.board_size)
        watch: Watch = sketches.watch if sketches else id
        outcome, defined = self.run(answer, setup, names, seconds, watch)
        try:
            self.finish(outcome)
            watch(outcome.names)
            verdict = self._examine(outcome, aim, lambda got: self.accepts(got, setup, names))
            tried = [self.tried_with]
        except Mistake as mistake:
            verdict = replace(problem_verdict(mistake.problem), missing=_missing(mistake, outcome))
            asked = self.inputs and not outcome.problem and mistake.problem.line
            tried = [self.tried_with, self.then, self.ask] if asked else [self.tried_with]
        scene = replace(
            verdict.runs[0].scene if verdict.runs else self.scene, flight=outcome.flight
        )
        scenes = (sketches and sketches.scenes(outcome.names)) or [scene]
        again = partial(self.again, answer, setup, names)
        run = Run(scene, answer, outcome.lines, output=outcome.output, again=again)
        runs = tuple(replace(run, scene=each) for each in scenes)
        if not verdict.passed and (self.inputs or not verdict.known_as) and any(tried):
            code = excerpt("; ".join(filter(None, tried)), 150)
            given = _("Tried with: {code}").format(code=code)
            verdict = replace(verdict, message=f"{verdict.message}\n{given}".lstrip())
        return self._told(replace(verdict, runs=runs, names=defined), outcome)

    def _console(self) -> Printout:
        return Printout()

    def _told(self, verdict: Verdict, outcome: Outcome) -> Verdict:
        return verdict

    def _start(self, setup: str, names: Mapping[str, Any]) -> dict[str, Any]:
        start = starting_names(f"{setup}\n{self.given}", self.scene, names)
        return start | deepcopy(dict(self.values))

    def _examine(self, outcome: Outcome, aim: Aim, accepts: Callable[[Any], bool]) -> Verdict:
        said = [self._judge_flight(outcome, aim)] if self.scene.world else []
        if self.ask and said and not said[0].passed:
            return said[0]
        if self.ask:
            said.append(self._judge_value(self.value(outcome), accepts))
        if self.keeps_lists and (harm := damage(self.ask, outcome.names)):
            said.append(Verdict("wrong_value", harm, symptom="changed a list"))
        if self.prints is not None:
            said.append(self._judge_output(outcome.output))
        if failed := [each for each in said if not each.passed]:
            return replace(failed[0], known_as=self.feedback or None)
        return replace(
            (said or [Verdict(None, "")])[-1], message=sentences(*(s.message for s in said))
        )

    def _evaluate(self, outcome: Outcome, source: str, mode: str) -> Any:
        lends = self.inputs and mode == "eval"
        code = lend(source, outcome.names) if lends else compile(source, "<the task>", mode)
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

    def _judge_value(self, value: Any, accepts: Callable[[Any], bool]) -> Verdict:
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
        alike = any(same(plain, plain_value(each, self.any_order)) for each in self.expected)
        if accepts(value) if self.accept else alike:
            said = "" if self.feedback else _("{ask} gives {got}.").format(**words)
            return Verdict(None, said, runs=runs)
        remark = _("None means that no return gave a value.") if value is None else ""
        if self.feedback:
            message, remark = "", ""
        elif self.secret and self.exact and not self.accept:
            message, remark = _("{ask} gives {got}, which is not right yet."), self._clue(value)
        elif self.accept:
            message = _("{ask} gives {got}, which is not right here. One right result: {wanted}.")
            words["wanted"] = excerpt(shown(self.expected[0]), 100)
        elif self.exact:
            message = _("{ask} gives {got}, but it should give {wanted}.")
            words["wanted"] = excerpt(shown(self.expected[0]), 100)
            if isinstance(value, str) and value == repr(self.expected[0]):
                remark = _("Quotation marks make it text. Leave them out.")
        else:
            message = _("{ask} gives {got}. A good choice here would be one of: {wanted}.")
            words["wanted"] = listed(self.expected)
            if isinstance(plain, tuple):
                remark = _("Return one cell, not a whole list.")
        message = sentences(message.format(**words), remark)
        return Verdict("wrong_value", message, runs=runs, symptom=self._symptom(plain))

    def _clue(self, value: Any) -> str:
        """How a value differs from the one expected, without naming that one."""
        got, wanted = (plain_value(each, False) for each in (value, self.expected[0]))
        if not isinstance(wanted, tuple):
            return _("Quotation marks make it text. Leave them out.") * (got == repr(wanted))
        if not isinstance(got, tuple):
            return _("It should be a list, in square brackets.")
        if stray := [each for each in got if each not in wanted]:
            return _("This does not belong in it: {item}.").format(item=excerpt(shown(stray[0])))
        if spare := [each for each in got if got.count(each) > wanted.count(each)]:
            return _("This is in it too often: {item}.").format(item=excerpt(shown(spare[0])))
        return _("Something is missing.") if len(got) < len(wanted) else _("Check the order.")

    def _symptom(self, plain: Hashable) -> Hashable:
        """Where any of several cells is right, only the sort of a wrong one counts."""
        if (self.exact and not self.accept) or plain is None:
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


def _missing(mistake: Mistake, outcome: Outcome) -> str:
    error = outcome.error
    return (error.name or "") if isinstance(error, NameError) and mistake.problem.line else ""


def _code(table: Settings, key: str) -> str:
    source = dedent(table.get(key, str, "")).rstrip()
    try:
        if key in table:
            compile(source, key, "eval" if key in ("ask", "accept") else "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        path, line = table.start_of(key)
        place = Place(path, line + (getattr(error, "lineno", None) or 1) - 1)
        raise place.fault(f"{key}: {getattr(error, 'msg', error)}") from None
    return source if key == "inputs" else source.strip()
