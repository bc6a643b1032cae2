"""The connection to the class server. It ignores proxy settings, and any thread may use it."""

import json
import secrets
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from torpedo_edu.classroom.protocol import API, Record, ServerAway, size_limit, too_big
from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.language import _, get_language

CONNECT_SECONDS = 2.0
REPLY_SECONDS = 4.0
RETRY_SECONDS = 2.0
MAX_REPLY_BYTES = 16_000_000
ERRORS = {error.__name__: error for error in (NotationError, RuleError, ServerAway)}


class Connection:
    """Calls the server in the name of whoever holds `secret`."""

    def __init__(self, url: str, secret: str) -> None:
        self.url = url
        self.secret = secret
        self.retry_seconds = RETRY_SECONDS
        self._unanswered: dict[str, tuple[Record, str]] = {}

    def ask(self, action: str, **fields: object) -> Any:
        """Make a call that does no harm when repeated."""
        body = json.dumps(fields, ensure_ascii=False, default=excerpt).encode("utf-8", "replace")
        if len(body) > size_limit(action):
            raise too_big(action)
        wait = fields.get("wait")
        seconds = REPLY_SECONDS + (wait if isinstance(wait, int | float) else 0)
        give_up = time.monotonic() + self.retry_seconds
        while True:
            try:
                return self._send(action, body, seconds)
            except ServerAway:
                if time.monotonic() >= give_up:
                    raise
                time.sleep(0.2)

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
        address = urlsplit(self.url)
        connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
        headers = {
            "Authorization": f"Bearer {self.secret}",
            "Accept-Language": get_language(),
            "Content-Type": "application/json",
        }
        try:
            with closing(connect(address.netloc, timeout=CONNECT_SECONDS)) as connection:
                connection.connect()
                connection.sock.settimeout(seconds)
                connection.request("POST", address.path + API + action, body, headers)
                reply = json.loads(connection.getresponse().read(MAX_REPLY_BYTES))
            if "error" not in reply:
                return reply["result"]
            error = ERRORS[reply["error"]](reply["code"], reply["message"])
        except (OSError, HTTPException, ValueError, KeyError, TypeError, RecursionError):
            message = _(
                "The class server does not answer at {address}. "
                "Check the address, or wait a little and try again."
            )
            error = ServerAway("server_away", message.format(address=self.url))
        raise error
