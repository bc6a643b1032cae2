"""Opens the lesson or page again when a restarted kernel is given any cell but the first."""

import json
import re
from contextlib import suppress
from typing import Any

from torpedo_edu.errors import KitError
from torpedo_edu.language import find_language, set_language

# These are looked for in the notebook's JSON, where a quotation mark is written \".
_LANGUAGE = re.compile(r'(?:open_page|set_language)\(\\"(\w+)\\"\)')
# Only a built page has both this line and such cell ids. Older ones begin with set_language.
_PAGE = re.compile(
    r'"id": "cell-\d+",.*?"from torpedo_edu import (open_page|set_language); \1\(\\"(\w+)\\"\)',
    re.DOTALL,
)
_LESSON = re.compile(r'"open_lesson\(\\"(.+?)\\"(?:, *\\"(\w+)\\")?(, *solved=True)?\)')
_FREE_PLAY = re.compile(r"from torpedo_edu import [\w, ]*\bfree_play\b")


def wake(notebook_json: str, lines: list[str]) -> list[str]:
    """Do what the first cell would, without showing anything; return the cell that is to run."""
    lesson = _LESSON.search(notebook_json)
    if not (lesson or _FREE_PLAY.search(notebook_json)):
        if (page := _PAGE.search(notebook_json)) and (lang := find_language(page[2])):
            from torpedo_edu.widgets.lesson.page import open_page

            open_page(lang)
        return lines
    from torpedo_edu.course import find_lesson
    from torpedo_edu.jupyter.cells import mend_task_line
    from torpedo_edu.widgets.lesson.notebook import this_notebook

    chosen = _LANGUAGE.search(notebook_json)
    if lang := find_language((lesson and lesson[2]) or (chosen and chosen[1])):
        set_language(lang)
    notebook = this_notebook()
    if lesson:
        # If it cannot be opened, its cells send the student to the first one, which says why.
        with suppress(KitError, ValueError, OSError):
            notebook.open(find_lesson(json.loads(f'"{lesson[1]}"')), solved=bool(lesson[3]))
    return mend_task_line(lines)


def load_ipython_extension(_shell: Any) -> None:
    """`%%task` was used where the notebook's file could not be read. It asks for the first cell."""
    from torpedo_edu.widgets.lesson.notebook import this_notebook

    this_notebook()
