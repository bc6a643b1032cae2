"""The form in which the teacher marks one pupil's project or test."""

from collections.abc import Callable
from dataclasses import replace

import ipywidgets

from torpedo_edu.classroom.reports import marked_work
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.reports.overview import Row, Work
from torpedo_edu.course import exam
from torpedo_edu.course.marks import Marking
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible, tag
from torpedo_edu.widgets.base.screen import Screen


class MarkForm:
    """`saved(onward)` follows each saving: with True, the next pupil is wanted."""

    def __init__(self, screen: Screen, saved: Callable[[bool], object]) -> None:
        self._screen, self._saved = screen, saved
        self._open: tuple[Row, Work] | None = None
        self._filled = ("", "")
        self._about = Html(css="teacher-marked")
        self.mark = screen.text_box(_("Mark"), "", self.save, "teacher-mark")
        self.comment = ipywidgets.Textarea(description=_("Comment"))
        self.comment.add_class("teacher-comment")
        self._reopen = screen.button(_("Let them carry on"), self.reopen, "teacher-reopen")
        onward = _("Save, and next pupil")
        buttons = row(
            screen.button(_("Save"), self.save, "teacher-save-mark"),
            screen.button(onward, lambda: self.save(onward=True), "teacher-next kit-primary"),
            self._reopen,
        )
        self.box = column(self._about, self.mark, self.comment, buttons, css="teacher-marking")
        self.follow(None)

    def follow(self, opened: tuple[Row, Work] | None) -> None:
        """News of the same work leaves what the teacher is typing alone."""
        same = _identity(opened) == _identity(self._open)
        self._open = opened
        set_visible(self.box, opened is not None)
        if opened is None:
            return
        pupil, work = opened
        entry = pupil.marks.get(work.key)
        if not same:
            self._filled = self._given().mark, self._given().comment
            self.mark.value, self.comment.value = self._filled
        notes = marked_work.doubts(entry, pupil) if entry else []
        finished = marked_work.is_finished(work, pupil)
        if (points := marked_work.score(work, pupil)) is not None:
            count = _("Score: {points} of {all}").format(points=points, all=len(work.lesson.steps))
            notes = [count, _("finished") if finished else _("not finished"), *notes]
        self._about.html = tag("h3", work.title) + tag("p", " · ".join(notes))
        set_visible(self._reopen, finished)

    def keep_typed(self) -> None:
        """Before the form turns to other work: words that were typed and not saved are saved."""
        if self._open and (self.mark.value, self.comment.value) != self._filled:
            self.save()

    def save(self, onward: bool = False) -> None:
        if self._open:
            self._give(self._typed())
            self._saved(onward)

    def reopen(self) -> None:
        """For a pupil who pressed Finish too soon."""
        if self._open:
            pupil, work = self._open
            self._give(replace(self._typed(), reopened=exam.ending(work.key, pupil.progress)))
            self._saved(False)

    def _given(self) -> Marking:
        entry = self._open and self._open[0].marks.get(self._open[1].key)
        return entry.marking if entry else Marking()

    def _typed(self) -> Marking:
        return Marking.typed(self.mark.value, self.comment.value, self._given().reopened)

    def _give(self, marking: Marking) -> None:
        assert self._open
        pupil, work = self._open
        Markbook().give(pupil.progress, work.key, marking)
        self._filled = self.mark.value, self.comment.value
        self._screen.status.say(_("Saved for {name}.").format(name=pupil.name), "good")


def _identity(opened: tuple[Row, Work] | None) -> object:
    return opened and (opened[0].id, opened[0].progress.key, opened[1].key)
