"""What a teacher asks to have printed, and the list that answers it, for paper or a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil
from pathlib import Path

from reportlab.platypus import Flowable, Table

from torpedo_edu.chance import MAX_SEED
from torpedo_edu.course.courses import Course
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.shapes import Line, Picture, Text
from torpedo_edu.printables.certificate import tidy_name
from torpedo_edu.printables.handouts.source import USUAL_SEED, USUAL_VARIANTS
from torpedo_edu.printables.paper import Paper, TrueSize, heading, page_count, to_pdf
from torpedo_edu.printables.prose import Prose
from torpedo_edu.printables.supplies import USUAL_GROUP, USUAL_STUDENTS

RULER = 100
_SIZES = (9, 8.5, 8)
_SIDES = ("LEFT", "RIGHT", "TOP", "BOTTOM")
_COLUMNS = (0.3, 0.345, 0.22, 0.065, 0.07)
MAX_STUDENTS, MAX_GROUP, MAX_VARIANTS = 1000, 8, 8


@dataclass(frozen=True)
class Order:
    """`group` pupils share a Space Heroes board. `names` go on the certificates.

    Of the pupils, `easier` get the easier worksheet and `large` get large print.
    `lesson` is a lesson's number or name, and `lessons` a folder to use in place of the kit's.
    A `course` chooses among the lessons, and says what their tasks are.
    """

    paper: Paper = field(default_factory=Paper)
    students: int = USUAL_STUDENTS
    group: int = USUAL_GROUP
    lesson: str | None = None
    lessons: Path | None = None
    seed: int = USUAL_SEED
    variants: int = USUAL_VARIANTS
    names: tuple[str, ...] = ()
    course: Course | None = None
    easier: int = 0
    large: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(filter(None, map(tidy_name, self.names))))
        check_number(_("The number of names"), len(self.names), 0, MAX_STUDENTS)
        check_number(_("The number of pupils"), self.students, 1, MAX_STUDENTS)
        check_number(_("The number of pupils at a board"), self.group, 1, MAX_GROUP)
        check_number(_("The number of variants"), self.variants, 1, MAX_VARIANTS)
        check_number("seed", self.seed, -MAX_SEED, MAX_SEED)
        check_number(_("The number of easier sheets"), self.easier, 0, self.students)
        check_number(_("The number of sheets in large print"), self.large, 0, self.students)

    def readers(self) -> dict[tuple[bool, bool], int]:
        """How many pupils get each sort of worksheet, by whether it is easier and is large.

        The two groups are different pupils, as far as the class is big enough.
        """
        both = max(0, self.easier + self.large - self.students)
        sorts = {
            (False, False): self.students - self.easier - self.large + both,
            (True, False): self.easier - both,
            (False, True): self.large - both,
            (True, True): both,
        }
        return {sort: pupils for sort, pupils in sorts.items() if pupils}


@dataclass(frozen=True)
class ChecklistItem:
    """One file. `share` says in words how `copies` was counted. No guide needs an `extra`.

    The pages of a worksheet are those of its `variants` different sheets.
    """

    part: str
    title: str
    file: str
    share: str
    copies: int
    pages: int = 0
    for_teacher: bool = False
    extra: bool = False
    variants: int = 0

    def counted(self, pages: int) -> "ChecklistItem":
        """With the pages that were drawn. A test, or large print, gives a pupil several."""
        each = ceil(pages / self.variants) if self.variants else 1
        share = _("{count} sheets each").format(count=each) if each > 1 else self.share
        return replace(self, pages=pages, share=share)


@dataclass(frozen=True)
class Checklist:
    """What was written. `file` is the checklist's own."""

    order: Order
    file: str
    entries: tuple[ChecklistItem, ...]
    notes: tuple[str, ...]

    @property
    def headline(self) -> str:
        """The class that the copies are counted for."""
        order = self.order
        words = _("Pupils: {students}. Pupils at a Space Heroes board: {group}. Paper: {paper}.")
        return words.format(
            students=order.students, group=order.group, paper=order.paper.size.title()
        )

    @property
    def sheets(self) -> int:
        """How much paper it takes, without the extras."""
        return sum(each.copies * each.pages for each in self.entries if not each.extra)

    @property
    def total(self) -> str:
        return _("Sheets of paper in all, without the extras: {count}.").format(count=self.sheets)

    @property
    def advice(self) -> str:
        return _("Print on one side, at actual size (100%), so that the dice fit their slots.")

    def parts(self, for_teacher: bool = True) -> Iterator[tuple[str, list[ChecklistItem]]]:
        """The entries under their headings, with or without the keys and guides."""
        shown = [each for each in self.entries if for_teacher or not each.for_teacher]
        return ((part, list(run)) for part, run in groupby(shown, lambda each: each.part))

    def text(self) -> str:
        """For a terminal."""
        wide = max((len(each.file) for each in self.entries), default=0)
        lines = [_("What to print"), self.headline, self.total]
        for part, entries in self.parts():
            lines += ["", part]
            for each in entries:
                pages = _("pages: {count}").format(count=each.pages)
                remark = ", ".join(filter(None, (pages, each.share)))
                lines.append(f"{each.copies:>5} × {each.file:<{wide}}  {remark}")
        return "\n".join([*lines, "", self.advice, *self.notes])

    def pdf(self) -> bytes:
        """In the largest type that keeps it to the fewest pages."""
        made = [to_pdf(self._story(size), self.order.paper, _("What to print")) for size in _SIZES]
        return min(made, key=page_count)

    def _story(self, size: float) -> list[Flowable]:
        paper = self.order.paper
        prose, notes = Prose(paper, size), list(self.notes)
        if any(each.for_teacher for each in self.entries):
            keys = _("A lesson's key and guide are beside its worksheet: one copy, for you.")
            sheets = _(
                "A worksheet file holds {count} different sheets. Give neighbours different ones."
            ).format(count=self.order.variants)
            notes = [sheets, keys, *notes] if self.order.variants > 1 else [keys, *notes]
        if self.order.easier:
            notes.append(_("An easier sheet has a dot after its letter, in the key too: A•."))
        return [
            heading(_("What to print"), paper, "torpedo-edu"),
            prose.plain(self.headline, fontName=pdf.BOLD_FONT),
            prose.plain(self.total),
            *map(prose.plain, [*notes, self.advice]),
            TrueSize(self._ruler(), "LEFT"),
            *(_table(part, entries, prose) for part, entries in self.parts(for_teacher=False)),
        ]

    def _ruler(self) -> Picture:
        ink = self.order.paper.palette.ink
        ticks = [Line(((1 + at, 1), (1 + at, 4)), ink, 0.25) for at in range(0, RULER + 1, 10)]
        words = Text(RULER + 4, 2.7, _("This line should be 10 cm long."), 2.8, ink, "start")
        return Picture(RULER + 2, 6, (Line(((1, 4), (1 + RULER, 4)), ink, 0.25), *ticks, words))


def _table(part: str, entries: list[ChecklistItem], prose: Prose) -> Flowable:
    """One part of the list. Its heading is repeated if it runs on to another page."""
    palette, small = prose.paper.palette, prose.size - 1.5
    widths = [share * prose.paper.width for share in _COLUMNS]
    hang = pdf.text_width("☐ ", prose.size)
    rules = [
        ("FONTNAME", (0, 0), (-1, -1), pdf.FONT),
        ("FONTSIZE", (0, 0), (-1, -1), 1),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.2, palette.faint_ink),
        *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in _SIDES),
        ("SPAN", (0, 0), (2, 0)),
        ("TOPPADDING", (0, 0), (-1, 0), prose.size),
        ("LINEBELOW", (0, 0), (-1, 0), 0.7, palette.ink),
    ]

    def row(entry: ChecklistItem) -> list[Flowable]:
        # A file's name has no spaces to break at.
        fitting = (widths[1] - 6) / pdf.text_width(entry.file, 1)
        return [
            prose.plain(f"☐ {entry.title}", leftIndent=hang, firstLineIndent=-hang),
            prose.plain(entry.file, fontSize=max(small - 1.5, min(small, fitting))),
            prose.plain(entry.share, fontSize=small),
            prose.plain(str(entry.pages), alignment=2),
            prose.plain(str(entry.copies), fontName=pdf.BOLD_FONT, alignment=2),
        ]

    counted = [prose.plain(each, fontSize=small, alignment=2) for each in (_("Pages"), _("Copies"))]
    top = [prose.plain(part, fontName=pdf.BOLD_FONT), "", "", *counted]
    return Table([top, *map(row, entries)], widths, style=rules, repeatRows=1)
