"""The browser edition that the class server serves. It is built while the class goes on."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from torpedo_edu.classroom.data_folder import USUAL_NAME
from torpedo_edu.folders import KIT_FILES
from torpedo_edu.language import LANGUAGE_VARIABLE, _, get_language
from torpedo_edu.site.manifest import site_files

PAGE = "index.html"
_KIT = (sys.executable, "-P", "-X", "utf8", "-m", "torpedo_edu")


class ServedSite:
    """`files` are all that may be served. While there are none, `words` say why."""

    def __init__(self, folder: Path | None = None, tell: Callable[[str], object] = bool) -> None:
        self.folder, self.words, self.building = folder or Path(), "", False
        self.files = _whole(folder) if folder else {}
        self._tell = tell
        self._builder: subprocess.Popen[str] | None = None

    def build(self, lessons: str | None) -> None:
        """In a process of its own, so that no shot waits for it."""
        command = [*_KIT, "site", f"--out={self.folder}"]
        command += [f"--lessons={lessons}"] if lessons else []
        self.building, self.files = True, {}
        self.words = _("Getting the lessons ready for browsers…")
        self._builder = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {LANGUAGE_VARIABLE: get_language(), "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
        )
        failed = _("Browsers cannot join, as the site could not be built. Installed kits can.")
        older = _("The site could not be brought up to date, so browsers get the earlier one.")
        said = self._builder, self.words, failed, older, _("Browsers can join now.")
        threading.Thread(target=self._follow, args=said, daemon=True).start()

    def stop(self) -> None:
        """The next build mends what this one leaves."""
        self._tell = bool
        if self._builder:
            self._builder.kill()

    def _follow(
        self, builder: "subprocess.Popen[str]", busy: str, failed: str, older: str, ready: str
    ) -> None:
        last = ""
        with builder:
            for line in filter(None, map(str.strip, builder.stdout or ())):
                last = line
                if share := re.match(r"\d+%", line):
                    self.words = f"{busy} {share[0]}"
                    self._tell(line)
        self.files = _whole(self.folder)
        self.words = f"{older if self.files else failed} {last}" if builder.returncode else ""
        self.building = False
        self._tell(self.words or ready)


def give_to_teacher(lessons: str, data: Path) -> None:
    """Build an author's lessons into the work folder around `data`, if it is one.

    The teacher's screens read titles, rubrics and guides there. The site's build names any fault.
    """
    work, nowhere = data.resolve().parent, subprocess.DEVNULL
    if data.name == USUAL_NAME or (work / KIT_FILES).is_dir():
        command = [*_KIT, "lesson", "build", lessons, f"--out={work}"]
        streams = {"stdin": nowhere, "stdout": nowhere, "stderr": nowhere}
        threading.Thread(target=subprocess.run, args=[command], kwargs=streams, daemon=True).start()


def _whole(folder: Path) -> dict[str, int]:
    files = site_files(folder)
    return files if PAGE in files else {}
