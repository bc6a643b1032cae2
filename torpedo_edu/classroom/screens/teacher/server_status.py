"""One look at the class server. This blocks, so the screen does it in the background."""

from dataclasses import dataclass, replace
from pathlib import Path

from torpedo_edu.classroom import ClassState, Leaderboard, Teacher, find_server
from torpedo_edu.classroom.reports.overview import Overview, Row, lessons_in
from torpedo_edu.classroom.server.running import lan_addresses
from torpedo_edu.course.progress import Progress


@dataclass(frozen=True)
class ServerStatus:
    """The class as the server has it. `addresses` are this computer's, on the school network."""

    teacher: Teacher
    state: ClassState
    overview: Overview
    leaderboard: Leaderboard | None
    addresses: tuple[str, ...]


def look(data: Path | None, last: ServerStatus | None, leaderboard: bool) -> ServerStatus | None:
    """None if no server runs. Asking for the leaderboard sets the built-in bots to work."""
    teacher = find_server(data)
    if teacher is None:
        return None
    if last and _identity(last.teacher) == _identity(teacher):
        # It holds the progress that was fetched before.
        teacher, addresses = last.teacher, last.addresses
    else:
        addresses = tuple(lan_addresses() if teacher.lan else ())
    state = teacher.state()
    rows = [
        Row(
            pupil.id,
            replace(pupil.progress or Progress(), student=pupil.name),
            state.now - (pupil.progress_arrived or state.now),
        )
        for pupil in state.pupils
        if not pupil.removed
    ]
    overview = Overview.of(rows, lessons_in([row.progress for row in rows]))
    board = teacher.leaderboard() if leaderboard else last.leaderboard if last else None
    return ServerStatus(teacher, state, overview, board, addresses)


def _identity(teacher: Teacher) -> tuple[object, ...]:
    return teacher.url, teacher.code, teacher.lan
