"""Links to slides that open in a browser tab of their own.

JupyterLab shows a relatively linked HTML file in a frame, with no keys and no full screen. Only the
server knows the address that avoids this, so the notebooks are built with relative links.
"""

import posixpath
import re
from typing import Any
from urllib.parse import quote

_LINK = re.compile(r"\]\((slides/[\w.-]+\.html)\)")


def point_at_served_slides(notebook: dict[str, Any], path: str, base_url: str) -> None:
    """`path` is the notebook's, from the server's root folder."""
    folder = posixpath.join(base_url, "files", quote(posixpath.dirname(path).strip("/")))
    for cell in notebook["cells"]:
        if cell.get("cell_type") == "markdown":
            cell["source"] = _LINK.sub(
                lambda found: f"]({posixpath.join(folder, found[1])})", cell.get("source", "")
            )
