"""`torpedo-edu site`: write the browser edition into a folder."""

import argparse
import sys

from torpedo_edu.cli.console import whole_path
from torpedo_edu.language import _
from torpedo_edu.site import build_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("The site speaks every language, unless you name some: --lang hu,en")
    folder = {"type": whole_path, "metavar": _("FOLDER")}
    parser.add_argument("--out", required=True, help=_("where to write the site"), **folder)  # type: ignore[arg-type]
    parser.add_argument("--lessons", help=_("a folder of your own lessons, to add"), **folder)  # type: ignore[arg-type]
    parser.add_argument("--course", help=_("the course that the site shows: its name, or its file"))


def run(options: argparse.Namespace) -> int:
    build_site(options.out, options.languages, options.lessons, options.course, show_progress)
    print(
        _("The site is ready. Put this folder on any web server: {folder}").format(
            folder=options.out
        )
    )
    command = f'"{sys.executable}" -m http.server --bind 127.0.0.1 --directory "{options.out}"'
    print(_("To try it here, run this and open {address}").format(address="http://127.0.0.1:8000/"))
    print(f"  {command}")
    return 0


def show_progress(words: str, share: float) -> None:
    print(f"{share:4.0%} {words}", flush=True)
