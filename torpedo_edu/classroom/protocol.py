"""What the server and its clients agree on: limits, codes and addresses."""

import re
import secrets
import zlib
from collections.abc import Container
from typing import Any
from urllib.parse import urlsplit

from torpedo_edu.errors import KitError, NotationError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import tidy, without_accents

Record = dict[str, Any]

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
ADDRESS_VARIABLE = "TORPEDO_EDU_CLASS"
API = "/api/1/"
MAX_REQUEST_BYTES = 64_000
# A progress file of 2 MB may double when it is quoted inside a request.
MAX_PROGRESS_REQUEST_BYTES = 4_100_000
MAX_WAIT_SECONDS = 20
MAX_BOT_NAME = 30
# Only the server writes these slots of a record.
TEACHERS_SLOTS = ("mark/", "course")

CODE_LENGTH = 6
# Of each pair that looks alike, at most one is used, and the other is read as that one.
CODE_CHARACTERS = "23456789ACEFHJKMNPRTVWXY"
_READ_AS = str.maketrans("ZSGBU", "2568V")
CARD_LENGTH = 6
_READ_AS_DIGITS = str.maketrans("OIL", "011")


class ServerAway(KitError):
    """The class server did not answer. Repeating the same call is safe: it counts once."""


def size_limit(action: str) -> int:
    """The most bytes that a request of this kind may hold."""
    return MAX_PROGRESS_REQUEST_BYTES if action in ("send_progress", "sync") else MAX_REQUEST_BYTES


def too_big(action: str) -> NotationError:
    message = _("This is too big to send to the class server: the limit is {limit} kB.")
    return NotationError("too_big", message.format(limit=size_limit(action) // 1000))


def new_code() -> str:
    """A join code. It holds a letter, so nothing takes it for a number."""
    code = "".join(secrets.choice(CODE_CHARACTERS) for _place in range(CODE_LENGTH))
    return new_code() if code.isdigit() else code


def parse_code(typed: str) -> str:
    """A join code, whatever its case, spaces and dashes."""
    code = re.sub(r"[\W_]", "", without_accents(tidy(typed))).upper().translate(_READ_AS)
    if not code:
        raise NotationError("no_code", _("Type the class code. Your teacher shows it."))
    return code


def new_card(taken: Container[str]) -> str:
    """The secret for a pupil's card: digits only, so that it is never a class code."""
    while True:
        card = "".join(secrets.choice("0123456789") for _place in range(CARD_LENGTH))
        if card not in taken and parse_card(card):
            return card


def parse_card(typed: str) -> str:
    """A card's secret, whatever its spaces and dashes; "" if this is none."""
    card = re.sub(r"[\W_]", "", tidy(typed)).upper().translate(_READ_AS_DIGITS)
    hard_to_guess = len(set(card)) > 3
    return card if hard_to_guess and re.fullmatch(f"[0-9]{{{CARD_LENGTH}}}", card) else ""


def spaced(code: str) -> str:
    """A code or a card's secret as it is shown."""
    return f"{code[:3]} {code[3:]}"


def invitation(url: str, code: str) -> str:
    """The link in the QR code. The page fills the code in."""
    return f"{url}/#code={code}"


def parse_address(typed: str) -> str:
    """The server's URL, from "http://10.0.0.5:8765/", "10.0.0.5 : 8765", "1O,0,0,5" and so on."""
    text = " ".join(tidy(typed).split()).strip("\"'<>“”„ ").replace("\\", "/")
    text = re.sub(r" ?([.,:;/]) ?", r"\1", text)
    found = re.match(r"(https?)[:;/]+", text)
    place, _slash, path = text[found.end() if found else 0 :].partition("/")
    place = re.sub(r"[\s;]+", ":", place.replace(",", ".").rstrip("."))
    host, colon, port = place.partition(":")
    digits = str.maketrans("oli", "011")
    if numbers := re.fullmatch(r"([0-9]+(?:\.[0-9]+){3})(\.[0-9]{4,5})?", host.translate(digits)):
        host = ".".join(part.lstrip("0") or "0" for part in numbers[1].split("."))
        colon, port = (":", numbers[2][1:]) if numbers[2] and not colon else (colon, port)
    # Windows tries IPv6 first for this name, and waits two seconds each time.
    host = LOOPBACK if host == "localhost" else host
    port = port.translate(digits) if colon or found else str(USUAL_PORT)
    path = re.split(r"[?#]", path)[0].strip("/")
    url = f"{found[1] if found else 'http'}://{host}:{port}".rstrip(":") + f"/{path}".rstrip("/")
    if (colon and not port) or not _is_address(url, host, port):
        message = _("“{text}” is not an address. Copy the one your teacher shows, like {example}.")
        example = f"192.168.1.20:{USUAL_PORT}"
        raise NotationError("not_an_address", message.format(text=excerpt(typed), example=example))
    return url


def _is_address(url: str, host: str, port: str) -> bool:
    if not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*", host):
        return False
    if not re.fullmatch(r"[0-9]{0,5}", port) or not 0 < int(port or 80) < 2**16:
        return False
    parts = host.split(".")
    if all(map(str.isdigit, parts)) and (len(parts) != 4 or max(map(int, parts)) > 255):
        return False
    return bool(re.fullmatch(r"[a-z0-9/_.~%-]*", urlsplit(url).path)) and url.isprintable()


def course_mark(text: str) -> int:
    """Tells one course file from another, so that a device is sent only one that it lacks."""
    return zlib.crc32(text.encode("utf-8", "replace"))
