"""Lets the teacher see the progress of a student who has a seat in the class."""

from torpedo_edu.classroom.courier import Courier
from torpedo_edu.course import desk
from torpedo_edu.course.logbook import Logbook

_courier = Courier()


def report_progress() -> None:
    """From now on, after every saved change in this kernel."""
    if report not in desk.listeners:
        desk.listeners.append(report)


def report(_logbook: Logbook | None = None) -> None:
    """Send what the current student has done, in the background."""
    if desk.the_desk().saving:
        _courier.post(desk.the_desk().progress)
