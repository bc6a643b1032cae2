"""Sheets of paper: their size, margins, title and footer, and pictures laid on them.

Lengths are in points; `10 * MM` is a centimetre.
"""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any, Literal

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _, get_language
from torpedo_edu.notation import tidy
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.palette import MONO, PAPER, Palette
from torpedo_edu.pictures.shapes import Line, Picture, Rect, Shape, Text

MM = 72 / 25.4
PIXEL = 0.75  # a picture's unit on screen, in points
# Office printers leave up to 6.4 mm blank at the sides, and some inkjets 12 mm at the foot.
MARGIN = 12 * MM
SIZES: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}
_FOOTER = 14
# Large print is a smaller page, magnified: 10.5 points become 18, and one card fills a row.
LARGE = 1.72
Align = Literal["LEFT", "CENTER", "RIGHT"]


@dataclass(frozen=True)
class Paper:
    """What is in the printer: "a4" or "letter", and whether it prints in black and white."""

    size: str = "a4"
    mono: bool = False
    landscape: bool = False
    large: bool = False

    def __post_init__(self) -> None:
        if tidy(self.size) not in SIZES:
            message = _("“{text}” is not a paper size. Choose one of these: {sizes}.")
            raise NotationError(
                "unknown_paper", message.format(text=excerpt(self.size), sizes=", ".join(SIZES))
            )
        object.__setattr__(self, "size", tidy(self.size))

    @property
    def palette(self) -> Palette:
        return MONO if self.mono else PAPER

    @property
    def page(self) -> tuple[float, float]:
        """The whole sheet's width and height."""
        width, height = SIZES[self.size]
        return (height, width) if self.landscape else (width, height)

    @property
    def zoom(self) -> float:
        """How much larger than its stated size everything between the margins is printed."""
        return LARGE if self.large else 1

    @property
    def width(self) -> float:
        """The room between the margins."""
        return (self.page[0] - 2 * MARGIN) / self.zoom

    @property
    def height(self) -> float:
        """The room between the top margin and the footer."""
        return (self.page[1] - 2 * MARGIN) / self.zoom - _FOOTER


class Figure(Flowable):  # type: ignore[misc]
    """A picture among text, `scale` points to its unit, or smaller if the room is narrower."""

    def __init__(self, picture: Picture, scale: float = PIXEL, align: Align = "LEFT") -> None:
        super().__init__()
        self.picture, self.scale, self.hAlign = picture, scale, align

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self._drawn_scale = min(self.scale, width / self.picture.width)
        self.width = self.picture.width * self._drawn_scale
        self.height = self.picture.height * self._drawn_scale
        return self.width, self.height

    def draw(self) -> None:
        pdf.draw(self.canv, self.picture, 0, self.height, self._drawn_scale)


class TrueSize(Figure):
    """A picture whose unit is a millimetre. It never shrinks, so that a die fits its slot."""

    def __init__(self, picture: Picture, align: Align = "CENTER") -> None:
        super().__init__(picture, MM, align)

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if self.picture.width * MM > width + 0.01:
            raise ValueError(f"{self.picture.width} mm do not fit in {width / MM:.1f} mm")
        return super().wrap(inf, height)


def heading(title: str, paper: Paper, label: str = "", name_line: bool = False) -> Figure:
    """A sheet's title over a rule, with a small label above and a line for the pupil's name."""
    palette, width = paper.palette, paper.width
    room = width * 0.6 if name_line and not paper.large else width
    size = min(17, 17 * (room - 26) / max(pdf.text_width(title, 17, bold=True), 1))
    top = 11 if label else 0
    shapes: list[Shape] = [
        Rect(0, 0, 5, top + 19, palette.accent),
        Text(11, 4, label.upper(), 7.5, palette.faint_ink, "start", bold=True),
        Text(11, top + 9, title, size, palette.ink, "start", bold=True),
        Line(((0, top + 24), (width, top + 24)), palette.ink, 1),
    ]
    below = 24 * (name_line and paper.large)
    shapes += line_for_name(top + 13 + 1.2 * below, paper, 0 if below else 0.6) if name_line else []
    return Figure(Picture(width, top + 30 + below, tuple(shapes), title), 1)


def line_for_name(y: float, paper: Paper, start: float = 0.6) -> list[Shape]:
    """Where the pupil signs, from that share of the width to its end."""
    name, left, palette = _("Name:"), start * paper.width, paper.palette
    ends = ((left + 4 + pdf.text_width(name, 9), y + 4), (paper.width, y + 4))
    return [Text(left, y, name, 9, palette.ink, "start"), Line(ends, palette.faint_ink, 0.5)]


def to_pdf(story: Iterable[Flowable], paper: Paper, title: str) -> bytes:
    """Flow the story over pages, with `title` in each footer. One story always gives one file."""
    pdf.load_fonts()
    rl_config.useA85 = 0  # The ASCII coding of streams is slow, and makes files bigger.
    file = io.BytesIO()
    document = BaseDocTemplate(
        file,
        pagesize=paper.page,
        title=pdf.printable(title),
        author="torpedo-edu",
        creator="torpedo-edu",
        subject="",
        lang=get_language(),
        invariant=True,
        initialFontName=pdf.FONT,
        # Viewers would otherwise shrink pages to fit, and true sizes with them.
        printScaling="None",
    )

    def footer(canvas: Canvas, _document: Any) -> None:
        ink, words = paper.palette.faint_ink, f"torpedo-edu · {title}"
        size = min(7, 7 * (paper.width - 30) / pdf.text_width(words, 7))
        number = Text(paper.width, 3, str(canvas.getPageNumber()), 7, ink, "end")
        line = Picture(paper.width, 8, (Text(0, 3, words, size, ink, "start"), number))
        if paper.large:
            canvas.scale(paper.zoom, paper.zoom)
        pdf.draw(canvas, line, margin, margin + 8)

    margin = MARGIN / paper.zoom
    frame = Frame(margin, margin + _FOOTER, paper.width, paper.height, 0, 0, 0, 0, id="body")
    document.addPageTemplates([PageTemplate(frames=[frame], onPage=footer)])
    document.build(list(story))
    return file.getvalue()


def story_height(story: Iterable[Flowable], paper: Paper) -> float:
    """As a frame stacks them: of the space after one and before the next, the larger counts."""
    total = after = 0.0
    for flowable in story:
        total += max(flowable.getSpaceBefore() - after, 0)
        after = flowable.getSpaceAfter()
        total += flowable.wrap(paper.width, paper.height)[1] + after
    return total


def page_count(made: bytes) -> int:
    """How many pages one of the kit's own PDFs has."""
    return len(re.findall(rb"/Type /Page\b", made))
