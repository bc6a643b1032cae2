"""Draws a picture on a PDF page, as vectors."""

import importlib.util
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from torpedo_edu.pictures.shapes import (
    Circle,
    Group,
    Image,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
)

FONT, BOLD_FONT = "DejaVuSans", "DejaVuSans-Bold"
CODE_FONT, BOLD_CODE_FONT = "DejaVuSansMono", "DejaVuSansMono-Bold"
_ITALIC_FONT, _BOLD_ITALIC_FONT = "DejaVuSans-Oblique", "DejaVuSans-BoldOblique"


@cache
def load_fonts() -> None:
    """Register the DejaVu fonts that come with matplotlib, which is slow to import."""
    matplotlib = importlib.util.find_spec("matplotlib")
    if not matplotlib or not matplotlib.origin:
        raise ModuleNotFoundError("matplotlib", name="matplotlib")
    folder = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    for name in (FONT, BOLD_FONT, _ITALIC_FONT, _BOLD_ITALIC_FONT, CODE_FONT, BOLD_CODE_FONT):
        pdfmetrics.registerFont(TTFont(name, str(folder / f"{name}.ttf")))
    pdfmetrics.registerFontFamily(FONT, FONT, BOLD_FONT, _ITALIC_FONT, _BOLD_ITALIC_FONT)
    pdfmetrics.registerFontFamily(CODE_FONT, CODE_FONT, BOLD_CODE_FONT, CODE_FONT, BOLD_CODE_FONT)


def text_width(text: str, size: float, bold: bool = False, code: bool = False) -> float:
    """How wide a line comes out on paper, in the units of `size`."""
    load_fonts()
    return float(pdfmetrics.stringWidth(printable(text), _font(bold, code), size))


def printable(text: str) -> str:
    """The text without control characters, which a font would show as boxes."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def draw(canvas: Canvas, picture: Picture, left: float, top: float, scale: float = 1) -> None:
    """Put the picture's top left corner at a point of the page, with `scale` points to a unit."""
    load_fonts()
    canvas.saveState()
    canvas.transform(scale, 0, 0, -scale, left, top)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    _draw_all(canvas, picture.shapes)
    canvas.restoreState()


def _draw_all(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Rect(x, y, width, height, fill, stroke, weight, radius):
                paint = _paint(canvas, fill, stroke, weight)
                if radius:
                    radius = min(radius, width / 2, height / 2)
                    canvas.roundRect(x, y, width, height, radius, **paint)
                else:
                    canvas.rect(x, y, width, height, **paint)
            case Circle(x, y, radius, fill, stroke, weight):
                canvas.circle(x, y, radius, **_paint(canvas, fill, stroke, weight))
            case Polygon(points, fill, stroke, weight):
                path = _path(canvas, points)
                path.close()
                paint = _paint(canvas, fill, stroke, weight)
                canvas.drawPath(path, fillMode=FILL_NON_ZERO, **paint)
            case Line(points, stroke, weight, dash):
                if dash:
                    canvas.setDash(list(dash))
                canvas.drawPath(_path(canvas, points), **_paint(canvas, None, stroke, weight))
                if dash:
                    canvas.setDash([])
            case Text():
                _write(canvas, shape)
            case Image():
                from torpedo_edu.pictures.pdf_images import draw_image

                draw_image(canvas, shape)
            case Group(inner, x, y, angle, scale):
                canvas.saveState()
                canvas.transform(scale, 0, 0, scale, x, y)
                if angle:
                    canvas.rotate(angle)
                _draw_all(canvas, inner)
                canvas.restoreState()


def _write(canvas: Canvas, text: Text) -> None:
    width = text_width(text.text, text.size, text.bold, text.code)
    left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    _paint(canvas, text.fill, None, 0)
    line = canvas.beginText()
    line.setFont(_font(text.bold, text.code), text.size)
    # A picture's y grows downwards, so the letters are turned back the right way up.
    line.setTextTransform(1, 0, 0, -1, left, text.baseline)
    line.textOut(printable(text.text))
    canvas.drawText(line)


def _path(canvas: Canvas, points: tuple[tuple[float, float], ...]) -> Any:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    return path


def _paint(canvas: Canvas, fill: str | None, stroke: str | None, weight: float) -> dict[str, int]:
    if fill:
        canvas.setFillColorRGB(*_channels(fill))
    if stroke:
        canvas.setStrokeColorRGB(*_channels(stroke))
        canvas.setLineWidth(weight)
    return {"fill": int(bool(fill)), "stroke": int(bool(stroke))}


@cache
def _channels(colour: str) -> tuple[float, ...]:
    """Red, green, blue and opacity, from 0 to 1."""
    return tuple(byte / 255 for byte in bytes.fromhex((colour[1:] + "ff")[:8]))


def _font(bold: bool, code: bool) -> str:
    return ((FONT, BOLD_FONT), (CODE_FONT, BOLD_CODE_FONT))[code][bold]
