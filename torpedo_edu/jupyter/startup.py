"""IPython runs this file as a kernel starts, so that a lesson's cells work after a restart.

It imports nothing of the kit and leaves no name behind. At the first cell it takes one look at
the notebook's file, and then removes itself.
"""


def _torpedo_edu_startup() -> None:
    import os
    from pathlib import Path

    from IPython.core.getipython import get_ipython

    shell, waking = get_ipython(), "torpedo_edu.widgets.lesson.restart"
    if shell is None or shell.magics_manager.lazy_magics.get("task") == waking:
        return
    shell.magics_manager.lazy_magics.setdefault("task", waking)

    def look_once(lines: list[str]) -> list[str]:
        if not "".join(lines).strip():
            return lines
        shell.input_transformers_cleanup.remove(look_once)
        try:
            with Path(os.environ["JPY_SESSION_NAME"]).open("rb") as file:
                start = file.read(200_000)
        except (KeyError, OSError):
            return lines
        if b"from torpedo_edu import" not in start:
            return lines
        from torpedo_edu.widgets.lesson.restart import wake

        return wake(start.decode(errors="replace"), lines)

    look_once.has_side_effects = True  # type: ignore[attr-defined]
    shell.input_transformers_cleanup.insert(0, look_once)


_torpedo_edu_startup()
del _torpedo_edu_startup
