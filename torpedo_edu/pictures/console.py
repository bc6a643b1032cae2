"""A console with a short run in it: what a program printed, and what was typed."""

from collections.abc import Sequence

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Circle, Picture, Rect, Shape, Text

MAX_LINES, MAX_LETTERS, LEAST_LETTERS = 8, 44, 22
_TYPE, _LETTER, _LINE, _BAR, _MARGIN = 16, 9.7, 22, 26, 12


def console_picture(
    lines: Sequence[tuple[str, str]], title: str = "", palette: Palette = SCREEN
) -> Picture:
    """Each line is what the program showed, and what was typed after it."""
    lines = [*lines[: MAX_LINES - 1], ("…", "")] if len(lines) > MAX_LINES else lines
    lines = [(_cut(shown), _cut(typed)) for shown, typed in lines] or [("…", "")]
    letters = max(LEAST_LETTERS, *(len(shown + typed) + 1 for shown, typed in lines))
    width, height = letters * _LETTER + 2 * _MARGIN, _BAR + _LINE * max(2, len(lines)) + _MARGIN
    ink = palette.on_space
    shapes: list[Shape] = [
        Rect(1, 1, width - 2, height - 2, palette.space, palette.space_line, 2, 10),
        Text(width - _MARGIN, 14, title, 12, ink, "end", bold=True),
        *(Circle(_MARGIN + 4 + 13 * at, 14, 4, palette.space_line) for at in range(3)),
    ]
    for at, (shown, typed) in enumerate(lines):
        y, x = _BAR + _LINE * (at + 0.6), _MARGIN + _LETTER * len(shown)
        shapes.append(Text(_MARGIN, y, shown, _TYPE, ink, "start", code=True))
        if typed:
            box = (x - 2, y - 10, _LETTER * len(typed) + 4, 20)
            shapes.append(Rect(*box, palette.accent, radius=4))
            shapes.append(Text(x, y, typed, _TYPE, palette.ink, "start", code=True))
    said = " / ".join(filter(None, [title, *(shown + typed for shown, typed in lines)]))
    return Picture(width, height, tuple(shapes), said)


def _cut(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else text[: MAX_LETTERS - 1] + "…"
