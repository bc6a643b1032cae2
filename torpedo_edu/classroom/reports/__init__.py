"""What the teacher learns from pupils' progress, live or from a folder of hand-ins.

    report = make_report(Path("hand-ins"), roster=Path("7b.csv"))
    report.overview.stuck, report.attendance.missing
    write_report(report)

No pupil's code is run here: what a file says was solved is the pupil's own claim.
"""

from torpedo_edu.classroom.reports.overview import Overview, lessons_in
from torpedo_edu.classroom.reports.report import Report, make_report
from torpedo_edu.classroom.reports.writing import write_report

__all__ = ["Overview", "Report", "lessons_in", "make_report", "write_report"]
