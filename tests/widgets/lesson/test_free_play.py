import pytest

from torpedo_edu import Cell, RuleError
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.play.editing import edited

OPEN = "from torpedo_edu import free_play\nfree_play({})"


@pytest.mark.parametrize(
    ("tool", "cell", "after"),
    [
        ("asteroid", "B1", "1> ** 2>"),
        ("big", "B1", "1> *@ 2>"),
        ("ship", "B1", ". 1>* 2>"),
        ("other", "D1", "1> * 2> 3>"),
        ("asteroid", "A1", "1v * 2>"),
        ("erase", "C1", "> *"),
        ("erase", "B1", "1> . 2>"),
    ],
)
def test_each_tool_changes_only_the_clicked_cell(tool, cell, after):
    assert edited(World.parse("1> * 2>"), tool, Cell.parse(cell)) == World.parse(after)


@pytest.mark.parametrize(("tool", "cell"), [("erase", "A1"), ("other", "F6")])
def test_a_world_keeps_one_to_four_ships(tool, cell):
    with pytest.raises(RuleError):
        edited(World.parse("> > > >"), tool, Cell.parse(cell))


def test_a_plain_cell_flies_in_the_built_world_even_after_a_restart(kernel):
    kernel.run(OPEN.format("'>'")).click(Cell.parse("B1"))
    card = kernel.run("forward()")
    assert "Cargo: 1" in card.status.text and "same with dice" in card.note.html
    kernel.restart()
    assert kernel.run(OPEN.format("")).world == World.parse("> *")


def test_a_world_that_was_copied_as_text_can_be_pasted_on_one_line(kernel):
    editor, world = kernel.run(OPEN.format("")), World.parse("2v . **\n. 1< . . @")
    editor.entry.text = world.drawing().replace("\n", " ")
    editor.entry._on_enter()
    assert editor.world == world


def test_dice_fly_in_the_editor_and_can_be_copied_as_python(kernel):
    editor = kernel.run(OPEN.format("'> *'"))
    editor.act("mode:dice")
    editor.pad.rack.click("pool:0")
    editor.act("go")
    editor.act("python")
    assert "Cargo: 1" in editor.status.text and "forward()" in editor.note.html


@pytest.mark.parametrize("level", [1, 4])
def test_the_last_hint_of_a_mission_earns_its_star_once(kernel, level):
    card = kernel.run(f"from torpedo_edu import practice\npractice({level}, seed=1)")
    for _press in range(7):
        card.act("hint")
    card.pad.put(card.note.html.split("<code>")[1].split("</code>")[0])
    card.act("go")
    card.act("go")
    assert "✔ 1 · ★ 1" in card.head.html
    first = card.mission
    card.act("next")
    assert card.mission != first and card.pad.answer == ""
