"""The card under a cell: one that begins with `%%task`, or one that just flies the ship."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from torpedo_edu.course import run_code, to_dice
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.judges.calls import CallJudge
from torpedo_edu.course.judges.clicks import ClickJudge, FleetJudge
from torpedo_edu.course.judges.dice import DiceJudge
from torpedo_edu.course.judges.flights import ending, line_place
from torpedo_edu.course.judges.namespace import public_names
from torpedo_edu.course.judges.predictions import PredictionJudge
from torpedo_edu.course.judges.typed import without_comments
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import passed_answers
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.task import Task, bare
from torpedo_edu.course.verdict import Run, Verdict, sentences
from torpedo_edu.errors import KitError
from torpedo_edu.jupyter.kernel import Names
from torpedo_edu.language import _
from torpedo_edu.mistakes import Problem
from torpedo_edu.pictures.dice import program_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Flight, World
from torpedo_edu.submarines import Mark
from torpedo_edu.widgets.base.controls import tag
from torpedo_edu.widgets.lesson import markup, pads
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button

# Before this lesson, children have not met Python.
FIRST_PYTHON_LESSON = 3
MAX_DICE_SHOWN = 20
# What really happens is shown only after so many wrong predictions.
TRIES_UNSEEN = 2
_ABOUT_SHAPE = ("needs_construct", "too_many_lines", "to_tick")
_VERBATIM = ("python", "order", "text", "mission")


class TaskCard(Card):
    """`judge(answer)` gives a verdict. `typed` is what stands under the task line."""

    def __init__(
        self, lesson: Lesson, task: Task, typed: str, judge: Callable[[str], Verdict]
    ) -> None:
        console = getattr(task.judge, "console", False)
        super().__init__(f"course-task course-{task.kind}", console)
        self.lesson, self.task, self._judge = lesson, task, judge
        self.verdict: Verdict | None = None
        self.wants_starter, self._continues = False, getattr(task.judge, "continues", "")
        self._student, self._hint, self._notices = self.desk.student, 0, ""
        self._question: pads.AskedProgram | None = None
        self.pad: pads.Pad = self._make_pad()
        asked: list[object] = [self._question.part] if self._question else []
        board = self.pad.scene.board_size
        self.in_view.describe(task, task.kind == "fleet" or bool(board and not console))
        self.checklist = _questions().ChecklistPart(self, task) if task.checklist else None
        self.lay_out(*asked, *self.pad.parts, *filter(None, [self.checklist]))
        self._restore()
        if bare(typed):
            with suppress(KitError):
                self.pad.put(typed if task.kind in _VERBATIM else without_comments(typed))
            self.submit(typed, wait=False)
        self.refresh()

    @property
    def starter(self) -> str:
        return starter_of(self.lesson, self.task)

    def act(self, action: str) -> None:
        self.desk.follow()
        if action == "go":
            self.submit(self.pad.answer)
        elif action == "hint":
            self._next_hint()
        elif action == "again" and self._continues and not self.starter:
            self.say(_project().first_solve(self.lesson, self.task))
        elif action == "again":
            self._start_again()
        elif action == "saved":
            record = self.desk.progress.of(self.task.key)
            self.note.html = markup.saved_answers(self.task, record, self._rivals())

    def submit(self, answer: str, wait: bool = True) -> None:
        """Judge an answer, save it, and show what it does."""
        self.calm()
        if not bare(answer):
            self.say(sentences(_("There is no answer yet."), self.pad.advice))
            return
        try:
            answer = self.pad.completed(answer)
        except KitError as error:
            return self.say(error.message, "bad")
        verdict = self.verdict = self._judge(answer)
        self.pad.judged(answer, verdict)
        guessed = self.task.kind in ("predict", "call", "choice")
        if guessed and verdict.code not in (None, "wrong_prediction", "wrong_choice"):
            self.say(verdict.message)  # it asks for another form, so this was no try
            return
        untouched = not verdict.passed and bare(answer) == bare(self.starter)
        if not untouched:
            self._save(answer, verdict)
        failed = not verdict.passed and verdict.code not in _ABOUT_SHAPE
        runs = () if self.task.kind == "fleet" else verdict.runs
        if verdict.own:
            runs = (verdict.own, *runs[-1:] * failed)
        tries = self.desk.progress.of(self.task.key).attempts
        if failed and tries >= TRIES_UNSEEN and isinstance(self.task.judge, PredictionJudge):
            truth, marked = self.task.judge.run, runs[0].scene.highlight
            runs = (replace(truth, scene=replace(truth.scene, highlight=marked)),)
        self.play(runs, lambda: self._tell(answer, verdict, untouched), failed, wait)
        if not untouched:
            self.desk.changed()

    def light(self, run: Run, index: int | None) -> None:
        super().light(run, index)
        if self._question:
            self._question.light(run, index)
        verdict, at_the_end = self.verdict, index == len(run.lines) - 1
        at_fault = verdict.line if verdict and verdict.runs and run is verdict.runs[-1] else None
        if at_fault and at_the_end and isinstance(self.pad, pads.CodePad):
            self.pad.code.light(at_fault)

    def calm(self) -> None:
        cut_short = self.on_landing
        super().calm()
        if cut_short:
            self.refresh()
        if self._question:
            self._question.light(Run(Scene()), None)

    def refresh(self) -> None:
        if self._student != self.desk.student:
            taken_over, self._student = not self._student and self.verdict, self.desk.student
            if not taken_over:
                self.verdict, self._hint, self.note.html = None, 0, ""
                self._restore()
        if self.on_landing:  # the heading would give the verdict away
            return
        progress = self.desk.progress
        record = progress.of(self.task.key)
        css, sign, _words = markup.state(record)
        badge = tag("b", f"{sign} " + _("Solved"), f"course-badge {css}") * record.passed
        who = tag("span", self._student, "course-who") * bool(self._student)
        title = tag("h3", f"{self.task.number} {self.task.title()}") + markup.extra(self.task)
        dots = markup.dots(self.lesson.steps, progress)
        self.head.html = self.asleep + title + badge + dots + who + self._notices
        hints, tools = len(self.task.hints()), []
        if self.pad.go:
            tools.append(button("go", self.pad.go, "play", "kit-primary course-go"))
        if hints:
            label = _("Hint {number}/{count}").format(number=self._hint % hints + 1, count=hints)
            tools.append(button("hint", label, "lightbulb-o", "course-hint"))
        if self.task.kind not in ("choice", "text", "mission"):
            again = _("Bring my program") if self._continues else _("Start again")
            tools.append(button("again", again, "undo", "course-quiet"))
        if name := getattr(self.task.judge, "take_home", ""):
            tools.append(_project().download(self.task, name, progress))
        self.tools.html = "".join(tools + self._saved_buttons())
        self.pad.refresh()
        if self.checklist:
            self.checklist.refresh()

    def _saved_buttons(self) -> list[str]:
        record = self.desk.progress.of(self.task.key)
        others = {record.answer, record.passed_answer, *self._rivals()} - {"", self.pad.answer}
        offered = bool(others) and self.task.kind == "python"
        return [button("saved", _("Saved answer"), "history", "course-quiet")] * offered

    def _make_pad(self) -> pads.Pad:
        judge = self.task.judge
        scene = judge.scenes[0] if judge.scenes else Scene()
        python = not 0 < self.lesson.number < FIRST_PYTHON_LESSON
        if self.task.kind in ("choice", "text"):
            return cast(pads.Pad, _questions().question_pad(self, self.task, scene))
        if self.task.kind == "mission" or hasattr(judge, "whose"):
            from torpedo_edu.widgets.lesson.mission_pads import mission_pad  # few lessons have any

            return mission_pad(self, self.task)
        match judge:
            case ClickJudge():
                return pads.CellPad(self, scene, several=judge.count > 1)
            case FleetJudge():
                return pads.FleetPad(self, judge)
            case CallJudge():
                return pads.ChoicePad(self, scene, {str(mark): (mark.word, "") for mark in Mark})
            case DiceJudge():
                return pads.DicePad(self, scene, judge.supply, judge.rules, python)
            case PredictionJudge():
                self._question = pads.AskedProgram(self, judge, python)
                return pads.prediction_pad(self, judge)
        return (pads.LinesPad if self.task.kind == "order" else pads.CodePad)(self, scene)

    def _restore(self) -> None:
        self.pad.put(self.task.starter)
        answer = self.desk.progress.of(self.task.key).answer
        if answer and self.task.kind != "python":
            with suppress(KitError):
                self.pad.put(answer if self.task.kind in _VERBATIM else without_comments(answer))
        self.pad.edited()
        self._take_notices()

    def _save(self, answer: str, verdict: Verdict) -> None:
        logbook = self.desk.logbook
        record = logbook.progress.of(self.task.key)
        # Running a cell again, or a copy of it, is no new attempt.
        if (record.answer, record.last_error) != (answer, verdict.code or ""):
            if verdict.cost and record.passed_answer not in ("", answer) and not record.cost:
                passed = passed_answers(logbook.progress)
                best = self.task.check(record.passed_answer, passed=passed)
                logbook.rate(self.task.key, record.passed_answer, best.cost * best.passed)
            logbook.attempt(self.task.key, answer, verdict.code, verdict.star, verdict.cost)
        if self.checklist:
            self.checklist.judged(verdict)
        self._take_notices()

    def _rivals(self) -> list[str]:
        return self.desk.logbook.rivals(f"draft/{self.task.key}")

    def _take_notices(self) -> None:
        self._notices = markup.notices(self.desk.logbook.take_notices()) or self._notices

    def _tell(self, answer: str, verdict: Verdict, untouched: bool) -> None:
        message = verdict_words(answer, verdict)
        if untouched:
            lead = _("This is what the starting program does. Now change it!")
            lead += f"\n{message}" * (verdict.code != "to_tick")
            self.say(lead if self._does_something(verdict) else self.pad.advice)
        elif verdict.code == "to_tick":
            self.say(message)
        else:
            self.say(message, "good" if verdict.passed else "bad")
        if verdict.passed:
            self.note.html = ""
            self.add_class("course-won")
        self.refresh()

    def _does_something(self, verdict: Verdict) -> bool:
        """A starter that is only a skeleton has nothing to be told about."""
        flown = any(run.scene.flight and run.scene.flight.steps for run in verdict.runs)
        explained = bool(verdict.line or verdict.known_as)
        return flown or explained or any(run.output or run.shots for run in verdict.runs)

    def _next_hint(self) -> None:
        hints = self.task.hints()
        self._hint = self._hint % len(hints) + 1
        self.note.html = markup.hint(self._hint, hints[self._hint - 1])
        self.desk.logbook.hint(self.task.key, self._hint)
        self._take_notices()
        self.desk.changed()

    def _start_again(self) -> None:
        self.note.html, self._hint = "", 0
        if self.task.kind == "python":
            self.wants_starter = True
            self.calm()
            self.say(_("Run the cell once more, and the starting code will replace your code."))
        elif self.desk.progress.of(self.task.key).answer:
            self.desk.logbook.start_again(self.task.key)
        if not self.wants_starter:
            self._restore()
        self.desk.changed()


class FlightCard(Card):
    """Nothing is judged or saved. A short program is also shown as dice."""

    def __init__(self, source: str, world: World, names: Names, in_lesson: bool) -> None:
        super().__init__("course-flight")
        self.pad = pads.CodePad(self, Scene(world), window=8)
        self.lay_out(*self.pad.parts)
        self.head.html = self.asleep + tag("h3", _("Free play"))
        start = names.all()
        outcome = run_code(source, world, names=start)
        defined = public_names(outcome.names).items()
        names.join({name: value for name, value in defined if start.get(name) is not value})
        flight = outcome.flight or Flight(world, 0, ())
        where = line_place(outcome.lines[-1] if outcome.lines else None)
        if outcome.problem:
            self.say(str(outcome.problem), "bad")
        else:
            self.say(flight_words(flight, where))
        self.player.load(
            [Run(Scene(world, flight=flight), source, outcome.lines, output=outcome.output)]
        )
        if not in_lesson and not outcome.problem:
            self._show_dice(source)

    def _show_dice(self, source: str) -> None:
        with suppress(KitError):
            program = to_dice(source)
            if 0 < len(program.dice) <= MAX_DICE_SHOWN:
                dice = to_svg(program_picture(program).scaled(0.8))
                self.note.html = "<p>" + tag("b", _("The same with dice:")) + f"</p>{dice}"


def _questions() -> Any:
    from torpedo_edu.widgets.lesson import question_pads  # many lessons have none

    return question_pads


def starter_of(lesson: Lesson, task: Task) -> str:
    """In a project, that is the pupil's own program so far."""
    if getattr(task.judge, "continues", ""):
        from torpedo_edu.course.projects import program_so_far  # few lessons have a project

        return program_so_far(lesson, task, the_desk().progress)
    return task.starter


def _project() -> Any:
    from torpedo_edu.widgets.lesson import project  # few lessons have one

    return project


def flight_words(flight: Flight, where: str) -> str:
    """Where the ship ended, and what it carries."""
    cargo = _("Cargo: {count}.").format(count=flight.world.ships[0].cargo)
    return sentences(ending(flight, where), cargo)


def verdict_words(code: str, verdict: Verdict) -> str:
    """The message, after the student's own line if that is at fault."""
    lines = code.split("\n")
    if verdict.line and verdict.line <= len(lines) and not str(verdict.code).startswith("stopped"):
        line = lines[verdict.line - 1].strip()[:200]
        quoted = line if "`" in line or not line else f"`{line}`"
        return str(Problem("", verdict.line, verdict.message, quoted))
    return verdict.message
