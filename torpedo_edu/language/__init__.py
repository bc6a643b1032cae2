"""The user's language. Each folder here is one language: `words.toml` and gettext catalogues."""

import gettext
import io
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from torpedo_edu.errors import NotationError, excerpt

FOLDER = Path(__file__).parent
LANGUAGE_VARIABLE = "TORPEDO_EDU_LANG"
# Nothing may be missing in these. Any other language is only begun, and borrows from English.
COMPLETE = ("en", "es", "hu")

_chosen: str | None = None
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that the kit speaks."""
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/words.toml")))


@cache
def words(lang: str) -> dict[str, Any]:
    """A language's name, and the words that people may type in it."""
    own = tomllib.loads((FOLDER / lang / "words.toml").read_text(encoding="utf-8-sig"))
    if lang in COMPLETE:
        return own
    tables = {
        key: each | own.get(key, {}) for key, each in words("en").items() if type(each) is dict
    }
    return {"name": lang, "known_as": []} | own | tables


def by_precedence(lang: str) -> list[str]:
    """Whose meaning a letter has: O is east in German, and west wherever else it is typed."""
    return sorted(languages(), key=lambda each: (each != lang, each not in COMPLETE))


def untranslated(lang: str) -> int:
    """How many messages a language lacks, of those that a complete one has."""
    whole, own = (vars(_translations(each)).get("_catalog", {}) for each in (COMPLETE[-1], lang))
    return sum(key not in own for key in whole if key)


def find_language(name: object) -> str | None:
    """The code for "hu", "HU", "hu_HU.UTF-8", "Magyar" or "Hungarian_Hungary"; else None."""
    first = re.split(r"[-_.@ ]", name.strip().casefold())[0] if isinstance(name, str) else ""
    for lang in languages():
        if first == lang or first in words(lang)["known_as"]:
            return lang
    return None


def language_code(name: object) -> str:
    """Like `find_language`, but refuses a language that the kit does not speak."""
    if lang := find_language(name):
        return lang
    raise NotationError(
        "unknown_language",
        _("The kit does not speak “{name}”. Choose one of these: {languages}.").format(
            name=excerpt(name), languages=", ".join(languages())
        ),
    )


def set_language(lang: str) -> None:
    """Choose the language of every message, picture and screen from now on."""
    global _chosen
    _chosen = language_code(lang)


def get_language() -> str:
    """The language in use: the one set, else the one the kit was started in, else English."""
    return _borrowed.get() or _chosen or _starting_language()


@contextmanager
def using_language(lang: str | None) -> Iterator[None]:
    """Speak another language inside a `with` block. None keeps the present one."""
    token = _borrowed.set(get_language() if lang is None else language_code(lang))
    try:
        yield
    finally:
        _borrowed.reset(token)


def _(message: str) -> str:
    """The message in the language in use."""
    return _translations(get_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that suits `count`."""
    return _translations(get_language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short message whose translation depends on where it stands."""
    return _translations(get_language()).pgettext(context, message)


@cache
def _starting_language() -> str:
    return find_language(os.environ.get(LANGUAGE_VARIABLE, "")) or "en"


@cache
def _translations(lang: str) -> gettext.NullTranslations:
    compiled = compiled_catalogue(lang)
    return gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()


def compiled_catalogue(lang: str) -> bytes:
    """Made in memory, so there is no .mo file to go stale. The browser edition has only that."""
    paths = sorted((FOLDER / lang).glob("*.po"))
    if not paths:
        return b"".join(map(Path.read_bytes, (FOLDER / lang).glob("compiled.mo")))

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    merged = read_po(io.BytesIO(paths[0].read_bytes()))
    for path in paths[1:]:
        for message in read_po(io.BytesIO(path.read_bytes())):
            if message.id:
                merged[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, merged)
    return compiled.getvalue()
