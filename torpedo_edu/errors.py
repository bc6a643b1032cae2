"""The errors that a user is meant to read."""

import unicodedata


class KitError(ValueError):
    """A refusal, with a language-free `code` and a `message` in the user's language."""

    def __init__(self, code: str, message: str) -> None:
        # Half a surrogate pair, quoted from the input, could be neither printed nor sent.
        message = message.encode(errors="replace").decode()
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the kit's own code."""
        return [self.message]


class NotationError(KitError):
    """The text or file cannot be read."""


class RuleError(KitError):
    """It can be read, and the rules forbid it."""


def excerpt(value: object, limit: int = 40) -> str:
    """Enough of what the user gave to quote in a message, and nothing that cannot be sent."""
    try:
        text = " ".join(str(value).split())
    except (ValueError, RecursionError):  # Python will not print a huge or very deep value
        text = type(value).__name__
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    # Half a surrogate pair cannot be saved, and a control character may steer a console.
    return "".join("?" if unicodedata.category(each) in ("Cs", "Cc") else each for each in text)
