"""A task: its judge, its known wrong answers, and its words in each language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from torpedo_edu.course.judges import JUDGES, Judge
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.prose import Wording
from torpedo_edu.course.source import Place, Settings, unknown
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.errors import KitError
from torpedo_edu.language import get_language, using_language

if TYPE_CHECKING:
    from torpedo_edu.course.judges.checklist import Checklist


@dataclass(frozen=True)
class Task:
    """Every answer is text, also one that was given by clicking. `number` is like "2.3".

    An open task has a `checklist`, and its `kind` is that of the work that it carries.
    """

    id: str
    lesson_id: str
    number: str
    kind: str
    judge: Judge = field(repr=False)
    wrong: Mapping[str, str] = field(repr=False, hash=False)
    picture_name: str = field(repr=False)
    wordings: Mapping[str, Wording] = field(repr=False, hash=False)
    table: Settings = field(repr=False, compare=False)
    stretch: bool = field(default=False, repr=False)
    checklist: "Checklist | None" = field(default=None, repr=False, compare=False)
    letter: str = field(default="a", repr=False)
    variants: tuple["Task", ...] = field(default=(), repr=False, compare=False)

    @classmethod
    def read(
        cls,
        table: Settings,
        lesson_id: str,
        number: str,
        wordings: Mapping[str, Wording],
        setup: str,
        earlier: Sequence["Task"] = (),
    ) -> "Task":
        """From a [[task]] table of lesson.toml. It may build on the `earlier` tasks."""
        id, kind, wrong = table.get("id", str), table.get("kind", str), table.table("wrong")
        if kind not in (kinds := [*JUDGES, "open"]):
            raise table.where("kind").fault(unknown(kind, kinds))
        answers = {name.lower(): wrong.get(name, str).strip("\n") for name in wrong.fields}
        with table.place.blamed():
            if kind == "open":
                from torpedo_edu.course.judges.checklist import Checklist, carried

                kind, judge = carried(table, setup)
                checklist = Checklist(table, kind, judge, setup)
            else:
                judge, checklist = JUDGES[kind](table, setup), None
        answers |= getattr(judge, "wrong", {})
        if isinstance(judge, PythonJudge):
            known = {t.id: t.judge for t in earlier if isinstance(t.judge, PythonJudge)}
            for name in table.texts("after"):
                if name not in known:
                    raise table.where("after").fault(unknown(name, list(known)))
                judge.after[f"{lesson_id}/{name}"] = known[name]
        picture, stretch = table.get("picture", str, ""), table.get("stretch", bool, False)
        table.table("equivalent"), table.texts("teaches")  # only `lesson check` looks inside
        table.finish()
        return cls(
            id,
            lesson_id,
            number,
            kind,
            judge,
            answers,
            picture,
            wordings,
            table,
            stretch,
            checklist,
        )

    @property
    def key(self) -> str:
        """Its name in progress files."""
        return f"{self.lesson_id}/{self.id}"

    @property
    def place(self) -> Place:
        """Where the author defined it."""
        return self.table.place

    @property
    def starter(self) -> str:
        """What the student starts from. It never passes."""
        return self.judge.starter

    @property
    def solution(self) -> str:
        """One right answer."""
        return self.judge.solution

    def variant(self, number: int) -> "Task":
        """In a test. Number 0 is this task itself, and after the last they begin again."""
        return (self, *self.variants)[number % (len(self.variants) + 1)]

    def wording(self, lang: str | None = None) -> Wording:
        """Its words in this language or, if the lesson lacks it, in one that it has."""
        with using_language(lang):
            return next(
                self.wordings[each]
                for each in (get_language(), "en", *self.wordings)
                if each in self.wordings
            )

    def title(self, lang: str | None = None) -> str:
        """Its heading."""
        return self.wording(lang).title

    def hints(self, lang: str | None = None) -> tuple[str, ...]:
        """From the gentlest to the plainest."""
        return self.wording(lang).hints

    def check(
        self,
        answer: str,
        lang: str | None = None,
        names: Mapping[str, Any] | None = None,
        passed: Mapping[str, str] | None = None,
        start: str = "",
    ) -> Verdict:
        """Judge an answer by itself.

        `names` is what the student's other cells have defined: it only explains a missing name.
        `passed` has their passed answers by task key, of which those named in `after` are used.
        `start` is the program that it `continues`, whose lines are not new to a checklist.
        """
        with using_language(lang):
            verdict, wording = self._judged(answer, passed or {}, start=start), self.wording()
            if isinstance(self.judge, PythonJudge) and not verdict.passed:
                verdict = self.judge.trial.explained(verdict, answer, names or {})
            known_as = verdict.known_as
            if not verdict.passed and not known_as:
                known_as = self._known_wrong(answer, verdict)
            said = wording.success if verdict.passed else wording.feedback.get(known_as or "")
            message = "\n".join(filter(None, (verdict.message, said)))
            return replace(verdict, message=message, known_as=known_as)

    def _judged(
        self, answer: str, passed: Mapping[str, str], shrink: bool = True, start: str = ""
    ) -> Verdict:
        def by(judge: Judge) -> Verdict:
            try:
                if isinstance(judge, PythonJudge):
                    return judge.judge(answer, judge.trial.inherited(passed), shrink)
                return judge.judge(answer, {})
            except KitError as error:
                return Verdict(error.code, error.message, symptom=(error.code, error.message))

        if self.checklist:
            return self.checklist.ticked(answer, by(self.judge), self.wording(), by, start)
        return by(self.judge)

    def _known_wrong(self, answer: str, verdict: Verdict) -> str | None:
        """The wrong answer that is this very text or, failing that, goes wrong in the same way."""
        for name, wrong in self.wrong.items():
            if wrong.split() == answer.split() and self._symptom(name) == verdict.symptom:
                return name
        if verdict.symptom is None:
            return None
        return next((name for name in self.wrong if self._symptom(name) == verdict.symptom), None)

    def _symptom(self, name: str) -> object:
        key = name, get_language()
        if key not in self._symptoms:
            self._symptoms[key] = self._judged(self.wrong[name], {}, shrink=False).symptom
        return self._symptoms[key]

    @cached_property
    def _symptoms(self) -> dict[tuple[str, str], object]:
        return {}


def bare(answer: str) -> list[str]:
    """Its lines, less the blank ones and the comments."""
    return [line.rstrip() for line in answer.splitlines() if line.strip()[:1] not in ("", "#")]
