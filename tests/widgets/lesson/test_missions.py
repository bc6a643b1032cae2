"""Designing a mission, proving it, and passing it on, on the cards of lesson 16."""

from torpedo_edu import Cell
from torpedo_edu.course import find_lesson
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.missions import Missions
from torpedo_edu.spaceship.play.mission_code import read_mission

OPEN = 'from torpedo_edu import open_lesson\nopen_lesson("16-my-mission")'
PROGRAM = "forward()\nforward()\nforward()"


def sit_down(kernel, name):
    kernel.run(OPEN)
    the_desk().choose(name)


def build(kernel, walls="A2 B2 C2 D2 E2 E1", asteroids="C1 D1"):
    card = kernel.task("build-it")
    for tool, cells in (("wall", walls), ("asteroid", asteroids)):
        card.pad.builder.act(f"tool:{tool}")
        for cell in cells.split():
            card.pad.builder.click(Cell.parse(cell))
    card.act("go")
    return card


def code_on(card):
    rest = card.pad.bar.html.partition('<pre tabindex="0">')[2]
    return rest.partition("<")[0]


def test_a_mission_gets_its_code_when_it_is_solved_and_a_classmate_flies_it(kernel):
    sit_down(kernel, "Anna")
    assert "Build your mission first" in kernel.task("prove-it", PROGRAM).status.text
    assert build(kernel).verdict.passed
    assert not code_on(kernel.task("prove-it", "forward()\nforward()"))
    code = code_on(kernel.task("prove-it", PROGRAM))
    assert read_mission(code).lines == 3

    kernel.restart()
    sit_down(kernel, "Bence")
    card = kernel.task("swap")
    card.pad.entry.text = code[:-1]
    card.pad.entry._on_enter()
    assert "wrong or missing" in card.pad.news.text and card.pad.entry.text == code[:-1]
    card.pad.entry.text = code.lower()
    card.pad.entry._on_enter()
    assert card.pad.scene.world.asteroids == ("C1", "D1")
    assert not kernel.task("swap", f"{PROGRAM}\nturn_left()").verdict.star
    assert kernel.task("swap", "while can_move():\n    forward()").verdict.star
    assert Missions(the_desk().logbook).draft() is None


def test_a_changed_world_needs_a_new_proof_and_the_old_one_stays_on_the_shelf(kernel):
    sit_down(kernel, "Anna")
    build(kernel)
    code = code_on(kernel.task("prove-it", PROGRAM))
    kernel.restart()
    sit_down(kernel, "Anna")
    design = build(kernel, "F6", "")
    assert len(design.pad.scene.world.board.walls) == 7 and not code_on(kernel.task("prove-it"))
    design.pad.offer()
    design.pad.shelf.act("mission:0")
    assert code_on(kernel.task("prove-it")) == code
    swap = kernel.task("swap")
    swap.pad.entry.text = code
    swap.pad.entry._on_enter()
    assert "your own mission" in swap.pad.news.text


def test_a_design_is_told_what_it_lacks(kernel):
    sit_down(kernel, "Anna")
    assert "Walls so far: 1." in build(kernel, "B1", "C1").status.text
    assert "No way leads to C1" in build(kernel, "A2", "").status.text


def test_the_saved_answer_is_judged_and_drawn_without_the_pupils_record(kernel):
    sit_down(kernel, "Anna")
    build(kernel)
    kernel.task("final-flight", "while can_move():\n    forward()")
    task = find_lesson("16-my-mission").task("final-flight")
    answer = the_desk().progress.of(task.key).answer
    assert task.check(answer).ticks == ("solved", "loop")
    assert "Asteroids: C1, D1." in task.judge.picture(answer).description
