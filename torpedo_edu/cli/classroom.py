"""`torpedo-edu class`: run the class server."""

import argparse
import json
import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from torpedo_edu.classroom.data_folder import USUAL_NAME, Note
from torpedo_edu.classroom.server.projector import big_letters
from torpedo_edu.classroom.server.running import lan_addresses, serve
from torpedo_edu.cli.console import port_number, whole_path
from torpedo_edu.cli.work_folder import default_work_folder
from torpedo_edu.folders import FOLDER_VARIABLE, work_folder
from torpedo_edu.language import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    folder = work_folder() if os.environ.get(FOLDER_VARIABLE) else default_work_folder()
    parser.add_argument(
        "--data",
        type=whole_path,
        default=folder / USUAL_NAME,
        metavar=_("FOLDER"),
        help=_("where the class is kept (default: {folder})").format(folder="%(default)s"),
    )
    parser.add_argument(
        "--port",
        type=port_number,
        metavar="N",
        help=_("the port (default: the same as last time)"),
    )
    parser.add_argument("--lan", action="store_true", help=_("let other computers join"))
    parser.add_argument(
        "--json", action="store_true", help=_("print the address and the code as one line of JSON")
    )


def run(options: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt):
        serve(options.data, options.port, options.lan, partial(_announce, options))
    return 0


def _announce(options: argparse.Namespace, note: Note, lost_port: int | None) -> None:
    if options.json:
        print(json.dumps({"url": note.url, "code": note.code}), flush=True)
    else:
        print("\n".join(_poster(note, options.data)), flush=True)
    if lost_port:
        message = _("Port {port} is busy, so the address has changed. Pupils must join again.")
        print(message.format(port=lost_port), file=sys.stderr)


def _poster(note: Note, data: Path) -> list[str]:
    columns, address = shutil.get_terminal_size().columns, note.url.removeprefix("http://")
    ink = "█" if "█".encode(sys.stdout.encoding or "ascii", "ignore") else "#"
    lines = [
        *("", _("Server address") + f": {note.url}", "", big_letters(address, columns, ink)),
        *("", _("Class code") + f": {note.code}", "", big_letters(note.code, columns, ink), ""),
        _("For the projector: {address}").format(address=note.projector_url),
        _("The class is kept in this folder: {folder}").format(folder=data),
    ]
    addresses = [f"{host}:{note.port}" for host in lan_addresses()] if note.lan else []
    if not note.lan:
        lines.append(_("Only this computer can join. For the other computers, add --lan."))
    elif not addresses:
        lines.append(_("This computer is on no network. Connect it, and start the server again."))
    elif addresses[1:]:
        message = _("If pupils cannot connect, try these addresses: {addresses}")
        lines.append(message.format(addresses=", ".join(addresses[1:])))
    return [*lines, _("Keep this window open. Ctrl+C stops the class server.")]
