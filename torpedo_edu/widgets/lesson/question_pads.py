"""What a choice and an open task put on their cards."""

from dataclasses import replace
from html import escape

import ipywidgets

from torpedo_edu.course.judges.choices import ChoiceJudge
from torpedo_edu.course.markdown import worded
from torpedo_edu.course.marks import Marking
from torpedo_edu.course.progress import MAX_ANSWER
from torpedo_edu.course.rubric import rubric_html
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.task import Task
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.language import _
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, action_button, tag
from torpedo_edu.widgets.base.rack import CodePanel
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.pads import Pad


def question_pad(card: Card, task: Task, scene: Scene) -> Pad:
    """Under the dice or the code that the question is about, if there is any."""
    judge = task.judge
    pad = (
        OptionsPad(card, task, scene, judge)
        if isinstance(judge, ChoiceJudge)
        else WordsPad(card, task, scene)
    )
    if code := getattr(judge, "code", ""):
        pad.parts.insert(0, CodePanel(code, "course-code course-numbered", window=40))
    if dice := replace(scene, world=None, size=None).picture():
        pad.parts.insert(0, Html(to_svg(dice)))
    return pad


class OptionsPad(Pad):
    """One of a few sentences, or pieces of code, is picked."""

    def __init__(self, card: Card, task: Task, scene: Scene, judge: ChoiceJudge) -> None:
        super().__init__(card, scene, _("Choose your answer, then press Check."), _("Check"))
        self._judge, self._words = judge, task.wording().named("choice")
        self._buttons = Html(css="course-options", on_action=card.guarded(self.pick))
        self.parts = [self._buttons]

    def pick(self, choice: str) -> None:
        self.put(choice)
        self.edited()

    def put(self, answer: str) -> None:
        self.answer = answer and self._judge.read(answer)
        self._buttons.html = "".join(map(self._button, self._judge.choices))

    def _button(self, name: str) -> str:
        code, words = self._judge.shows[name], worded(self._words.get(name, ""))
        face = words + (tag("code", code, "course-shown") if code else "") or escape(name)
        inside = f"<b>{self._judge.letter(name)}</b><span>{face}</span>"
        css = "course-option" + " course-brief" * bool(code and not words)
        return action_button(name, inside, css, pressed=name == self.answer)


class WordsPad(Pad):
    """Sentences are typed on the card. They are kept as they come, since the bell may ring."""

    def __init__(self, card: Card, task: Task, scene: Scene) -> None:
        super().__init__(card, scene, _("Write your answer, then press Save."), _("Save"))
        self._key, self._putting = task.key, False
        self._slot = f"words/{self._key}"
        self.box = ipywidgets.Textarea(description=_("Your answer"), _dom_classes=["course-words"])
        self.box.observe(card.guarded(lambda _change: self._typed()), "value")
        self.parts = [self.box]

    def put(self, answer: str) -> None:
        saved = self.card.desk.progress.of(self._key).answer
        if answer == saved:
            answer = self.card.desk.logbook.kept(self._slot) or answer
        self._putting = True
        self.box.value = self.answer = answer
        self._putting = False

    def _typed(self) -> None:
        if not self._putting:
            self.answer = self.box.value[:MAX_ANSWER]
            self.card.desk.logbook.keep(self._slot, self.answer)


class ChecklistPart(Html):
    """The ticks are kept in the record, so that the teacher sees them without running anything."""

    def __init__(self, card: Card, task: Task) -> None:
        super().__init__(css="course-checklist", on_action=card.guarded(self.press))
        assert task.checklist
        self._card, self._task, self._items = card, task, task.checklist.items
        self._slot, self._rubric_open = f"ticks/{task.key}", False

    def press(self, action: str) -> None:
        """Show the "rubric" or the list, or tick an item that is the pupil's, as in "tick:name"."""
        name = action.removeprefix("tick:")
        if action == "rubric":
            self._rubric_open = not self._rubric_open
        elif name in self._items and not self._items[name].by_kit:
            self._card.desk.follow()
            self._keep(self._ticks() ^ {name})
            self._card.desk.changed()
        self.refresh()

    def judged(self, verdict: Verdict) -> None:
        own = {name for name, item in self._items.items() if not item.by_kit}
        self._keep(self._ticks() & own | set(verdict.ticks))

    def refresh(self) -> None:
        wording, ticks = self._task.wording(), self._ticks()
        words = wording.named("check")
        rows = "".join(self._row(n, worded(words.get(n, n)), n in ticks) for n in self._items)
        top = tag("b", _("Checklist") + f" {len(ticks)}/{len(self._items)}")
        if rubric := rubric_html(wording):
            label = escape(_("How it is marked"))
            top += action_button("rubric", label, "course-link", pressed=self._rubric_open)
        self.html = (
            f"{Marking.shown(self._card.desk.logbook, self._task.key)}<header>{top}</header>"
            + (rubric if self._rubric_open else f"<ul>{rows}</ul>")
        )

    def _row(self, name: str, words: str, ticked: bool) -> str:
        if not self._items[name].by_kit:
            inside = f'<i aria-hidden="true">{"✔" * ticked}</i><span>{words}</span>'
            return (
                f"<li>{action_button(f'tick:{name}', inside, 'course-tick', pressed=ticked)}</li>"
            )
        state = escape(_("Done") if ticked else _("Not yet"))
        sign = f'<i role="img" aria-label="{state}">{"✔" * ticked}</i>'
        return f'<li class="course-tick{" course-ticked" * ticked}">{sign}<span>{words}</span></li>'

    def _ticks(self) -> set[str]:
        return set(self._card.desk.logbook.kept(self._slot).split()) & self._items.keys()

    def _keep(self, ticks: set[str]) -> None:
        self._card.desk.logbook.keep(self._slot, " ".join(sorted(ticks)))
