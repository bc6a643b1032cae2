"""Where a PDF has ink, and of what colour. PDFium tells this far sooner than pdfplumber."""

from contextlib import closing
from ctypes import c_float, c_uint
from itertools import combinations
from typing import NamedTuple

from pypdfium2 import PdfDocument, raw

from torpedo_edu.printables.paper import MARGIN


class Ink(NamedTuple):
    """One line of text or one shape."""

    is_text: bool
    left: float
    bottom: float
    right: float
    top: float
    colours: list[tuple[int, ...]]


class Page(NamedTuple):
    size: tuple[float, float]
    inks: list[Ink]


def inked_pages(file):
    with closing(PdfDocument(file)) as document:
        return [Page(page.get_size(), list(map(_ink, page.get_objects()))) for page in document]


def _ink(thing):
    assert thing.type in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH), "only vectors are allowed"
    box, colours = [c_float() for _side in range(4)], []
    assert raw.FPDFPageObj_GetBounds(thing, *box)
    for read in (raw.FPDFPageObj_GetFillColor, raw.FPDFPageObj_GetStrokeColor):
        channels = [c_uint() for _channel in "rgba"]
        assert read(thing, *channels)
        colours.append(tuple(each.value for each in channels[:3]))
    return Ink(thing.type == raw.FPDF_PAGEOBJ_TEXT, *(each.value for each in box), colours)


def assert_tidy(page):
    """All is within the margins, but for the thickness of a line, and no two texts overlap."""
    width, height = page.size
    texts = [ink for ink in page.inks if ink.is_text]
    assert texts
    for ink in page.inks:
        edge = min(ink.left, ink.bottom, width - ink.right, height - ink.top)
        assert edge > MARGIN - (0.5 if ink.is_text else 2.5), ink
    for one, other in combinations(texts, 2):
        across = min(one.right, other.right) - max(one.left, other.left)
        down = min(one.top, other.top) - max(one.bottom, other.bottom)
        assert across < 0.3 or down < 0.5, (one, other)
