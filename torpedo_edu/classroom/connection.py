"""The connection to the class server. It ignores proxy settings, and any thread may use it."""

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from torpedo_edu.classroom.protocol import API, Record, ServerAway, size_limit, too_big
from torpedo_edu.errors import KitError, NotationError, RuleError, excerpt
from torpedo_edu.folders import IN_BROWSER
from torpedo_edu.jupyter import page_requests
from torpedo_edu.language import _, get_language
from torpedo_edu.widgets.base.background import blocking

CONNECT_SECONDS = 2.0
REPLY_SECONDS = 4.0
RETRY_SECONDS = 2.0
PATIENCE_SECONDS = 6.0
MAX_REPLY_BYTES = 16_000_000
ERRORS = {error.__name__: error for error in (NotationError, RuleError, ServerAway)}


class Connection:
    """Calls the server in the name of whoever holds `secret`."""

    def __init__(self, url: str, secret: str) -> None:
        self.url = url
        self.secret = secret
        self.retry_seconds = 0 if IN_BROWSER else RETRY_SECONDS
        self._unanswered: dict[str, tuple[Record, str]] = {}

    def ask(self, action: str, **fields: object) -> Any:
        """Make a call that does no harm when repeated."""
        body, seconds = _packed(action, fields)
        give_up = time.monotonic() + self.retry_seconds
        while True:
            try:
                return self._send(action, body, seconds)
            except ServerAway:
                if time.monotonic() >= give_up:
                    raise
                time.sleep(0.2)

    def ask_later(self, action: str, **fields: object) -> Awaitable[Any]:
        """Begin the same call, and let the kernel go on."""
        if IN_BROWSER:
            return asyncio.ensure_future(self._send_later(action, fields))
        return blocking(partial(self.ask, action, **fields))

    def tell(self, action: str, **fields: object) -> Any:
        """Make a change. It has a number, by which the server knows a repeat.

        A call that got no answer keeps its number, in case the next of its kind is the same call.
        """
        earlier, request = self._unanswered.pop(action, (None, ""))
        request = request if earlier == fields else secrets.token_hex(8)
        try:
            result = self.ask(action, request=request, **fields)
        except (ServerAway, KeyboardInterrupt):
            self._unanswered[action] = (fields, request)
            raise
        self._unanswered.clear()
        return result

    def _send(self, action: str, body: bytes, seconds: float) -> Any:
        post = page_requests.post if IN_BROWSER else _post
        with self._answering():
            return _result(post(self.url + API + action, self._headers(), body, seconds))

    async def _send_later(self, action: str, fields: Record) -> Any:
        url, (body, seconds) = self.url + API + action, _packed(action, fields)
        with self._answering():
            # The page's own downloads may be ahead of it in the queue.
            seconds += PATIENCE_SECONDS
            return _result(await page_requests.post_later(url, self._headers(), body, seconds))

    def _headers(self) -> dict[str, str]:
        return {
            "Authorization": f"Bearer {self.secret}",
            "Accept-Language": get_language(),
            "Content-Type": "application/json",
        }

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except KitError:
            raise
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            message = _(
                "The class server does not answer at {address}. "
                "Check the address, or wait a little and try again."
            )
            raise ServerAway("server_away", message.format(address=self.url)) from None


def _packed(action: str, fields: Record) -> tuple[bytes, float]:
    """The request, and how many seconds its reply may take."""
    body = json.dumps(fields, ensure_ascii=False, default=excerpt).encode("utf-8", "replace")
    if len(body) > size_limit(action):
        raise too_big(action)
    wait = fields.get("wait")
    return body, REPLY_SECONDS + (wait if isinstance(wait, int | float) else 0)


def _result(content: bytes) -> Any:
    reply = json.loads(content)
    if "error" in reply:
        raise ERRORS[reply["error"]](reply["code"], reply["message"])
    return reply["result"]


def _post(url: str, headers: dict[str, str], body: bytes, seconds: float) -> bytes:
    # A browser's Python has no use for this module, which is slow to load.
    from http.client import HTTPConnection, HTTPException, HTTPSConnection

    address = urlsplit(url)
    connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
    try:
        with closing(connect(address.netloc, timeout=CONNECT_SECONDS)) as connection:
            connection.connect()
            connection.sock.settimeout(seconds)
            connection.request("POST", address.path, body, headers)
            return connection.getresponse().read(MAX_REPLY_BYTES)
    except HTTPException:
        raise ConnectionError(url) from None
