"""HTTP: `POST /api/1/ACTION` with JSON, and the routes to the pages."""

import json
from typing import Any

from tornado.web import Application, stream_request_body

from torpedo_edu.classroom.protocol import API, MAX_REQUEST_BYTES, ServerAway, size_limit, too_big
from torpedo_edu.classroom.server import seating
from torpedo_edu.classroom.server.actions import unknown_action
from torpedo_edu.classroom.server.dispatcher import Dispatcher
from torpedo_edu.classroom.server.pages import Greeting, Page, SiteFile
from torpedo_edu.classroom.server.room import bad_request
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.language import find_language, using_language
from torpedo_edu.storage import load_json

# Up to here an oversized body is read and dropped, so that its sender gets to hear why.
MAX_DRAINED_BYTES = 16_000_000
STATUS = {
    "wrong_secret": 401,
    "wrong_code": 403,
    "wrong_card": 403,
    "removed": 403,
    "not_allowed": 403,
    "not_your_game": 403,
    "unknown_action": 404,
    "no_such_game": 404,
    "too_big": 413,
    "too_many_guesses": 429,
    "cannot_save": 503,
}


@stream_request_body
class Api(Page):
    def prepare(self) -> None:
        headers = self.request.headers
        self.action = self.request.path.removeprefix(API)
        self.secret = headers.get("Authorization", "").removeprefix("Bearer ")
        self.lang = find_language(headers.get("Accept-Language", "").split(",")[0])
        self.body, self.size, self.limit = bytearray(), 0, size_limit(self.action)
        room = self.dispatcher.room
        if self.limit > MAX_REQUEST_BYTES and not seating.seat_with(room, self.secret):
            self.limit = MAX_REQUEST_BYTES
        length = headers.get("Content-Length", "0")
        if length.isdecimal() and float(length) > MAX_DRAINED_BYTES:
            with using_language(self.lang):
                self._refuse(too_big(self.action))

    def data_received(self, chunk: bytes) -> None:
        self.size += len(chunk)
        if self.size <= self.limit:
            self.body += chunk

    async def post(self) -> None:
        with using_language(self.lang):
            try:
                address = self.request.remote_ip or ""
                result = await self.dispatcher.answer(
                    self.action, self.secret, self._fields(), address
                )
            except KitError as error:
                self._refuse(error)
            else:
                self.finish({"result": result})

    def write_error(self, status_code: int, **details: Any) -> None:
        error = unknown_action()
        reply = {"error": "NotationError", "code": error.code, "message": error.message}
        self.finish(reply if status_code < 500 else json.dumps(self._reason))

    def _fields(self) -> Any:
        if self.size > self.limit:
            if self.limit < size_limit(self.action):
                seating.identify(self.dispatcher.room, self.secret)
            raise too_big(self.action)
        try:
            return load_json(bytes(self.body), self.limit)
        except NotationError:
            raise bad_request("JSON") from None

    def _refuse(self, error: KitError) -> None:
        unreadable = isinstance(error, NotationError)
        kind = type(error).__name__ if unreadable or type(error) is ServerAway else "RuleError"
        self.set_status(STATUS.get(error.code, 400 if unreadable else 409))
        self.finish({"error": kind, "code": error.code, "message": error.message})


def application(dispatcher: Dispatcher, url: str) -> Application:
    given = {"dispatcher": dispatcher, "url": url}
    # No request is logged: the addresses would be personal data.
    routes: Any = [
        ("/api/.*", Api, given),
        (r"/class\.json", Greeting, given),
        ("/(.*)", SiteFile, given),
    ]
    return Application(routes, log_function=lambda request: None)
