"""The overview's parts as HTML, for the report's page and for the live screen alike."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from babel.dates import format_timedelta

from torpedo_edu.classroom.reports import marked_work
from torpedo_edu.classroom.reports.overview import (
    Column,
    CommonError,
    Overview,
    Row,
    Section,
    Stuck,
)
from torpedo_edu.classroom.reports.report import Report
from torpedo_edu.course.progress import MAX_ANSWER, TaskRecord
from torpedo_edu.errors import excerpt
from torpedo_edu.language import _, get_language, ngettext
from torpedo_edu.mistakes import problem_title

STYLE = Path(__file__).with_name("overview.css").read_text(encoding="utf-8")
# Makes a pupil's name into markup: a link on a page, a button on a screen.
Name = Callable[[Row], str]


def grid(
    section: Section, rows: Sequence[Row], name: Name, square: Callable[[Row, Column], str] | None
) -> str:
    """Pupils by a lesson's tasks. `square` gives a begun task's cell more attributes."""
    heads = "".join(
        f'<th scope="col" title="{escape(str(column))}">{_place(column, place)}</th>'
        for place, column in enumerate(section.columns, 1)
    )
    heads += "".join(map(marked_work.heads, section.works))
    lines = []
    for row in rows:
        cells, latest = [], row.latest if row.quiet is not None else None
        for column in section.columns:
            record = row.progress.of(column.key)
            more = square(row, column) if square and column.key in row.progress.tasks else ""
            tip = escape(f"{row.name} · {column} · {state(record)}")
            cells.append(f'<td title="{tip}"{more}>{sign(record, column.key == latest)}</td>')
        cells += [marked_work.cells(work, row, clickable=bool(square)) for work in section.works]
        lines.append(f'<tr><th scope="row">{name(row)}</th>{"".join(cells)}</tr>')
    corner = escape(_("Pupil"))
    return (
        f'<table class="overview-grid"><thead><tr><th scope="col">{corner}</th>'
        f"{heads}</tr></thead><tbody>{''.join(lines)}</tbody></table>"
    )


def _place(column: Column, place: int) -> str:
    """A task keeps its number when a course skips others."""
    return (column.number.rpartition(".")[2] or str(place)) + "+" * column.stretch


def sign(record: TaskRecord, latest: bool = False) -> str:
    """A star, a tick, the number of wrong tries, or a dot."""
    if record.passed:
        css, text = ("star", "★") if record.star else ("solved", "✔")
    elif record.attempts:
        css, text = "hard" if record.attempts > 2 else "tried", str(min(record.attempts, 99))
    else:
        css, text = ("tried", "?") if record.hints else ("blank", "·")
    return f'<i class="overview-sign overview-{css}{" overview-latest" * latest}">{text}</i>'


def legend(live: bool = False) -> str:
    signs = [
        (sign(TaskRecord(passed=True)), _("solved")),
        (sign(TaskRecord(passed=True, star=True)), _("with a star")),
        (sign(TaskRecord(attempts=3)), _("wrong tries so far")),
        (sign(TaskRecord(hints=1)), _("only read a hint")),
        ("<b>+</b>", _("a stretch task")),
        *[(sign(TaskRecord(), latest=True), _("is here now"))] * live,
    ]
    items = "".join(f"<span>{mark} {escape(text)}</span>" for mark, text in signs)
    return f'<p class="overview-legend">{items}</p>'


def state(record: TaskRecord) -> str:
    """How a task stands, in words."""
    if not record.attempts + record.hints + record.passed:
        return _("not begun")
    counts = _("tries: {tries}, hints: {hints}").format(tries=record.attempts, hints=record.hints)
    return (_("solved") if record.passed else _("not solved")) + f" · {counts}"


def stuck_list(stuck: Sequence[Stuck], name: Name, most: int | None = None) -> str:
    """Who needs help, the longest first."""
    items = [
        f"<li><p>{name(each.row)}<b>{escape(duration(each.seconds))}</b></p><small>"
        f"{escape(each.column.number or excerpt(each.column))} · "
        f"{escape(last_error(each.record) or state(each.record))}</small></li>"
        for each in stuck
    ]
    return panel(_("Stuck longest"), items, _("Nobody is stuck."), "overview-stuck", most)


def error_list(errors: Sequence[CommonError], pupils: int, most: int) -> str:
    """The commonest errors, each with a bar for its share of the class."""
    items = []
    for error in errors[:most]:
        who = ngettext("{count} pupil", "{count} pupils", error.pupils).format(count=error.pupils)
        where = _("{times}×, most in {task}").format(
            times=error.times, task=error.column.number or excerpt(error.column)
        )
        items.append(
            f'<li style="--share:{error.pupils / pupils:.0%}"><p>{escape(excerpt(error.title, 60))}'
            f"</p><small><b>{escape(who)}</b> · {escape(where)}</small></li>"
        )
    return panel(_("Commonest errors"), items, _("No errors so far."), "overview-errors")


def answer(overview: Overview, row: Row, key: str) -> str:
    """A pupil's latest answer to a task, as text that nothing runs."""
    column, record, work = overview.columns[key], row.progress.of(key), overview.work_of(key)
    code, more = (record.answer or record.passed_answer)[:MAX_ANSWER], ""
    new: set[str] = set()
    if work and work.task:
        more = marked_work.project(work.task, row.progress)
        new = marked_work.new_lines(work, code, row.progress)
    elif work and (task := next((t for t in work.lesson.steps if t.key == key), None)):
        code = marked_work.in_words(task, code, row.progress)
        more = marked_work.question(task, row.progress)
    shown = (f"<mark>{escape(x)}</mark>" if x in new else escape(x) for x in code.splitlines())
    lines = "".join(f"<span>{line}\n</span>" for line in shown)
    listing = f"<pre>{lines}</pre>" if code else ""
    if new:
        listing = f"<small>{escape(_('The marked lines are new in this task.'))}</small>{listing}"
    error = f"<p><b>✖ {escape(last_error(record))}</b></p>" if record.last_error else ""
    return (
        f'<div class="overview-answer"><p>{sign(record)} <b>{escape(str(column))}</b> '
        f"<small>{escape(state(record))}</small></p>{listing}{error}{more}</div>"
    )


def remarks(report: Report) -> str:
    """Who is missing, and which files were skipped."""
    parts = [
        f"<dt>{escape(heading)}</dt><dd>{''.join(f'<span>{escape(i)}</span>' for i in items)}</dd>"
        for heading, items in report.remarks()
    ]
    return f'<dl class="overview-remarks">{"".join(parts)}</dl>' if parts else ""


def panel(title: str, items: list[str], empty: str, css: str, most: int | None = None) -> str:
    """A heading over a list, which says so if it is empty or cut short."""
    body = f"<ol>{''.join(items[:most])}</ol>" if items else f"<p>{escape(empty)}</p>"
    if most and items[most:]:
        more = _("and {count} more").format(count=len(items) - most)
        body += f"<small>{escape(more)}</small>"
    return f'<section class="overview-panel {css}"><h3>{escape(title)}</h3>{body}</section>'


def duration(seconds: float) -> str:
    """Such as "12 minutes"."""
    return format_timedelta(max(60, round(seconds)), "minute", threshold=1.5, locale=get_language())


def last_error(record: TaskRecord) -> str:
    return excerpt(problem_title(record.last_error), 60)
