"""index.html, and what the page shows before there is a Python to ask."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.language import _, using_language, words
from torpedo_edu.site.manifest import Files
from torpedo_edu.storage import write_atomically

_TEMPLATE = Path(__file__).with_name("index.html")


def index_html(jupyter: object, site: Mapping[str, object], spoken: Sequence[str]) -> str:
    site = {**site, "languages": spoken, "words": {lang: _words(lang) for lang in spoken}}
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        jupyter=_in_script(jupyter),
        site=_in_script(site),
        kit=site["kit"],
        lang=spoken[0],
        no_script=" · ".join(_words(lang)["no_script"] for lang in spoken),
    )


def first_homes(work: Files, spoken: Sequence[str]) -> Files:
    """Python's first answer in each language. Another process gives it, as it seats a pupil."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in work.items():
            write_atomically(Path(folder, name), content)
        answers = subprocess.run(
            [
                sys.executable,
                "-P",
                "-c",
                f"import {__name__} as page; page._print_first_homes()",
                *spoken,
            ],
            env=os.environ | {FOLDER_VARIABLE: folder},
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
    return {
        f"home-{lang}.json": each for lang, each in zip(spoken, answers.splitlines(), strict=True)
    }


def _print_first_homes() -> None:
    from torpedo_edu.widgets.home.questions import Visit

    visit = Visit(os.environ[FOLDER_VARIABLE], teacher=False)
    for lang in sys.argv[1:]:
        print(json.dumps(visit.home(lang)))


def _words(lang: str) -> dict[str, str]:
    with using_language(lang):
        return {
            "name": words(lang)["name"],
            "loading": _("Python is starting…"),
            "too_old": _(
                "This browser is too old for the games. Ask your teacher for a newer "
                "Chrome, Edge, Firefox or Safari."
            ),
            "cannot_store": _(
                "This browser cannot keep your work: it will be gone when you close the page. "
                "Is this a private window, or is the device full? Tell your teacher."
            ),
            "go_on": _("Go on all the same"),
            "not_loaded": _("The games did not load. Check the network, and try again."),
            "again": _("Try again"),
            "no_server": _("This page must be opened from a web server, and not as a file."),
            "no_script": _("The games need JavaScript."),
        }


def _in_script(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
