"""Cells that define a bot: they get the lessons' helpers, and a page's own cell is the pupil's."""

import re
from typing import Any

from IPython.core.getipython import get_ipython

_DEFINES_A_BOT = re.compile(r"^def \w*(bot\w*\s*\(|\s*\(\s*view\b)", re.MULTILINE)


def watch_bot_cells() -> None:
    """From now on, in this kernel. Outside a notebook there is nothing to do."""
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _lend_helpers)
        shell.events.register("post_run_cell", _keep_or_offer)


def _is_a_bot(cell: str) -> bool:
    return bool(_DEFINES_A_BOT.search(cell)) and not cell.lstrip().startswith("%")


def _lend_helpers(info: Any) -> None:
    if _is_a_bot(info.raw_cell) and (shell := get_ipython()):
        from torpedo_edu.course import desk, own_bot

        lent = own_bot.helpers(info.raw_cell, desk.current_logbook().progress)
        shell.user_ns.update(lent | shell.user_ns)


def _keep_or_offer(result: Any) -> None:
    """Without the pupil view, the cell still holds the page's example. Their bot replaces it."""
    info, shell = result and result.info, get_ipython()
    built = info and re.fullmatch(r"cell-\d+", info.cell_id or "")
    if not (shell and built and _is_a_bot(info.raw_cell) and result.success):
        return
    from torpedo_edu.course import desk, own_bot

    logbook, typed = desk.current_logbook(), info.raw_cell.strip()
    if not own_bot.is_bot_cell(typed):
        return
    theirs = own_bot.bot_code(logbook).strip()
    if typed != theirs and typed not in own_bot.examples():
        own_bot.keep_bot(logbook, info.raw_cell)
    elif theirs not in ("", typed):
        shell.set_next_input(theirs, replace=True)
        shell.run_cell(theirs)
    own_bot.note_run(shell.user_ns.get(own_bot.NAME), logbook)
