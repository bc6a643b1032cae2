"""The print kit: which files a class needs, and how many copies of each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from torpedo_edu.course.catalogue import QUIZZES, folders_at_hand, lesson_folders, load
from torpedo_edu.course.chosen import known_courses, routes, shaped, with_quizzes
from torpedo_edu.course.courses import Course, said
from torpedo_edu.course.file_names import file_stem
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import LessonError
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.folders import bundled
from torpedo_edu.language import _, get_language
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.printables import dice_nets, rule_cards, space_cards, space_pieces
from torpedo_edu.printables.certificate import can_print, certificate
from torpedo_edu.printables.checklist import Checklist, ChecklistItem, Order
from torpedo_edu.printables.handouts import paper_faults
from torpedo_edu.printables.layout import sheet_pdf
from torpedo_edu.printables.lesson_sheets import guide_pdf, key_pdf, worksheet_pdf
from torpedo_edu.printables.paper import page_count
from torpedo_edu.printables.reference_card import entries, reference_pdf
from torpedo_edu.printables.supplies import Supply, play_sheets, supplies, torpedo_rules
from torpedo_edu.storage import write_atomically
from torpedo_edu.submarines.rules import CLASSIC

Progress = Callable[[int, int], object]
# A file's entry in the list, and what will draw it.
Sheet = tuple[ChecklistItem, Callable[[], bytes]]


def write_kit(order: Order, folder: Path, progress: Progress | None = None) -> Checklist:
    """Write the files in the language in use. `progress` hears how many of how many are drawn.

    All are drawn before any is written, so a faulty lesson leaves an earlier kit whole.
    """
    lessons = chosen_lessons(order)
    sheets, items, files = list(_sheets(order, lessons)), [], {}
    for done, (entry, draw) in enumerate(sheets, 1):
        files[entry.file] = made = draw()
        items.append(entry.counted(page_count(made)))
        if progress:
            progress(done, len(sheets))
    first = f"00-{_file(_('What to print'))}"
    checklist = Checklist(order, first, tuple(items), tuple(_notes(order, lessons)))
    for name, made in {first: checklist.pdf(), **files}.items():
        write_atomically(folder / name, made)
    return checklist


def chosen_lessons(order: Order) -> list[Lesson]:
    """Only the chosen folders are read, so a fault in another lesson is no obstacle."""
    home = order.lessons or bundled("lessons")
    if not (folders := lesson_folders(home)):
        message = _("There is no lesson in this folder: {folder}")
        raise NotationError("no_lessons", message.format(folder=home))
    quizzes = lesson_folders(home / QUIZZES)
    if order.lesson is None:
        at_hand = list(map(load, quizzes))
        return [each for one in _courses(order, folders) for each in with_quizzes(one, at_hand)]
    folders += quizzes
    wanted = tidy(order.lesson).strip("./").lstrip("0")
    for folder in folders:
        name = tidy(folder.name).lstrip("0")
        if wanted and wanted in (name, *name.split("-", 1)):
            return [shaped(load(folder), order.course)]
    message = _("There is no lesson “{name}”. Choose one of these: {lessons}.")
    names = ", ".join(folder.name for folder in folders)
    raise NotationError("unknown_lesson", message.format(name=excerpt(order.lesson), lessons=names))


def _courses(order: Order, folders: list[Path]) -> list[list[Lesson]]:
    """In the course's order. With none, every lesson, course by course."""
    if order.course:
        at_hand = {**folders_at_hand(), **{folder.name: folder for folder in folders}}
        folders = [
            at_hand[each.id] for each in order.course.entries if each.id in at_hand
        ] or folders
    lessons = list(map(load, folders))
    if order.lessons and not order.course:
        return [lessons]
    return [taught for _course, taught in routes(lessons, order.course)]


def _ends_course(order: Order, lesson: Lesson) -> bool:
    courses = [order.course] if order.course else [] if order.lessons else known_courses()
    return any(course.entries[-1].id == lesson.id for course in courses)


def _sheets(order: Order, lessons: Sequence[Lesson]) -> Iterator[Sheet]:
    needed = list(supplies(lessons, order.students, order.group, order.seed))
    yield from (_game_sheet(order, each.game, each) for each in needed)
    spoken = [lesson for lesson in lessons if get_language() in lesson.languages]
    yield from _reference_cards(order, lessons)
    stems = [file_stem(lesson, get_language()) for lesson in spoken]
    parts = _parts(order, spoken)
    for lesson, stem in zip(spoken, stems, strict=True):
        stem = stem if stems.count(stem) == 1 else lesson.id
        yield from _lesson(order, lesson, stem, parts.get(lesson.quiz_for or lesson.id, ""))
    if _ends_course(order, lessons[-1]) or order.names:
        yield _certificates(order)
    yield from _extras(order, needed)


def _parts(order: Order, lessons: Sequence[Lesson]) -> dict[str, str]:
    """Each lesson's course, by the lesson's id, where the list holds more than one course."""
    found = [] if order.lessons else routes(lessons, order.course)
    named = [(said(course.title), taught) for course, taught in found if course]
    return {each.id: name for name, taught in named for each in taught} if named[1:] else {}


def _extras(order: Order, needed: Sequence[Supply]) -> Iterator[Sheet]:
    """The rest of each game that is played, which no guide asks for."""
    games, listed = {each.game for each in needed}, {(each.game, each.title) for each in needed}
    for part, supply in (*_whole_torpedo(order), *_space_pieces(order)):
        if supply.game in games and (supply.game, supply.title) not in listed:
            item, draw = _game_sheet(order, part, supply)
            yield replace(item, extra=True), draw


def _whole_torpedo(order: Order) -> Iterator[tuple[str, Supply]]:
    part = _("Extra: the whole game of Torpedo")
    yield part, play_sheets(CLASSIC, order.students)
    yield part, torpedo_rules(order.students)


def _space_pieces(order: Order) -> Iterator[tuple[str, Supply]]:
    piece, boards = partial(Supply, _("Space Heroes")), ceil(order.students / order.group)
    one = _("one for each board"), boards
    half = _("one for two boards"), ceil(boards / 2)
    part = _("Extra: Space Heroes with pieces to cut out")
    yield part, piece(_("Board"), *one, space_pieces.board)
    yield (
        part,
        piece(_("Ship cards"), *(half if order.group <= 2 else one), space_pieces.ship_cards),
    )
    yield part, piece(_("Tokens"), *half, space_pieces.tokens)
    yield part, piece(_("Rule card"), *one, rule_cards.space_rules)
    yield part, piece(_("Choose your game"), *half, space_cards.presets)
    part = _("Extra: its dice, in one of these four ways")
    yield part, piece(_("With ordinary dice"), *half, space_cards.ordinary_dice)
    yield part, piece(_("Ready rolls"), *one, partial(space_cards.ready_rolls, seed=order.seed))
    yield part, piece(_("Dice stickers"), *half, dice_nets.stickers)
    yield part, piece(_("Dice to fold"), *one, dice_nets.nets)


def _reference_cards(order: Order, lessons: Sequence[Lesson]) -> Iterator[Sheet]:
    """A course's card comes with the first lesson in which its pupils type."""
    courses = [order.course] if order.course else [] if order.lessons else known_courses()
    at_hand, part = (
        {**folders_at_hand(), **{each.id: each.folder for each in lessons}},
        _("Python reference card"),
    )
    for course in courses:
        if not any(course.entry(each.id) for each in lessons):
            continue
        taught = list(_readable(course, at_hand))
        first = next((each.id for each in taught if any(t.kind == "python" for t in each.core)), "")
        if first not in (each.id for each in lessons) or not entries(taught):
            continue
        for large, pupils in ((False, order.students - order.large), (True, order.large)):
            title = said(course.title) + f" ({_('large print')})" * large
            item = ChecklistItem(
                part, title, _file(f"{part} {title}"), _("one each, to keep"), pupils
            )
            draw = partial(
                reference_pdf, taught, said(course.title), replace(order.paper, large=large)
            )
            yield from [(item, draw)] * bool(pupils)


def _readable(course: Course, at_hand: Mapping[str, Path]) -> Iterator[Lesson]:
    """A fault in a lesson that was not asked for is no obstacle."""
    for entry in course.entries:
        with suppress(KeyError, LessonError):
            yield entry.shape(load(at_hand[entry.id]))


def _game_sheet(order: Order, part: str, supply: Supply) -> Sheet:
    name, paper = f"{supply.game} · {supply.title}", order.paper
    entry = ChecklistItem(part, supply.title, _file(name), supply.share, supply.copies)
    return entry, lambda: sheet_pdf(supply.pages(paper.palette), paper, name)


def _lesson(order: Order, lesson: Lesson, stem: str, course: str) -> Iterator[Sheet]:
    lang, part = get_language(), _("Worksheets") + f": {course}" * bool(course)

    def sheet(
        kind: str, make: Callable[..., bytes], copies: int = 0, sort: str = "", order: Order = order
    ) -> Sheet:
        def draw() -> bytes:
            try:
                return make(lesson, lang, order)
            except LessonError as error:
                faults = "\n".join(paper_faults(lesson)) or error.message
                raise LessonError(error.code, faults) from None

        topic = lesson.title() if lesson.quiz_for else lesson.title().partition(": ")[0]
        title = f"{lesson.number}. {topic}" if lesson.number else topic
        title += f" ({sort})" * bool(sort)
        file = f"{stem}-{_file(f'{kind} {sort}')}"
        if copies:
            share = _("one sheet each")
            return ChecklistItem(part, title, file, share, copies, variants=order.variants), draw
        return ChecklistItem(part, kind, file, "", 1, for_teacher=True), draw

    if lesson.document("worksheet", lang):
        readers = (replace(order, easier=0) if lesson.test else order).readers()
        for (easier, large), pupils in readers.items():
            sort = ", ".join([_("easier")] * easier + [_("large print")] * large)
            variants, paper = min(order.variants, pupils), replace(order.paper, large=large)
            own = replace(order, paper=paper, variants=variants if sort else order.variants)
            make, copies = partial(worksheet_pdf, easier=easier), ceil(pupils / own.variants)
            yield sheet(_("Worksheet"), make, copies, sort, own)
        if not (lesson.quiz_for and lesson.test and lesson.document("guide", lang)):
            yield sheet(_("Key"), key_pdf)  # a quiz's guide has room for it
    if lesson.document("guide", lang):
        yield sheet(_("Guide"), guide_pdf)


def _certificates(order: Order) -> Sheet:
    paper, title = replace(order.paper, landscape=True), _("Certificate")
    share, copies = (
        (_("a page for each name"), 1) if order.names else (_("one sheet each"), order.students)
    )

    def draw() -> bytes:
        pages = [certificate(name, paper.palette) for name in order.names or [""]]
        return sheet_pdf(pages, paper, title)

    return ChecklistItem(_("At the end of the course"), title, _file(title), share, copies), draw


def _notes(order: Order, lessons: Sequence[Lesson]) -> Iterator[str]:
    lang = get_language()
    for lesson in lessons:
        if lang not in lesson.languages or not lesson.document("worksheet", lang):
            message = _("This lesson has no worksheet in this language: {lesson}.")
            yield message.format(lesson=lesson.id)
    found = {lesson.id for lesson in lessons}
    for entry in order.course.entries if order.course and order.lesson is None else ():
        if entry.id not in found:
            message = _(
                "The course's lesson {lesson} was not found. Give its folder with --lessons."
            )
            yield message.format(lesson=entry.id)
    for number, name in enumerate(order.names, 1):
        if not can_print(name):
            message = _(
                "Write the name on certificate {number} by hand: the kit cannot print its letters."
            )
            yield message.format(number=number)


def _file(words: str) -> str:
    """In plain letters, which survive any zip file or console."""
    return "-".join(re.findall(r"\w+", without_accents(words).lower().replace("×", "x"))) + ".pdf"
