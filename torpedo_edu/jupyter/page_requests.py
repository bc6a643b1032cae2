"""HTTP from a browser's Python, which has no sockets. Any failure is an OSError."""

import asyncio
import time
from importlib import import_module

# A request that waits holds up the whole kernel, so after a failure none is made for a while.
REST_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 25.0
_failed_at = -REST_SECONDS


def post(url: str, headers: dict[str, str], body: bytes, seconds: float) -> bytes:
    """Wait for the reply. On a school's network that takes a few milliseconds."""
    global _failed_at
    if time.monotonic() < _failed_at + REST_SECONDS:
        raise ConnectionError(url)
    request = import_module("js").XMLHttpRequest.new()
    try:
        request.open("POST", url, False)
        request.timeout = 1000 * min(seconds, LONGEST_WAIT_SECONDS)
        for name, value in headers.items():
            request.setRequestHeader(name, value)
        request.send(body.decode())
    except import_module("pyodide.ffi").JsException:
        _failed_at = time.monotonic()
        raise ConnectionError(url) from None
    return str(request.responseText).encode()


async def post_later(url: str, headers: dict[str, str], body: bytes, seconds: float) -> bytes:
    """The kernel goes on meanwhile. Cancelling frees one of the browser's six connections."""
    js, ffi = import_module("js"), import_module("pyodide.ffi")
    control = js.AbortController.new()
    options = {"method": "POST", "headers": headers, "body": body.decode()}
    options = ffi.to_js(options | {"signal": control.signal}, dict_converter=js.Object.fromEntries)
    try:
        async with asyncio.timeout(seconds):
            reply = await js.fetch(url, options)
            return str(await reply.text()).encode()
    except ffi.JsException:
        raise ConnectionError(url) from None
    finally:
        control.abort()
