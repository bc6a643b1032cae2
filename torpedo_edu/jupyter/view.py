"""The kernel's end of the pupil view."""

from typing import Any

from comm import create_comm
from IPython.core.getipython import get_ipython

from torpedo_edu.jupyter import kernel, outputs

CHANNEL = "torpedo-edu"


def post(**letter: Any) -> None:
    """Tell the page. The channel is never opened, so that the widgets' manager leaves it alone."""
    create_comm(comm_id=CHANNEL, target_name=CHANNEL, primary=False).send(letter)


def download(name: str, text: str) -> str:
    """Have the browser save a file. Returns its name."""
    post(download={"name": name, "text": text})
    return name


def clear_kernel() -> None:
    """Close every screen and forget every variable, as if no notebook had run here."""
    outputs.close_all()
    kernel.forget_kernel()
    if (shell := get_ipython()) and shell.execution_count > 1:
        shell.reset()
