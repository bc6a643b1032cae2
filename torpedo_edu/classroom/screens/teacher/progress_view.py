"""Pupils by tasks, for the live class and for hand-ins; and one pupil's answers."""

from collections.abc import Callable, Sequence
from html import escape

from torpedo_edu.classroom import Member
from torpedo_edu.classroom.reports import markup, skills
from torpedo_edu.classroom.reports.giving_back import give_back
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.reports.overview import Column, Overview, Row, Section
from torpedo_edu.classroom.screens.teacher.marking import MarkForm
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, action_button, row, set_visible, tag
from torpedo_edu.widgets.base.screen import Screen

ROWS_IN_ONE_TABLE = 15
MOST_STUCK, MOST_ERRORS = 6, 4
SKILLS = "/skills"  # in place of a lesson's id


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
        self._status, self.form = screen.status, MarkForm(screen, self._marked)
        label = _("Slips and files for pupils")
        self.slips = screen.button(label, self.give_back, "teacher-slips", "print")
        self.box = row(self.html, self.form.box, css="teacher-work")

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
        self.form.keep_typed()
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

    def give_back(self) -> None:
        """For a class with no network."""
        self.form.keep_typed()
        slips, files = give_back(self._overview.marked(Markbook()))
        words = _("Slips to print: {slips}\nA file for each pupil to load: {files}")
        self._status.say(words.format(slips=slips, files=files), "good")

    def _marked(self, onward: bool) -> None:
        self._overview = self._overview.marked(Markbook())
        if onward:
            ids = [each.id for each in self._overview.rows]
            self._task = self._open_task(self._overview.rows[at := ids.index(self.pupil or 0)])
            self.pupil = next(iter(ids[at + 1 :]), None)
        self._draw()

    def _open_task(self, row: Row) -> str | None:
        """Work that gets a mark opens even if the pupil has not begun it."""
        known = self._task in row.progress.tasks or self._overview.work_of(self._task or "")
        return self._task if known and self._task in self._overview.columns else row.latest

    def _draw(self) -> None:
        row = next((row for row in self._overview.rows if row.id == self.pupil), None)
        if row is None and self.member is None:
            self.pupil = None
        self.html.html = self._whole_class() if self.pupil is None else self._one_pupil(row)
        work = row and self._overview.work_of(self._open_task(row) or "")
        self.form.follow((row, work) if row and work else None)
        set_visible(self.slips, bool(self._overview.works))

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
        if self._lesson == SKILLS and overview.skills:
            table = skills.by_class(overview, self._name)
            return f'<div class="teacher-lessons">{self._lessons(None)}</div>{table}'
        return (
            f'<div class="teacher-class"><div><div class="teacher-lessons">'
            f"{self._lessons(section)}<h3>{escape(section.title)}</h3></div>"
            f'<div class="teacher-tables">{tables}</div>{markup.legend(bool(self._members))}'
            f"{removed}</div><aside>{markup.stuck_list(overview.stuck, self._stuck, MOST_STUCK)}"
            f"{markup.error_list(overview.errors(section), len(rows), MOST_ERRORS)}</aside></div>"
        )

    def _lessons(self, shown: Section | None) -> str:
        sections, has_skills = self._overview.sections, bool(self._overview.skills)
        can = action_button(f"lesson {SKILLS}", escape(_("I can…")), "", pressed=shown is None)
        return can * has_skills + "".join(
            action_button(f"lesson {it.id}", escape(_short(it)), "", "", it.title, it is shown)
            for it in sections
            if len(sections) > 1 or has_skills
        )

    def _name(self, row: Row) -> str:
        member = self._members.get(row.id)
        online = "teacher-online" if member and member.online else "teacher-offline"
        presence = online if member else ""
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
        if (key := self._open_task(row)) is None:
            return tag("p", _("No task has been tried yet."))
        columns = self._overview.columns
        tasks = ""
        work = self._overview.work_of(key)
        first = [task.key for task in work.lesson.steps] if work and not work.task else []
        recent = sorted(row.progress.tasks, key=row.progress.recency, reverse=True)
        for each in dict.fromkeys([*first, *recent]):
            inside = f"{markup.sign(row.progress.of(each))} {escape(str(columns[each]))}"
            tasks += action_button(f"task {row.id} {each}", inside, "", pressed=each == key)
        answer = markup.answer(self._overview, row, key)
        can = "" if work else skills.by_pupil(self._overview, row)
        return f'<div class="teacher-pupil"><nav>{tasks}</nav><div>{answer}{can}</div></div>'


def _square(row: Row, column: Column) -> str:
    return f' data-action="task {row.id} {escape(column.key)}"'


def _short(section: Section) -> str:
    lesson, dot, _task = section.columns[0].number.partition(".")
    return lesson if dot else "?" if section.works else section.id[:12]


def _button(action: str, label: str, css: str) -> str:
    return action_button(action, escape(label), css, f'title="{escape(label)}"')
