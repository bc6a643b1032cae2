"""Draws an author's picture file on a PDF page. An SVG stays vectors."""

from functools import lru_cache
from io import BytesIO
from typing import Any

import PIL.Image
import PIL.ImageOps
from reportlab.graphics import renderPDF
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Image

# Enough for the width of a page.
_MOST_PIXELS = 1600, 1600


def draw_image(canvas: Canvas, image: Image) -> None:
    """On a canvas whose y grows downwards."""
    made = decoded(image)
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, 0, image.height)
    if isinstance(made, ImageReader):
        canvas.drawImage(made, 0, 0, image.width, image.height)
    else:
        canvas.scale(image.width / made.width, image.height / made.height)
        renderPDF.draw(made, canvas, 0, 0)
    canvas.restoreState()


@lru_cache(maxsize=16)
def decoded(image: Image) -> Any:
    """What reportlab draws. A file that is damaged past its first bytes is refused here."""
    try:
        made = _vectors(image) if image.kind == "svg+xml" else _pixels(image)
    except Exception:  # the libraries raise whatever a spoilt file runs into
        made = None
    if made is None:
        message = _("This is no PNG, JPEG or SVG picture with a size, or it is damaged.")
        raise NotationError("bad_picture", message)
    return made


def _vectors(image: Image) -> Any:
    def grey(colour: Any) -> Any:
        light = 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue
        return Color(light, light, light, colour.alpha)

    drawing = svg2rlg(BytesIO(image.content), color_converter=grey if image.grey else None)
    return drawing if drawing and drawing.width and drawing.height else None


def _pixels(image: Image) -> ImageReader:
    upright = PIL.ImageOps.exif_transpose(PIL.Image.open(BytesIO(image.content))).convert("RGBA")
    upright.thumbnail(_MOST_PIXELS)
    on_paper = PIL.Image.alpha_composite(PIL.Image.new("RGBA", upright.size, "white"), upright)
    saved = BytesIO()
    on_paper.convert("L" if image.grey else "RGB").save(saved, image.kind, quality=88)
    return ImageReader(BytesIO(saved.getvalue()))
