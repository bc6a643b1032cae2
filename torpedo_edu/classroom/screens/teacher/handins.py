"""The tab that reads a folder of hand-ins, for a class with no network."""

import asyncio
from base64 import b64encode
from functools import partial
from html import escape
from pathlib import Path

from torpedo_edu.classroom.reports import Overview, Report, make_report, markup, write_report
from torpedo_edu.classroom.reports.report import beside
from torpedo_edu.classroom.screens.online import OnlineScreen
from torpedo_edu.classroom.screens.teacher.progress_view import ProgressView
from torpedo_edu.course.handin import FOLDER
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import Html, column, row


class HandinsTab:
    """Paths are as typed or pasted, and count from the work folder."""

    def __init__(self, screen: OnlineScreen) -> None:
        self._screen, self._turn = screen, asyncio.Lock()
        self.folder = screen.text_box(_("Folder of hand-ins"), FOLDER, self.read, "teacher-folder")
        example = _("an .xlsx or CSV file, if you have one")
        self.roster = screen.text_box(_("Class list"), "", self.read, "teacher-roster", example)
        self.progress, self._remarks = ProgressView(screen), Html(css="teacher-remarks")
        read = screen.button(_("Read the folder"), self.read, "teacher-read kit-primary")
        write = partial(self.read, save=True)
        save = screen.button(_("Save as HTML and CSV"), write, "teacher-save", "save")
        self.saved = Html(css="teacher-cards")
        self.box = column(
            row(self.folder, self.roster, read, save, self.progress.slips),
            self.saved,
            self._remarks,
            self.progress.box,
        )

    def read(self, save: bool = False) -> None:
        """Read the folder afresh and show the overview. `save` also writes the report into it."""
        folder = typed_file(self.folder.value) or work_folder() / FOLDER
        roster = typed_file(self.roster.value)
        roster = roster and beside(roster, folder)
        self.progress.form.keep_typed()

        def work() -> tuple[Report, list[Path]]:
            if folder == work_folder() / FOLDER:
                folder.mkdir(exist_ok=True)
            if roster and not roster.is_file():
                message = _("There is no such file: {file}")
                raise NotationError("no_file", message.format(file=roster))
            report = make_report(folder, roster)
            worth_it = save and (report.handins.pupils or report.attendance)
            return report, write_report(report) if worth_it else []

        async def read() -> None:
            try:
                async with self._turn:
                    report, paths = await blocking(work)
            except Exception:
                self._remarks.html = ""
                self.progress.update(Overview((), ()))
                raise
            self._show(report, paths)

        self._screen.status.say(_("Reading…"))
        self._screen.background.start(f"hand-ins {folder} {roster} {save}", read)

    def _show(self, report: Report, paths: list[Path]) -> None:
        self.progress.pupil = None
        self._remarks.html = f"<p>{escape(report.headline())}</p>{markup.remarks(report)}"
        self.progress.update(report.overview)
        self.saved.html = links_to(paths)
        if paths:
            self._screen.status.say(where_written(paths), "good")
        elif report.handins.pupils:
            self._screen.status.say("")
        else:
            message = _("Copy the pupils' files into this folder, then read it again: {folder}")
            self._screen.status.say(message.format(folder=report.folder))


def where_written(paths: list[Path]) -> str:
    page = _("The page to read or print: {file}").format(file=paths[0])
    return f"{page}\n" + _("The spreadsheet: {file}").format(file=paths[1])


def links_to(paths: list[Path]) -> str:
    """They hold the files, since Jupyter serves nothing outside the work folder."""
    kinds = ("text/html", _("Open the report")), ("text/csv", _("Open the spreadsheet"))
    return " · ".join(
        download_link(path.name, kind, path.read_bytes(), label)
        for path, (kind, label) in zip(paths, kinds, strict=False)
    )


def download_link(name: str, kind: str, content: bytes, label: str) -> str:
    address = f"data:{kind};base64,{b64encode(content).decode()}"
    return f'<a download="{escape(name)}" href="{address}">{escape(label)}</a>'


def typed_file(typed: str) -> Path | None:
    """Windows' “Copy as path” adds quotation marks."""
    text = typed.strip().strip("\"'")
    return work_folder() / typed_path(text) if text else None
