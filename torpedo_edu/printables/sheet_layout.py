"""One worksheet, laid out: its words and cards, and the exit ticket at its foot."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby

from reportlab.platypus import Flowable, KeepTogether, Spacer

from torpedo_edu.language import _
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Line, Picture, Rect, Text
from torpedo_edu.printables.cards import Card, CardRow, card_rows
from torpedo_edu.printables.handouts.source import Part, Words, Worksheet
from torpedo_edu.printables.paper import Figure, Paper, line_for_name, story_height
from torpedo_edu.printables.prose import Prose
from torpedo_edu.printables.puzzles import Puzzle
from torpedo_edu.printables.puzzles.blanks import BLANKS
from torpedo_edu.printables.puzzles.figures import SMALL_BOARD

# Type size and zoom of the pictures. Below the last, a child's pencil no longer fits a cell.
_SIZES = ((10.5, 1), (10, 1), (9.5, 1), (9.5, 0.94), (9, 0.88), (9, 0.82), (9, 0.75))
_MOST_AIR = 50


def sheet_story(
    top: Figure, sheet: Worksheet, puzzles: list[Puzzle], letter: str, prose: Prose
) -> list[Flowable]:
    """One side in the largest size that fits, with the ticket at its foot; or else several."""
    paper = prose.paper
    cards = list(_cards(sheet, puzzles, paper.palette))

    def laid_out(size: float, zoom: float, air: float = 0) -> tuple[list[Flowable], list[Flowable]]:
        sized, waiting = replace(prose, size=size, picture_height=100 * zoom), iter(cards)
        body = [top, *_flow(sheet.parts, waiting, sized, zoom, air)]
        ticket = list(_flow(sheet.ticket, waiting, sized, zoom, air))
        return body, [_ticket_top(sheet, letter, paper), *ticket] if ticket else []

    for size, zoom in () if paper.large else _SIZES:
        body, ticket = laid_out(size, zoom)
        if (spare := paper.height - story_height(body + ticket, paper) - 1) >= 0:
            rows = sum(isinstance(each, CardRow) for each in body + ticket)
            body, ticket = laid_out(size, zoom, min(_MOST_AIR, spare / max(rows, 1)))
            spare = max(0, paper.height - story_height(body + ticket, paper) - 1)
            return [*body, Spacer(0, spare), *ticket]
    body, ticket = laid_out(*_SIZES[0])
    return [*body, Spacer(0, 6), KeepTogether(ticket)] if ticket else body


def _cards(sheet: Worksheet, puzzles: list[Puzzle], palette: Palette) -> Iterator[Card]:
    numbers = count(1)
    for spot, puzzle in zip(sheet.spots, puzzles, strict=True):
        if spot.worked:
            key = f"`{puzzle.key}`" if puzzle.key_is_code else puzzle.key
            answer = _("Answer: {answer}").format(answer=key)
            yield Card(puzzle.question, _worked(puzzle, palette), "✓", _("Example"), answer)
        else:
            words = f"{spot.caption * spot.is_puzzle} {puzzle.question}".strip()
            yield Card(words, puzzle.picture(palette), str(next(numbers)), puzzle.code)


def _worked(puzzle: Puzzle, palette: Palette) -> Picture:
    """Where the puzzle starts with a board and its key is that board, solved, they swap."""
    asked, solved = puzzle.picture(palette), puzzle.key_picture(palette)
    board, *panel = asked.shapes
    if solved and solved.width == solved.height:
        for side in (solved.width, SMALL_BOARD):
            if abs(board.bounds[2] - side) < 12:
                return replace(asked, shapes=(solved.at(0, 0, side / solved.width), *panel))
    return asked


def _flow(
    parts: list[Part], puzzles: Iterator[Card], prose: Prose, zoom: float, air: float
) -> Iterator[Flowable]:
    for _are_words, run in groupby(parts, lambda part: isinstance(part, Words)):
        cards = []
        for part in run:
            if isinstance(part, Words):
                yield from prose.markdown(part.text)
            elif part.has_key:
                cards.append(next(puzzles))
            else:
                # Long lines would be shrunk to fit large print, and so come closer together.
                kind = "short-lines" if part.kind == "lines" and prose.paper.large else part.kind
                picture = BLANKS[kind].draw(part.number, prose.paper.palette)
                cards.append(Card(part.caption, picture))
        yield from card_rows(cards, prose, zoom, air)


def _ticket_top(sheet: Worksheet, letter: str, paper: Paper) -> Figure:
    palette, width = paper.palette, paper.width
    title = (sheet.ticket_title or _("Exit ticket")) + " · " + letter
    size = min(12, 12 * (0.6 * width - 20) / pdf.text_width(title, 12, bold=True))
    shapes = (
        Text(0, 5, "✂", 12, palette.faint_ink, "start"),
        Line(((14, 5), (width, 5)), palette.faint_ink, 0.7, (4, 4)),
        Rect(0, 14, 5, 14, palette.accent),
        Text(11, 21, title, size, palette.ink, "start", bold=True),
        *line_for_name(22, paper),
    )
    return Figure(Picture(width, 32, shapes), 1)
