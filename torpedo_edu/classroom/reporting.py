"""Sends a pupil's progress to their class. A lesson never waits for it, or hears of it."""

import asyncio
from contextlib import suppress
from pathlib import Path

from torpedo_edu.classroom.protocol import ServerAway
from torpedo_edu.classroom.pupil import Pupil
from torpedo_edu.classroom.seats import seat_of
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
        if not progress.tasks or not seat_of(progress.student, folder):
            return
    # A job begins only when the cell has ended, and the next cell may run for minutes.
    first_try = blocking(_settled, folder, progress)

    async def insist() -> None:
        settled, rest = await first_try, FIRST_REST_SECONDS
        while not settled:
            await asyncio.sleep(rest)
            rest = min(2 * rest, LONGEST_REST_SECONDS)
            settled = await blocking(_settled, folder, progress)

    _background.stop(name := f"{folder} {progress.student}")
    _background.start(name, insist)


def _settled(folder: Path, progress: Progress) -> bool:
    """False if another try may help. The seat is read anew, as its address may have changed."""
    try:
        if seat := seat_of(progress.student, folder):
            Pupil.at(seat).send_progress(progress)
    except OSError:  # Windows refuses a file while another program has it open
        return False
    except KitError as error:
        return not isinstance(error, ServerAway)
    return True
