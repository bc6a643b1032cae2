"""The kinds of argument that several commands take."""

import argparse
from pathlib import Path

from torpedo_edu.cli.work_folder import default_work_folder
from torpedo_edu.folders import typed_path
from torpedo_edu.language import _


def whole_path(text: str) -> Path:
    return typed_path(text).resolve()


def port_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError(_("a port is a number up to 65535"))
    return int(text)


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=whole_path,
        default=default_work_folder(),
        metavar=_("FOLDER"),
        help=_("where your work is kept (default: {folder})").format(folder="%(default)s"),
    )
