"""`torpedo-edu report`: sum up a folder of hand-ins."""

import argparse
import os
import sys
from pathlib import Path

from torpedo_edu.classroom.reports import Report, make_report, markbook, write_report
from torpedo_edu.classroom.reports.markup import duration
from torpedo_edu.cli.console import add_course_argument
from torpedo_edu.cli.work_folder import default_work_folder
from torpedo_edu.course.chosen import find_course
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import FOLDER_VARIABLE, typed_path, work_folder
from torpedo_edu.language import _

MOST_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=typed_path, metavar=_("FOLDER"), help=_("the hand-ins; subfolders count too")
    )
    for option, purpose in {
        "--roster": _("the class list, as an .xlsx, CSV or text file: shows who is missing"),
        "--marks": _("your marks.json (default: that of the work folder)"),
        "--csv": _("where to write the spreadsheet (default: beside the hand-ins)"),
        "--html": _("where to write the page (default: beside the hand-ins)"),
    }.items():
        parser.add_argument(option, type=typed_path, metavar=_("FILE"), help=purpose)
    add_course_argument(parser)


def run(options: argparse.Namespace) -> int:
    outputs = [path for path in (options.html, options.csv) if path]
    course = find_course(options.course) if options.course else None
    report = make_report(options.folder, options.roster, outputs, course, _marks(options.marks))
    for line in _summary(report):
        print("".join(letter if letter.isprintable() else " " for letter in line))
    if not report.handins.pupils and not report.attendance:
        message = _("There are no hand-ins in this folder: {folder}")
        print(message.format(folder=options.folder), file=sys.stderr)
        return 1
    html, csv = write_report(report, options.html, options.csv)
    print("\n" + _("The page to read or print: {file}").format(file=html))
    print(_("The spreadsheet: {file}").format(file=csv))
    return 0


def _marks(given: Path | None) -> Path:
    if given and not given.is_file():
        raise NotationError("no_file", _("There is no such file: {file}").format(file=given))
    home = work_folder() if os.environ.get(FOLDER_VARIABLE) else default_work_folder()
    return given or home / markbook.FOLDER / markbook.FILE


def _summary(report: Report) -> list[str]:
    overview = report.overview
    stuck = [f"{s.row.name}: {s.column} ({duration(s.seconds)})" for s in overview.stuck]
    errors = [f"{each.title} ({each.pupils}/{len(overview.rows)})" for each in overview.errors()]
    lines = [report.headline()]
    for heading, items in [
        (_("Stuck longest"), stuck[:MOST_SHOWN]),
        (_("Commonest errors"), errors[:MOST_SHOWN]),
        *report.remarks(),
    ]:
        lines += [f"{heading}:", *(f"  {item}" for item in items)] if items else []
    return lines
