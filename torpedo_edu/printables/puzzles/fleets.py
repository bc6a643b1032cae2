"""Small fleets, and puzzles about judging them and about testing those who judge them.

The fleets are drawn here so that printed codes outlast changes to `Fleet.random`.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, beside
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.submarines import Fleet, Rules, Submarine
from torpedo_edu.submarines.fleet import check_berth

Layout = Sequence[Submarine]
_LEGAL, _SIDE, _CORNER, _LENGTHS = range(4)


def any_layout(chance: StableRandom, size: int, lengths: Sequence[int]) -> list[Submarine]:
    """Submarines that may touch, and never overlap."""
    while True:
        layout = []
        for length in lengths:
            along, beside = chance.number(1, size - length + 1), chance.number(1, size)
            across = bool(chance.number(0, 1))
            start = Cell(along, beside) if across else Cell(beside, along)
            layout.append(Submarine(start, length, across))
        if len({cell for submarine in layout for cell in submarine}) == sum(lengths):
            return layout


def legal(layout: Layout) -> bool:
    """Whether the game's own referee lets the submarines lie so."""
    try:
        for at, submarine in enumerate(layout):
            check_berth(submarine, layout[:at])
    except RuleError:
        return False
    return True


def any_fleet(chance: StableRandom, size: int, lengths: Sequence[int]) -> Fleet:
    while not legal(layout := any_layout(chance, size, lengths)):
        pass
    return Fleet(layout, Rules(size, tuple(lengths)))


def contacts(layout: Layout) -> list[tuple[Cell, Cell]]:
    """The pairs of cells at which two submarines touch, by a side or a corner."""
    pairs = ((a, b) for one, other in combinations(layout, 2) for a in one for b in other)
    return [(a, b) for a, b in pairs if abs(a.column - b.column) <= 1 and abs(a.row - b.row) <= 1]


def share_a_side(layout: Layout) -> bool:
    """Whether two submarines touch at more than a corner."""
    return any(a.row == b.row or a.column == b.column for a, b in contacts(layout))


def legal_fleet(level: int, chance: StableRandom) -> Puzzle:
    """Say whether a fleet is legal, and if not, why. It has one fault at most."""
    rules = (Rules(6, (3, 2, 1)), Rules(8, (4, 3, 2, 1)), Rules(10, (5, 4, 3, 2, 2, 1)))[level - 1]
    verdict, lengths = chance.number(0, 3), list(rules.fleet)
    if verdict == _LENGTHS:
        lengths[chance.number(1, len(lengths) - 1)] += 1
    while True:
        layout = any_layout(chance, rules.size, lengths)
        touches = contacts(layout)
        # A side contact brings corner contacts with it, which must be of the same two submarines.
        touching = [each for each in layout if any(set(pair) & set(each) for pair in touches)]
        found = _SIDE if share_a_side(layout) else _CORNER if touches else _LEGAL
        if found == verdict % _LENGTHS and len(touching) <= 2:
            break
    options = [
        _("It is legal."),
        _("Two touch along a side."),
        _("Two touch only at a corner."),
        _("A length is wrong."),
    ]
    try:
        Fleet(layout, rules)
        reason = options[_LEGAL]
    except RuleError as error:
        reason = error.message

    def judge(choice: int) -> Trial:
        if choice == verdict:
            return Trial(True, f"{answers.right()} {reason}")
        return Trial(False, _("Not yet. Count each length, then look all around each submarine."))

    question = _("Be the referee. The lengths must be {lengths}. What do you say to this fleet?")
    return answers.one_of(
        len(options),
        verdict,
        question.format(lengths=answers.listed(rules.fleet)),
        lambda p: figures.card(figures.sea(rules.size, p, layout), figures.choices(options, p)),
        judge,
        lambda palette: figures.sea(rules.size, palette, layout),
        reason.rstrip("."),
    )


def _starts_touch(layout: Layout) -> bool:
    return any(submarine.start in pair for pair in contacts(layout) for submarine in layout)


def _refuses_lines(layout: Layout) -> bool:
    one, other = layout
    return not legal(layout) or bool({cell.row for cell in one} & {cell.row for cell in other})


def expose_referee(level: int, chance: StableRandom) -> Puzzle:
    faults: list[tuple[str, Callable[[Layout], bool]]] = [
        (_("This referee refuses a fleet only if two submarines share a side."), share_a_side),
        (_("This referee also refuses two submarines that have a row in common."), _refuses_lines),
        (_("This referee looks around only the top or left end of each submarine."), _starts_touch),
    ]
    fault, refuses = faults[level - 1]

    def test(allowed: bool | None, exposes: bool) -> Layout:
        while True:
            layout = any_layout(chance, 5, (3, 2) if level < 3 else (3, 3))
            if (refuses(layout) == legal(layout)) == exposes and allowed in (None, legal(layout)):
                return layout

    telling = test(None, True)
    tests = chance.shuffled([telling, test(True, False), test(False, False)])

    def drawing(palette: Palette) -> Picture:
        boards = [figures.sea(5, palette, layout, side=104) for layout in tests]
        return beside(figures.numbered(boards, palette), 8)

    return answers.one_of(
        3,
        tests.index(telling),
        fault + " " + _("Which test shows the fault?"),
        drawing,
        _("Here the referee agrees with the rules, so the fault stays hidden."),
        lambda palette: figures.sea(5, palette, telling),
        _("legal, yet refused") if legal(telling) else _("illegal, yet accepted"),
    )
