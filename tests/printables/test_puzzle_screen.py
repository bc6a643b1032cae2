import pytest

from torpedo_edu.printables.puzzles import KINDS, make_puzzle
from torpedo_edu.printables.screens.puzzle import PuzzleScreen, open_puzzle


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_from_paper_passes_on_screen(kind):
    puzzle, screen = make_puzzle(kind, 1, 4), PuzzleScreen()
    screen.animated = False
    screen.enter(puzzle.code.lower())
    screen.attempt(puzzle.key)
    assert screen.status.text.startswith("Right!")
    screen.close()


def test_a_mistyped_code_is_explained_on_the_screen():
    screen = open_puzzle("K7M")
    assert screen.puzzle is None and "You typed 3" in screen.status.text


def test_the_verdict_waits_for_the_ship():
    puzzle = make_puzzle("where-ends", 1, 4)
    screen = open_puzzle(puzzle.code)
    screen.attempt(puzzle.key)
    assert screen.status.text == "Watch the ship…"
    screen.close()


def test_another_puzzle_keeps_the_kind_and_the_level():
    screen = open_puzzle(make_puzzle("bad-die", 2, 4).code)
    screen.attempt("F")
    codes = set()
    for _press in range(3):
        screen.another()
        codes.add(screen.puzzle.code)
    assert (screen.puzzle.kind, screen.puzzle.level, screen.trial) == ("bad-die", 2, None)
    assert len(codes) > 1
