"""A quiz or a test on paper: the tasks of the screen, variant by variant, and their key."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

from reportlab.platypus import Flowable, KeepTogether, PageBreak, Table

from torpedo_edu.course.exam import own_words
from torpedo_edu.course.judges.choices import ChoiceJudge
from torpedo_edu.course.lesson import CLICKED, Lesson
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.task import Task
from torpedo_edu.language import _
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Line, Picture, Text, beside, stacked
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts.guide import task_key
from torpedo_edu.printables.paper import (
    Figure,
    Paper,
    heading,
    line_for_name,
    page_count,
    story_height,
    to_pdf,
)
from torpedo_edu.printables.prose import Prose
from torpedo_edu.printables.puzzles.figures import with_large_labels

# Type size, and a board's side in points. Below the last, a cell's name cannot be read.
_SIZES = ((10.5, 140), (10, 125), (9.5, 112), (9, 100))
_PADDING, _SPARE_LINES = 6, 2
_LINE = 1.85  # from one line for handwriting to the next, in type sizes
_WRITTEN = ("python", "order", "text")


def exam_pdf(lesson: Lesson, label: str, intro: str, order: Order) -> bytes:
    """On as few sides as can be, in the largest size that allows it."""
    paper, title = order.paper, lesson.title()

    def sheet(at: int, size: float, side: float) -> list[Flowable]:
        prose = Prose(paper, size)
        top = heading(title, paper, f"{label} · {_name(at)}", name_line=True)
        boxes = [_Box(lesson, task.variant(at), prose, side) for task in lesson.steps]
        points = prose.plain(_("Points:") + f" ______ / {len(boxes)}", alignment=2)
        first = [top, *prose.markdown(intro), points]
        return _paged(first, list(_rows(boxes, paper)), _name(at), paper)

    def made(size: tuple[float, float]) -> bytes:
        story = [part for at in _all(order) for part in (*sheet(at, *size), PageBreak())]
        return to_pdf(story[:-1], paper, title)

    if paper.large:
        return made(_SIZES[0])
    fewest = page_count(smallest := made(_SIZES[-1]))
    return next((each for each in map(made, _SIZES[:-1]) if page_count(each) == fewest), smallest)


def exam_key_pdf(lesson: Lesson, label: str, order: Order) -> bytes:
    paper, title = order.paper, _("Key")
    top = heading(lesson.title(), paper, f"{label} · {title}")
    return to_pdf([top, *exam_key(lesson, order)], paper, f"{lesson.title()} · {title}")


def exam_key(lesson: Lesson, order: Order) -> list[Flowable]:
    """The variants side by side, two to a table, numbered as on the sheets."""
    paper = order.paper
    prose = Prose(paper, 10.5, width=paper.width / 2 - 2 * _PADDING)
    story: list[Flowable] = [
        prose.plain(_("One point each. Where pupils write a program, any that works is right."))
    ]
    for first in _all(order)[::2]:
        pair = _all(order)[first : first + 2]
        rows = [[prose.markdown(f"## {_name(at)}") for at in pair]]
        for task in lesson.steps:
            rows.append([prose.markdown(task_key(task.variant(at), _number(task))) for at in pair])
        widths = [paper.width / 2] * len(pair)
        story.append(KeepTogether(Table(rows, widths, style=_rules(paper, 4), hAlign="LEFT")))
    return story


def _paged(story: list[Flowable], rows: list[Flowable], name: str, paper: Paper) -> list[Flowable]:
    """Each further page says whose it is, and of which sheet: loose pages get mixed up."""
    label = Text(0, 9, name, 10, paper.palette.ink, "start", bold=True)
    top = Figure(Picture(paper.width, 22, (label, *line_for_name(10, paper, 0.4))), 1)
    used = story_height(story, paper)
    for row in rows:
        height = story_height([row], paper)
        if used + height > paper.height:
            story, used = [*story, PageBreak(), top], top.picture.height
        story, used = [*story, row], used + height
    return story


def _number(task: Task) -> str:
    return task.number.rpartition(".")[2] + "."


def _all(order: Order) -> range:
    return range(order.variants)


def _name(at: int) -> str:
    return _("Sheet {letter}").format(letter=ascii_uppercase[at])


def _rules(paper: Paper, padding: float) -> list[tuple[object, ...]]:
    return [
        ("FONTNAME", (0, 0), (-1, -1), pdf.FONT),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("GRID", (0, 0), (-1, -1), 0.5, paper.palette.faint_ink),
        *((f"{side}PADDING", (0, 0), (-1, -1), padding) for side in ("TOP", "BOTTOM")),
    ]


def _rows(boxes: list["_Box"], paper: Paper) -> Iterator[Flowable]:
    """Two to a row, but a program that is to be written has the whole width."""
    while boxes:
        count = 2 if boxes[1:] and not (paper.large or boxes[0].wide or boxes[1].wide) else 1
        row, boxes, width = boxes[:count], boxes[count:], paper.width / count
        cells = [box.content(width - 2 * _PADDING) for box in row]
        yield Table([cells], [width] * count, style=_rules(paper, _PADDING - 1))


def _drawn(scene: Scene, palette: Palette) -> Picture | None:
    """Its board is small on paper, so the letters and numbers round it are enlarged."""
    dice = replace(scene, world=None, size=None).picture(palette)
    if not (board := scene.board(palette)):
        return dice
    board = with_large_labels(board, scene.board_size)
    return stacked([board, dice.scaled(min(1.3, board.width / dice.width))], 8) if dice else board


class _Box:
    """One task: its words, its code or room to write beside its board, and a line to answer on."""

    def __init__(self, lesson: Lesson, task: Task, prose: Prose, side: float) -> None:
        self.lesson, self.task, self.prose, self.side = lesson, task, prose, side
        self.wide = task.kind in _WRITTEN

    def content(self, width: float) -> list[Flowable]:
        task, wording, prose = self.task, self.task.wording(), replace(self.prose, width=width)
        title = f"{_number(task)} {wording.title}"
        words = f"{wording.prompt} {own_words(task)}"
        top = [prose.plain(title, fontName=pdf.BOLD_FONT), *prose.markdown(words)]
        if not (picture := self._picture()):
            return top + self._work(prose, width)
        scale = min(self.side / picture.width * self._boards(), 0.5 * width / picture.width)
        if prose.paper.large and self.wide:
            return [*top, Figure(picture, self.side / picture.height), *self._work(prose, width)]
        room = width - picture.width * scale
        work = self._work(replace(prose, width=room - _PADDING), room - _PADDING)
        cells = [work, Figure(picture, scale, "RIGHT")]
        rules = [rule for rule in _rules(prose.paper, 0) if rule[0] != "GRID"]
        rules += [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")]
        return [*top, Table([cells], [room, width - room], style=rules)]

    def _scenes(self) -> list[Scene]:
        scenes = self.task.judge.scenes[: self.task.judge.shown]
        return [each for each in scenes if each.board_size or each.program or each.dice]

    def _boards(self) -> int:
        return max(1, len(self._scenes()))

    def _picture(self) -> Picture | None:
        """Only what the task is about: its named picture is decoration, and ink is dear."""
        drawn = [_drawn(each, self.prose.paper.palette) for each in self._scenes()]
        return beside(filter(None, drawn)) if drawn else None

    def _work(self, prose: Prose, width: float) -> list[Flowable]:
        judge = self.task.judge
        code = self.task.starter if self.wide else getattr(judge, "code", "")
        parts = [prose.code(code, margin=0)] if code else []
        if isinstance(judge, ChoiceJudge):
            words = self.task.wording().named("choice")
            for name in judge.choices:
                shown = judge.shows[name]
                inline = f"`` {shown} ``" if shown and "\n" not in shown else ""
                parts += prose.to_tick(f"**{judge.letter(name)}** {words.get(name, '')} {inline}")
                parts += prose.markdown(f"````\n{shown}\n````") if shown and not inline else []
            return parts
        if self.task.kind in CLICKED:
            return [prose.plain(_("Answer on the board."))]
        count = len(self.task.solution.split("\n")) + _SPARE_LINES if self.wide else 1
        return [*parts, Figure(self._lines(width, count, "" if self.wide else _("Answer:")), 1)]

    def _lines(self, width: float, count: int, label: str) -> Picture:
        palette, left = self.prose.paper.palette, pdf.text_width(label, 9) + 3 * bool(label)
        heights = [_LINE * self.prose.size * (at + 1) + 2 for at in range(count)]
        lines = [Line(((left, y), (width - 2, y)), palette.faint_ink, 0.5) for y in heights]
        name = Text(0, heights[0] - 4, label, 9, palette.ink, "start")
        return Picture(width, heights[-1] + 2, (name, *lines))
