"""Puzzles and working areas as cards, which stand two or three to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reportlab.platypus import Flowable

from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.shapes import Circle, Group, Picture, Rect, Shape, Text
from torpedo_edu.printables.paper import PIXEL
from torpedo_edu.printables.prose import Prose

GAP, PADDING = 8, 6
_BADGE, _TAB = 21, 5


@dataclass(frozen=True)
class Card:
    """Words over a picture. One with a number gets a frame, with its code on the top edge.

    A worked example has its `answer` under the picture. A picture of code keeps `least_zoom`.
    """

    words: str
    picture: Picture | None
    number: str = ""
    code: str = ""
    answer: str = ""
    least_zoom: float = 0

    @property
    def width(self) -> float:
        """The room that it would like."""
        return (self.picture.width * PIXEL if self.picture else 0) + 2 * PADDING


class CardRow(Flowable):  # type: ignore[misc]
    """Cards of one height side by side. `zoom` scales their pictures; `air` is spare height."""

    def __init__(
        self,
        cards: Sequence[Card],
        widths: Sequence[float],
        prose: Prose,
        zoom: float = 1,
        air: float = 0,
    ) -> None:
        super().__init__()
        self.palette, self.cards, self.widths = prose.paper.palette, cards, widths
        self.texts = [prose.with_code(card.words) for card in cards]
        self.answers = [prose.with_code(card.answer, fontName=pdf.BOLD_FONT) for card in cards]
        numbered = any(card.number for card in cards)
        self.top = _TAB + PADDING + 1 if numbered else 2
        self.text_height = max(
            text.wrap(width - 2 * PADDING - (_BADGE if card.number else 0), 1000)[1]
            for card, text, width in zip(cards, self.texts, widths, strict=True)
        )
        self.text_height = max(self.text_height, 14 * numbered) + 3 + 0.3 * air
        # A row cannot run on to another page. The last term leaves room for a worked answer.
        room = max(prose.paper.height - self.top - self.text_height - 4 * prose.size, 50)
        self.scales = [
            min(
                PIXEL * max(zoom, card.least_zoom),
                (width - 2 * PADDING) / drawn.width,
                room / drawn.height,
            )
            if (drawn := card.picture)
            else 0
            for card, width in zip(cards, widths, strict=True)
        ]
        tallest = max(
            (card.picture.height * scale if card.picture else 0)
            + (answer.wrap(width - 2 * PADDING, 1000)[1] + 3 if card.answer else 0)
            for card, scale, answer, width in zip(
                cards, self.scales, self.answers, widths, strict=True
            )
        )
        self.width, self.height = prose.paper.width, self.top + self.text_height + tallest + PADDING
        self.height += 0.4 * air
        self.spaceAfter = 4 + 0.3 * air

    def draw(self) -> None:
        left = 0.0
        for card, text, answer, width, scale in zip(
            self.cards, self.texts, self.answers, self.widths, self.scales, strict=True
        ):
            if card.number:
                pdf.draw(self.canv, self._border(card, width), left, self.height)
            indent = PADDING + (_BADGE if card.number else 0)
            text.drawOn(self.canv, left + indent, self.height - self.top - text.height)
            if card.picture:
                top = self.height - self.top - self.text_height
                margin = min((width - card.picture.width * scale) / 2, indent)
                pdf.draw(self.canv, card.picture, left + margin, top, scale)
            if card.answer:
                answer.drawOn(self.canv, left + PADDING, PADDING - 2)
            left += width + GAP

    def _border(self, card: Card, width: float) -> Picture:
        palette, middle = self.palette, self.top + 6.5
        tab = pdf.text_width(card.code, 9, bold=True, code=True) + 8 * bool(card.code)
        shapes: tuple[Shape, ...] = (
            Rect(0.4, _TAB, width - 0.8, self.height - _TAB, None, palette.faint_ink, 0.6, 6),
            Rect(width - 10 - tab, 0, tab, 2 * _TAB, palette.paper),
            Text(width - 14, _TAB, card.code, 9, palette.ink, "end", bold=True, code=True),
            Circle(PADDING + 8, middle, 8, palette.accent),
            Text(PADDING + 8, middle, card.number, 10, palette.ink, bold=True),
        )
        return Picture(width, self.height, shapes)


def card_rows(
    cards: Sequence[Card], prose: Prose, zoom: float = 1, air: float = 0
) -> Iterator[CardRow]:
    """The cards in order, as many to a row as fit, and three at most."""
    room, rows = prose.paper.width, list[list[Card]]()
    for card in cards:
        if prose.paper.large and card.picture and card.width > room:
            card = replace(card, picture=_folded(card.picture, (room - 2 * PADDING) / PIXEL))
        row = [*rows[-1], card] if rows else []
        if 0 < len(row) <= 3 and sum(each.width + GAP for each in row) - GAP <= room + 1:
            rows[-1] = row
        else:
            rows.append([card])
    for row in rows:
        spare = room + GAP - sum(card.width + GAP for card in row)
        yield CardRow(row, [card.width + spare / len(row) for card in row], prose, zoom, air)


def _folded(picture: Picture, room: float) -> Picture:
    """A row of pictures, broken into lines: shrinking it to fit would undo large print."""
    parts = [shape for shape in picture.shapes if isinstance(shape, Group)]
    in_a_row = all(one.x < other.x for one, other in pairwise(parts))
    if len(parts) < max(2, len(picture.shapes)) or not in_a_row:
        return picture
    placed, x, y, bottom, widest = [], 0.0, 0.0, 0.0, 0.0
    for part in parts:
        left, top, right, foot = part.bounds
        if x and x + right - left > room:
            x, y = 0, bottom + GAP
        placed.append(replace(part, x=part.x + x - left, y=part.y + y - top))
        widest, bottom = max(widest, x + right - left), max(bottom, y + foot - top)
        x += right - left + GAP
    return Picture(widest, bottom, tuple(placed), picture.description)
