"""Marks for a class with no network: a slip to cut out, and a file to load, for each pupil."""

import re
from collections.abc import Iterator
from pathlib import Path

from torpedo_edu.classroom.reports.markbook import FOLDER, for_the_pupil
from torpedo_edu.classroom.reports.marked_work import standing
from torpedo_edu.classroom.reports.overview import Overview, Row
from torpedo_edu.course.names import plain_name
from torpedo_edu.errors import RuleError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import unwritable, write_atomically

SLIPS, FILES = "slips.pdf", "for-pupils"


def give_back(overview: Overview) -> tuple[Path, Path]:
    """Returns the slips' file, and the folder of the pupils' files."""
    from torpedo_edu.printables.slips import Slip, slips_pdf  # reportlab loads slowly

    home = work_folder() / FOLDER
    slips = [Slip(row.name, lines) for row in overview.rows if (lines := [*_said(row, overview)])]
    if not slips:
        message = _("There are no marks yet. Open a pupil's project or test to give one.")
        raise RuleError("no_marks", message)
    try:
        write_atomically(home / SLIPS, slips_pdf(slips))
        for row in (row for row in overview.rows if row.marks):
            record = for_the_pupil(row.progress, row.marks)
            name = "-".join(re.findall(r"[^\W_]+", f"{plain_name(row.name)} {record.key[:4]}"))
            write_atomically(home / FILES / f"{name.title()}.json", record.to_json())
    except OSError as error:
        raise unwritable(error) from None
    return home / SLIPS, home / FILES


def _said(row: Row, overview: Overview) -> Iterator[tuple[str, str, str]]:
    for key, work in overview.works.items():
        if (entry := row.marks.get(key)) and entry.marking.said:
            title = " · ".join(filter(None, (work.title, standing(work, row).rstrip("…"))))
            yield title, entry.marking.mark, entry.marking.comment
