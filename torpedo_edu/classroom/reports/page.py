"""The report as one page that loads nothing else, runs nothing, and prints well."""

from datetime import date
from html import escape
from pathlib import Path

from babel.dates import format_date

from torpedo_edu.classroom.reports import markup
from torpedo_edu.classroom.reports.overview import Overview, Row, Section
from torpedo_edu.classroom.reports.report import Report
from torpedo_edu.language import _, get_language
from torpedo_edu.pictures.palette import SCREEN

COLOURS = ("ink", "faint_ink", "paper", "card", "accent", "good", "bad")
MOST_LISTED = 8


def report_page(report: Report) -> str:
    """The whole HTML file."""
    overview, lang = report.overview, get_language()
    title = escape(_("Class report") + f": {report.folder.resolve().name}")
    colours = "".join(f"--kit-{n.replace('_', '-')}:{getattr(SCREEN, n)};" for n in COLOURS)
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    claim = _("The results are the pupils' own claim: no code from the hand-ins was run.")
    today = format_date(date.today(), "long", locale=lang)
    parts = [
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f'<meta name="viewport" content="width=device-width"><title>{title}</title>',
        f"<style>:root{{{colours}}}{markup.STYLE}{style}</style>",
        f"<header><h1>{title}</h1><p>{escape(today)} · {escape(report.headline())}</p>",
        f"<p><small>{escape(claim)}</small></p></header><main>",
        markup.remarks(report),
        f'<div class="pair">{markup.stuck_list(overview.stuck, _link, MOST_LISTED)}',
        f"{markup.error_list(overview.errors(), len(overview.rows), MOST_LISTED)}</div>",
        *(_lesson(section, overview) for section in overview.sections),
        "<h2>" + escape(_("Latest answers")) + '</h2><div class="pair">',
        *(_pupil(row, report) for row in overview.rows),
        "</div></main></html>\n",
    ]
    return "\n".join(parts)


def _link(row: Row) -> str:
    return f'<a href="#pupil-{row.id}">{escape(row.name)}</a>'


def _lesson(section: Section, overview: Overview) -> str:
    tasks = []
    for column in section.columns:
        solved = sum(row.progress.of(column.key).passed for row in overview.rows)
        count = _("solved by {count} of {total}").format(count=solved, total=len(overview.rows))
        tasks.append(f"<li>{escape(column.title)}<small>{escape(count)}</small></li>")
    grid = markup.grid(section, overview.rows, _link, None)
    return (
        f'<section class="lesson"><h2>{escape(section.title)}</h2>{markup.legend()}<div>'
        f"{grid}<ol>{''.join(tasks)}</ol></div></section>"
    )


def _pupil(row: Row, report: Report) -> str:
    overview = report.overview
    listed = report.attendance.matched.get(row.name, row.name) if report.attendance else row.name
    about = [listed] * (listed != row.name) + [_("solved: {count}").format(count=row.solved)]
    first = {row.latest, *(each.column.key for each in overview.stuck if each.row is row)}
    shown: list[str] = []
    folded: list[str] = []
    for key, column in overview.columns.items():
        if key in row.progress.tasks:
            (shown if key in first else folded).append(markup.answer(column, row.progress.of(key)))
    if folded:
        summary = "<summary>" + escape(_("Other answers")) + "</summary>"
        shown.append(f"<details>{summary}{''.join(folded)}</details>")
    return (
        f'<article id="pupil-{row.id}"><h3>{escape(row.name)} '
        f"<small>{escape(' · '.join(about))}</small></h3>{''.join(shown)}</article>"
    )
