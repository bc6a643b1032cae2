"""Reading typed answers, and the verdicts that many kinds of puzzle share."""

import re
from collections.abc import Callable, Collection, Sequence

from torpedo_edu.errors import NotationError
from torpedo_edu.grid import Cell, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles.puzzle import Drawing, Puzzle, Trial


def right() -> str:
    return _("Right! Well done.")


def read_numbers(answer: str) -> list[float]:
    """The numbers in an answer, whatever words and signs stand between them."""
    if found := re.findall(r"(?:(?<![0-9])-)?[0-9]+(?:\.[0-9]+)?", tidy(answer)):
        return [float(number) for number in found]
    raise NotationError("no_number", _("Write the answer in digits."))


def read_cells(answer: str, size: int) -> list[Cell]:
    """The cells in an answer, which must all be on the board."""
    return [cell_on_board(cell, size) for cell in parse_cells(answer)]


def in_order(
    given: Sequence[object], wanted: Sequence[object], hint: str, drawing: Drawing | None = None
) -> Trial:
    """Compare a row of answers, and point at the first wrong one without giving it away."""
    if len(given) != len(wanted):
        message = _("Answers needed: {needed}. You gave: {count}.")
        return Trial(False, message.format(needed=len(wanted), count=len(given)), (), drawing)
    for number, (theirs, ours) in enumerate(zip(given, wanted, strict=True), 1):
        if theirs != ours:
            where = _("Look again at answer {number}.") if wanted[1:] else _("Not yet.")
            return Trial(False, f"{where.format(number=number)} {hint}", (), drawing)
    return Trial(True, right(), (), drawing)


def numbers_are(wanted: Sequence[int], hint: str) -> Callable[[str], Trial]:
    return lambda answer: in_order(read_numbers(answer), wanted, hint)


def cells_are(
    wanted: Collection[Cell], size: int, sea: Callable[[Palette, list[Cell]], Picture]
) -> Callable[[str], Trial]:
    """The judge of a puzzle that is answered with cells in any order. `sea` draws those given."""

    def judge(answer: str) -> Trial:
        given, message = read_cells(answer, size), right()
        if spare := [cell for cell in given if cell not in wanted]:
            message = _("This cell does not belong: {cell}.").format(cell=spare[0])
        elif missing := len(set(wanted) - set(given)):
            message = _("Good so far. Cells still missing: {count}.").format(count=missing)
        return Trial(set(given) == set(wanted), message, (), lambda palette: sea(palette, given))

    return judge


def one_of(
    count: int,
    key: int,
    question: str,
    drawing: Drawing,
    verdict: Callable[[int], Trial] | str,
    solved: Drawing | None = None,
    remark: str = "",
) -> Puzzle:
    """A puzzle with `count` numbered answers. `key` and `verdict` count them from 0.

    Where every wrong choice is told the same, `verdict` is just those words.
    """
    how = _("Type one number, from 1 to {count}.").format(count=count)

    def judge(answer: str) -> Trial:
        found = re.findall(r"[0-9]+", tidy(answer))
        if len(found) != 1 or found[0] not in map(str, range(1, count + 1)):
            raise NotationError("no_choice", how)
        choice = int(found[0]) - 1
        if isinstance(verdict, str):
            return Trial(choice == key, right() if choice == key else verdict)
        return verdict(choice)

    return Puzzle(question, drawing, str(key + 1), judge, how, solved, remark)


def how_to_type_cells() -> str:
    return _("Type the cells, like this: {example}").format(example="B2 C5 A4")


def listed(values: Sequence[object]) -> str:
    """Values as a key shows them."""
    return ", ".join(map(str, values))
