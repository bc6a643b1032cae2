"""Starting the server: its folder, its port and its address."""

import asyncio
import errno
import gc
import ipaddress
import logging
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
from tornado.httpserver import HTTPServer

from torpedo_edu.classroom.data_folder import DATABASE, NOTE, SITE, Note, folder_lock, prepare
from torpedo_edu.classroom.protocol import LOOPBACK, USUAL_PORT
from torpedo_edu.classroom.server.dispatcher import Dispatcher
from torpedo_edu.classroom.server.room import Room
from torpedo_edu.classroom.server.served_site import ServedSite, give_to_teacher
from torpedo_edu.classroom.server.store import Store
from torpedo_edu.classroom.server.web import MAX_DRAINED_BYTES, application
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

MAX_HEADER_BYTES = 16_000
SLOW_SENDER_SECONDS = 30
OPEN_FILES = 4096
VIRTUAL_ADAPTER = re.compile(
    r"docker|veth|virbr|br-|bridge|vbox|virtual|vmnet|tun|tap|wg|vpn", re.I
)
# Called with the note, and with the previous port if the server could not have it again.
Announce = Callable[[Note, int | None], None]


def serve(
    data: Path,
    port: int | None,
    lan: bool,
    announce: Announce,
    site: ServedSite | None = None,
    lessons: Path | None = None,
) -> None:
    """Run until stopped. With `lan`, a `site` that lies in `data` is brought up to date first."""
    prepare(data)
    with ExitStack() as stack:
        try:
            stack.enter_context(folder_lock(data, seconds=1))
        except TimeoutError:
            message = _("A class server is already running on this data folder: {folder}")
            raise RuleError("already_running", message.format(folder=data)) from None
        (data / NOTE).unlink(missing_ok=True)
        stack.callback((data / NOTE).unlink, missing_ok=True)
        store = stack.enter_context(closing(Store(data / DATABASE)))
        previous = store.setting("port")
        listener = stack.enter_context(listen("" if lan else LOOPBACK, port, previous))
        taken = listener.getsockname()[1]
        host = next(iter(lan_addresses() if lan else []), LOOPBACK)
        projector = f"http://{LOOPBACK}:{taken}/?key={store.setting('projector_key')}"
        code, secret = store.setting("code"), store.setting("teacher_secret")
        note = Note(f"http://{host}:{taken}", taken, code, lan, projector, secret)
        store.set("port", note.port)
        note.write(data)
        announce(note, previous if port is None and previous != note.port else None)
        room = Room(store)
        room.site = site or room.site
        if lessons:
            store.set("lessons", str(lessons))
        named = store.setting("lessons")
        if own := named if named and Path(named).is_dir() else None:
            give_to_teacher(own, data)
        if lan and room.site.folder == data / SITE:
            stack.callback(room.site.stop)
            room.site.build(own)
        allow_many_connections()
        # Otherwise every full collection walks through all the modules, while pupils wait.
        gc.freeze()
        asyncio.run(_run(room, listener, note.url))


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest first. Read from its adapters: nothing is sent."""
    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        for address in addresses:
            if address.family == socket.AF_INET and name in working:
                ip = ipaddress.IPv4Address(address.address)
                doubts = (bool(VIRTUAL_ADAPTER.search(name)), ip.is_link_local, not ip.is_private)
                found += [] if ip.is_loopback else [(doubts, str(ip))]
    return [ip for _doubts, ip in sorted(found)]


def allow_many_connections() -> None:
    """Each pupil's screen holds one, and macOS lets a program open only 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def listen(host: str, wanted: int | None, previous: int | None) -> socket.socket:
    """On the wanted port; with none, on the previous or the usual one, or else on any."""
    port = previous or USUAL_PORT if wanted is None else wanted
    try:
        _check_free(LOOPBACK if host == "" else "", port)
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES) or not port:
            raise
        if wanted is None:
            return listen(host, 0, None)
        message = _("Port {port} is busy or not allowed. Leave --port out to get a free one.")
        raise RuleError("busy_port", message.format(port=wanted)) from None


def _check_free(host: str, port: int) -> None:
    """Windows and macOS let two servers share a port, one on loopback and one on the network.

    The one on loopback would then get the calls of both teachers' notebooks.
    """
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


async def _run(room: Room, listener: socket.socket, url: str) -> None:
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    dispatcher = Dispatcher(room)
    server = HTTPServer(
        application(dispatcher, url),
        max_header_size=MAX_HEADER_BYTES,
        max_body_size=MAX_DRAINED_BYTES,
        body_timeout=SLOW_SENDER_SECONDS,
        idle_connection_timeout=SLOW_SENDER_SECONDS,
    )
    listener.setblocking(False)
    server.add_socket(listener)
    loop = asyncio.get_running_loop()
    with suppress(NotImplementedError):  # Windows has no such signal
        loop.add_signal_handler(signal.SIGTERM, dispatcher.stopping.set)
    try:
        await dispatcher.stopping.wait()
    finally:
        # Pupils who wait for news are cut off on purpose, which is no fault to report.
        loop.set_exception_handler(lambda _loop, _context: None)
        server.stop()
        dispatcher.close()
