"""In place of a board: a console, in which the pupil runs the program and types its answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import anywidget
from traitlets import Dict

from torpedo_edu.chance import seed_or_new
from torpedo_edu.course.console import CALL_PROMPT, Transcript
from torpedo_edu.course.judges.talks import transcript_of
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import STATIC, action_button, set_visible, static_file, tag
from torpedo_edu.widgets.lesson.player import Player

MAX_ANSWER, MAX_ANSWERS = 200, 1000


class Terminal(anywidget.AnyWidget):
    """`on_answer(text)` follows Enter. One that was meant for an earlier question is dropped."""

    _esm = static_file(STATIC / "console.js")
    shown: Any = Dict().tag(sync=True)

    def __init__(self, on_answer: Callable[[str], object]) -> None:
        super().__init__(_dom_classes=["course-console"])
        self._on_answer, self._round = on_answer, 0
        self.on_msg(self._hear)

    def show(self, html: str, prompt: str | None = None) -> None:
        """With a `prompt`, a box to type in follows the markup."""
        self._round += 1
        words = {"name": _("Console"), "answer": _("Your answer"), "send": _("Send")}
        words["widen"] = _("Show only the console")
        self.shown = {"html": html, "prompt": prompt, "round": self._round, **words}

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("round") == self._round and self.shown["prompt"] is not None:
            self._on_answer(str(message["text"]))


class ConsolePlayer(Player):
    """Of a Python task's runs, the first is the pupil's own and any second the failed check."""

    has_board = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._own: Run | None = None
        self._typed: list[str] = []
        self._seed = 0

    def load(self, runs: Sequence[Run], failed: bool | None = False) -> None:
        """A program that asks is the pupil's to try first, whatever the check has found."""
        self._own = runs[0] if runs[0].live else None
        self._typed, self._seed = [], seed_or_new(None)
        self.runs, self._failed = list(runs), failed
        if self._own:
            self.runs = [self._so_far(), *runs[1:]]
        said = self._open_run(0)
        if self._own and runs[1:] and not said.waiting and self._open_run(1) == said:
            self.runs = self.runs[:1]
            self._open(0)

    def answer(self, text: str) -> None:
        """Type this for the question that waits."""
        text = "".join(each for each in text[:MAX_ANSWER] if each.isprintable())
        if len(self._typed) < MAX_ANSWERS:
            self._typed.append(text)
            self.runs = [self._so_far(), *self.runs[1:]]
            self._open(0)

    def show_said(self, said: Transcript) -> None:
        self.terminal.show(_markup(said))

    def _display(self) -> Any:
        self.terminal = Terminal(self.screen.guarded(self.answer))
        return self.terminal

    def _so_far(self) -> Run:
        assert self._own and self._own.again
        return replace(self._own, again=partial(self._own.again, tuple(self._typed), self._seed))

    def _draw(self, scene: Scene, selected: str | None = None) -> None:
        self._reset()
        self.terminal.show(tag("i", _("What the program prints will appear here.")))
        self._show_buttons()

    def _reset(self) -> None:
        self.stepper, self.variables.html = None, ""
        self.playback.load(None)
        self._tries.html = self._choices()
        set_visible(self.box, True)

    def _open(self, number: int) -> None:
        self._open_run(number)

    def _open_run(self, number: int) -> Transcript:
        self.chosen, run, said = number, self.runs[number], Transcript()
        if run.again:
            with isolated(numpy="numpy" in run.code):
                outcome = run.again()
            self._reset()
            said, own = transcript_of(outcome), bool(self._own) and not number
            if said.waiting and own:
                asked = said.questions[-1]
                before, end, unfinished = said.text.rpartition("\n")
                if len(before + end) < max([0, *(each.at for each in said.questions[:-1])]):
                    before, end, unfinished = said.text, "", ""
                earlier = Transcript(before + end, said.questions[:-1])
                self.terminal.show(_markup(earlier), unfinished + asked.prompt)
            elif outcome.problem:
                self.terminal.show(_markup(said) + tag("p", str(outcome.problem), "course-crash"))
            else:
                over = _("The program has ended.") if said.text else _("Nothing was printed.")
                self.terminal.show(_markup(said) + tag("i", over) * (not said.waiting))
            self._show_buttons()
        else:
            self._draw(run.scene)
        self._on_step(run, None)
        self._on_rest()
        return said

    def _choices(self) -> str:
        labels = (_("Your run"), "✖ " + _("The check that failed")) if self.runs[1:] else ()
        return "".join(
            action_button(f"run:{at}", escape(label), "kit-button", pressed=at == self.chosen)
            for at, label in enumerate(labels)
        )


def _markup(said: Transcript) -> str:
    parts = []
    for text, question in said.turns():
        parts.append(escape(text))
        if question and question.prompt == CALL_PROMPT:
            parts.append(tag("span", f"{CALL_PROMPT}{question.answer or ''}\n", "course-call"))
        elif question:
            typed = "" if question.answer is None else tag("kbd", question.answer) + "\n"
            parts.append(escape(question.prompt) + typed)
    # Half a surrogate pair cannot be sent.
    return "".join(parts).encode(errors="replace").decode()
