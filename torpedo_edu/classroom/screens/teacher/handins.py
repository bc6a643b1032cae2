"""The tab that reads a folder of hand-ins, for a class with no network."""

import asyncio
from html import escape
from pathlib import Path

import ipywidgets

from torpedo_edu.classroom.reports import Overview, Report, make_report, markup, write_report
from torpedo_edu.classroom.screens.teacher.progress_view import ProgressView
from torpedo_edu.course.handin import FOLDER
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import Background, blocking
from torpedo_edu.widgets.base.confirmation import on_enter
from torpedo_edu.widgets.base.controls import Html, column, row
from torpedo_edu.widgets.base.screen import Screen


class HandinsTab:
    """Paths are as typed or pasted, and count from the work folder."""

    def __init__(self, screen: Screen, background: Background) -> None:
        self._screen, self._background, self._turn = screen, background, asyncio.Lock()
        self.folder = ipywidgets.Text(
            FOLDER, description=_("Folder of hand-ins"), _dom_classes=["teacher-folder"]
        )
        self.roster = ipywidgets.Text(
            description=_("Class list"),
            placeholder=_("a CSV file, if you have one"),
            _dom_classes=["teacher-roster"],
        )
        for box in (self.folder, self.roster):
            on_enter(box, screen.guarded(self.read))
        self.progress, self._remarks = ProgressView(screen), Html(css="teacher-remarks")
        read = screen.button(_("Read the folder"), self.read, "teacher-read kit-primary")
        save = screen.button(_("Save as HTML and CSV"), self.save, "teacher-save", "save")
        self.box = column(
            row(self.folder, self.roster, read, save), self._remarks, self.progress.html
        )

    def read(self) -> None:
        """Show the overview."""
        self._send(save=False)

    def save(self) -> None:
        """Read the folder afresh, and write the report into it."""
        self._send(save=True)

    def _send(self, save: bool) -> None:
        folder = _path(self.folder.value) or work_folder() / FOLDER
        roster = _path(self.roster.value)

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
        self._background.start(f"hand-ins {folder} {roster} {save}", read)

    def _show(self, report: Report, paths: list[Path]) -> None:
        self.progress.pupil = None
        self._remarks.html = f"<p>{escape(report.headline())}</p>{markup.remarks(report)}"
        self.progress.update(report.overview)
        if paths:
            page = _("The page to read or print: {file}").format(file=paths[0])
            sheet = _("The spreadsheet: {file}").format(file=paths[1])
            self._screen.status.say(f"{page}\n{sheet}", "good")
        elif report.handins.pupils:
            self._screen.status.say("")
        else:
            message = _("Copy the pupils' files into this folder, then read it again: {folder}")
            self._screen.status.say(message.format(folder=report.folder))


def _path(typed: str) -> Path | None:
    """Windows' “Copy as path” adds quotation marks."""
    text = typed.strip().strip("\"'")
    return work_folder() / typed_path(text) if text else None
