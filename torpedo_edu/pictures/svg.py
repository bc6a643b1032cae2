"""Draws a picture as SVG, which shows with no widget and no live kernel."""

import re
from base64 import b64encode
from html import escape

from torpedo_edu.pictures.shapes import (
    Circle,
    Group,
    Image,
    Line,
    Picture,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
)

FONT = "Verdana, 'DejaVu Sans', sans-serif"
CODE_FONT = "Consolas, Menlo, 'DejaVu Sans Mono', monospace"


def to_svg(picture: Picture) -> str:
    """A whole SVG document, which may also stand inside HTML."""
    width, height = _number(picture.width), _number(picture.height)
    label = _text(picture.description)
    role = f'role="img" aria-label="{label}"' if label else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {role} font-family="{FONT}" '
        f'stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(map(_element, picture.shapes))}</svg>"
    )


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height):
            box = _attributes(x=x, y=y, width=width, height=height, rx=shape.radius)
            return f"<rect{box}{_paint(shape.fill, shape.stroke, shape.weight)}/>"
        case Circle(x, y, radius):
            box = _attributes(cx=x, cy=y, r=radius)
            return f"<circle{box}{_paint(shape.fill, shape.stroke, shape.weight)}/>"
        case Polygon(points, fill, stroke, weight):
            return f'<polygon points="{_points(points)}"{_paint(fill, stroke, weight)}/>'
        case Line(points, stroke, weight, dash):
            dashes = f' stroke-dasharray="{_points((dash,))}"' if dash else ""
            return f'<polyline points="{_points(points)}"{_paint(None, stroke, weight)}{dashes}/>'
        case Text():
            style = ' font-weight="bold"' * shape.bold
            style += f' font-family="{CODE_FONT}" xml:space="preserve"' * shape.code
            style += f' font-size="{_number(shape.size)}" text-anchor="{shape.anchor}"'
            place = _attributes(x=shape.x, y=shape.baseline)
            return f"<text{place}{_paint(shape.fill)}{style}>{_text(shape.text)}</text>"
        case Image(width, height, kind, content):
            # Inside an image, a browser runs no script of an SVG's.
            address = f"data:image/{kind};base64,{b64encode(content).decode()}"
            return f'<image{_attributes(width=width, height=height)} href="{address}"/>'
        case Group(shapes, x, y, angle, scale):
            transform = f"translate({_points(((x, y),))})"
            transform += f" rotate({_number(angle)})" * bool(angle)
            transform += f" scale({scale:.4g})" * (scale != 1)
            return f'<g transform="{transform}">{"".join(map(_element, shapes))}</g>'


def _paint(fill: str | None, stroke: str | None = None, weight: float = 1) -> str:
    outline = f' stroke="{stroke}" stroke-width="{_number(weight)}"' if stroke else ""
    return f' fill="{fill or "none"}"{outline}'


def _attributes(**numbers: float) -> str:
    return "".join(f' {name}="{_number(value)}"' for name, value in numbers.items() if value)


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    # Rounding twice keeps a last-bit difference between computers' sines from reaching the file.
    return f"{round(round(value, 7), 2) + 0.0:g}"


def _text(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape(re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))
