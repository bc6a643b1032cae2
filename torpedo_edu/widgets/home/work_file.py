"""All of a pupil's work as one file, to carry to another computer. It is also the hand-in."""

import time
from base64 import b64decode
from dataclasses import replace

from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.handin import handin_file, read_handin
from torpedo_edu.course.logbook import NOBODY, pupils
from torpedo_edu.course.names import is_short_for
from torpedo_edu.course.progress import MAX_BYTES, Progress
from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.jupyter.view import download
from torpedo_edu.language import _


def save_work() -> str:
    """Returns what to tell the pupil."""
    words = _("All your work is in your Downloads, as {file}. You can hand this file in, too.")
    return words.format(file=download(*handin_file(the_desk().progress)))


def load_work(file: str, content: str) -> dict[str, str]:
    """Add a file's work to its pupil's. Nothing is replaced. `content` is in base64.

    If nobody is here, its pupil is from now on.
    """
    desk, work = the_desk(), _read(file, b64decode(content))
    owner = next((each for each in pupils() if set(each.keys) & set(work.keys)), None)
    if not desk.student:
        desk.choose((owner or work).student)
    mine = desk.progress
    short, long = sorted((work.student, mine.student), key=len)
    if not (desk.key in owner.keys if owner else is_short_for(short, long)):
        message = _("This file holds the work of {name}. To open it, change the name first.")
        raise RuleError("not_yours", message.format(name=work.student))
    both = mine.merged(replace(work, student="", renames=0)).by_time([work, mine], time.time())
    if len(both.to_json().encode()) > MAX_BYTES:
        message = _("This file is too big: the limit is {limit} kB.")
        raise NotationError("too_big", message.format(limit=MAX_BYTES // 1000))
    desk.logbook.change(both.merged)
    desk.changed()
    solved = sum(task.passed for task in desk.progress.tasks.values())
    words = _("Your work is loaded. Tasks solved: {count}.").format(count=solved)
    return {"pupil": desk.key, "words": words}


def _read(file: str, content: bytes) -> Progress:
    try:
        work = read_handin(content)
    except NotationError as error:
        raise NotationError(error.code, f"{excerpt(file)}: {error.message}") from None
    if not work.student or NOBODY in work.keys:
        message = _("{file} has no pupil's name in it.")
        raise NotationError("no_name", message.format(file=excerpt(file)))
    return work
