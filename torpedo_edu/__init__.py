"""Two games that take a class from paper to real Python."""

import linecache
import sys
from typing import TYPE_CHECKING

from torpedo_edu import language
from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.lazy import hand_on
from torpedo_edu.moves import keep_old_paths

if TYPE_CHECKING:
    from torpedo_edu.classroom.screens.contest import enter_bot
    from torpedo_edu.classroom.screens.pupil.screen import join_class
    from torpedo_edu.classroom.screens.teacher import open_class
    from torpedo_edu.printables.screens.print_form import open_print_form
    from torpedo_edu.printables.screens.puzzle import open_puzzle
    from torpedo_edu.widgets.base.screen import set_animation
    from torpedo_edu.widgets.lab import open_lab
    from torpedo_edu.widgets.lesson.course_picker import open_course
    from torpedo_edu.widgets.lesson.editor import free_play, practice
    from torpedo_edu.widgets.lesson.notebook import finish_lesson, open_lesson
    from torpedo_edu.widgets.lesson.page import open_page
    from torpedo_edu.widgets.lesson.progress_map import progress_map
    from torpedo_edu.widgets.space import play_space, play_table
    from torpedo_edu.widgets.torpedo import play_torpedo

__all__ = [
    "Cell",
    "NotationError",
    "RuleError",
    "enter_bot",
    "finish_lesson",
    "free_play",
    "join_class",
    "open_class",
    "open_course",
    "open_lab",
    "open_lesson",
    "open_page",
    "open_print_form",
    "open_puzzle",
    "play_space",
    "play_table",
    "play_torpedo",
    "practice",
    "progress_map",
    "set_animation",
    "set_language",
]
# The screens bring in Jupyter's widgets, which take far longer to import than the games.
SCREENS = {
    "classroom.screens.contest": "enter_bot",
    "classroom.screens.pupil.screen": "join_class",
    "classroom.screens.teacher": "open_class",
    "printables.screens.print_form": "open_print_form",
    "printables.screens.puzzle": "open_puzzle",
    "widgets.base.screen": "set_animation",
    "widgets.lab": "open_lab",
    "widgets.lesson.course_picker": "open_course",
    "widgets.lesson.editor": "free_play practice",
    "widgets.lesson.progress_map": "progress_map",
    "widgets.lesson.notebook": "finish_lesson open_lesson",
    "widgets.lesson.page": "open_page",
    "widgets.space": "play_space play_table",
    "widgets.torpedo": "play_torpedo",
}
__getattr__ = hand_on(__name__, SCREENS)
keep_old_paths()


def set_language(lang: str) -> None:
    """Choose the language of every message, picture and screen from now on."""
    language.set_language(lang)
    # The first release's pages begin with this very line, and call nothing else that all share.
    opening = f'from torpedo_edu import set_language; set_language("{lang}")\n'
    caller = sys._getframe(1).f_code.co_filename
    if "IPython" in sys.modules and linecache.getline(caller, 1) == opening:
        from torpedo_edu.widgets.lesson.page import open_older_page

        open_older_page(lang)
