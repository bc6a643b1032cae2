"""How the arena's results show themselves: as HTML in a notebook, and as text elsewhere."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape
from math import inf, isfinite

from torpedo_edu.language import get_language


@dataclass(frozen=True)
class Summary:
    """A title, perhaps a table, and notes below it."""

    title: str
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()

    def text(self) -> str:
        """With the columns lined up by spaces."""
        table = [self.header, *self.rows] if self.rows else []
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([self.title, *lines, *self.notes])

    def html(self) -> str:
        """With no colours of its own, so that it suits every theme."""
        body = "".join(_row("td", row) for row in self.rows)
        table = f"<thead>{_row('th', self.header)}</thead><tbody>{body}</tbody>"
        table = f'<table style="margin:0 0 1em;font-size:1em">{table}</table>' if body else ""
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        title = f'<p style="font-size:1.15em"><strong>{escape(self.title)}</strong></p>'
        return f'<div class="tex2jax_ignore mathjax_ignore">{title}{table}{notes}</div>'


class Shown(ABC):
    """A value that shows its summary when it is printed, or is the last line of a cell."""

    @abstractmethod
    def summary(self) -> Summary:
        """What to show, in the user's language."""

    def __repr__(self) -> str:
        return self.summary().text()

    def _repr_html_(self) -> str:
        return self.summary().html()


def decimal(value: float, margin: float = inf) -> str:
    """Such as "49.6" or "49.6 ± 0.3", with the decimal mark of the user's language."""
    from babel.numbers import get_decimal_symbol

    text = f"{value:.1f} ± {margin:.1f}" if isfinite(margin) else f"{value:.1f}"
    return text.replace(".", get_decimal_symbol(get_language()))


def _row(tag: str, texts: tuple[str, ...]) -> str:
    cells = (f'<{tag} style="text-align:left">{escape(text)}</{tag}>' for text in texts)
    return f"<tr>{''.join(cells)}</tr>"
