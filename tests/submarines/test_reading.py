"""Typed cells, fleets and shots, and saved games."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import torpedo_edu
from tests.conftest import load_cases
from tests.submarines.seas import FLEET, OTHER, SMALL, seeds
from torpedo_edu import Cell, NotationError, RuleError, set_language
from torpedo_edu.submarines import Duel, Fleet, Ocean, Submarine, bots

CASES = load_cases("notation")
READERS = {"cell": Cell.parse, "fleet": Fleet.parse, "shot": lambda text: Ocean(FLEET).fire(text)}
SAMPLE = (Path(__file__).parents[1] / "samples" / "duel-v1.json").read_text(encoding="utf-8")

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)
almost_notation = st.text("aAjJkzé0159 ,-–:.()\n²٣", max_size=30)


@pytest.mark.parametrize("case", CASES["cells"], ids=lambda case: case["means"])
def test_a_cell_is_read_as_people_type_it(case):
    ocean = Ocean(FLEET)
    ocean.fire(case["typed"])
    assert ocean.shots == (Cell.parse(case["typed"]),) == (case["means"],)


@pytest.mark.parametrize(
    "typed",
    [case["typed"] for case in CASES["fleets"]]
    + [FLEET.replace(" ", gap) for gap in (";", "\t", "\r\n", " / ", "\u00a0")]
    + [FLEET.replace("-", dash) for dash in (" - ", "—", "..", ":", "->")]
    + ["\ufeff" + FLEET, FLEET.split(), re.sub(r"([A-J])(\d+)", r"\2\1", FLEET)]
    + [re.sub(r"([A-J])(\d+)", spelling, FLEET) for spelling in (r"\1 \2", r"(\1,\2)")],
)
def test_a_fleet_is_read_as_people_type_it(typed):
    assert str(Fleet.parse(typed)) == FLEET


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
@pytest.mark.parametrize("case", [case for case in CASES["refused"] if case["kind"] in READERS])
def test_a_refusal_is_of_the_right_kind_and_names_the_cells(case, lang):
    set_language(lang)
    with pytest.raises(getattr(torpedo_edu, case["error"])) as caught:
        READERS[case["kind"]](case["typed"])
    for name in re.findall(r"\b(?:[A-Z]\d*|\d)\b", case["message_names"]):
        assert name in caught.value.message


def test_a_text_of_over_ten_thousand_characters_is_refused():
    with pytest.raises(NotationError) as caught:
        Fleet.parse(FLEET + " " * 10_000)
    assert caught.value.code == "too_long"


@pytest.mark.parametrize("read", [*READERS.values(), Submarine.parse, Fleet, Duel.from_json])
@given(st.one_of(almost_notation, almost_notation.map(FLEET[:-3].__add__), anything))
def test_any_input_gives_a_value_or_our_own_error(read, typed):
    try:
        assert read(typed)
    except (NotationError, RuleError) as error:
        assert error.code and error.message


def test_a_save_of_version_one_opens_and_is_written_alike():
    duel = Duel.from_json(SAMPLE)
    assert list(map(str, duel.fleets)) == [FLEET, OTHER]
    assert [shot.mark for shot in duel.shots] == ["sunk", "hit", "miss", "sunk", "hit"]
    assert (duel.turn, duel.seed) == (1, 7)
    assert json.loads(duel.to_json()) == json.loads(SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_a_windows_editor(encoding):
    assert len(Duel.from_json(SAMPLE.replace("\n", "\r\n").encode(encoding)).shots) == 5


@given(seeds, st.integers(0, 32))
def test_a_resumed_game_goes_on_exactly_as_the_first_would(seed, pause):
    def play(duel, until):
        while not duel.over and len(duel.shots) < until:
            duel.fire(bots.random_shots(duel.view(duel.turn)))
        return duel

    duel = play(Duel(Fleet.random(seed, SMALL), Fleet.random(seed + 1, SMALL), seed), pause)
    resumed = Duel.from_json(duel.to_json())
    assert play(resumed, 99).shots == play(duel, 99).shots
    assert resumed.winner == duel.winner is not None


@pytest.mark.parametrize(
    "damage",
    [
        {"shots": ["A1", "A1", "A1"]},
        {"shots": "A1"},
        {"fleets": [FLEET]},
        {"fleets": [FLEET, "A1"]},
        {"rules": {"size": 99}},
        {"seed": None},
        {"version": 2},
        {"format": "torpedo-edu/space"},
    ],
)
def test_a_save_that_breaks_the_rules_cannot_be_read(damage):
    with pytest.raises(NotationError):
        Duel.from_json(json.dumps(json.loads(SAMPLE) | damage))


@pytest.mark.parametrize("field", json.loads(SAMPLE))
@given(anything)
def test_a_save_with_any_field_spoilt_opens_or_is_a_notation_error(field, value):
    try:
        duel = Duel.from_json(json.dumps(json.loads(SAMPLE) | {field: value}))
    except NotationError as error:
        assert error.message
    else:
        assert Duel.from_json(duel.to_json()).shots == duel.shots
