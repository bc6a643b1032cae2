"""Sends a pupil's progress to their class, and hears of a rename. A lesson never waits for it."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from torpedo_edu.classroom.protocol import ServerAway
from torpedo_edu.classroom.pupil import Pupil
from torpedo_edu.classroom.seats import keep, saved_seats, seat_of
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError
from torpedo_edu.folders import work_folder
from torpedo_edu.widgets.base.background import Background, blocking

FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 2.0, 60.0
_background = Background()


def report(progress: Progress) -> None:
    """Send it now, if its student has a seat, and again until it arrives or there is newer."""
    folder = work_folder()
    with suppress(OSError, KitError):
        if not seat_of(progress, folder):
            return
    # A job begins only when the cell has ended, and the next cell may run for minutes.
    first_try = blocking(_call, folder, progress, True)
    _background.stop(name := f"{folder} {progress.key or progress.student}")
    _background.start(name, lambda: _keep_in_touch(folder, progress, first_try))


def hear_name(secret: str, name: str) -> None:
    """The class calls this seat so. If that is news, its pupil's label here changes too."""
    desk = the_desk()
    for seat in saved_seats():
        news = seat.secret == secret and name != (seat.label or seat.name)
        if news and seat.belongs_to(desk.progress):
            with suppress(KitError):
                keep(replace(seat, label=name, key=desk.key), None)
                desk.rename(name)


async def _keep_in_touch(folder: Path, progress: Progress, call: Awaitable[Pupil | bool]) -> None:
    arrived, rest = False, FIRST_REST_SECONDS
    while pupil := await call:
        if isinstance(pupil, Pupil):
            if folder != work_folder() or the_desk().key not in progress.keys:
                return
            arrived, rest = True, FIRST_REST_SECONDS
            hear_name(pupil.secret, pupil.name)
        await asyncio.sleep(rest)
        rest = min(2 * rest, LONGEST_REST_SECONDS)
        call = blocking(_call, folder, progress, not arrived)


def _call(folder: Path, progress: Progress, send: bool) -> Pupil | bool:
    """The pupil as the class knows them or, failing that, whether another try may help."""
    try:
        # The seat is read anew, as its address may have changed.
        if not (seat := seat_of(progress, folder)):
            return False
        pupil = Pupil.at(seat)
        if send and progress.tasks:
            pupil.send_progress(progress)
        pupil.ask_name()
    except OSError:  # Windows refuses a file while another program has it open
        return True
    except KitError as error:
        return isinstance(error, ServerAway) or error.code == "removed"
    return pupil
