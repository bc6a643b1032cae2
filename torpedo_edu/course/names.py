"""A pupil's name: how it is shown, and when two spellings mean the same pupil."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.notation import MAX_NAME, tidy, without_accents

# Class lists and certificates have official names, which nobody has to type.
MAX_FULL_NAME = 120


def shown_name(text: str) -> str:
    """The pupil's own spelling, on one line, with nothing invisible and with accents joined."""
    visible = "".join(filter(str.isprintable, " ".join(str.split(text))))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def stored_name(text: str) -> str:
    """A name in a file, which may be empty or mere punctuation."""
    if len(name := shown_name(text)) > MAX_NAME:
        message = _("This name is too long: the limit is {limit} characters.")
        raise NotationError("name_too_long", message.format(limit=MAX_NAME))
    return name


def parse_name(typed: str) -> str:
    """A new name, in a lesson or in a class. It needs a letter, a digit or an emoji."""
    tidy(typed)
    name = stored_name(typed)
    if not any(each.isalnum() or unicodedata.category(each) == "So" for each in name):
        raise NotationError("no_name", _("Type your first name or a nickname."))
    return name


def plain_name(name: str) -> str:
    """Without capitals or accents. Files are named after this, so it must never change."""
    return re.sub(r"\s+", " ", without_accents(tidy(name)).casefold())


def name_key(name: str) -> str:
    """Equal whatever the capitals, accents, spaces, dots and dashes. Class databases store it."""
    plain = plain_name(name)
    return re.sub(r"[ ._-]", "", plain) or plain


def is_short_for(typed: str, name: str) -> bool:
    """Whether it is this name, or some of its words in any order: "zoe" for "Szabó Zoé"."""
    some, whole = (Counter(plain_name(each).split()) for each in (typed, name))
    return name_key(typed) == name_key(name) or Counter() < some <= whole


def free_name(name: str, taken: Iterable[str]) -> str:
    """This name or, if somebody has it, the first of "Anna 2", "Anna 3"… that nobody has."""
    keys = set(map(name_key, taken))
    numbered = (f"{name[: MAX_NAME - 5].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if name_key(each) not in keys)
