"""`torpedo-edu start`: fill the work folder, and open it in the kit's own JupyterLab."""

import argparse
import errno
import socket
import threading
import webbrowser
from pathlib import Path

from torpedo_edu.cli.console import add_course_argument, add_folder_argument, port_number
from torpedo_edu.cli.work_folder import fill_work_folder
from torpedo_edu.course.chosen import choose_course, find_course
from torpedo_edu.errors import RuleError
from torpedo_edu.jupyter.lab.environment import renew_environment
from torpedo_edu.jupyter.lab.server import LOOPBACK, serve
from torpedo_edu.language import _

USUAL_PORT = 8888


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("--teacher", action="store_true", help=_("add the teacher's notebooks"))
    parser.add_argument(
        "--port", type=port_number, metavar="N", help=_("JupyterLab's port (default: a free one)")
    )
    parser.add_argument("--no-browser", action="store_true", help=_("only print the address"))
    add_course_argument(parser)


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    port = free_port(options.port)
    if options.course:
        choose_course(find_course(options.course), folder)
    for notebook in fill_work_folder(folder, options.lang, teacher=options.teacher):
        message = _("Your {name} is kept as it is. Delete or rename it to get the newer one.")
        print(message.format(name=notebook.relative_to(folder)))
    renew_environment()
    print(_("Starting JupyterLab…"))

    def announce(address: str) -> None:
        print(_("Your work is kept in this folder: {folder}").format(folder=folder))
        print(_("Open this address in a browser, if it does not open by itself:"))
        print(f"\n    {address}\n")
        print(_("Keep this window open while you work. Ctrl+C stops the kit."))
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(folder, options.lang, options.teacher, port, announce)
    return 0


def free_port(wanted: int | None) -> int:
    """The port asked for; with none, Jupyter's usual one, or any if that is taken."""
    try:
        with socket.create_server((LOOPBACK, USUAL_PORT if wanted is None else wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if wanted is None:
            return free_port(0)
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        message = _("Port {port} is busy or not allowed. Leave --port out to get a free one.")
        raise RuleError("busy_port", message.format(port=wanted)) from None
