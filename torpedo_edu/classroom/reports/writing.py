"""Putting the report's two files on the disk."""

from pathlib import Path

from torpedo_edu.classroom.reports.handin_folder import REPORT_NAME
from torpedo_edu.classroom.reports.page import report_page
from torpedo_edu.classroom.reports.report import Report
from torpedo_edu.classroom.reports.spreadsheet import report_csv
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.storage import write_atomically


def write_report(report: Report, html: Path | None = None, csv: Path | None = None) -> list[Path]:
    """Write the page and the spreadsheet, by default beside the hand-ins. Returns both paths."""
    home = report.folder if report.folder.is_dir() else report.folder.parent
    paths = [_place(html or home, ".html"), _place(csv or home, ".csv")]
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


def _place(given: Path, suffix: str) -> Path:
    return given / f"{REPORT_NAME}{suffix}" if given.is_dir() else given
