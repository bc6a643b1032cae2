"""Pupils by tasks, and one pupil's answers: the same for the live class and for hand-ins."""

from collections.abc import Callable, Sequence
from html import escape

from torpedo_edu.classroom import Member
from torpedo_edu.classroom.reports import markup
from torpedo_edu.classroom.reports.overview import Column, Overview, Row, Section
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html
from torpedo_edu.widgets.base.screen import Screen

ROWS_IN_ONE_TABLE = 15
MOST_STUCK, MOST_ERRORS = 6, 4


class ProgressView:
    """`pupil` is the id of the one whose answers are open. `changed` is called after a click."""

    def __init__(self, screen: Screen, changed: Callable[[], object] = lambda: None) -> None:
        self.html = Html(css="teacher-board", on_action=screen.guarded(self.choose))
        self.pupil: int | None = None
        self._changed = changed
        self._overview = Overview((), ())
        self._members: dict[int, Member] = {}
        self._lesson: str | None = None
        self._task: str | None = None

    def update(self, overview: Overview, members: Sequence[Member] = ()) -> None:
        """Show newer progress. The lesson and the pupil that were chosen stay."""
        self._overview, self._members = overview, {each.id: each for each in members}
        self._draw()

    @property
    def member(self) -> Member | None:
        """The open pupil, as the server knows them."""
        return None if self.pupil is None else self._members.get(self.pupil)

    def choose(self, action: str) -> None:
        """One of "back", "lesson ID", "pupil ID", "stuck ID KEY" and "task ID KEY"."""
        verb, _space, what = action.partition(" ")
        if verb == "lesson":
            self._lesson = what
        elif verb == "back":
            self.pupil = None
        else:
            id, _space, key = what.partition(" ")
            self.pupil, self._task = int(id), key or None
        self._draw()
        self._changed()

    def _draw(self) -> None:
        row = next((row for row in self._overview.rows if row.id == self.pupil), None)
        if row is None and self.member is None:
            self.pupil = None
        self.html.html = self._whole_class() if self.pupil is None else self._one_pupil(row)

    def _whole_class(self) -> str:
        overview, rows = self._overview, self._overview.rows
        chosen = next((each for each in overview.sections if each.id == self._lesson), None)
        section = chosen or overview.busiest or Section("", _("No task has been tried yet."), ())
        half = len(rows) if len(rows) <= ROWS_IN_ONE_TABLE else (len(rows) + 1) // 2
        tables = "".join(
            markup.grid(section, part, self._name, _square)
            for part in (rows[:half], rows[half:])
            if part
        )
        removed = "".join(
            _button(f"pupil {each.id}", each.name, "teacher-name")
            for each in self._members.values()
            if each.removed
        )
        if removed:
            label = escape(_("Removed:"))
            removed = f'<p class="teacher-removed">{label} {removed}</p>'
        if not rows:
            return removed
        return (
            f'<div class="teacher-class"><div><div class="teacher-lessons">'
            f"{self._lessons(section)}<h3>{escape(section.title)}</h3></div>"
            f'<div class="teacher-tables">{tables}</div>{markup.legend(bool(self._members))}'
            f"{removed}</div><aside>{markup.stuck_list(overview.stuck, self._stuck, MOST_STUCK)}"
            f"{markup.error_list(overview.errors(section), len(rows), MOST_ERRORS)}</aside></div>"
        )

    def _lessons(self, shown: Section) -> str:
        sections = self._overview.sections
        return "".join(
            f'<button data-action="lesson {escape(each.id)}" title="{escape(each.title)}" '
            f'aria-label="{escape(each.title)}" aria-pressed="{str(each is shown).lower()}">'
            f"{escape(_short(each))}</button>"
            for each in sections
            if len(sections) > 1
        )

    def _name(self, row: Row) -> str:
        member = self._members.get(row.id)
        presence = (
            "" if member is None else "teacher-online" if member.online else "teacher-offline"
        )
        return _button(f"pupil {row.id}", row.name, f"teacher-name {presence}")

    def _stuck(self, row: Row) -> str:
        key = next(each.column.key for each in self._overview.stuck if each.row is row)
        return _button(f"stuck {row.id} {key}", row.name, "teacher-name")

    def _one_pupil(self, row: Row | None) -> str:
        member = self.member
        name, about = row.name if row else member.name if member else "", []
        if member:
            presence = _("connected") if member.online else _("not connected")
            about.append(_("removed from the class") if member.removed else presence)
        about += [_("solved: {count}").format(count=row.solved)] if row else []
        back = _button("back", "← " + _("The whole class"), "kit-button")
        return (
            f'<div class="teacher-lessons">{back}'
            f"<h2>{escape(name)}</h2>{escape(' · '.join(about))}</div>"
            + (self._answers(row) if row else "")
        )

    def _answers(self, row: Row) -> str:
        key = self._task if self._task in row.progress.tasks else row.latest
        if key is None:
            return "<p>" + escape(_("No task has been tried yet.")) + "</p>"
        columns = self._overview.columns
        tasks = "".join(
            f'<button data-action="task {row.id} {escape(each)}" '
            f'aria-pressed="{str(each == key).lower()}">{markup.sign(row.progress.of(each))} '
            f"{escape(str(columns[each]))}</button>"
            for each in sorted(row.progress.tasks, key=lambda k: -row.progress.of(k).last_at)
        )
        answer = markup.answer(columns[key], row.progress.of(key))
        return f'<div class="teacher-pupil"><nav>{tasks}</nav>{answer}</div>'


def _square(row: Row, column: Column) -> str:
    return f' data-action="task {row.id} {escape(column.key)}"'


def _short(section: Section) -> str:
    lesson, dot, _task = section.columns[0].number.partition(".")
    return lesson if dot else section.id[:12]


def _button(action: str, label: str, css: str) -> str:
    text = escape(label)
    return f'<button class="{css}" data-action="{escape(action)}" title="{text}">{text}</button>'
