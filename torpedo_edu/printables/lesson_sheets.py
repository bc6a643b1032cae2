"""A lesson on paper: the worksheets with their exit tickets, their key, and the teacher's guide."""

from dataclasses import replace
from itertools import chain, takewhile

from reportlab.platypus import (
    BalancedColumns,
    CondPageBreak,
    Flowable,
    KeepTogether,
    PageBreak,
    Table,
)

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _, using_language
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.cards import GAP, Card, CardRow
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.exam_sheets import exam_key, exam_key_pdf, exam_pdf
from torpedo_edu.printables.handouts.guide import Guide, guide_of
from torpedo_edu.printables.handouts.questions import OwnQuestion
from torpedo_edu.printables.handouts.source import Words, Worksheet
from torpedo_edu.printables.paper import Paper, heading, page_count, story_height, to_pdf
from torpedo_edu.printables.prose import Prose
from torpedo_edu.printables.puzzles import Puzzle
from torpedo_edu.printables.sheet_layout import sheet_story

USUAL = Order()
_KEY_SIZES = ((11, 0.85), (10, 0.75), (10, 0.65), (9, 0.55), (8.5, 0.5))
_GUIDE_SIZES = (10.5, 10, 9.5, 9, 8.5, 8)
_CODE_ZOOM = 0.8
_COLUMN_LETTERS = 54


def worksheet_pdf(lesson: Lesson, lang: str, order: Order = USUAL, easier: bool = False) -> bytes:
    """Sheets A, B and so on, each on one side if it can be, and each starting a new page."""
    with using_language(lang):
        paper, sheet, story = order.paper, _worksheet(lesson, lang), []
        sheet = sheet.easier() if easier else sheet
        if lesson.test:
            intro = "\n\n".join(part.text for part in sheet.parts if isinstance(part, Words))
            return exam_pdf(lesson, _lesson_label(lesson), intro, order)
        for letter, puzzles in sheet.variants(order.seed, order.variants).items():
            label = f"{_lesson_label(lesson)} · {_('Sheet {letter}').format(letter=letter)}"
            top = heading(sheet.title or lesson.title(lang), paper, label, name_line=True)
            story += sheet_story(top, sheet, puzzles, letter, _prose(lesson, lang, paper))
            story.append(PageBreak())
        return to_pdf(story[:-1], paper, lesson.title(lang) + " · " + _("Worksheet"))


def key_pdf(lesson: Lesson, lang: str, order: Order = USUAL) -> bytes:
    """The answers to all the sheets that `worksheet_pdf` makes from the same arguments."""
    with using_language(lang):
        if lesson.test:
            return exam_key_pdf(lesson, _lesson_label(lesson), order)
        paper, title = order.paper, _("Key to the worksheet")
        top = heading(lesson.title(lang), paper, f"{_lesson_label(lesson)} · {title}")
        sheet = _worksheet(lesson, lang)
        variants = sheet.keys(order.seed, order.variants)
        if order.easier:
            variants |= sheet.easier().keys(order.seed, order.variants)
        alike: dict[tuple[Card, ...], list[str]] = {}
        for letter, puzzles in variants.items():
            cards = (_key_card(number, each, paper) for number, each in enumerate(puzzles, 1))
            alike.setdefault(tuple(cards), []).append(letter)
        # All on one page if that is still easy to read, or else two sheets to a page.
        tries = [(len(alike), *each) for each in _KEY_SIZES[:3]]
        for count, size, zoom in tries + [(2, *each) for each in _KEY_SIZES]:
            blocks = [_key_block(*each, Prose(paper, size), zoom) for each in alike.items()]
            if story_height([top, *chain(*blocks[:count])], paper) < paper.height:
                break
        return to_pdf([top, *map(KeepTogether, blocks)], paper, f"{lesson.title(lang)} · {title}")


def _key_card(number: int, puzzle: Puzzle, paper: Paper) -> Card:
    shown = replace(puzzle, key=f"`{puzzle.key}`") if puzzle.key_is_code else puzzle
    least = _CODE_ZOOM if isinstance(puzzle, OwnQuestion) else 0
    picture = puzzle.key_picture(paper.palette)
    return Card(shown.full_key, picture, str(number), puzzle.code, least_zoom=least)


def _key_block(
    cards: tuple[Card, ...], letters: list[str], prose: Prose, zoom: float
) -> list[Flowable]:
    letter = ", ".join(letters)
    wide = any(card.width > prose.paper.width / 2.5 or "`" in card.words for card in cards)
    across = 2 if wide else 3
    width = (prose.paper.width + GAP) / across - GAP
    rows = [cards[at : at + across] for at in range(0, len(cards), across)]
    name = prose.markdown(f"## {_('Sheet {letter}').format(letter=letter)}")
    return name + [CardRow(row, [width] * len(row), prose, zoom) for row in rows]


def guide_pdf(lesson: Lesson, lang: str, order: Order = USUAL) -> bytes:
    """The teacher's guide: the plan on one page and the keys on the other, in the largest type.

    A plan that needs more than a page runs on, in the largest type that keeps all to two pages.
    """
    guide = guide_of(lesson, lang, order.seed, order.variants, order.students, order.group)
    with using_language(lang):
        paper, name = order.paper, _("Teacher's guide")
        top = heading(guide.title, paper, f"{_lesson_label(lesson)} · {name}")

        def plan(size: float) -> list[Flowable]:
            prose = replace(_prose(lesson, lang, paper), size=size)
            return [top, *prose.markdown(f"{guide.plan}\n\n{guide.standards}")]

        fitting = (size for size in _GUIDE_SIZES if story_height(plan(size), paper) < paper.height)
        own_page = next(fitting, None)
        for size in _GUIDE_SIZES:
            story, keys = plan(own_page or size), _keys(guide, Prose(paper, size))
            if lesson.quiz_for and lesson.test:
                keys = [*Prose(paper, size).markdown(f"## {_('Key')}"), *exam_key(lesson, order)]
            if own_page and story_height(story, paper) > paper.height / 2:
                story.append(PageBreak())
            made = to_pdf(story + keys, paper, f"{lesson.title(lang)} · {name}")
            if page_count(made) <= 2:
                break
        return made


def _keys(guide: Guide, prose: Prose) -> list[Flowable]:
    story = prose.markdown(guide.sheet_key)
    narrow = replace(prose, size=prose.size - 0.5, width=prose.paper.width / 2 - 12)
    if guide.sheet_programs:
        story.append(_in_columns(list(map(narrow.markdown, guide.sheet_programs))))
    if guide.task_keys:
        story += [CondPageBreak(90), *prose.markdown(f"## {_('Key to the notebook')}")]
        story[-1].keepWithNext = False
        short = list(takewhile(_fits_a_column, guide.task_keys))
        story += [_in_columns([narrow.markdown(key) for key in short])] if short else []
        wide = replace(narrow, width=None)
        story += chain(*map(wide.markdown, guide.task_keys[len(short) :]))
    return story


def _fits_a_column(key: str) -> bool:
    """Whether its code, if it has any, is still readable at half the page's width."""
    return all(len(line) <= _COLUMN_LETTERS for line in key.splitlines()[1:])


def _in_columns(entries: list[list[Flowable]]) -> Flowable:
    """Two columns, which part an entry only if it is a long one."""
    rules = [("FONTNAME", (0, 0), (0, 0), pdf.FONT), ("LEFTPADDING", (0, 0), (0, 0), 0)]
    rules += [(f"{side}PADDING", (0, 0), (0, 0), 1.5) for side in ("TOP", "BOTTOM", "RIGHT")]
    blocks: list[Flowable] = []
    for entry in entries:
        blocks += (
            entry
            if story_height(entry, USUAL.paper) > 200
            else [Table([[entry]], ["100%"], style=rules)]
        )
    return BalancedColumns(blocks, 2, needed=30, innerPadding=12, leftPadding=0, rightPadding=0)


def _worksheet(lesson: Lesson, lang: str) -> Worksheet:
    if sheet := Worksheet.of(lesson, lang):
        return sheet
    message = _("This lesson has no worksheet: {lesson}.")
    raise RuleError("no_worksheet", message.format(lesson=lesson.id))


def _lesson_label(lesson: Lesson) -> str:
    if lesson.quiz_for:
        return _("Starting quiz")
    return _("Lesson {number}").format(number=lesson.number) if lesson.number else lesson.id


def _prose(lesson: Lesson, lang: str, paper: Paper) -> Prose:
    def picture(address: str) -> Picture:
        return lesson.picture(address.removeprefix("picture:"), lang, paper.palette)

    return Prose(paper, pictures=picture)
