"""A case with `inputs`: the answer is held against the solution on each input that they make."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from torpedo_edu.course.judges.cases import Case
from torpedo_edu.course.judges.flights import Aim
from torpedo_edu.course.judges.generators import Choices, Chooser
from torpedo_edu.course.judges.inputs import Input, Inputs, literal, simpler, size_of
from torpedo_edu.course.judges.lent_lists import damage
from torpedo_edu.course.judges.namespace import starting_names
from torpedo_edu.course.running import Outcome
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake
from torpedo_edu.spaceship import World

TRIES, TRIES_IN_WORLDS, ATTEMPTS_A_TRY = 60, 20, 5
MAX_SHRINKS = 150
# The inputs are small, and an endless answer must not cost its full time on each.
SECONDS = 0.25


@dataclass
class Generated:
    """`names` are the solution's earlier answers. In a task `with_goals`, every world gets one."""

    pattern: Case
    solution: str
    setup: str
    names: Mapping[str, Any]
    aim: Aim
    uses: list[str]
    with_goals: bool

    def __post_init__(self) -> None:
        assert self.pattern.place
        self._place = self.pattern.place
        known = {**starting_names(self.setup), **self.names}
        self._inputs = Inputs(self.pattern.inputs, self._place, known)
        self._cases: dict[str, Case | None] = {}

    @cached_property
    def cases(self) -> dict[Choices, Case]:
        """The same ones every time, the smallest first."""
        found: dict[str, tuple[Choices, Case]] = {}
        wanted = self.pattern.tries or TRIES
        for seed in range(wanted * ATTEMPTS_A_TRY):
            made = self._inputs.make(Chooser(seed))
            if made and (case := self._case(made)):
                found.setdefault(_key(made), (made.choices, case))
                wanted = self.pattern.tries or (TRIES_IN_WORLDS if case.scene.world else TRIES)
            if len(found) >= wanted or seed >= wanted * ATTEMPTS_A_TRY:
                break
        if len(found) < 2:
            message = _(
                "inputs: these make fewer than two different inputs that the solution can do. "
                "Use words such as number(1, 5) or world(), and let assert refuse fewer."
            )
            raise self._place.fault(message)
        return dict(sorted(found.values(), key=lambda each: size_of(each[0])))

    def verdicts(
        self, answer: str, names: Mapping[str, Any], seconds: float = SECONDS
    ) -> Iterator[Verdict]:
        """One for each input, as they are asked for."""
        return (self._try(case, answer, names, seconds) for case in self.cases.values())

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        """The first verdict that fails, or one on a middling input. Its symptom covers them all."""
        results = []
        for verdict in self.verdicts(answer, names):
            results.append(verdict)
            if verdict.code not in (None, "wrong_value", "wrong_output"):
                break
        symptom = tuple(None if each.passed else (each.code, each.symptom) for each in results)
        failed = (each for each in results if not each.passed)
        return replace(next(failed, results[len(results) // 2]), symptom=symptom)

    def smallest(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        """The verdict on the smallest input to be found that this failing answer gets wrong."""
        tried = zip(self.cases, self.verdicts(answer, names), strict=True)
        choices, verdict = next(each for each in tried if not each[1].passed)
        seen, candidates = {choices}, simpler(choices)
        while len(seen) < MAX_SHRINKS and verdict.code != "never_ends":
            if (candidate := next(candidates, None)) is None:
                break
            if candidate in seen or size_of(candidate) >= size_of(choices):
                continue
            made = self._inputs.make(Chooser(recorded=candidate))
            if not made or made.choices in seen or size_of(made.choices) >= size_of(choices):
                continue
            seen.add(made.choices)
            case = self._case(made)
            if case and not (smaller := self._try(case, answer, names, SECONDS)).passed:
                choices, verdict, candidates = made.choices, smaller, simpler(made.choices)
        return verdict

    def _try(self, case: Case, answer: str, names: Mapping[str, Any], seconds: float) -> Verdict:
        return case.judge(self._changed(answer, case), self.setup, names, self.aim, seconds)

    def _changed(self, source: str, case: Case) -> str:
        """A variable that is both used and an input gets the input's value in its own line."""
        for name in self.uses:
            if name in case.values and _first_value(self.solution, name):
                source = _with_value(source, name, literal(case.values[name]))
        return source

    def _case(self, made: Input) -> Case | None:
        if (key := _key(made)) not in self._cases:
            self._cases[key] = self._solved(self._question(made))
        return self._cases[key]

    def _question(self, made: Input) -> Case:
        """What is passed to a function is written into the call: the answer has no such global."""
        pattern, scene = self.pattern, made.scene
        passed = (_arguments(pattern.then) | _arguments(pattern.ask)) & made.values.keys()

        def written(source: str) -> str:
            def value(found: re.Match[str]) -> str:
                return literal(made.values[found[0]]) if found[0] in passed else found[0]

            return re.sub(r"""".*?"|'.*?'|\.\w+|\w+=(?!=)|\w+""", value, source)

        if pattern.scene.world or scene.world:
            world, goal = scene.world or pattern.scene.world, scene.goal or pattern.scene.goal
            scene = replace(scene, world=world, goal=goal, size=None)
        return replace(
            pattern,
            scene=scene,
            then=written(pattern.then),
            ask=written(pattern.ask),
            values={name: value for name, value in made.values.items() if name not in passed},
            arguments={name: made.values[name] for name in passed},
            tried_with="; ".join(
                f"{name} = {literal(value)}"
                for name, value in made.values.items()
                if name not in passed
            ),
        ).with_inputs()

    def _solved(self, case: Case) -> Case | None:
        """With what the solution gives. None for a world in which it bumps or flies for ever."""
        if not case.compares:
            message = _(
                "inputs: say what to compare, with ask, then, exact, says, values, "
                "prints = true or a world."
            )
            raise self._place.fault(message)
        if not (run := self._run(case)):
            return None
        outcome, value = run
        if case.scene.world and (flight := outcome.flight):
            start, end = case.scene.world, flight.world
            rocks = Counter(start.asteroids) - Counter(end.asteroids)
            world = World(start.ships, list(rocks.elements()), start.big_asteroids, start.board)
            goal = case.scene.goal or (end.ships[0].cell if self.with_goals else None)
            case = replace(case, scene=replace(case.scene, world=world, goal=goal))
            if world != start and (run := self._run(case)):
                outcome, value = run
            if not run or self.aim.judge(case.scene, outcome.flight or flight, "")[0]:
                return None
        prints = None if case.prints is None else outcome.output
        keeps = bool(case.ask) and not damage(case.ask, outcome.names)
        case = replace(case, expected=(value,), prints=prints, keeps_lists=keeps)
        if case.accept:
            with self._place.blamed():
                if not case.accepts(value, self.setup, self.names):
                    raise self._fails(case, f"accept = {case.accept}")
        return case.solved(self._changed(self.solution, case), self.setup, self.names)

    def _run(self, case: Case) -> tuple[Outcome, Any] | None:
        seconds = SECONDS / 2 if case.scene.world else SECONDS
        outcome = case.run(self._changed(self.solution, case), self.setup, self.names, seconds)[0]
        try:
            case.finish(outcome)
            return outcome, case.value(outcome) if case.ask else None
        except Mistake as mistake:
            if case.scene.world and mistake.code == "never_ends":
                return None
            raise self._fails(case, mistake.message) from None

    def _fails(self, case: Case, cause: str) -> Exception:
        shown = "; ".join(filter(None, (case.tried_with, case.then, case.ask)))
        message = _("inputs: the solution fails with {input}: {cause}")
        advice = _("If the task never has such an input, narrow the range or length, or assert.")
        return self._place.fault(f"{message.format(input=shown, cause=cause)}\n  {advice}")


def _key(made: Input) -> str:
    scene = made.scene
    return repr((made.values, scene.world, scene.goal, scene.view and [*scene.view.marks.items()]))


@lru_cache(maxsize=64)
def _arguments(source: str) -> frozenset[str]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    nodes = [
        node for call in calls for part in call.args + call.keywords for node in ast.walk(part)
    ]
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name))


@lru_cache(maxsize=64)
def _first_value(source: str, name: str) -> ast.expr | None:
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(target)], value) if target == name:
                return value
    return None


def _with_value(source: str, name: str, text: str) -> str:
    if not (old := _first_value(source, name)):
        return source
    lines = source.encode().splitlines(keepends=True)
    first, last = old.lineno - 1, (old.end_lineno or old.lineno) - 1
    line = lines[first][: old.col_offset] + text.encode() + lines[last][old.end_col_offset :]
    return b"".join([*lines[:first], line, b"\n" * (last - first), *lines[last + 1 :]]).decode()
