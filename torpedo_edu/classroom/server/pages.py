"""What a browser may GET: the site's own files, and the projector's page."""

import asyncio
import json
import mimetypes
from contextlib import suppress
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler

from torpedo_edu.classroom.server import seating
from torpedo_edu.classroom.server.dispatcher import Dispatcher
from torpedo_edu.classroom.server.projector import RELOAD_DIGEST, projector_page, waiting_page
from torpedo_edu.classroom.server.served_site import PAGE

CHUNK_BYTES = 64_000
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
# Windows takes types from its registry, which may be wrong about just these.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Page(RequestHandler):
    def initialize(self, dispatcher: Dispatcher, url: str) -> None:
        self.dispatcher, self.url = dispatcher, url

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Content-Security-Policy", POLICY)


class Greeting(Page):
    """Tells the site's page that a class server is here."""

    def get(self) -> None:
        self.set_header("Content-Type", TYPES[".json"])
        self.finish(json.dumps({"class": self.dispatcher.room.store.setting("class_id")}))


class SiteFile(Page):
    """A path is only ever looked up in the site's list, so no request can name another file."""

    async def get(self, name: str) -> None:
        site = self.dispatcher.room.site
        if not name and ("key" in self.request.query_arguments or not site.files):
            self.finish(self._own_page())
            return
        if (name := name or PAGE) not in site.files:
            raise HTTPError(404 if site.files else 405)
        suffix = name[name.rfind(".") :]
        kind = TYPES.get(suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        if f"{name}.gz" in site.files and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            name += ".gz"
            self.set_header("Content-Encoding", "gzip")
        try:
            file = (site.folder / name).open("rb")
        except OSError:
            raise HTTPError(404) from None
        with file, suppress(StreamClosedError):
            self.clear_header("Content-Security-Policy")
            self.set_header("Content-Type", kind)
            self.set_header("Vary", "Accept-Encoding")
            # Every folder's name holds a digest of what is in it.
            for_ever = "max-age=31536000, immutable"
            self.set_header("Cache-Control", for_ever if "/" in name else "no-cache")
            self.set_header("Content-Length", file.seek(0, 2))
            file.seek(0)
            while self.request.method == "GET" and (chunk := file.read(CHUNK_BYTES)):
                self.write(chunk)
                await self.flush()
                await asyncio.sleep(0)  # on a fast network a flush never gives way to a shot

    head = get

    def write_error(self, status_code: int, **details: Any) -> None:
        self.finish(json.dumps(self._reason))

    def _own_page(self) -> str:
        """The code shows only with the key: behind JupyterHub or a proxy, all are on loopback."""
        room = self.dispatcher.room
        key = self.get_query_argument("key", "")
        if seating.same_secret(key, room.store.setting("projector_key")):
            browsers = bool(room.site.files or room.site.building)
            return projector_page(self.url, room.store.setting("code"), browsers)
        if room.site.building:
            self.set_header("Content-Security-Policy", f"{POLICY}; script-src {RELOAD_DIGEST}")
            return waiting_page(room.site.words)
        return projector_page(self.url, None, browsers=False)
