"""The report as a CSV file that Excel opens with a double click."""

import csv
import io
from collections.abc import Iterator, Sequence

from babel.numbers import get_decimal_symbol

from torpedo_edu.classroom.reports.attendance import Attendance
from torpedo_edu.classroom.reports.markup import last_error
from torpedo_edu.classroom.reports.overview import Column, Row
from torpedo_edu.classroom.reports.report import Report
from torpedo_edu.language import _, get_language

Line = Sequence[str | int]


def report_csv(report: Report) -> bytes:
    """A line for each pupil. A task is 1 if solved, 0 if tried, and empty if not begun."""
    # Excel expects a semicolon where the comma is the decimal mark, and UTF-8 only after a BOM.
    separator = ";" if get_decimal_symbol(get_language()) == "," else ","
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    lines = list(_lines(report))
    for line in lines:
        writer.writerow([*map(_inert, line), *[""] * (len(lines[0]) - len(line))])
    return text.getvalue().encode("utf-8-sig", "replace")


def _lines(report: Report) -> Iterator[Line]:
    overview, attendance = report.overview, report.attendance
    stuck = {each.row.id: each for each in overview.stuck}
    yield [
        _("Pupil"),
        *([_("Class list"), _("Hand-in")] if attendance else []),
        *(_("Tasks solved"), _("Stars"), _("Tries"), _("Hints"), _("Stuck on"), _("Last error")),
        *map(_heading, overview.columns.values()),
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
            *((_heading(trouble.column), last_error(trouble.record)) if trouble else ("", "")),
            *(_mark(row, key) for key in overview.columns),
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
