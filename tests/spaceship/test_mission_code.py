"""A pupil's mission, and the code that it travels as."""

import json
from pathlib import Path
from random import Random

import pytest

from torpedo_edu import NotationError, RuleError
from torpedo_edu.codes import ALPHABET
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.play import mission_code
from torpedo_edu.spaceship.play.mazes import maze
from torpedo_edu.spaceship.play.mission_code import read_mission, read_proven, write_mission
from torpedo_edu.spaceship.play.own_mission import OwnMission

SAMPLES = Path(__file__).parents[1] / "samples" / "mission-codes-v1.json"
STAIRS = OwnMission(World.parse("6x6\n> * #\n# . * #\n. # . * #\n. . # E"), lines=5)
CODE = write_mission(STAIRS)


def test_a_code_that_was_written_down_means_the_same_mission_for_ever():
    for code, (drawing, lines) in json.loads(SAMPLES.read_bytes()).items():
        mission = OwnMission(World.parse(drawing), lines)
        assert (read_mission(code), write_mission(mission)) == (mission, code)


@pytest.mark.parametrize("size", range(3, 13))
def test_every_mission_comes_back_from_its_code(size):
    world = maze(size, size)
    free = [cell for cell in world.ships[0].cell.neighbours(size) if cell not in world.board.walls]
    mission = OwnMission(World(world.ships, free, (), world.board), Random(size).randint(1, 999))
    assert read_mission(write_mission(mission)) == mission


def test_a_small_mission_has_a_short_code():
    assert len(CODE.replace("-", "")) <= 20


def test_case_spaces_and_look_alikes_do_not_matter():
    alike = CODE.translate(str.maketrans("2568VD", "ZSGBUO"))
    for typed in (CODE.lower(), f" {CODE.replace('-', ' ')}.\n", CODE.replace("-", ""), alike):
        assert read_mission(typed) == STAIRS


def test_any_one_slip_swap_or_lost_sign_is_refused():
    signs = CODE.replace("-", "")
    cuts = [(signs[:at], signs[at], signs[at + 1 :]) for at in range(len(signs))]
    typos = {a + other + b for a, _sign, b in cuts for other in ("", *ALPHABET)}
    typos |= {a + b[:1] + sign + b[1:] for a, sign, b in cuts}
    for typo in typos - {signs}:
        with pytest.raises(NotationError, match="wrong or missing"):
            read_mission(typo)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "starts with M"), ("K7M-3XP", "starts with M"), (CODE + "A", "“A”"), ("M" * 999, "four")],
)
def test_what_is_no_code_is_refused_with_the_cause(typed, cause):
    with pytest.raises(NotationError, match=cause):
        read_mission(typed)


def test_a_newer_kits_code_and_an_unproven_one_are_told_apart(monkeypatch):
    with pytest.raises(NotationError, match="not solved"):
        read_proven(write_mission(OwnMission(STAIRS.world)))
    with monkeypatch.context() as patch:
        patch.setattr(mission_code, "VERSION_SIGN", "N")
        newer = write_mission(STAIRS)
    with pytest.raises(NotationError, match="newer version"):
        read_mission(newer)


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("3x3\n>", "nothing to do"),
        ("3x3\nE>", "nothing to do"),
        ("3x3\n> # *\n. . #", "C1"),
        ("3x3\n> * #\n. # E\n. . #", "C2"),
        ("3x3\n>* #\n#", "A1"),
        ("3x3\n> **", "single asteroids"),
        ("3x3\n> * @", "nothing else"),
    ],
)
def test_a_mission_that_cannot_be_flown_is_refused(drawing, cause):
    with pytest.raises(RuleError, match=cause):
        OwnMission(World.parse(drawing))
