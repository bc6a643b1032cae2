"""Puzzles about judging fleets, and about testing those who judge them."""

from collections.abc import Callable, Sequence

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, beside
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.small_fleets import any_layout, contacts, legal, share_a_side
from torpedo_edu.submarines import Fleet, Rules, Submarine

Layout = Sequence[Submarine]
_LEGAL, _SIDE, _CORNER, _LENGTHS = range(4)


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
    """Find the one test of three on which a faulty referee disagrees with the rules."""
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

    def judge(choice: int) -> Trial:
        if tests[choice] is telling:
            return Trial(True, answers.right())
        return Trial(False, _("Here the referee agrees with the rules, so the fault stays hidden."))

    return answers.one_of(
        3,
        tests.index(telling),
        fault + " " + _("Which test shows the fault?"),
        drawing,
        judge,
        lambda palette: figures.sea(5, palette, telling),
        _("legal, yet refused") if legal(telling) else _("illegal, yet accepted"),
    )
