"""Reading an author's files, with errors that name the file and the line."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from torpedo_edu.errors import KitError, NotationError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.storage import MAX_NESTING, read_limited

MAX_FILE_BYTES = 200_000
Value = TypeVar("Value")
# tomllib needs memory for the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""[\s\[]*+(?:\s*+[\w"'-]++\s*+\.){{{MAX_NESTING}}}""")


class LessonError(NotationError):
    """A fault in a lesson's folder. The message starts with the file and the line."""


class Place(NamedTuple):
    """A line of an author's file."""

    path: Path
    line: int = 1

    def fault(self, message: str, code: str = "bad_lesson") -> LessonError:
        """An error about this line."""
        return LessonError(code, f"{self.path}:{self.line}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a refusal inside the block into an error about this line."""
        try:
            yield
        except LessonError:
            raise
        except KitError as error:
            raise self.fault(error.message, error.code) from None


def read_text(path: Path) -> str:
    """A text file as editors save it: UTF-8 or UTF-16, with or without a BOM, any line ends."""
    try:
        content = read_limited(path, MAX_FILE_BYTES)
    except OSError:
        raise Place(path).fault(_("This file is missing, or cannot be opened.")) from None
    return decoded(content, path)


def decoded(content: bytes, path: Path) -> str:
    """The text in a file's bytes. Errors name `path`."""
    if len(content) > MAX_FILE_BYTES:
        message = _("This file is too big: the limit is {limit} kB.")
        raise Place(path).fault(message.format(limit=MAX_FILE_BYTES // 1000), "too_big")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(path, content.count(b"\n", 0, error.start) + 1)
        raise place.fault(_("This file is not saved as UTF-8. Save it again as UTF-8.")) from None
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


@dataclass
class Settings:
    """A TOML table, whose values are checked as they are taken."""

    fields: dict[str, Any]
    place: Place
    lines: list[str] = field(repr=False)
    taken: set[str] = field(default_factory=set)

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """The top table of a file."""
        return cls.parse(read_text(path), path)

    @classmethod
    def parse(cls, text: str, path: Path) -> "Settings":
        """The top table of a text. Errors name `path`."""
        text = text.replace("\xa0", " ")  # as pasted from a web page, where nobody can see it
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            if _DEEP_KEY.match(line):
                cause = _("more than {limit} levels deep").format(limit=MAX_NESTING)
                raise Place(path, number).fault(_not_toml(cause))
        try:
            return cls(tomllib.loads(text), Place(path), lines)
        except (ValueError, RecursionError) as error:
            raise _toml_fault(path, lines, error) from None

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def format(self, newest: int) -> None:
        """Refuse a file that does not say its format, or has a newer one."""
        if "format" not in self:
            raise self.place.fault(_("“{field}” is missing.").format(field=f"format = {newest}"))
        if self.count("format", newest, 1, 1000) > newest:
            message = _("A newer torpedo-edu saved this file. Update the kit to open it.")
            raise self.where("format").fault(message, "newer_version")

    def where(self, key: str) -> Place:
        """The first line from this table's own on that names the key. TOML keeps no lines."""
        naming = re.compile(rf"""(^|[\[{{,.])\s*+["']?{re.escape(key)}["']?\s*[=.\]]""")
        for number in range(self.place.line, len(self.lines) + 1) if key in self else ():
            if naming.search(self.lines[number - 1]):
                return self.place._replace(line=number)
        return self.place

    def start_of(self, key: str) -> Place:
        """The line on which the key's text begins."""
        path, line = self.where(key)
        opens = re.search(r"""=\s*("{3}|'{3})\s*$""", self.lines[line - 1])
        return Place(path, line + bool(opens))

    def get(self, key: str, kind: type[Value], default: Value | None = None) -> Value:
        """A value of this type. With no default, it must be there."""
        self.taken.add(key)
        value = self.fields.get(key, default)
        if value is None:
            others = {name.lower(): name for name in self.fields if name not in self.taken}
            for close in get_close_matches(key, others, 1, 0.8):
                raise self.where(others[close]).fault(did_you_mean(others[close], key))
            raise self.place.fault(_("“{field}” is missing.").format(field=key))
        if kind is not object and type(value) is not kind and (kind, type(value)) != (float, int):
            examples = {str: '"…"', int: "3", float: "3.5", bool: "true", list: "[…]", dict: "{…}"}
            example = default if kind is int and default else examples[kind]
            raise self.miswritten(key, example)
        return value  # type: ignore[no-any-return]

    def count(self, key: str, default: int, lowest: int, highest: int) -> int:
        """A whole number within its limits, or the default if the key is left out."""
        value = self.get(key, int, default)
        if key in self:
            with self.where(key).blamed():
                check_number(key, value, lowest, highest)
        return value

    def parsed(self, key: str, parse: Callable[[str], Value]) -> Value | None:
        """What `parse` makes of a text, or None if the key is left out."""
        text = self.get(key, str, "")
        with self.where(key).blamed():
            return parse(text) if key in self else None

    def texts(self, key: str) -> list[str]:
        """A list of texts, which may be left out."""
        items = self.get(key, list, [])
        if not all(isinstance(item, str) for item in items):
            raise self.miswritten(key, '["…", "…"]')
        return items

    def table(self, key: str) -> "Settings":
        """An inner table, which may be left out."""
        return Settings(self.get(key, dict, {}), self.where(key), self.lines)

    def tables(self, key: str) -> list["Settings"]:
        """A list of inner tables, which may be left out."""
        items, first = self.get(key, list, []), self.where(key)
        header = re.compile(rf"\s*\[\[\s*(\w+\.)?{re.escape(key)}\s*\]\]")
        lines = list(enumerate(self.lines, 1))[first.line - 1 :]
        if lines and not header.match(lines[0][1]):
            header = re.compile(r"\s*\{")
        starts = [number for number, line in lines if header.match(line)]
        if not all(isinstance(item, dict) for item in items):
            raise self.miswritten(key, "[{…}, {…}]")
        starts += [first.line] * len(items)
        return [
            Settings(item, first._replace(line=start), self.lines)
            for item, start in zip(items, starts, strict=False)
        ]

    def finish(self) -> None:
        """Refuse any key that nobody took: a misspelt one would silently do nothing."""
        for key in self.fields:
            if key not in self.taken:
                raise self.where(key).fault(unknown(key, sorted(self.taken)))

    def miswritten(self, key: str, example: object) -> LessonError:
        """The fault of a value in the wrong form."""
        message = _("“{field}” should be written like this: {field} = {example}")
        return self.where(key).fault(message.format(field=key, example=example))


def unknown(name: str, known: list[str]) -> str:
    """Says that a name means nothing here, and what might be meant."""
    if close := get_close_matches(name[:100].lower(), known, 1, 0.7):
        return did_you_mean(name, close[0])
    message = _("“{name}” is not known here. These are: {known}.")
    return message.format(name=excerpt(name), known=", ".join(known) or "–")


def did_you_mean(name: str, close: str) -> str:
    """Says that a name is probably a slip for another."""
    message = _("“{name}” is not known here. Did you mean “{close}”?")
    return message.format(name=excerpt(name), close=close)


def _not_toml(cause: str) -> str:
    return _("This is not valid TOML: {cause}").format(cause=cause)


def _toml_fault(path: Path, lines: list[str], error: Exception) -> LessonError:
    """tomllib speaks only English, and notices an unclosed text at the next one."""
    found = re.search(r"line (\d+)", str(error))
    number = min(int(found[1]), len(lines)) if found else len(lines)
    opened = 0
    for at, line in enumerate(lines[:number], 1):
        if opened and re.search(r'=\s*+"""\s*+$', line):
            break
        if line.count('"""') % 2:
            opened = 0 if opened else at
    if opened and (at < number or not found):
        return Place(path, opened).fault(_('This text is never closed with """.'))
    line, cause = lines[number - 1], excerpt(error, 120)
    if re.search(r"=\s*+[“”„‘’«]", line):
        cause = _('Use straight quotation marks, like "this".')
    elif re.search(r"=\s*+(True|False)\b", line):
        cause = _("Write true and false in small letters.")
    elif re.match(r"\s*+(\[task\]|id\s*+=\s*+\")", line) and str(error).startswith("Cannot"):
        cause = _("Start each task with the line [[task]].")
    return Place(path, number).fault(_not_toml(cause))
