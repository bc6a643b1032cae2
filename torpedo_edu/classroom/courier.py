"""Carries progress to the class server in the background. A lesson never waits or hears of it."""

import threading
from contextlib import suppress
from pathlib import Path

from torpedo_edu.classroom.protocol import ServerAway
from torpedo_edu.classroom.pupil import Pupil
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError
from torpedo_edu.folders import work_folder

FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 2.0, 60.0


class Courier:
    """Its thread lives only while something is undelivered. Only the latest progress is kept."""

    def __init__(self) -> None:
        self._bag: dict[tuple[Path, str], Progress] = {}
        self._lock, self._posted = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def post(self, progress: Progress) -> None:
        """Send this soon, if its student has a seat in the work folder."""
        folder = work_folder()
        with suppress(OSError, KitError):
            if progress.tasks and seat_of(progress.student, folder):
                with self._lock:
                    self._bag[folder, progress.student] = progress
                    self._posted.set()
                    if self._thread is None:
                        self._thread = threading.Thread(None, self._run, "courier", daemon=True)
                        self._thread.start()

    def _run(self) -> None:
        rest = FIRST_REST_SECONDS
        while True:
            with self._lock:
                self._posted.clear()
                letters = dict(self._bag)
                if not letters:
                    self._thread = None
                    return
            settled = [key for key, progress in letters.items() if _settled(key[0], progress)]
            with self._lock:
                for key in settled:
                    if self._bag[key] is letters[key]:
                        del self._bag[key]
            if len(settled) < len(letters):
                self._posted.wait(rest)
                rest = min(2 * rest, LONGEST_REST_SECONDS)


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
