"""Which cell shows which screen, so that running a cell again frees its old screens."""

from typing import Any, NamedTuple, Protocol

from IPython.core.getipython import get_ipython
from IPython.display import display

# For front ends that do not name their cells, and for deleted cells. A lesson shows under 20.
MAX_SCREENS = 40


class Showable(Protocol):
    def bundle(self) -> dict[str, object]: ...
    def close(self) -> None: ...


class _Showing(NamedTuple):
    cell: str | None
    request: str | None


_screens: dict[Showable, _Showing] = {}


def present(screen: Showable) -> None:
    """Display a screen, once for each run of a cell."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    now = _Showing(request.get("metadata", {}).get("cellId"), request.get("msg_id"))
    before = _screens.get(screen)
    if before == now:
        return
    _screens[screen] = now._replace(cell=before.cell) if before else now
    for oldest in list(_screens)[:-MAX_SCREENS]:
        _close(oldest)
    if shell:
        shell.events.register("pre_run_cell", _close_screens_of_cell)
        display(screen.bundle(), raw=True)


def on_show() -> list[Showable]:
    """The screens that cells show."""
    return list(_screens)


def close_all() -> None:
    """Close every screen that a cell shows."""
    for screen in list(_screens):
        _close(screen)


def _close_screens_of_cell(info: Any) -> None:
    for screen, showing in list(_screens.items()):
        if showing.cell and showing.cell == info.cell_id:
            _close(screen)


def _close(screen: Showable) -> None:
    del _screens[screen]
    screen.close()
    # IPython keeps the last value of a thousand runs, in Out[n] and in _n.
    if shell := get_ipython():
        kept = shell.user_ns.get("_oh", {})
        for run in [run for run, value in kept.items() if value is screen]:
            del kept[run]
            for names in (shell.user_ns, shell.user_ns_hidden):
                names.pop(f"_{run}", None)
