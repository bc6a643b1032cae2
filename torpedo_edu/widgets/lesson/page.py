"""What a built notebook without tasks calls first."""

import re

from torpedo_edu.jupyter.bot_cells import watch_bot_cells
from torpedo_edu.jupyter.cells import watch_any_kernel
from torpedo_edu.jupyter.lost_lines import cell_metadata, find_lost_lines
from torpedo_edu.language import set_language


def open_page(lang: str) -> None:
    """Speak `lang`. In a notebook, guard the later cells and explain their errors."""
    set_language(lang)
    watch_any_kernel(_fly)
    watch_bot_cells()
    find_lost_lines(None)


def open_older_page(lang: str) -> None:
    """The same, unless the cell's id shows that this is somebody's own notebook."""
    if re.fullmatch(r"cell-\d+|", cell_metadata().get("cellId", "")):
        open_page(lang)


def _fly(source: str) -> None:
    from torpedo_edu.widgets.lesson.notebook import this_notebook

    this_notebook().fly(source)
