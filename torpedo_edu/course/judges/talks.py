"""A case whose program runs in a console: answers are typed for it, and its replies are judged."""

import ast
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from torpedo_edu.course.console import Console, Transcript
from torpedo_edu.course.judges.cases import Case, Watch
from torpedo_edu.course.judges.flights import Aim
from torpedo_edu.course.judges.inputs import literal
from torpedo_edu.course.judges.namespace import names_in
from torpedo_edu.course.judges.replies import Ear, typed_in
from torpedo_edu.course.judges.values import shown
from torpedo_edu.course.running import Outcome
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.guard.budget import SECONDS
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake

RUN_WITH = "run_with"


class Played(NamedTuple):
    """What `run_with` gives an author. Item 0 of the lists is from before the first answer."""

    replies: list[str]
    words: list[set[str]]
    over: bool
    names: dict[str, Any]


@dataclass(frozen=True)
class Talk(Case):
    """`heard` is what the solution printed and asked, and `listed` what `prints` wants instead.

    If the solution `only_defines`, an answer may try its functions out as it likes: the case
    begins with the task's own call. A `free` one takes anything but an error.
    """

    ear: Ear = field(default_factory=Ear)
    only_defines: bool = False
    free: bool = False
    listed: str | None = None
    heard: Transcript = field(default_factory=Transcript)

    @classmethod
    def of(cls, case: Case, ear: Ear, solution: str) -> "Talk":
        talk = cls(**vars(case), ear=ear, only_defines=_only_defines(solution))
        if ear.exact:
            return replace(talk, prints=None, listed=None if case.inputs else case.prints)
        return talk

    @property
    def compares(self) -> bool:
        return super().compares or self.ear.listens

    @property
    def plays(self) -> bool:
        """Whether `ask` runs the program by itself."""
        return RUN_WITH in names_in(self.ask)

    def with_inputs(self) -> Case:
        values = dict(self.values)
        typed, seed = values.pop("typed", self.typed), values.pop("seed", self.seed)
        typed = typed if isinstance(typed, list | tuple) else [typed]
        tried = "; ".join(f"{name} = {literal(value)}" for name, value in values.items())
        seed = seed if isinstance(seed, int) else self.seed
        return replace(
            self, values=values, typed=tuple(map(str, typed)), seed=seed, tried_with=tried
        )

    def solved(self, solution: str, setup: str, names: Mapping[str, Any]) -> Case:
        if self.plays:
            return self
        heard = transcript_of(super().again(solution, setup, names))
        return replace(self, heard=heard if self.listed is None else _with_text(heard, self.listed))

    def run(
        self,
        answer: str,
        setup: str,
        names: Mapping[str, Any],
        seconds: float = SECONDS,
        watch: Watch = id,
    ) -> tuple[Outcome, dict[str, Any]]:
        outcome, defined = super().run(answer, setup, names, seconds, watch)
        if self.only_defines and not outcome.problem:
            _console(outcome).begin(self.typed)
            outcome.carry_on()
        if self.plays:
            outcome.carry_on()
            outcome.names[RUN_WITH] = _Player(self, answer, setup, names, seconds)
        return outcome, defined

    def own_run(self, answer: str, setup: str, names: Mapping[str, Any]) -> Run:
        """The pupil's: its `again(typed, seed)` gives the outcome, with this case's call shown."""
        return Run(
            self.scene, answer, again=partial(self.converse, answer, setup, names), live=True
        )

    def again(self, answer: str, setup: str, names: Mapping[str, Any]) -> Outcome:
        return self.converse(answer, setup, names, self.typed, self.seed, checked=True)

    def converse(
        self,
        answer: str,
        setup: str,
        names: Mapping[str, Any],
        typed: Iterable[str] = (),
        seed: int = 0,
        checked: bool = False,
    ) -> Outcome:
        """A run to show. Unless it is `checked`, the answer's own tries are part of it."""
        call = "" if self.plays or self.feedback or self.ask.isidentifier() else self.ask
        case = replace(self, typed=tuple(typed), seed=seed, ask=call)
        case = replace(case, only_defines=self.only_defines and checked)
        outcome = case.run(answer, setup, names)[0]
        console = _console(outcome)
        if outcome.problem or console.transcript.waiting:
            return outcome
        try:
            if self.then:
                console.announce(self.then)
                case.finish(outcome)
            if call and not console.transcript.waiting:
                console.announce(call)
                console.write(f"{shown(case.value(outcome))}\n")
        except Mistake as mistake:
            outcome.problem = mistake.problem
        return outcome

    def _console(self) -> Console:
        return Console(() if self.only_defines else self.typed)

    def _examine(self, outcome: Outcome, aim: Aim, accepts: Callable[[Any], bool]) -> Verdict:
        console = _console(outcome)
        if self.plays or self.free:
            return super()._examine(outcome, aim, accepts)
        stuck = console.transcript.waiting and not self.heard.waiting
        verdict = Verdict(None, "") if stuck else super()._examine(outcome, aim, accepts)
        heard = self.ear.judge(console.transcript, self.heard)
        if not heard.passed and (verdict.passed or console.transcript.waiting):
            return replace(heard, known_as=self.feedback or None)
        return replace(verdict, message=sentences(verdict.message, heard.message * verdict.passed))

    def _told(self, verdict: Verdict, outcome: Outcome) -> Verdict:
        transcript, runs = _console(outcome).transcript, verdict.runs
        if isinstance(player := outcome.names.get(RUN_WITH), _Player) and player.last:
            transcript, again = player.last
            runs = tuple(replace(run, again=again) for run in runs)
        tried = [typed_in(transcript)]
        if self.then and self.ear.listens and not self.inputs and not verdict.known_as:
            tried.append(_("Tried with: {code}").format(code=self.then))
        message = "\n".join(filter(None, [verdict.message, *tried * (not verdict.passed)]))
        return replace(verdict, message=message, runs=runs)


class _Player:
    """An author's `run_with`. The `last` run is the one that a pupil is shown."""

    def __init__(
        self, case: Talk, answer: str, setup: str, names: Mapping[str, Any], seconds: float
    ) -> None:
        self._case, self._program = replace(case, ask="", then=""), (answer, setup, names)
        self._seconds = seconds
        self.last: tuple[Transcript, Callable[[], Outcome]] | None = None

    def __call__(self, typed: Iterable[object], seed: int = 0) -> Played:
        case = replace(self._case, typed=tuple(map(str, typed)), seed=seed)
        outcome = case.run(*self._program, self._seconds)[0]
        said = _console(outcome).transcript
        self.last = said, partial(case.again, *self._program)
        case.finish(outcome)
        replies = [text for text, _question in said.turns()][: len(said.typed) + 1]
        return Played(replies, case.ear.heard_in(said), not said.waiting, outcome.names)


def transcript_of(outcome: Outcome) -> Transcript:
    """All that a run in a console printed and asked."""
    return _console(outcome).transcript


def _console(outcome: Outcome) -> Console:
    assert isinstance(outcome.console, Console)
    return outcome.console


def _with_text(heard: Transcript, text: str) -> Transcript:
    return Transcript(text.strip("\n"), tuple(each._replace(at=0) for each in heard.questions))


def _only_defines(solution: str) -> bool:
    try:
        body = ast.parse(solution).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return all(isinstance(each, ast.FunctionDef | ast.Import | ast.ImportFrom) for each in body)
