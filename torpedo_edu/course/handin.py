"""The one file with all of a pupil's work: for the teacher, or to carry to another computer."""

import hashlib
import re
from pathlib import Path

from torpedo_edu.course.names import plain_name
from torpedo_edu.course.progress import MAX_BYTES as MAX_PROGRESS_BYTES
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.storage import dump_record, load_record, write_atomically

FORMAT, VERSION = "hand-in", 2
FOLDER = "hand-ins"
# Room for a full progress file that an editor has saved again as UTF-16.
MAX_BYTES = 2 * MAX_PROGRESS_BYTES + 200_000


def write_handin(progress: Progress, folder: Path | str | None = None) -> Path:
    """Write it into `hand-ins` in the work folder. Handing in again replaces the same file."""
    name, text = handin_file(progress)
    write_atomically(path := Path(folder or work_folder()) / FOLDER / name, text)
    return path


def handin_file(progress: Progress) -> tuple[str, str]:
    """Its name and its text."""
    return _file_name(progress), dump_record(FORMAT, VERSION, progress.as_record())


def read_handin(content: str | bytes) -> Progress:
    """The progress in a hand-in, or in a plain progress file."""
    try:
        return Progress.from_record(load_record(content, FORMAT, VERSION, MAX_BYTES))
    except NotationError as error:
        if error.code != "wrong_format":
            raise
    return Progress.from_json(content)


def _file_name(progress: Progress) -> str:
    """The mark differs for two Annas, so that neither replaces the other on the teacher's stick."""
    key = plain_name(progress.student)
    began = min((record.first_at for record in progress.tasks.values()), default=0)
    mark = hashlib.sha256(f"{key} {began}".encode()).hexdigest()[:6]
    letters = "-".join(re.findall(r"[^\W_]+", key))[:40].title()
    return f"{letters or 'no-name'}-{mark}.json"
