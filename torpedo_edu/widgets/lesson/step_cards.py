"""The cards as the pupil view shows them: they stay, and the cell's code is handed to them."""

import re
from html import escape

from torpedo_edu.course import Task, Verdict
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.verdict import Run
from torpedo_edu.language import _
from torpedo_edu.widgets.lesson import markup, pads
from torpedo_edu.widgets.lesson.finish import FinishCard
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.notebook import this_notebook
from torpedo_edu.widgets.lesson.progress_map import craft, following
from torpedo_edu.widgets.lesson.task_card import TaskCard


class StepCard(TaskCard):
    """Its `in_view` tells the view which line to light, and what to put in the cell."""

    def run(self, code: str) -> None:
        """Judge the cell's code."""
        self.pad.put(code.rstrip())
        try:
            self.act("go")
        except KeyboardInterrupt:
            self.say(_("You stopped your program. Change it, or run it again."))

    def act(self, action: str) -> None:
        if action.startswith("saved"):
            for answer, _label in self._saved()[int(action[5:] or 0) :][:1]:
                self._put(answer)
        elif (
            action == "again"
            and self.task.kind == "python"
            and (self.starter or not self._continues)
        ):
            self.note.html, self._hint = "", 0
            self._put(self.starter)
        else:
            super().act(action)

    def light(self, run: Run, index: int | None) -> None:
        super().light(run, index)
        self.in_view.line = (run.lines[index] if run.lines and index is not None else 0) or 0
        if self.player.stepper:
            self.in_view.fault = 0

    def calm(self) -> None:
        super().calm()
        self.in_view.line = self.in_view.fault = 0

    def refresh(self) -> None:
        super().refresh()
        if not self.on_landing:
            self.in_view.mark = markup.mark(self.desk.progress.of(self.task.key))
        if self._continues:
            from torpedo_edu.widgets.lesson.project import is_ready

            self.in_view.offer = self.starter * is_ready(self.lesson, self.task, self.desk.progress)

    def _make_pad(self) -> pads.Pad:
        judge = self.task.judge
        if judge.shown > 1:
            self.player.worlds = judge.scenes[: judge.shown]
        return super()._make_pad()

    def _saved(self) -> list[tuple[str, str]]:
        """Each with its label. The card cannot see what has been typed since the last run."""
        record = self.desk.progress.of(self.task.key)
        best = record.passed_answer or record.answer
        if self.task.kind == "mission":
            return []
        if self.task.kind != "python":
            return [(best, _("Saved answer"))] * (best != record.answer)
        offered = {best: _("Saved answer")}
        offered.setdefault(record.answer, _("Your last try"))
        for rival in self._rivals():
            offered.setdefault(rival, _("Another draft of yours"))
        return [each for each in offered.items() if each[0]]

    def _saved_buttons(self) -> list[str]:
        return [
            button(f"saved{at or ''}", label, "history", "course-quiet")
            for at, (_answer, label) in enumerate(self._saved())
        ]

    def _put(self, answer: str) -> None:
        self.pad.put(answer)
        self.pad.edited()
        if self.task.kind == "python":
            self.in_view.send({"answer": answer})

    def _tell(self, answer: str, verdict: Verdict, untouched: bool) -> None:
        super()._tell(answer, verdict, untouched)
        self.in_view.fault = 0 if verdict.passed else verdict.line or 0


class LastStep(FinishCard):
    """Its rows lead back to the tasks, and its buttons on to the next lesson and home."""

    def refresh(self) -> None:
        super().refresh()
        after = following(self.lesson, self.desk.progress)
        ways = [(after.id, _("Next lesson"), "arrow-right")] if after else []
        self.onward.html = "".join(
            f'<button type="button" class="kit-button" data-open="{escape(id)}">'
            f'<i class="fa fa-{icon}" aria-hidden="true"></i>{escape(label)}</button>'
            for id, label, icon in [*ways, ("", _("Home"), "home")]
        )

    def _badge(self) -> str:
        return f'<span class="course-medal" aria-hidden="true">{craft(self.lesson)}</span>'

    def _row(self, task: Task, progress: Progress) -> str:
        inside = super()._row(task, progress)
        return f'<button type="button" data-step="{task.id}">{inside}</button>'


def show_task(id: str) -> None:
    """A task's card, with nothing run or judged."""
    notebook = this_notebook()
    notebook.card_kind = StepCard
    notebook.show(notebook.opened().task(id), "")


def show_finish() -> None:
    this_notebook().finish(LastStep)


def run_task(task: str, code: str) -> bool:
    """False if the task has no live card to show the run on."""
    notebook = this_notebook()
    card = notebook.cards.get(notebook.opened().task(task).key)
    if not isinstance(card, StepCard) or card.comm is None:
        return False
    card.guarded(card.run)(code)
    return True


def recall(code: str) -> None:
    """Before the pupil runs a lesson's own cell: define what it needs of earlier days' answers."""
    notebook, progress = this_notebook(), the_desk().progress
    wanted = set(re.findall(r"\w+", code)) - notebook.names.all().keys()
    for task in reversed(notebook.opened().steps):
        answer = progress.of(task.key).passed_answer
        if wanted & set(re.findall(r"^def (\w+)", answer, re.MULTILINE)):
            wanted -= notebook.check(task, answer).names.keys()
