"""Axes, bars and coloured squares, for charts that need no matplotlib."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Group, Line, Picture, Point, Rect, Shape, Text

SMALL = 12
DASHED = (5, 4)
_LETTER = 0.62  # a usual letter's width, as a share of its size

Span = tuple[float, float]


@dataclass(frozen=True)
class Axes:
    """A chart of this size, which shows the values in `across` and `up`."""

    width: float
    height: float
    across: Span
    up: Span
    left: float = 62

    def at(self, x: float, y: float) -> Point:
        (west, east), (south, north) = self.across, self.up
        return (
            self.left + (self.width - self.left - 14) * (x - west) / (east - west),
            self.height - 44 - (self.height - 80) * (y - south) / (north - south),
        )

    def box(self, across: Span, up: Span, fill: str, stroke: str = SCREEN.ink) -> Rect:
        (left, bottom), (right, top) = self.at(across[0], up[0]), self.at(across[1], up[1])
        return Rect(left, top, right - left, bottom - top, fill, stroke, 0.6)

    def line(self, *points: Point, dash: Span | None = None) -> Line:
        return Line(tuple(self.at(*point) for point in points), SCREEN.ink, 1.4, dash)

    def text(self, x: float, y: float, text: str) -> Text:
        return Text(*self.at(x, y), text, SMALL, SCREEN.ink)

    def scale_up(self, label: str, percent: bool = False) -> list[Shape]:
        """Faint lines across the chart, their numbers, and what they count."""
        unit, shapes = 100 if percent else 1, list[Shape]()
        for tick in ticks((self.up[0] * unit, self.up[1] * unit), 5):
            start, end = (self.at(x, tick / unit) for x in self.across)
            number = f"{tick}{'%' * percent}"
            shapes.append(Line((start, end), SCREEN.card, 1.4))
            shapes.append(Text(start[0] - 6, start[1], number, SMALL, SCREEN.ink, "end"))
        upright = fitted(0, 0, label, SMALL, self.height - 20)
        return [*shapes, Group((upright,), 11, self.height / 2 - 4, -90)]

    def picture(self, title: str, below: str, shapes: Sequence[Shape]) -> Picture:
        """The shapes, with the title and the numbers along the bottom."""
        marks = [(self.at(tick, self.up[0]), tick) for tick in ticks(self.across, 8)]
        numbers = [Text(x, y + 13, str(tick), SMALL, SCREEN.ink) for (x, y), tick in marks]
        ground = self.line(*((x, self.up[0]) for x in self.across))
        return sheet(self.width, self.height, title, below, [*shapes, ground, *numbers])


def sheet(width: float, height: float, title: str, below: str, shapes: Sequence[Shape]) -> Picture:
    """On white, as a dark page would swallow the ink."""
    paper = Rect(0, 0, width, height, SCREEN.paper)
    heading = fitted(width / 2, 16, title, SMALL + 3, width - 16, bold=True)
    caption = fitted(width / 2, height - 12, below, SMALL, width - 16)
    return Picture(width, height, (paper, *shapes, heading, caption), f"{title}. {below}")


def fitted(x: float, y: float, text: str, size: float, room: float, bold: bool = False) -> Text:
    """In smaller letters, if it would not fit."""
    size = min(size, room / max(1, len(text) * _LETTER * (1.1 if bold else 1)))
    return Text(x, y, text, size, SCREEN.ink, bold=bold)


def text_width(texts: Sequence[str]) -> float:
    """The room that the longest of these needs."""
    return max(map(len, texts)) * _LETTER * SMALL + 16


def ticks(span: Span, most: int) -> range:
    """Round whole numbers within the span."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (span[1] - span[0]) / step <= most)
    return range(ceil(span[0] / step) * step, floor(span[1]) + 1, step)


def square(x: float, y: float, side: float, colour: str, text: str) -> list[Shape]:
    """Its text is black or white, whichever shows."""
    red, green, blue = (part / 255 for part in bytes.fromhex(colour[1:7]))
    dark = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.18
    label = Text(x + side / 2, y + side / 2, text, SMALL, "#ffffff" if dark else "#000000")
    return [Rect(x, y, side, side, colour, SCREEN.paper), label]


def shades(*colours: str) -> Callable[[float], str]:
    """From the first colour at 0, through the others, to the last at 1."""

    def shade(share: float) -> str:
        place = share * (len(colours) - 1)
        at = min(int(place), len(colours) - 2)
        pairs = zip(*(bytes.fromhex(each[1:]) for each in colours[at : at + 2]), strict=True)
        return "#" + bytes(round(a + (b - a) * (place - at)) for a, b in pairs).hex()

    return shade
