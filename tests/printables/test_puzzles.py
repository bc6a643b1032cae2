import json
import re
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError, RuleError, set_language
from torpedo_edu.pictures.palette import MONO, SCREEN
from torpedo_edu.printables.puzzles import KINDS, make_puzzle, puzzle_from_code
from torpedo_edu.printables.puzzles.codes import ALPHABET, SEEDS, Recipe, read_code, write_code
from torpedo_edu.printables.puzzles.scores import telling_wins
from torpedo_edu.spaceship import Program

PRINTED = Path(__file__).parents[1] / "samples" / "puzzle-codes-v1.json"
CAPITALS_COUNT = ["what-prints", "missing-line"]
CHOICES = ["choose-card", "legal-fleet", "expose-referee", "sure-pattern", "luck-or-skill"]


def spoiled(key):
    """The key with its last number changed or, if it has none, without its last word."""
    if found := list(re.finditer(r"\d+", key)):
        return f"{key[: found[-1].start()]}{int(found[-1][0]) % 3 + 1}{key[found[-1].end() :]}"
    return key.split(";")[0] if ";" in key else " ".join(key.split()[:-1])


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_passes_and_a_spoiled_key_fails(kind):
    for level, seed in product((1, 2, 3), range(12)):
        set_language(("en", "hu", "es")[seed % 3])
        puzzle = make_puzzle(kind, level, seed)
        sloppy = puzzle.key if kind in CAPITALS_COUNT else puzzle.key.lower()
        assert puzzle.check(puzzle.key)[0] and puzzle.check(f" {sloppy} ")[0], puzzle
        passed, message = puzzle.check(spoiled(puzzle.key))
        assert message and not passed, puzzle


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_fits_its_half_or_whole_row_and_is_described_in_words(kind):
    for level in (1, 2, 3):
        puzzle = make_puzzle(kind, level, 1)
        picture = puzzle.picture(MONO)
        assert picture.width <= (690 if KINDS[kind].lesson == 7 else 328.01)
        assert picture.height <= (250 if kind == "mark-cells" else 200) and picture.description


def test_every_lesson_has_two_kinds_or_more():
    counts = Counter(kind.lesson for kind in KINDS.values())
    assert all(counts[lesson] >= 2 for lesson in range(1, 13))


@pytest.mark.parametrize("kind", CHOICES)
def test_exactly_one_choice_is_right_and_it_moves_about(kind):
    puzzles = [make_puzzle(kind, level, seed) for level in (1, 2, 3) for seed in range(8)]
    assert all([n for n in "1234" if puzzle.check(n)[0]] == [puzzle.key] for puzzle in puzzles)
    assert {puzzle.key for puzzle in puzzles} >= set("123")


def test_another_program_that_collects_everything_passes_too():
    puzzle = next(
        each for seed in range(99) if (each := make_puzzle("write-route", 1, seed)).key == "F R F"
    )
    assert puzzle.check("F R F L")[0]
    assert "Not enough" in puzzle.check("F F F F F")[1]


def test_a_long_route_needs_the_tray():
    puzzle = make_puzzle("fit-route", 2, 1)
    unrolled = [die for die, _slot, _place in Program.parse(puzzle.key).moves()]
    assert "Too many dice" in puzzle.check(" ".join(unrolled))[1]


def test_a_loop_may_be_typed_in_many_ways_but_must_be_the_shortest():
    puzzle = next(
        each for seed in range(99) if (each := make_puzzle("find-repeat", 1, seed)).key == "4 × F R"
    )
    for typed in ("4xFR", "repeat 4 times: F R", "(f r) * 4", "4 forward right"):
        assert puzzle.check(typed)[0]
    assert puzzle.check("2 x F R F R") == (False, "That works, but a shorter piece repeats too.")


def test_shots_may_be_answered_in_any_language_or_by_first_letters():
    puzzle = make_puzzle("answer-shots", 1, 3)
    hungarian = {"miss": "Nem talalt", "hit": "talált", "sunk": "SÜLLYEDT"}
    marks = puzzle.key.split(", ")
    assert puzzle.check(" ".join(f"B2: {hungarian[mark]}" for mark in marks))[0]
    assert puzzle.check(" ".join(mark[0] for mark in marks))[0]


def test_a_trace_may_leave_out_the_headings_but_not_get_them_wrong():
    puzzle = make_puzzle("trace-table", 1, 3)
    assert puzzle.check(re.sub("[a-z]", "", puzzle.key))[0]
    assert not puzzle.check(re.sub("[a-z]+", "north", puzzle.key))[0]


def test_the_sign_test_matches_the_printed_tables():
    assert [telling_wins(games) for games in (6, 10, 12, 20)] == [6, 9, 10, 15]


PUZZLES = [make_puzzle(kind, 3, 0) for kind in KINDS]
TYPED = ["A1", "z99", "b0", "F", "P", "=", ";", "3", "-", "9" * 400, "x", "north", "hit", " ", "²"]


@given(st.lists(st.sampled_from(TYPED) | st.text(max_size=3), max_size=8).map("".join))
def test_any_answer_gets_a_verdict(answer):
    for puzzle in PUZZLES:
        trial = puzzle.attempt(answer)
        assert trial.message and (not trial.drawing or trial.drawing(SCREEN).shapes)


def test_codes_printed_by_version_1_still_open_the_same_puzzles():
    printed = json.loads(PRINTED.read_text(encoding="utf-8"))
    assert printed.keys() == KINDS.keys()
    for kind, keys in printed.items():
        opened = {code: puzzle_from_code(code) for code in keys}
        assert {code: puzzle.key for code, puzzle in opened.items()} == keys
        assert {puzzle.kind for puzzle in opened.values()} == {kind}


@given(st.builds(Recipe, st.integers(0, 63), st.integers(1, 3), st.integers(0, SEEDS - 1)))
def test_a_code_reads_back_in_any_case_and_with_look_alikes(recipe):
    code = write_code(recipe)
    sloppy = " ".join(code.lower().replace("-", "").replace("5", "s").replace("8", "b"))
    assert read_code(code) == read_code(sloppy) == recipe


def test_any_one_slip_or_swap_in_a_code_is_noticed():
    code = make_puzzle("bad-die", 2, 77).code.replace("-", "")
    slips = {code[:at] + sign + code[at + 1 :] for at in range(6) for sign in ALPHABET}
    swaps = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(5)}
    for typed in (slips | swaps) - {code}:
        with pytest.raises(NotationError, match="Compare it with your sheet"):
            read_code(typed)


def test_a_code_from_a_newer_kit_says_so():
    for code in (write_code(Recipe(0, 1, 0), version=2), write_code(Recipe(63, 1, 0))):
        with pytest.raises(NotationError, match="newer version"):
            puzzle_from_code(code)


@given(st.text(max_size=8) | st.text(ALPHABET, min_size=6, max_size=6))
def test_any_text_is_a_code_or_our_own_error(text):
    with suppress(NotationError):
        assert puzzle_from_code(text).question


def test_an_unknown_kind_or_level_is_refused():
    with pytest.raises(NotationError, match="where-ends"):
        make_puzzle("sudoku")
    with pytest.raises(RuleError, match="from 1 to 3"):
        make_puzzle("bad-die", 4)
