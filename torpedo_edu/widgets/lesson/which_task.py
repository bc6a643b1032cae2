"""Asks which task a cell with no task line answers, and checks it at a click."""

import keyword
import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import partial

from torpedo_edu.course import Lesson, Task, Verdict
from torpedo_edu.course.desk import the_desk
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, tag
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.task_card import TaskCard

# Likeness runs from 0 to 1, and 1 more for defining what the task asks for.
LEAST_LIKENESS, NEAR_THE_BEST, MOST_NAMED, MOST_TOKENS = 0.5, 0.1, 3, 400


class WhichTask(Screen):
    """The likely tasks go by name, and the others by number."""

    def __init__(
        self,
        lesson: Lesson,
        code: str,
        likely: Sequence[Task],
        check: Callable[[Task, str], Verdict],
        chosen: Callable[[Task], None],
    ) -> None:
        super().__init__("course-screen course-which")
        self.lesson, self.likely = lesson, likely
        self.card: TaskCard | None = None
        self._code, self._check, self._chosen = code, check, chosen
        question = _(
            "This cell has no %%task line, so it is not checked. Is it an answer to a task?"
        )
        self.words = Html(tag("p", question, "course-slip"))
        self.choices = Html(css="course-tools", on_action=self.guarded(self.act))
        named = [
            button(task.id, f"{task.number} {task.title()}", "play", "kit-primary")
            for task in likely
        ]
        others = [button(task.id, task.number) for task in lesson.steps if task not in likely]
        lead = _("Or another task:") if likely else _("Choose its number:")
        self.choices.html = "".join([*named, tag("span", lead) * bool(others), *others])
        self.show(self.words, self.choices)

    def act(self, action: str) -> None:
        task = self.lesson.task(action)
        the_desk().follow()
        self._chosen(task)
        note = _("Next time you run this cell, it gets its first line back: {line}")
        self.words.html = tag("p", note.format(line=f"%%task {task.id}"), "course-slip")
        self.card = TaskCard(self.lesson, task, self._code, partial(self._check, task))
        self.show(self.words, self.card)


def likely_tasks(lesson: Lesson, code: str) -> list[Task]:
    """Those whose starter, draft, last answer or solution is most like the code."""
    texts = [part for prose in lesson.prose.values() for part in prose.parts]
    if any(isinstance(text, str) and f"\n{code.strip()}\n" in text for text in texts):
        return []
    likeness = {task.id: _likeness(task, code) for task in lesson.steps}
    least = max(LEAST_LIKENESS, max(likeness.values(), default=0) - NEAR_THE_BEST)
    likely = [task for task in lesson.steps if likeness[task.id] >= least]
    return sorted(likely, key=lambda task: -likeness[task.id])[:MOST_NAMED]


def _likeness(task: Task, code: str) -> float:
    typed, desk = _tokens(code), the_desk()
    if task.kind != "python":
        return 0
    own = [desk.logbook.kept(f"draft/{task.key}"), desk.progress.of(task.key).answer]
    models = [_tokens(text) for text in (task.starter, task.solution, *own) if text]
    alike = [
        max(SequenceMatcher(None, typed, model, False).ratio(), _shared_names(typed, model))
        for model in models
        if typed and model
    ]
    asked, defined = (set(re.findall(r"\bdef (\w+)", text)) for text in (task.solution, code))
    return max(alike, default=0) + (len(asked & defined) / len(asked | defined) if asked else 0)


def _tokens(code: str) -> list[str]:
    return re.findall(r"\w+|\S", re.sub(r"#.*", "", code))[:MOST_TOKENS]


def _shared_names(*programs: list[str]) -> float:
    one, other = (
        {word for word in each if word.isidentifier() and not keyword.iskeyword(word)}
        for each in programs
    )
    # Names alone say less than their order does.
    return 0.8 * len(one & other) / max(len(one), len(other), 1)


def is_only_a_note(code: str) -> bool:
    """Whether the cell holds only a note, as a task's cell does before anything is typed."""
    return bool(code.strip()) and not _tokens(code)
