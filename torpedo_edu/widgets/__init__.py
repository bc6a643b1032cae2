"""The screens. Each entry point loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torpedo_edu.widgets.classroom.contest import enter_bot as enter_bot
    from torpedo_edu.widgets.classroom.screen import join_class as join_class
    from torpedo_edu.widgets.course.editor import free_play as free_play
    from torpedo_edu.widgets.course.journey import progress_map as progress_map
    from torpedo_edu.widgets.course.notebook import finish_lesson as finish_lesson
    from torpedo_edu.widgets.course.notebook import open_lesson as open_lesson
    from torpedo_edu.widgets.course.practising import practice as practice
    from torpedo_edu.widgets.lab import open_lab as open_lab
    from torpedo_edu.widgets.print_form import open_print_form as open_print_form
    from torpedo_edu.widgets.puzzles import open_puzzle as open_puzzle
    from torpedo_edu.widgets.screen import set_animation as set_animation
    from torpedo_edu.widgets.space import play_space as play_space
    from torpedo_edu.widgets.space import play_table as play_table
    from torpedo_edu.widgets.teacher import open_class as open_class
    from torpedo_edu.widgets.torpedo import play_torpedo as play_torpedo

_HOMES = {
    "enter_bot": "classroom.contest",
    "finish_lesson": "course.notebook",
    "free_play": "course.editor",
    "join_class": "classroom.screen",
    "open_class": "teacher",
    "open_lab": "lab",
    "open_lesson": "course.notebook",
    "open_print_form": "print_form",
    "open_puzzle": "puzzles",
    "play_space": "space",
    "play_table": "space",
    "play_torpedo": "torpedo",
    "practice": "course.practising",
    "progress_map": "course.journey",
    "set_animation": "screen",
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
