"""What a lesson needs on the desks, as its [paper] table says, and how many copies that makes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import unknown
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables import rule_cards, torpedo_sheets
from torpedo_edu.printables.space_mat import play_mat
from torpedo_edu.submarines import Rules

PLAY_SHEET, TORPEDO_RULES, PLAY_MAT = SHEETS = "play-sheet", "torpedo-rules", "play-mat"
USUAL_STUDENTS = 28
# Several lessons want a board for each pair.
USUAL_GROUP = 2
MAX_MINUTES = 240

Pages = Callable[[Palette], list[Picture]]


class Needs(NamedTuple):
    """`rules` are those of its play sheet. `minutes` to prepare is 0 if nobody has said."""

    sheets: tuple[str, ...]
    rules: Rules
    minutes: int = 0


class Supply(NamedTuple):
    """One page of a game. `share` says in words how `copies` was counted."""

    game: str
    title: str
    share: str
    copies: int
    pages: Pages
    kept: bool = True


def needs_of(lesson: Lesson) -> Needs:
    """With no [paper] table, the boards of its tasks tell its game. A bot's task is Torpedo's."""
    usual, table = Rules(), lesson.paper
    if table is None:
        scenes = [scene for task in lesson.steps for scene in task.judge.scenes]
        in_space = any(each.world for each in scenes)
        bots = any(getattr(task.judge, "bot", None) for task in lesson.steps)
        at_sea = bots or any(each.size for each in scenes)
        sheets = (PLAY_SHEET, TORPEDO_RULES) * at_sea + (PLAY_MAT,) * in_space
        return Needs(() if lesson.test else sheets, usual)
    minutes, sheets = table.count("minutes", 0, 1, MAX_MINUTES), tuple(table.texts("sheets"))
    size = table.count("size", usual.size, 4, usual.size)
    lengths = table.get("lengths", list, list(usual.fleet))
    table.finish()
    for name in sheets:
        if name not in SHEETS:
            raise table.where("sheets").fault(unknown(name, list(SHEETS)))
    with table.where("lengths" if "lengths" in table else "size").blamed():
        return Needs(sheets, torpedo_sheets.checked(Rules(size, tuple(lengths))), minutes)


def supplies(lessons: Iterable[Lesson], students: int, group: int, seed: int) -> Iterator[Supply]:
    """Play sheets are used up, so each lesson needs its own. The rest serves them all."""
    needs = list(map(needs_of, lessons))
    games = Counter(each.rules for each in needs for name in each.sheets if name == PLAY_SHEET)
    named = {name for each in needs for name in each.sheets}
    yield from (play_sheets(rules, students, count) for rules, count in games.items())
    if TORPEDO_RULES in named:
        yield torpedo_rules(students)
    if PLAY_MAT in named:
        mat, boards = partial(play_mat, seed=seed), ceil(students / group)
        yield Supply(_("Space Heroes"), _("Play mat"), _("one for each board"), boards, mat)


def play_sheets(rules: Rules, students: int, count: int = 1) -> Supply:
    """`count` for each pupil. The odd pupil out plays the teacher, who needs one too."""
    share = _("half a page each") + f" × {count}" * (count > 1)
    pages = partial(torpedo_sheets.play_sheet, rules=rules)
    title, copies = torpedo_sheets.title_of(rules), ceil(students / 2) * count
    return Supply(_("Torpedo"), title, share, copies, pages, kept=False)


def torpedo_rules(students: int) -> Supply:
    share, copies = _("half a page for a pair"), ceil(students / 4)
    return Supply(_("Torpedo"), _("Rule card"), share, copies, rule_cards.torpedo_rules)


def preparation(lesson: Lesson, students: int, group: int) -> str:
    """For the top of its guide, in Markdown: how long it takes, and the games' pages to print."""
    if not (minutes := needs_of(lesson).minutes):
        return ""
    words = _("**Time to prepare:** about {minutes} minutes, with reading this guide.")
    listed = [
        f"{each.copies} × {each.game} · {each.title}" + f" ({_('to keep')})" * each.kept
        for each in supplies([lesson], students, group, 0)
    ]
    also = _("Besides the worksheets, print for {count} pupils: {sheets}.")
    said = [also.format(count=students, sheets="; ".join(listed))] if listed else []
    return " ".join([words.format(minutes=minutes), *said])
