"""A PNG, JPEG or SVG file in a lesson's folder, as a picture. It needs no imaging library."""

import re
import struct
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from torpedo_edu.course.source import unknown
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import MONO, Palette
from torpedo_edu.pictures.shapes import Image, Picture
from torpedo_edu.storage import read_limited

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
MAX_BYTES, MAX_SIDE = 2_000_000, 5000
# A bigger one is shown at this size, and keeps all its pixels for paper.
WIDEST, TALLEST = 640, 480
_TURNED = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0[\x05-\x08]|\x12\x01\x03\0\x01\0\0\0[\x05-\x08]")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LINK = re.compile(r"""(?:url\(|@import)[\s"']*+([^\s)"']*)""")


def picture_files(folder: Path) -> dict[str, Path]:
    """By their names in the text: those in a lesson's folder, and in the folders inside it."""
    paths = sorted([*folder.glob("*.*"), *folder.glob("[!.]*/*.*")])
    own = [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
    return {path.relative_to(folder).as_posix(): path for path in own}


def file_picture(folder: Path, name: str, palette: Palette) -> Picture:
    """Capitals count in `name`, so that a lesson from Windows also works elsewhere."""
    name = unquote(name).replace("\\", "/").removeprefix("./")
    if not name.lower().endswith(SUFFIXES) or ":" in name:
        message = _("“{text}” cannot be shown. Use a PNG, JPEG or SVG file in the lesson's folder.")
        raise NotationError("unknown_picture", message.format(text=excerpt(name)))
    if name not in (files := picture_files(folder)):
        cause = _("This file is missing, or cannot be opened.")
        raise _refusal(name, f"{cause} {unknown(name, list(files))}" if files else cause)
    content = read_limited(files[name], MAX_BYTES)
    if len(content) > MAX_BYTES:
        message = _("This file is too big: the limit is {limit} kB.")
        raise _refusal(name, message.format(limit=MAX_BYTES // 1000))
    kind, width, height = _measured(content, name)
    if kind != "svg+xml" and max(width, height) > MAX_SIDE:
        message = _("This picture is too big: the limit is {limit} pixels a side.")
        raise _refusal(name, message.format(limit=MAX_SIDE))
    scale = min(WIDEST / width, TALLEST / height)
    scale = min(scale, 1) if max(width, height) >= 48 else min(scale, 48 / max(width, height))
    width, height = width * scale, height * scale
    return Picture(width, height, (Image(width, height, kind, content, palette == MONO),))


def _measured(content: bytes, name: str) -> tuple[str, float, float]:
    """Its kind goes by its content, whatever its name ends in."""
    kind, width, height = "", 0.0, 0.0
    with suppress(struct.error, ElementTree.ParseError, ValueError, LookupError):
        if content.startswith(b"\x89PNG\r\n\x1a\n"):
            kind, (width, height) = "png", struct.unpack_from(">II", content, 16)
        elif content.startswith(b"\xff\xd8"):
            kind, (width, height) = "jpeg", _jpeg_size(content)
        else:
            kind, (width, height) = "svg+xml", _svg_size(ElementTree.fromstring(content))
    if not (0 < width < 1e10 and 0 < height < 1e10):
        raise _refusal(
            name, _("This is no PNG, JPEG or SVG picture with a size, or it is damaged.")
        )
    if kind == "svg+xml" and _needs_more(ElementTree.fromstring(content)):
        raise _refusal(name, _("This SVG links to another file. Embed that in it."))
    return kind, width, height


def _jpeg_size(content: bytes) -> tuple[int, int]:
    """As it is shown: a camera stores an upright photo on its side, and notes that."""
    at, turned = 2, False
    while True:
        marker, length = struct.unpack_from(">xBH", content, at)
        if marker in (0xC0, 0xC1, 0xC2):
            height, width = struct.unpack_from(">HH", content, at + 5)
            return (height, width) if turned else (width, height)
        turned |= marker == 0xE1 and bool(_TURNED.search(content, at, at + length))
        at += 1 if marker == 0xFF else 2 + length


def _svg_size(root: ElementTree.Element) -> tuple[float, float]:
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError
    sides = [re.fullmatch(r"([\d.]+) ?(\w*)", root.get(side, "")) for side in ("width", "height")]
    pixels = [float(each[1]) * _PIXELS[each[2]] for each in sides if each and each[2] in _PIXELS]
    width, height = (
        pixels if pixels[1:] else map(float, root.attrib["viewBox"].replace(",", " ").split()[2:])
    )
    return width, height


def _needs_more(root: ElementTree.Element) -> bool:
    """A browser would leave that part out, and on paper it could be any file of the computer."""
    for element in root.iter():
        links = [link for key, link in element.items() if key.endswith("href")]
        links *= not element.tag.endswith("}a")
        styles = [*element.attrib.values(), element.text or ""]
        links += _LINK.findall(" ".join(styles))
        if any(not link.strip().startswith(("#", "data:")) for link in links):
            return True
    return False


def _refusal(name: str, cause: str) -> NotationError:
    return NotationError("bad_picture", f"{excerpt(name, 80)}: {cause}")
