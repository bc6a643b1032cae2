"""Programs, dice, ships and worlds as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import load_cases
from tests.spaceship.strategies import programs, worlds
from torpedo_edu import NotationError, RuleError, set_language
from torpedo_edu.errors import KitError
from torpedo_edu.language import languages, using_language
from torpedo_edu.spaceship import Drift, Program, Rules, Ship, World
from torpedo_edu.spaceship.dice import parse_dice, parse_drift

CASES = load_cases("notation")
READERS = [Program.parse, parse_dice, parse_drift, Ship.parse, World.parse]
PIECES = [*"FRLPEJBADINSWOKÉ012+=:;,\n .*@^>v<!", "Ny", "fuel", "előre", "A1", "east", "\u200b"]


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("case", CASES["programs"], ids=lambda case: case["typed"])
def test_the_known_programs_read_the_same_in_every_language(case, lang):
    set_language(lang)
    assert str(Program.parse(case["typed"])) == case["means"]


@pytest.mark.parametrize(
    "typed",
    [
        "P = F F; P R P",
        "P=FF\nPRP",
        "p, r, p; procedure: forward, forward",
        "P J P; eljárás = előre előre",
        "P gira a la derecha P; P = A A",
        "\ufeffＰ\u00a0Ｒ Ｐ；Ｐ＝↑↑",
    ],
)
def test_a_tray_may_be_written_in_many_ways(typed):
    assert Program.parse(typed) == Program("PRP", "FF")


@pytest.mark.parametrize(
    ("typed", "error", "names"),
    [
        ("F X R", NotationError, r"“X”.*F \(forward\), R \(right\)"),
        ("P; P = F P", RuleError, "tray cannot hold a P"),
        ("F F B", NotationError, "another language"),
        ("F = R", NotationError, "P R P; P = F F"),
        ("P; P = F; P = R", NotationError, "once"),
        pytest.param("F" * 10_001, NotationError, "10000", id="too long"),
        (None, NotationError, "quotation marks"),
    ],
)
def test_a_refused_program_names_the_cause(typed, error, names):
    with pytest.raises(error, match=names):
        Program.parse(typed)


@given(programs, st.sampled_from(languages()))
def test_a_program_reads_back_from_its_text_in_any_language(program, lang):
    with using_language(lang):
        assert Program.parse(str(program)) == Program.parse(program.spelled) == program


@pytest.mark.parametrize(
    "typed", ["FFR fuel", "e, e, j, Üzemanyag", "A A D combustible", "↑ ↑ ↻ ⛽️", [*"FFR", "fuel"]]
)
def test_rolled_dice_are_read_in_any_language(typed):
    assert parse_dice(typed) == parse_dice(iter(parse_dice(typed))) == ("F", "F", "R", "fuel")


@pytest.mark.parametrize(
    "typed",
    [
        "+2 N W E S 0",
        "+ 2, n, o, e, s, 0",
        "2 NWES 0",
        "+2 É Ny K D 0",
        "+2 E\u0301NYKD0",
        "+2 eszak ny kelet dél 0",
        "+2 norte O este sur 0",
        "+2 north nyugat este down 0",
    ],
)
def test_drift_dice_are_read_in_any_language(typed):
    assert parse_drift(typed) == ("+2", "N", "W", "E", "S", "0")


@pytest.mark.parametrize("typed", ["+2 E K", "D E", "e ny", "ED", "N K", "K O", "É E", "kelet E"])
def test_a_slip_among_hungarian_directions_is_not_read_as_another_languages(typed):
    set_language("hu")
    with pytest.raises(NotationError, match="É D K Ny 0"):
        parse_drift(typed)


def test_a_lone_e_is_east_in_code_and_refused_beside_a_hungarian_die():
    assert parse_drift("E") == parse_drift("e", lang="es") == parse_drift("k", lang="hu") == ("E",)
    with pytest.raises(NotationError, match="misread"):
        parse_drift("E", lang="hu")


@pytest.mark.parametrize("typed", ["X", "+3", "-2", "12", "N?"])
def test_what_is_not_on_the_drift_die_is_refused(typed):
    with pytest.raises(NotationError, match="not on the drift die"):
        parse_drift(typed)


@given(st.lists(st.sampled_from(Drift)), st.sampled_from(languages()))
def test_drift_dice_read_back_from_their_faces(faces, lang):
    with using_language(lang):
        assert list(parse_drift(" ".join(face.letter for face in faces))) == faces


def test_a_world_is_read_from_a_drawing():
    drawing = """
        2v  .  **
        .  1>!  @  E*
    """
    ships = [Ship("B2", "east", damaged=True), Ship("A1", "south")]
    assert World.parse(drawing) == World(ships, "C1 C1 D2", "C2")


@pytest.mark.parametrize(
    ("drawing", "names"),
    [
        ("> x", "B1"),
        ("> E", "one Earth"),
        (">..*", "a space between"),
        ("> . . . . . .", "row 1"),
        (">" + "\n." * 6, "row 7"),
        ("1> 1<", "each number once"),
        ("> 1<", "each number once"),
        (". *", "number of ships"),
        ("><", "A1"),
    ],
)
def test_a_refused_drawing_names_the_cause(drawing, names):
    with pytest.raises(KitError, match=names):
        World.parse(drawing)


@given(worlds())
def test_a_world_reads_back_from_its_drawing(world):
    in_reading_order = World(world.ships, world.asteroids, sorted(world.big_asteroids))
    assert World.parse(world.drawing()) == in_reading_order


@pytest.mark.parametrize("typed", ["A1 east", "a 1, Kelet", "(1A) este", "A1: K"])
def test_a_ship_is_a_cell_and_a_heading(typed):
    assert Ship.parse(typed) == Ship("A1", "east")


@pytest.mark.parametrize("wrong", [None, 3.5, b"F", [None], [["F"]], object()], ids=type)
def test_a_value_of_the_wrong_kind_gets_our_own_error(wrong):
    for read in [*READERS, World, lambda it: Ship("A1", cargo=it), lambda it: Rules(faces=it)]:
        with pytest.raises(KitError):
            read(wrong)


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_value_or_our_own_error(text):
    for read in READERS:
        with suppress(KitError):
            assert read(text) is not None
