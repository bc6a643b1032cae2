"""Runs cells as a notebook would, in a process of its own: `python -m` this, with JSON files.

The first file holds the cells' sources. The second gets each one's error, or "", as it ends.
"""

import builtins
import json
import sys
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from torpedo_edu.jupyter import outputs


def rehearse(cells: list[str], report: Path) -> None:
    """A cell that stops to wait for `input()` has done no wrong."""
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    errors, asked = [], []

    def ask(*_prompt: Any) -> str:
        asked.append(True)
        raise EOFError

    builtins.input = ask
    for source in cells:
        outputs.close_all()
        asked.clear()
        result = shell.run_cell(source)
        error = result.error_before_exec or result.error_in_exec
        # A card keeps its trouble to itself, as when a flight fails.
        lines = [getattr(screen, "status", None) for screen in outputs.on_show()]
        told = [line.text for line in lines if line and "kit-bad" in line.html]
        errors.append(
            "" if asked else f"{type(error).__name__}: {error}" if error else " ".join(told)
        )
        report.write_text(json.dumps(errors), encoding="utf-8")


if __name__ == "__main__":
    rehearse(json.loads(Path(sys.argv[1]).read_bytes()), Path(sys.argv[2]))
