"""A certificate for the end of the course."""

import unicodedata

from reportlab.pdfbase import pdfmetrics

from torpedo_edu.course.names import MAX_FULL_NAME, shown_name
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _
from torpedo_edu.pictures import pdf, space
from torpedo_edu.pictures.dice import dice_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.sea import submarine_picture
from torpedo_edu.pictures.shapes import Group, Line, Picture, Rect, Shape
from torpedo_edu.pictures.sprites import burst
from torpedo_edu.printables.layout import centred, label, lines_of

_WIDTH, _HEIGHT, _NAME_ROOM = 254, 180, 200
_MIDDLE = _WIDTH / 2


def tidy_name(name: str) -> str:
    """With single spaces, and accents joined to their letters as the font needs them."""
    if len(tidied := shown_name(name)) > MAX_FULL_NAME:
        message = _("A name may have at most {limit} letters: {name}")
        raise NotationError("too_long", message.format(limit=MAX_FULL_NAME, name=excerpt(tidied)))
    return tidied


def can_print(name: str) -> bool:
    """Not if the font lacks a letter, or the script runs from right to left."""
    pdf.load_fonts()
    glyphs = pdfmetrics.getFont(pdf.BOLD_FONT).face.charToGlyph
    return all(
        ord(letter) in glyphs and unicodedata.bidirectional(letter) not in ("R", "AL")
        for letter in name
    )


def certificate(name: str, palette: Palette) -> Picture:
    """For a sheet on its side. With no name, or one that cannot be printed, the line is blank."""
    ink, faint = palette.ink, palette.faint_ink
    deeds = _("has flown a spaceship, hunted submarines and learnt to write programs.")
    shapes: list[Shape] = [
        Rect(1, 1, _WIDTH - 2, _HEIGHT - 2, None, ink, 0.8, 6),
        Rect(
            4, 4, _WIDTH - 8, _HEIGHT - 8, None, faint if palette.mono else palette.accent, 0.6, 4
        ),
        *_sky(palette),
        label(_MIDDLE, 57, _("Certificate"), 17, ink, 160, bold=True),
        label(
            _MIDDLE, 72, f"{_('Space Heroes')} · {_('Torpedo')}".upper(), 4.4, faint, 160, bold=True
        ),
        *_name(name if can_print(name) else "", ink),
        Line(((_MIDDLE - _NAME_ROOM / 2, 105), (_MIDDLE + _NAME_ROOM / 2, 105)), ink, 0.3),
        label(_MIDDLE, 113, deeds, 5, ink, _NAME_ROOM),
        centred(dice_picture("F R F L P", palette), _MIDDLE, 128, 56),
        *_sea(palette),
    ]
    for x, caption in ((48, _("Date")), (_WIDTH - 48, _("Teacher's signature"))):
        shapes += [
            Line(((x - 30, 146), (x + 30, 146)), ink, 0.3),
            label(x, 150, caption, 3.4, faint, 60),
        ]
    return Picture(_WIDTH, _HEIGHT, tuple(shapes))


def _name(name: str, ink: str) -> list[Shape]:
    """On one line while the type stays large, and else on two."""
    if (long := pdf.text_width(name, 8, bold=True)) <= _NAME_ROOM:
        return [label(_MIDDLE, 97, name, 13, ink, _NAME_ROOM, bold=True)]
    first, *rest = lines_of(name, 8, long * 0.6, bold=True)
    lines = [first, " ".join(rest)] if rest else ["", first]
    size = min(8, _NAME_ROOM / max(pdf.text_width(line, 1, bold=True) for line in lines))
    return [
        label(_MIDDLE, 89 + 10 * at, line, size, ink, _NAME_ROOM, bold=True)
        for at, line in enumerate(lines)
    ]


def _sky(palette: Palette) -> list[Shape]:
    route = tuple((48 + 5 * at, 20 + 14 * ((at - 16) / 16) ** 2) for at in range(31))
    star = burst(7, palette.accent, palette.ink)
    stars = (
        (18, 62, 0.3),
        (60, 15, 0.25),
        (76, 38, 0.2),
        (182, 38, 0.22),
        (236, 58, 0.32),
        (194, 14, 0.2),
    )
    return [
        Line(route, palette.space_line, 0.6, (0.6, 2.6)),
        *(Group((star,), x, y, scale=scale) for x, y, scale in stars),
        centred(space.earth_picture(palette), 30, 33, 38),
        *(centred(space.asteroid_picture(palette), *route[at], 13) for at in (9, 16, 23)),
        Group((centred(space.ship_picture(0, palette, "east"), 0, 0, 38),), 221, 33),
    ]


def _sea(palette: Palette) -> list[Shape]:
    def waves(left: float) -> Line:
        points = tuple((left + at, 166 + (0, 0.7, 1, 0.7, 0, -1.2)[at % 6]) for at in range(73))
        return Line(points, palette.water_line, 0.5)

    submarine = centred(submarine_picture(5, palette), _MIDDLE, 162, 78)
    return [waves(12), waves(_WIDTH - 84), submarine]
