"""A task's card in a quiz or a test. It takes answers, and tells nothing of how good they are."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from torpedo_edu.course import exam
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import worded
from torpedo_edu.course.task import Task, bare
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, tag
from torpedo_edu.widgets.lesson import markup, pads
from torpedo_edu.widgets.lesson.task_card import TaskCard

# These ask for another form of the answer, so nothing was answered yet.
_UNCLEAR = ("no_answer", "not_a_number", "unknown_mark", "unknown_heading", "not_a_cell")


class ExamCard(TaskCard):
    """Any answer but a program is saved at once: nobody should lose a point to a button."""

    def __init__(
        self, lesson: Lesson, task: Task, typed: str, judge: Callable[[str], Verdict]
    ) -> None:
        self._usual, self._listening, self._over = task, False, False
        own = exam.variant_for(task, the_desk().progress)
        super().__init__(lesson, own, typed, own.check)
        self.add_class("course-exam")

    def lay_out(self, *parts: object) -> None:
        words = exam.own_words(self.task)
        told = [Html(f"<p>{worded(words)}</p>", "course-variant")] if words else []
        super().lay_out(*told, *parts)

    def edited(self) -> None:
        answer = self.pad.answer
        if self._listening and self.task.kind != "python" and answer != self._saved_answer():
            self.submit(answer, wait=False)
        else:
            self.say(self._standing())

    def submit(self, answer: str, wait: bool = True) -> None:
        self.calm()
        if objection := self._objection():
            self._restore()
            self.say(objection, "bad")
            return
        typed = self.task.kind == "python"
        if typed and bare(answer) in ([], bare(self.task.starter)):
            self.say(sentences(_("There is no answer yet."), self.pad.advice))
            return
        verdict = self._judge(answer)
        if bare(answer) and not typed and verdict.code in _UNCLEAR:
            self.say(verdict.message)
            return
        exam.give_answer(self.desk.logbook, self.task, answer, verdict)
        self._take_notices()
        self.desk.changed()
        runs, problem = self._own_runs(answer, verdict)
        self.say("\n".join(filter(None, [problem, self._standing()])))
        if runs:
            self.player.load(runs, None)

    def refresh(self) -> None:
        if self._student != self.desk.student:
            self._student = self.desk.student
            self._restore()
        if self._over != (over := exam.is_finished(self.lesson.id, self.desk.progress)):
            self._over = over
            self.say(self._standing())
        record = self.desk.progress.of(self.task.key)
        self.in_view.mark = markup.mark(record) if record.answer else "new"
        who = tag("span", self._student, "course-who") * bool(self._student)
        title = tag("h3", f"{self.task.number} {self.task.title()}")
        self.head.html = self.asleep + title + who + self._notices

    def _make_pad(self) -> pads.Pad:
        pad = super()._make_pad()
        if isinstance(pad, pads.TextPad):
            pad.entry.button, pad.eager = _("Save"), True
            pad.advice = _("Type your answer. It is saved at once.")
        elif self.task.kind not in ("python", "fleet"):
            pad.advice = _("Click to answer. It is saved at once.")
        return pad

    def _restore(self) -> None:
        self._listening = False
        super()._restore()
        self._listening = True

    def _saved_answer(self) -> str:
        return self.desk.progress.of(self.task.key).answer

    def _standing(self) -> str:
        if exam.is_finished(self.lesson.id, self.desk.progress):
            return _("You have finished the test. Your answers can no longer be changed.")
        saved = _("Saved. You can still change your answer.")
        return saved if self._saved_answer() else self.pad.advice

    def _objection(self) -> str:
        self.desk.follow()
        if not self.desk.student:
            return _("First give your name, so that your teacher knows whose work it is.")
        if exam.variant_for(self._usual, self.desk.progress).letter != self.task.letter:
            return _("This is not your question yet. Run this cell again to get yours.")
        return self._standing() * exam.is_finished(self.lesson.id, self.desk.progress)

    def _own_runs(self, answer: str, verdict: Verdict) -> tuple[Sequence[Run], str]:
        """What a program does in the worlds that are on show, and any error that it meets there."""
        judge = self.task.judge
        if self.task.kind != "python" or not isinstance(judge, PythonJudge):
            return (), ""
        if verdict.own:
            return (verdict.own,), ""
        runs, problems, names = [], [], judge.trial.inherited({})
        with isolated(numpy="numpy" in answer):
            for case in judge.trial.every_case()[: judge.shown]:
                problems.append(case.again(answer, judge.setup, names).problem)
                for run in case.judge(answer, judge.setup, names, judge.aim).runs[:1]:
                    runs.append(replace(run, scene=replace(run.scene, highlight=())))
        return runs, str(next(filter(None, problems), ""))


@cache
def exam_card(kind: type[TaskCard]) -> type[TaskCard]:
    """In place of a notebook's kind of card, or the pupil view's."""
    return type("ExamCard", (ExamCard, kind), {})
