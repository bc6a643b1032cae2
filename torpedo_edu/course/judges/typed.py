"""Answers that are not Python, as they stand in a cell."""

import re

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _


def without_comments(answer: str) -> str:
    """A cell's text, less the notes that start with #."""
    return re.sub(r"#.*", "", answer).strip()


def given_answer(answer: str) -> str:
    """Like `without_comments`, but refuses an answer that is empty."""
    if typed := without_comments(answer):
        return typed
    raise NotationError("no_answer", _("There is no answer yet."))
