"""`torpedo-edu class`: run the class server."""

import argparse
import errno
import json
import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from torpedo_edu.classroom.advice import things_to_check
from torpedo_edu.classroom.data_folder import SITE, USUAL_NAME, Note
from torpedo_edu.classroom.protocol import invitation
from torpedo_edu.classroom.server.projector import big_letters
from torpedo_edu.classroom.server.running import lan_addresses, serve
from torpedo_edu.classroom.server.served_site import ServedSite
from torpedo_edu.cli.console import port_number, whole_path
from torpedo_edu.cli.work_folder import default_work_folder
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import FOLDER_VARIABLE, work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import write_atomically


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
    lan = _("let other computers join, with just a browser or with the kit")
    parser.add_argument("--lan", action="store_true", help=lan)
    for option, purpose in (
        ("--lessons", _("a folder of your own lessons for browsers; it is remembered")),
        ("--site", _("serve this folder, made by “torpedo-edu site”, and build none")),
    ):
        parser.add_argument(option, type=whole_path, metavar=_("FOLDER"), help=purpose)
    for option, purpose in (
        ("--cards", _("only write the pupils' cards into this PDF file")),
        ("--roster", _("with --cards: a class list, whose pupils all get a card")),
    ):
        parser.add_argument(option, type=whole_path, metavar=_("FILE"), help=purpose)
    paper = _("the paper size (default: a4)")
    parser.add_argument("--paper", default="a4", metavar="a4|letter", help=paper)
    parser.add_argument(
        "--json", action="store_true", help=_("print the address and the code as one line of JSON")
    )


def run(options: argparse.Namespace) -> int:
    if options.cards or options.roster:
        return _write_cards(options)
    # After its line of JSON, nobody reads what the server prints.
    tell = bool if options.json else partial(print, flush=True)
    site = ServedSite(options.site or options.data / SITE, tell)
    if options.site and not site.files:
        message = _("There is no site in {folder}. Make one with “torpedo-edu site”.")
        raise NotationError("no_site", message.format(folder=options.site))
    if options.lessons and not options.lessons.is_dir():
        raise FileNotFoundError(errno.ENOENT, "", str(options.lessons))
    with suppress(KeyboardInterrupt):
        announce = partial(_announce, options)
        serve(options.data, options.port, options.lan, announce, site, options.lessons)
    return 0


def _write_cards(options: argparse.Namespace) -> int:
    from torpedo_edu.classroom.cards import make_cards
    from torpedo_edu.classroom.teacher import find_server, start_server
    from torpedo_edu.printables.paper import Paper

    file, paper = options.cards or Path.cwd() / _("cards.pdf"), Paper(options.paper)
    running = find_server(options.data)
    teacher = running or start_server(options.data, options.port)
    try:
        pdf, words = make_cards(teacher, options.roster, paper)
    finally:
        if not running:
            teacher.stop()
    write_atomically(file, pdf)
    print(words, _("The page to read or print: {file}").format(file=file), sep="\n")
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
    lines = []
    if note.lan:
        from torpedo_edu.classroom.qr import qr_blocks

        lines += ["", _("If nobody can join, check these:")]
        for words, command in things_to_check(note.url):
            lines += [f"- {words}", *(f"    {line}" for line in command.splitlines())]
        if "▀▄".encode(sys.stdout.encoding or "ascii", "ignore"):
            lines += ["", qr_blocks(invitation(note.url, note.code))]
    lines += [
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
