"""The notebook files beside the one that is open."""

from itertools import count
from pathlib import Path

from torpedo_edu.course.file_names import notebook_name
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.language import get_language
from torpedo_edu.storage import unwritable, write_atomically


def notebook_file(lesson: Lesson) -> Path:
    """Where its notebook should be, in the user's language if it is written in that."""
    return Path(notebook_name(lesson, _language_of(lesson)))


def clean_copy(lesson: Lesson) -> Path:
    """A numbered copy that nobody has worked in. No file is overwritten."""
    from torpedo_edu.course.notebooks import lesson_notebook, notebook_text

    first = notebook_file(lesson)
    content = notebook_text(lesson_notebook(lesson, _language_of(lesson))).encode()
    copies = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    try:
        path = next(each for each in copies if not each.exists() or each.read_bytes() == content)
        write_atomically(path, content)
    except OSError as error:
        raise unwritable(error) from None
    return path


def _language_of(lesson: Lesson) -> str:
    return get_language() if get_language() in lesson.languages else lesson.languages[0]
