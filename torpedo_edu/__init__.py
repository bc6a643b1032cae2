"""Two games that take a class from paper to real Python."""

from typing import TYPE_CHECKING

from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import set_language

if TYPE_CHECKING:
    from torpedo_edu.widgets import (
        enter_bot,
        finish_lesson,
        free_play,
        join_class,
        open_class,
        open_lab,
        open_lesson,
        open_print_form,
        open_puzzle,
        play_space,
        play_table,
        play_torpedo,
        practice,
        progress_map,
        set_animation,
    )

__all__ = [
    "Cell",
    "NotationError",
    "RuleError",
    "enter_bot",
    "finish_lesson",
    "free_play",
    "join_class",
    "open_class",
    "open_lab",
    "open_lesson",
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


def __getattr__(name: str) -> object:
    # The screens bring in Jupyter's widgets, which take far longer to import than the games.
    if name in __all__:
        from torpedo_edu import widgets

        return getattr(widgets, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
