"""Pupils' cards: a seat for everybody on the class list, and their secrets as a PDF."""

from pathlib import Path

from torpedo_edu.classroom.protocol import spaced
from torpedo_edu.classroom.reports.report import take_attendance
from torpedo_edu.classroom.reports.roster import ClassList, read_class_list
from torpedo_edu.classroom.teacher import Teacher
from torpedo_edu.course.names import free_name, name_key
from torpedo_edu.course.verdict import listed
from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import MAX_NAME
from torpedo_edu.printables.paper import Paper
from torpedo_edu.printables.pupil_cards import cards_pdf


def make_cards(teacher: Teacher, roster: Path | None, paper: Paper) -> tuple[bytes, str]:
    """The PDF, and what to tell the teacher. Cards that were printed before stay valid."""
    if roster and not roster.is_file():
        raise NotationError("no_file", _("There is no such file: {file}").format(file=roster))
    rows = read_class_list(roster) if roster else ClassList([], [], [])
    doubtful = _enrol(teacher, rows.names) if roster else ()
    cards = [(card.name, spaced(card.secret)) for card in teacher.cards()]
    if not cards:
        message = _("Nobody is in the class yet. Give a class list, or let the pupils join first.")
        raise RuleError("no_pupils", message)
    words = _("Cards: {count}. Cut them out, and give each pupil only their own.")
    words = words.format(count=len(cards))
    if doubtful:
        more = _(
            "These may have joined under a shorter name, so they got no second card: {names}. "
            "Rename those pupils as on the list, and make the cards again."
        )
        words += " " + more.format(names=listed(doubtful, most=30))
    words += "".join(f"\n{what}: {listed(some, most=30)}" for what, some in rows.remarks() if some)
    address = teacher.url.removeprefix("http://") if teacher.lan else ""
    return cards_pdf(cards, address, paper), words


def _enrol(teacher: Teacher, roster: list[str]) -> tuple[str, ...]:
    """Returns the listed names that may or may not be somebody who has joined."""
    names: list[str] = []
    for name in roster:
        names.append(free_name(_shortened(name), names))
    seated = [pupil.name for pupil in teacher.state().pupils]
    exact = {*map(name_key, seated)} & {*map(name_key, names)}
    attendance = take_attendance(
        [name for name in seated if name_key(name) not in exact],
        [name for name in names if name_key(name) not in exact],
    )
    teacher.enrol(attendance.missing)
    return attendance.perhaps


def _shortened(name: str) -> str:
    """Whole words, if any fit."""
    if len(name) <= MAX_NAME:
        return name
    return name[: MAX_NAME + 1].rpartition(" ")[0] or name[:MAX_NAME]
