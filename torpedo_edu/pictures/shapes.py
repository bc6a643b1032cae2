"""The primitives that every picture is made of.

x grows to the right and y downwards, in CSS pixels. A colour is "#rrggbb" or "#rrggbbaa", and
None draws nothing. Lines have round ends and corners.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    weight: float = 1
    radius: float = 0

    @cached_property
    def bounds(self) -> Bounds:
        return _around([(self.x, self.y), (self.x + self.width, self.y + self.height)], self.weight)


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    weight: float = 1

    @cached_property
    def bounds(self) -> Bounds:
        return _around([(self.x, self.y)], 2 * self.radius + self.weight)


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    weight: float = 1

    @cached_property
    def bounds(self) -> Bounds:
        return _around(self.points, self.weight)


@dataclass(frozen=True)
class Line:
    """Through all of its points. `dash` is the length of a dash and of a gap."""

    points: tuple[Point, ...]
    stroke: str
    weight: float = 1
    dash: tuple[float, float] | None = None

    @cached_property
    def bounds(self) -> Bounds:
        return _around(self.points, self.weight)


@dataclass(frozen=True)
class Text:
    """One line. `y` is the middle of its capitals, and `anchor` says which part is at `x`."""

    x: float
    y: float
    text: str
    size: float
    fill: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    code: bool = False

    @property
    def baseline(self) -> float:
        """Where the back ends stand the letters."""
        return self.y + 0.36 * self.size

    @cached_property
    def bounds(self) -> Bounds:
        # Fonts differ between computers, so this allows for the widest letters.
        width = 1.15 * self.size * len(self.text)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return _around([(left, self.y - self.size), (left + width, self.y + self.size)], 2)


@dataclass(frozen=True)
class Image:
    """An author's file, for SVG and paper. `kind` is "png", "jpeg" or "svg+xml"."""

    width: float
    height: float
    kind: str
    content: bytes = field(repr=False)
    grey: bool = False

    @property
    def bounds(self) -> Bounds:
        return 0, 0, self.width, self.height


@dataclass(frozen=True)
class Group:
    """Shapes that are scaled, then turned clockwise by `angle` degrees, then moved to (x, y)."""

    shapes: tuple["Shape", ...]
    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1

    @cached_property
    def bounds(self) -> Bounds:
        boxes = [shape.bounds for shape in self.shapes] or [(0, 0, 0, 0)]
        xs = min(box[0] for box in boxes), max(box[2] for box in boxes)
        ys = min(box[1] for box in boxes), max(box[3] for box in boxes)
        cos, sin = (self.scale * part(math.radians(self.angle)) for part in (math.cos, math.sin))
        corners = [(x * cos - y * sin, x * sin + y * cos) for x in xs for y in ys]
        return _around([(self.x + x, self.y + y) for x, y in corners], 0)

    @cached_property
    def _hash(self) -> int:
        return hash((self.shapes, self.x, self.y, self.angle, self.scale))

    def __hash__(self) -> int:
        # A screen compares its pictures on every click, and a group may hold hundreds of shapes.
        return self._hash


Shape = Rect | Circle | Polygon | Line | Text | Image | Group


@dataclass(frozen=True)
class Picture:
    """Shapes from back to front. `description` says the same in words, for screen readers."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    description: str = ""

    def plus(self, *shapes: Shape) -> "Picture":
        """The same picture with more shapes on top."""
        return replace(self, shapes=self.shapes + shapes)

    def at(self, x: float, y: float, scale: float = 1) -> Group:
        """This picture as one shape of a bigger picture."""
        return Group(self.shapes, x, y, scale=scale)

    def scaled(self, scale: float) -> "Picture":
        """The same picture at another size."""
        shapes = (self.at(0, 0, scale),)
        return Picture(self.width * scale, self.height * scale, shapes, self.description)

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.svg import to_svg

        return to_svg(self)


def beside(pictures: Iterable[Picture], gap: float = 12) -> Picture:
    """Pictures in a row, level at their middles."""
    row = list(pictures)
    height = max(picture.height for picture in row)
    lefts = _offsets([picture.width for picture in row], gap)
    shapes = tuple(picture.at(next(lefts), (height - picture.height) / 2) for picture in row)
    return Picture(next(lefts) - gap, height, shapes, _described(row))


def stacked(pictures: Iterable[Picture], gap: float = 12) -> Picture:
    """Pictures one under another, level at their left edges."""
    column = list(pictures)
    tops = _offsets([picture.height for picture in column], gap)
    shapes = tuple(picture.at(0, next(tops)) for picture in column)
    return Picture(max(each.width for each in column), next(tops) - gap, shapes, _described(column))


def _offsets(lengths: list[float], gap: float) -> Iterator[float]:
    return (sum(lengths[:count]) + gap * count for count in range(len(lengths) + 1))


def _described(pictures: list[Picture]) -> str:
    return " ".join(picture.description for picture in pictures if picture.description)


def _around(points: Iterable[Point], weight: float) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - weight / 2, min(ys) - weight / 2, max(xs) + weight / 2, max(ys) + weight / 2
