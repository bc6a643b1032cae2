"""Where the kit's own files are, and where a user's go."""

import os
import sys
from pathlib import Path

# There the work folder is in the browser's storage, where a pupil cannot get at a file.
IN_BROWSER = sys.platform == "emscripten"
FOLDER_VARIABLE = "TORPEDO_EDU_FOLDER"
# Differs for each start of the kit, so that no notebook takes up the pupil of an earlier one.
START_VARIABLE = "TORPEDO_EDU_START"
# In a work folder: what the kit keeps for itself.
KIT_FILES = ".torpedo-edu"
_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The kit's "lessons" or "notebooks": inside the package in a wheel, beside it in a clone."""
    inside = _PACKAGE / "bundled" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def work_folder() -> Path:
    """Where progress and saved games go: the folder that the kit started in, else this one."""
    return Path(os.environ.get(FOLDER_VARIABLE) or Path.cwd())


def typed_path(text: Path | str) -> Path:
    """With ~ for the home folder, which neither a text box nor a Windows terminal expands."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for ~nobody)


def seats_folder(folder: Path | str | None = None) -> Path:
    """Where a work folder keeps the seats that its pupils have taken in a class."""
    return Path(folder or work_folder()) / KIT_FILES / "seats"
