import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import RuleError, set_language
from torpedo_edu.spaceship import Drift, Rules, Ship, World, fly
from torpedo_edu.spaceship.drift import drift_all
from torpedo_edu.widgets.base.rack import CodePanel, DiceRack
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space.commentary import drift_remarks, flight_words, step_remarks

ROLL = "F R L P fuel F F P F F"


def rack_after(*clicks, program="", **rules):
    rack = DiceRack(Screen(), Rules(**rules), ROLL)
    rack.place(program)
    for click in clicks:
        rack.click(click)
    return rack


def test_clicks_fill_the_slots_in_order_and_take_dice_back():
    assert str(rack_after("pool:1", "pool:0", "pool:2", "held:0").program) == "R L"


def test_a_second_click_on_the_same_die_does_nothing():
    assert str(rack_after("pool:0", "pool:0", "pool:1", "held:1", "held:1").program) == "F"


def test_fuel_and_blank_dice_cannot_be_slotted():
    rack = rack_after("pool:4", "pool:3", procedure_slots=0)
    assert (rack.program.dice, rack.html.count("space-die")) == ((), 7)


def test_after_a_click_on_the_tray_dice_go_there_except_p():
    assert str(rack_after("tray:0", "pool:0", "pool:3", "pool:1").program) == "P; P = F R"


def test_only_dice_with_somewhere_to_go_are_offered():
    rack = rack_after(slots=1, program="F")
    assert (rack.html.count("space-die"), rack.html.count('"space-slot')) == (6, 1)
    rack.enable(False)
    assert "space-die" not in rack.html


def test_dragging_and_arrow_keys_reorder():
    rack = rack_after(program="F R L")
    rack.drop("held:2", "ship:0")
    rack.press("held:0", "ArrowRight")
    assert str(rack.program) == "L R F"
    rack.press("held:1", "ArrowDown")
    rack.drop("held:2", "pool:0")
    assert str(rack.program) == "F; P = R"


def test_a_p_dropped_on_the_tray_is_refused_and_stays_where_it_was():
    rack = rack_after(program="P")
    with pytest.raises(RuleError, match="cannot hold a P"):
        rack.drop("held:3", "tray:0")
    assert str(rack.program) == "P"


ACTIONS = st.builds("{}:{}".format, st.sampled_from(["pool", "held", "tray"]), st.integers(0, 9))
PLACES = st.builds("{}:{}".format, st.sampled_from(["pool", "ship", "tray"]), st.integers(0, 4))
KEYS = st.sampled_from(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Delete"])


@given(st.lists(st.tuples(ACTIONS, st.none() | PLACES | KEYS), max_size=40))
def test_whatever_is_clicked_the_program_fits_the_ship_and_the_roll(moves):
    screen = Screen()
    rack = DiceRack(screen, Rules(slots=3, procedure_slots=2), ROLL)
    for action, more in moves:
        if more is None:
            screen.guarded(rack.click)(action)
        else:
            screen.guarded(rack.drop if ":" in more else rack.press)(action, more)
        Rules(slots=3, procedure_slots=2).check_program(rack.program, rack.dice)
        assert "went wrong" not in screen.status.text


def test_a_die_in_the_tray_lights_its_line_in_the_def():
    code = CodePanel()
    code.show_program("R P; P = F L")
    code.light_die(1, 1)
    assert '"space-lit" data-line="3">    turn_left()' in code.html
    assert '"space-caller" data-line="6">procedure()' in code.html


def test_source_stays_text_and_a_long_one_follows_the_lit_line():
    code = CodePanel()
    code.show("\n".join(f"print('<i>{n}')" for n in range(1, 100)), line=60)
    assert "&lt;i&gt;60" in code.html
    assert "<i>" not in code.html
    assert 'data-line="1"' not in code.html


@pytest.mark.parametrize(
    ("world", "what", "rule"),
    [
        (World(["F1 east"]), "the board ends", "Rule 6"),
        (World(["A1 east", "B1 west"]), "ship 2 is in the way", "Rule 6"),
        (World(asteroids="B1 B1"), "2 asteroids collected", "Rule 5"),
        (World(big_asteroids="B1"), "damages the ship", "House rule"),
        (World([Ship("A1", damaged=True)], "B1"), "cannot collect", "Rule 8"),
        (World([Ship("C2", damaged=True)]), "Earth repairs", "House rule"),
    ],
)
def test_each_step_is_told_with_its_rule(world, what, rule):
    flight = fly(world, "F")
    assert what in " ".join(remark.what for remark in step_remarks(flight, 0))
    assert step_remarks(flight, 0)[-1].rule.startswith(rule)


@pytest.mark.parametrize(
    ("ship", "big", "what"),
    [("B1", "A1", "hits ship 1"), ("D2", "C2", "safe on Earth"), ("A1", "F3", "cannot leave")],
)
def test_each_drift_is_told(ship, big, what):
    world = World([Ship(ship)], big_asteroids=big)
    assert what in drift_remarks(world, next(drift_all(world, [Drift.EAST])))[-1].what


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
def test_a_named_crew_is_never_called_by_its_number(lang):
    set_language(lang)
    names, blocked = ["Owls", "Foxes"], fly(World(["A1 east", "B1 west"]), "F")
    hit, safe = (World([Ship("A6"), Ship(ship)], big_asteroids="C2") for ship in ("C3", "D2"))
    drift = [next(drift_all(hit, [Drift.SOUTH]))]
    for words in (
        flight_words(blocked, (), names),
        step_remarks(blocked, 0, names)[-1].what,
        flight_words(fly(hit, ""), drift, names),
        drift_remarks(hit, drift[0], names)[-1].what,
        drift_remarks(safe, next(drift_all(safe, [Drift.EAST])), names)[-1].what,
    ):
        assert "Foxes" in words
        assert "2" not in words
