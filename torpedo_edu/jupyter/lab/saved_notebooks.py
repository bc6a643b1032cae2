"""How the kit's JupyterLab opens a notebook that was saved earlier.

A saved output points at a widget in a kernel. Once that kernel is gone, JupyterLab shows "Error
displaying widget" although the output also holds a picture. Without the pointer, the picture shows.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from jupyter_server.services.contents.filecheckpoints import AsyncFileCheckpoints
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET = "application/vnd.jupyter.widget-view+json"
# JupyterLab shows an SVG as an image, where its scripts cannot run.
HARMLESS = {"text/plain", "image/png", "image/jpeg", "image/svg+xml"}
KERNEL_PATIENCE = 3  # seconds
_SLIDES = re.compile(r"\]\((slides/[\w.-]+\.html)\)")

Notebook = dict[str, Any]


class SavedNotebooks(AsyncLargeFileManager):
    """For Jupyter's `ServerApp.contents_manager_class`."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            if any(WIDGET in shown for shown in _displays(model["content"])):
                drop_dead_widgets(model["content"], await self._liveness(model["path"]))
            trust_harmless_cells(model["content"])
            base_url = getattr(self.parent, "base_url", "/")
            point_at_served_slides(model["content"], model["path"], base_url)
        return model

    async def _liveness(self, path: str) -> Callable[[object], bool]:
        """Ask the notebook's kernel for its widgets: it may have restarted since the save."""
        server: Any = self.parent
        if not await server.session_manager.session_exists(path):
            return lambda widget: False
        session = await server.session_manager.get_session(path=path)
        client = server.kernel_manager.get_kernel(session["kernel"]["id"]).client()
        client.session.session = str(uuid4())
        try:
            client.start_channels(iopub=False, stdin=False, hb=False, control=False)
            reply = await client.comm_info(reply=True, timeout=KERNEL_PATIENCE)
        except TimeoutError:
            # A busy kernel is in use, and its game must not vanish.
            return lambda widget: True
        finally:
            client.stop_channels()
        alive = list(reply["content"].get("comms", ()))
        return lambda widget: widget in alive


class NoCheckpoints(AsyncFileCheckpoints):
    """A checkpoint is a hidden copy of a pupil's code, which would outlast the notebook."""

    async def create_checkpoint(self, contents_mgr: Any, path: str) -> dict[str, object]:
        return {"id": "checkpoint", "last_modified": datetime.now(UTC)}

    async def list_checkpoints(self, path: str) -> list[object]:
        return []


def drop_dead_widgets(notebook: Notebook, is_alive: Callable[[object], bool]) -> None:
    for shown in _displays(notebook):
        view = shown.get(WIDGET)
        if not (isinstance(view, dict) and is_alive(view.get("model_id"))):
            shown.pop(WIDGET, None)


def trust_harmless_cells(notebook: Notebook) -> None:
    """Let pictures show on any computer, not only on the one that signed the notebook."""
    # A widget's saved state may hold scripts; a live kernel's widget is the user's own.
    harmless = HARMLESS if "widgets" in notebook.get("metadata", {}) else {*HARMLESS, WIDGET}
    for cell in notebook["cells"]:
        kinds = {kind for shown in _displays({"cells": [cell]}) for kind in shown}
        if cell.get("cell_type") == "code" and kinds <= harmless:
            cell.setdefault("metadata", {})["trusted"] = True


def point_at_served_slides(notebook: Notebook, path: str, base_url: str) -> None:
    """JupyterLab shows a relatively linked page in a frame, with no keys and no full screen.

    Only the server knows the address that avoids this. `path` starts at its root folder.
    """
    folder = posixpath.join(base_url, "files", quote(posixpath.dirname(path).strip("/")))
    for cell in notebook["cells"]:
        if cell.get("cell_type") == "markdown":
            cell["source"] = _SLIDES.sub(
                lambda found: f"]({posixpath.join(folder, found[1])})", cell.get("source", "")
            )


def _displays(notebook: Notebook) -> Iterator[dict[str, Any]]:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if isinstance(output.get("data"), dict):
                yield output["data"]
