"""The report's two files: a page that loads and runs nothing, and a CSV file for Excel."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from itertools import chain
from pathlib import Path

from babel.dates import format_date

from torpedo_edu.classroom.data_folder import USUAL_NAME
from torpedo_edu.classroom.reports import marked_work, markup, skills
from torpedo_edu.classroom.reports.handin_folder import REPORT_NAME
from torpedo_edu.classroom.reports.overview import Column, Overview, Row, Section
from torpedo_edu.classroom.reports.region import list_separator
from torpedo_edu.classroom.reports.report import Attendance, Report
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _, get_language
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.storage import write_atomically

COLOURS = ("ink", "faint_ink", "paper", "card", "accent", "good", "bad")
MOST_LISTED = 8
# Each pupil adds up to 100 kB to the page.
MOST_DETAILED = 100
_SHOWN: dict[str, str | int] = {"can": 1, "partly": 0, "not-yet": ""}
Line = Sequence[str | int]


def write_report(report: Report, html: Path | None = None, csv: Path | None = None) -> list[Path]:
    """Write the page and the spreadsheet, by default beside the hand-ins. Returns both paths."""
    home = report.folder if report.folder.is_dir() else report.folder.parent
    wanted = (html or home, "html"), (csv or home, "csv")
    paths = [path / f"{REPORT_NAME}.{ending}" if path.is_dir() else path for path, ending in wanted]
    taken = {path.resolve() for path in (report.roster, report.folder) if path}
    for path in paths:
        special = path.exists() and (not path.is_file() or path.suffix.lower() == ".json")
        if special or path.resolve() in taken:
            message = _("The report would overwrite {file}. Choose another file name.")
            raise RuleError("would_overwrite", message.format(file=path))
        taken.add(path.resolve())
    contents: list[str | bytes] = [report_page(report), report_csv(report)]
    for path, content in zip(paths, contents, strict=True):
        try:
            write_atomically(path, content)
        except OSError as error:
            message = _("{file} could not be written ({cause}). If it is open in Excel, close it.")
            cause = error.strerror or error
            raise RuleError("not_written", message.format(file=path, cause=cause)) from None
    return paths


def report_page(report: Report) -> str:
    overview, lang = report.overview, get_language()
    folder = report.folder.resolve().name
    title = escape(_("Class report") + f": {folder}" * (folder != USUAL_NAME))
    colours = "".join(f"--kit-{n.replace('_', '-')}:{getattr(SCREEN, n)};" for n in COLOURS)
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    claim = _("The results are the pupils' own claim: no code from the hand-ins was run.")
    today = format_date(date.today(), "long", locale=lang)
    detailed = len(overview.rows) <= MOST_DETAILED
    name = _link if detailed else _plain
    parts = [
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f'<meta name="viewport" content="width=device-width"><title>{title}</title>',
        f"<style>:root{{{colours}}}{markup.STYLE}{style}</style>",
        f"<header><h1>{title}</h1><p>{escape(today)} · {escape(report.headline())}</p>",
        f"<p><small>{escape(claim)}</small></p></header><main>",
        markup.remarks(report),
        f'<div class="pair">{markup.stuck_list(overview.stuck, name, MOST_LISTED)}',
        f"{markup.error_list(overview.errors(), len(overview.rows), MOST_LISTED)}</div>",
        skills.by_class(overview, _link if detailed else None),
        *(_lesson(section, overview, detailed) for section in overview.sections),
        _answers(report) if detailed else _too_many(),
        "</main></html>\n",
    ]
    return "\n".join(parts)


def _answers(report: Report) -> str:
    pupils = "\n".join(_pupil(row, report) for row in report.overview.rows)
    return f'<h2>{escape(_("Latest answers"))}</h2><div class="pair">{pupils}</div>'


def _too_many() -> str:
    message = _(
        "With over {count} pupils, this page gives only totals. The spreadsheet has every pupil. "
        "To read answers, make a report of one class's folder."
    )
    return f"<p><b>{escape(message.format(count=MOST_DETAILED))}</b></p>"


def _plain(row: Row) -> str:
    return escape(row.name)


def _link(row: Row) -> str:
    return f'<a href="#pupil-{row.id}">{escape(row.name)}</a>'


def _lesson(section: Section, overview: Overview, detailed: bool) -> str:
    tasks = []
    for column in section.columns:
        solved = sum(row.progress.of(column.key).passed for row in overview.rows)
        count = _("solved by {count} of {total}").format(count=solved, total=len(overview.rows))
        value = f' value="{column.number.rpartition(".")[2]}"' * bool(column.number)
        tasks.append(f"<li{value}>{escape(column.title)}<small>{escape(count)}</small></li>")
    grid = markup.grid(section, overview.rows, _link, None) if detailed else ""
    return (
        f'<section class="lesson"><h2>{escape(section.title)}</h2>{markup.legend() * detailed}<div>'
        f"{grid}<ol>{''.join(tasks)}</ol></div></section>"
    )


def _pupil(row: Row, report: Report) -> str:
    overview = report.overview
    listed = report.attendance.matched.get(row.name, row.name) if report.attendance else row.name
    about = [listed] * (listed != row.name) + [_("solved: {count}").format(count=row.solved)]
    first = {row.latest, *(each.column.key for each in overview.stuck if each.row is row)}
    shown = [
        f"<p><b>{escape(work.title)}: {escape(entry.marking.mark)}</b> "
        f"{escape(entry.marking.comment)}</p>"
        for key, work in overview.works.items()
        if (entry := row.marks.get(key)) and entry.marking.said
    ]
    folded: list[str] = []
    for key in overview.columns:
        if key in row.progress.tasks:
            (shown if key in first else folded).append(markup.answer(overview, row, key))
    if folded:
        summary = "<summary>" + escape(_("Other answers")) + "</summary>"
        shown.append(f"<details>{summary}{''.join(folded)}</details>")
    return (
        f'<article id="pupil-{row.id}"><h3>{escape(row.name)} '
        f"<small>{escape(' · '.join(about))}</small></h3>{''.join(shown)}"
        f"{skills.by_pupil(overview, row)}</article>"
    )


def report_csv(report: Report) -> bytes:
    """A line for each pupil. A task is 1 if solved, 0 if tried, and empty if not begun.

    An "I can" statement is 1 if all its tasks are solved, 0 if some are, and else empty.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=list_separator(), quoting=csv.QUOTE_NONNUMERIC)
    lines = list(_lines(report))
    for line in lines:
        writer.writerow([*map(_inert, line), *[""] * (len(lines[0]) - len(line))])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the BOM


def _lines(report: Report) -> Iterator[Line]:
    overview, attendance = report.overview, report.attendance
    stuck = {each.row.id: each for each in overview.stuck}
    yield [
        _("Pupil"),
        *([_("Class list"), _("Hand-in")] if attendance else []),
        *(_("Tasks solved"), _("Stars"), _("Tries"), _("Hints"), _("Stuck on"), _("Last error")),
        *chain(*map(marked_work.headings, overview.works.values())),
        *map(_heading, overview.columns.values()),
        *(skill.words for skill in overview.skills),
    ]
    for row in overview.rows:
        records, trouble = row.progress.tasks.values(), stuck.get(row.id)
        yield [
            row.name,
            *(_on_the_list(row, attendance) if attendance else []),
            row.solved,
            sum(record.star for record in records),
            sum(record.attempts for record in records),
            sum(record.hints for record in records),
            *(
                (_heading(trouble.column), markup.last_error(trouble.record))
                if trouble
                else ("", "")
            ),
            *chain(*(marked_work.values(work, row) for work in overview.works.values())),
            *(_mark(row, key) for key in overview.columns),
            *(_SHOWN[skill.level(row.progress)] for skill in overview.skills),
        ]
    if attendance:
        yield from ([name, name, _("Missing")] for name in attendance.missing)
        yield from ([name, name, _("Perhaps missing")] for name in attendance.perhaps)


def _on_the_list(row: Row, attendance: Attendance) -> Line:
    if row.name in attendance.matched:
        return [attendance.matched[row.name], _("Handed in")]
    unsure = row.name in attendance.unsure
    return ["", _("Not sure who this is") if unsure else _("Not on the class list")]


def _heading(column: Column) -> str:
    """The number comes last: Excel takes “2.10” for a date."""
    return f"{column.title} ({column.number})" if column.number else column.key


def _mark(row: Row, key: str) -> str | int:
    record = row.progress.of(key)
    return int(record.passed) if record.passed or record.attempts else ""


def _inert(cell: str | int) -> str | int:
    """An apostrophe keeps text from being run as a formula, or turned into a date or a number."""
    if isinstance(cell, int):
        return cell
    text = "".join(letter if letter.isprintable() else " " for letter in cell).strip()
    return text if not text or text[0].isalpha() or text[0] in "¡¿" else f"'{text}"
