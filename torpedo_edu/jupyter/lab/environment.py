"""The kit's files in the Python environment, which `git pull` does not renew."""

import filecmp
import shutil
import sys
from contextlib import suppress
from pathlib import Path

VIEW = "torpedo-edu-view"
EXTENSIONS = Path(__file__).parents[1] / "labextensions"
# Version 1.0.0 had every kernel of the environment run this.
OLD_STARTUP = "etc/ipython/startup/50-torpedo-edu.py"


def renew_environment(prefix: Path = Path(sys.prefix)) -> None:
    """As far as this user may write there; `doctor` names what is left."""
    with suppress(OSError):
        (prefix / OLD_STARTUP).unlink()
    copy = prefix / "share/jupyter/labextensions" / VIEW
    if copy.parent.is_dir() and not has_this_view(prefix):
        shutil.rmtree(copy, ignore_errors=True)
        with suppress(OSError):
            shutil.copytree(EXTENSIONS / VIEW, copy)


def has_this_view(prefix: Path) -> bool:
    """Whether the user's own JupyterLab gets this very view. Its manifest names its hash."""
    manifest = f"{VIEW}/package.json"
    copy = prefix / "share/jupyter/labextensions" / manifest
    return copy.is_file() and filecmp.cmp(copy, EXTENSIONS / manifest, shallow=False)
