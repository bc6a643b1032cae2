"""What every reader of typed text does first."""

import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.language import _

MAX_CHARACTERS = 10_000
MAX_ITEMS = 10_000
MAX_NAME = 40
Item = TypeVar("Item")


def as_text(value: object) -> str:
    """The value, if it is text."""
    if not isinstance(value, str):
        message = _("Text in quotation marks is needed here, not {value}.")
        raise NotationError("not_text", message.format(value=excerpt(value)))
    return value


def tidy(text: object) -> str:
    """Lower-case text with ordinary letters, digits and dashes, and nothing invisible."""
    text = as_text(text)
    if len(text) > MAX_CHARACTERS:
        raise NotationError(
            "too_long",
            _("This text is too long: the limit is {limit} characters.").format(
                limit=MAX_CHARACTERS
            ),
        )
    if text.isascii():
        return text.lower().strip()
    return "".join(map(_ordinary, unicodedata.normalize("NFKC", text))).lower().strip()


def limited(items: Iterable[Item]) -> list[Item]:
    """The items as a list. Too many are refused, so an endless generator cannot fill the memory."""
    found = list(islice(items, MAX_ITEMS + 1))
    if len(found) > MAX_ITEMS:
        message = _("This list is too long: the limit is {limit} items.")
        raise NotationError("too_long", message.format(limit=MAX_ITEMS))
    return found


def without_accents(text: str) -> str:
    """Turns "előre" into "elore"."""
    letters = unicodedata.normalize("NFD", text)
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def check_number(name: str, value: object, lowest: int, highest: int) -> None:
    """Refuse a setting that is not a whole number within its limits."""
    if not isinstance(value, int) or isinstance(value, bool) or not lowest <= value <= highest:
        raise RuleError(
            "bad_setting",
            _("{name} must be a whole number from {lowest} to {highest}, not {value}.").format(
                name=name, lowest=lowest, highest=highest, value=excerpt(value)
            ),
        )


def check_switch(name: str, value: object) -> None:
    """Refuse a setting that is neither True nor False."""
    if not isinstance(value, bool):
        raise RuleError(
            "bad_setting",
            _("{name} must be True or False, not {value}.").format(name=name, value=excerpt(value)),
        )


def _ordinary(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "−":
        return "-"
    return "" if category == "Cf" else character
