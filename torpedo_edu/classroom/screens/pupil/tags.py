"""Plain text inside one HTML element."""

from html import escape


def tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
