import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError
from torpedo_edu.course.to_dice import to_dice
from torpedo_edu.spaceship import Program, to_python


@given(st.text("FRLP", max_size=8), st.text("FRL", max_size=4))
def test_dice_come_back_from_their_python(slots, tray):
    program = Program(slots, tray)
    assert to_dice(to_python(program)) == program


def test_loops_and_later_defs_are_written_out():
    source = "def a():\n előre()\ndef b():\n a()\n derecha()\nfor i in range(1, 3):\n b()"
    assert str(to_dice(source)) == "P R P R; P = F"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("while can_move(): forward()", "cannot look around"),
        ("foward()", "mean forward"),
        ("forward", "brackets"),
        ("forward(", "never closed"),
        ("forward(2)", "use a loop"),
        ("print(1)", "no die"),
        ("for i in range(n): forward()", "whole number"),
        ("for i in range(1000000000000): forward()", "more than 100"),
        ("def hop(n): forward()", "empty brackets"),
    ],
)
def test_other_python_is_refused_with_its_line_and_why(line, says):
    with pytest.raises(NotationError, match=f"(?s)Line 2.*{says}"):
        to_dice(f"forward()\n{line}")


@given(st.text(max_size=40))
def test_any_text_gives_a_program_or_our_own_error(source):
    try:
        assert isinstance(to_dice(source), Program)
    except NotationError as error:
        assert error.message
