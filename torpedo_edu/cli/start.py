"""`torpedo-edu start`: fill the work folder, and open it in the kit's own JupyterLab."""

import argparse
import errno
import os
import secrets
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from torpedo_edu.cli.console import add_folder_argument, port_number
from torpedo_edu.cli.work_folder import fill_work_folder, welcome_notebook
from torpedo_edu.errors import RuleError
from torpedo_edu.jupyter.lab.settings import write_lab_settings
from torpedo_edu.language import _

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8888


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("--teacher", action="store_true", help=_("add the teacher's notebooks"))
    parser.add_argument(
        "--port", type=port_number, metavar="N", help=_("JupyterLab's port (default: a free one)")
    )
    parser.add_argument("--no-browser", action="store_true", help=_("only print the address"))


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    port = free_port(options.port)
    for notebook in fill_work_folder(folder, options.lang, teacher=options.teacher):
        message = _("Your {name} is kept as it is. Delete or rename it to get the newer one.")
        print(message.format(name=notebook.relative_to(folder)))
    welcome = welcome_notebook(folder, options.lang, teacher=options.teacher)
    page = f"/lab/tree/{quote(welcome.relative_to(folder).as_posix())}" if welcome else "/lab"
    print(_("Starting JupyterLab…"))
    # Jupyter's secrets need a private folder, which a USB stick or a shared drive cannot give.
    with tempfile.TemporaryDirectory(prefix="torpedo-edu-", ignore_cleanup_errors=True) as private:
        signatures = _signatures_folder() or Path(private)
        environment = write_lab_settings(Path(private), folder, options.lang)
        sys.path.insert(0, environment.pop("PYTHONPATH"))
        os.environ.update(environment)
        _serve(folder, signatures, port, page, open_browser=not options.no_browser)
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


def _signatures_folder() -> Path | None:
    """Where Jupyter remembers which outputs this user made, and so may be trusted."""
    from jupyter_core.paths import jupyter_data_dir

    folder = Path(jupyter_data_dir())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def _serve(folder: Path, signatures: Path, port: int, page: str, open_browser: bool) -> None:
    # Imported late, because Jupyter reads the environment as it loads.
    from jupyterlab.labapp import LabApp

    token = secrets.token_hex(24)
    address = f"http://{LOOPBACK}:{port}{page}?token={token}"
    # Given as arguments, which no settings file can overrule.
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.ip={LOOPBACK}",
            f"--ServerApp.port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.base_url=/",
            f"--IdentityProvider.token={token}",
            f"--NotebookNotary.data_dir={signatures}",
            "--ServerApp.allow_root=True",
            "--Application.log_level=ERROR",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
            "--no-browser",
        ]
    )

    def announce() -> None:
        print(_("Your work is kept in this folder: {folder}").format(folder=folder))
        print(_("Open this address in a browser, if it does not open by itself:"))
        print(f"\n    {address}\n")
        print(_("Keep this window open while you work. Ctrl+C stops the kit."))
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # Left to itself, Jupyter asks a question in English, or on Windows leaves its kernels running.
    signal.signal(signal.SIGINT, lambda *_signal: server.stop(from_signal=True))
    server.io_loop.add_callback(announce)
    server.start()
