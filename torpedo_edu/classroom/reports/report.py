"""All that a folder of hand-ins tells the teacher."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from torpedo_edu.classroom.reports.attendance import Attendance, take_attendance
from torpedo_edu.classroom.reports.handin_folder import HandinFolder, read_handins
from torpedo_edu.classroom.reports.overview import Overview, lessons_in
from torpedo_edu.classroom.reports.roster import read_roster
from torpedo_edu.course.verdict import listed
from torpedo_edu.language import _


@dataclass(frozen=True)
class Report:
    """`attendance` is None without a class list."""

    folder: Path
    roster: Path | None
    handins: HandinFolder
    overview: Overview
    attendance: Attendance | None

    @property
    def pile(self) -> HandinFolder:
        """Another name for `handins`, which teachers' programs use."""
        return self.handins

    def headline(self) -> str:
        """How much was read."""
        message = _("Pupils: {pupils}. Files read: {files}. Tasks solved: {solved}.")
        solved = sum(row.solved for row in self.overview.rows)
        return message.format(
            pupils=len(self.handins.pupils), files=self.handins.files, solved=solved
        )

    def remarks(self) -> list[tuple[str, list[str]]]:
        """What the teacher should look into: headings, each with its items."""
        remarks = _about_attendance(self.attendance) if self.attendance else []
        remarks += [
            (_("Skipped files"), [f"{file}: {cause}" for file, cause in self.handins.skipped]),
            (_("The same name more than once"), list(self.handins.doubts)),
            (_("Other files, not read"), [listed(self.handins.others)] * bool(self.handins.others)),
        ]
        return [(heading, items) for heading, items in remarks if items]


def make_report(folder: Path, roster: Path | None = None, ignore: Collection[Path] = ()) -> Report:
    """Read a folder of hand-ins and, if given, the class list."""
    names = read_roster(roster) if roster else None
    handins = read_handins(folder, [*ignore, *filter(None, [roster])])
    attendance = (
        take_attendance([each.student for each in handins.pupils], names) if names else None
    )
    overview = Overview.of(handins.pupils, lessons_in(handins.pupils))
    return Report(folder, roster, handins, overview, attendance)


def _about_attendance(attendance: Attendance) -> list[tuple[str, list[str]]]:
    def perhaps(name: str, entries: tuple[str, ...]) -> str:
        words = _("{name} (perhaps {names})")
        return words.format(name=name, names=" / ".join(entries)) if entries else name

    everybody = not attendance.missing + attendance.perhaps
    count = _("{count} of {total} have handed in.").format(
        count=len(attendance.matched), total=len(attendance.listed)
    )
    return [
        (_("Class list"), [_("Everybody has handed in.") if everybody else count]),
        (_("Missing"), list(attendance.missing)),
        (_("Not sure who this is"), [perhaps(*each) for each in attendance.unsure.items()]),
        (_("Not on the class list"), [perhaps(*each) for each in attendance.strangers.items()]),
    ]
