"""Runs the kit's JupyterLab, and tries the parts that it needs.

Jupyter is imported late here, because it reads the environment as it loads.
"""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from torpedo_edu.jupyter.lab.settings import write_lab_settings

LOOPBACK = "127.0.0.1"
KERNEL_PATIENCE = 120  # seconds: an old laptop's virus scanner reads every module once


def serve(
    folder: Path, lang: str, teacher: bool, port: int, announce: Callable[[str], None]
) -> None:
    """Run until Ctrl+C. Once it listens, `announce` gets the home screen's address."""
    # Jupyter's secrets need a private folder, which a USB stick or a shared drive cannot give.
    with tempfile.TemporaryDirectory(prefix="torpedo-edu-", ignore_cleanup_errors=True) as private:
        signatures, token = _signatures_folder() or private, secrets.token_hex(24)
        environment = write_lab_settings(Path(private), folder, lang, teacher)
        sys.path.insert(0, environment.pop("PYTHONPATH"))
        os.environ.update(environment)
        from jupyterlab.labapp import LabApp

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
                *(f"--{app}.log_level=ERROR" for app in ("Application", "ServerApp", "LabApp")),
                "--no-browser",
            ]
        )
        # Left to itself, Jupyter asks a question in English, or on Windows leaves kernels running.
        signal.signal(signal.SIGINT, lambda *_signal: server.stop(from_signal=True))
        server.io_loop.add_callback(announce, f"http://{LOOPBACK}:{port}/lab?token={token}")
        server.start()


def extension_folders(prefix: Path) -> list[Path]:
    """Where JupyterLab looks for its extensions."""
    from jupyter_core.paths import jupyter_path

    return [prefix / "share/jupyter/labextensions", *map(Path, jupyter_path("labextensions"))]


def run_in_new_kernel(code: str) -> Any:
    """The content of the kernel's reply."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import KernelManager

    # With no folders to search, "python3" is this Python, as in the kit's JupyterLab.
    kernel = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    kernel.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    client = kernel.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=KERNEL_PATIENCE)
        return client.execute(code, silent=True, reply=True, timeout=KERNEL_PATIENCE)["content"]
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


def _signatures_folder() -> Path | None:
    """Where Jupyter remembers which outputs this user made, and so may be trusted."""
    from jupyter_core.paths import jupyter_data_dir

    folder = Path(jupyter_data_dir())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None
