"""Each pupil's marks and comments, on a strip to cut off."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.platypus import Flowable, HRFlowable, KeepTogether, Table

from torpedo_edu.language import _
from torpedo_edu.pictures import pdf
from torpedo_edu.printables.paper import Paper, to_pdf
from torpedo_edu.printables.prose import Prose

_MARK_WIDTH = 110


class Slip(NamedTuple):
    """Each line has a work's title, its mark and the comment."""

    name: str
    lines: Sequence[tuple[str, str, str]]


def slips_pdf(slips: Sequence[Slip]) -> bytes:
    """In black and white, as many to a page as fit."""
    prose = Prose(Paper(mono=True))
    return to_pdf([KeepTogether(_slip(each, prose)) for each in slips], prose.paper, _("Marks"))


def _slip(slip: Slip, prose: Prose) -> list[Flowable]:
    story: list[Flowable] = [prose.plain(slip.name, fontName=pdf.BOLD_FONT, fontSize=13)]
    rules = [("FONTNAME", (0, 0), (-1, -1), pdf.FONT), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    for title, mark, comment in slip.lines:
        # A comment of many short lines must still fit on a page.
        comment = comment if comment.count("\n") < 20 else " ".join(comment.split())
        words = [prose.plain(title, fontName=pdf.BOLD_FONT), prose.plain(comment)]
        big = prose.plain(mark, fontName=pdf.BOLD_FONT, fontSize=16 if len(mark) < 9 else 10)
        widths = [prose.paper.width - _MARK_WIDTH, _MARK_WIDTH]
        story.append(Table([[words, big]], widths, style=rules))
    ink = prose.paper.palette.faint_ink
    return [*story, HRFlowable("100%", 0.7, color=ink, spaceBefore=8, spaceAfter=12, dash=(4, 4))]
