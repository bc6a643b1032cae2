"""The console on a card, going through a program line by line, and a project's whole journey."""

import re
import subprocess
import sys
from html import escape, unescape
from urllib.parse import unquote

from torpedo_edu.classroom.reports import markup
from torpedo_edu.classroom.reports.overview import Overview, Row
from torpedo_edu.course import desk, find_lesson
from torpedo_edu.course.projects import whole_program

MY_SHOW = """
BAR = " |"
# My own frame
def show(sea):
    print("  A B C D E")
    for y in range(5):
        print(y + 1, " ".join(sea[y]) + BAR[:1])
show([["."] * 5] * 5)
"""


def begin(kernel, lesson, name=None):
    kernel.run(f"from torpedo_edu import open_lesson\nopen_lesson({lesson!r}, 'en')")
    if name:
        desk.the_desk().choose(name)
    return find_lesson(lesson)


def text(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def said(card):
    return text(card.player.terminal.shown["html"])


def type_in(card, *answers):
    terminal = card.player.terminal
    for answer in answers:
        terminal._hear(None, {"text": answer, "round": terminal.shown["round"]}, [])


def test_the_pupil_types_the_answers_and_they_stay_text(kernel):
    lesson = begin(kernel, "19-radio")
    card = kernel.task("radio-operator", lesson.task("radio-operator").solution)
    terminal = card.player.terminal
    assert card.verdict.passed and terminal.shown["prompt"] == "? "
    stale = {"text": "late", "round": terminal.shown["round"]}
    type_in(card, "<b>orca")
    terminal._hear(None, stale, [])
    type_in(card, "b7", "one too many")
    assert said(card) == "? <b>orca\n? b7\n<B>ORCA -> B7\nOVER\nThe program has ended."
    assert terminal.shown["prompt"] is None


def test_chance_keeps_its_past_from_one_answer_to_the_next_and_not_to_the_next_run(kernel):
    begin(kernel, "19-radio")
    code = "import random\nprint(random.random())\nint(input())\nint(input())"
    card = kernel.task("radio-operator", code)
    first = said(card)
    type_in(card, "1", "abc")
    assert said(card).startswith(first) and "“abc” is not a number" in said(card)
    card.player.press("run:1")
    assert not said(card).startswith(first)
    assert said(kernel.task("radio-operator", code)) != first


def steps_of(card):
    player, seen = card.player, []
    player.press("lines")
    while not seen or len(seen) < player.playback.length:
        seen.append(text(player.variables.html))
        player.press("step")
    return seen


def test_a_program_is_gone_through_forwards_and_back_with_its_variables(kernel):
    begin(kernel, "19-radio")
    code = "def twice(n):\n    return n * 2\na = twice(int(input()))\nprint(a)"
    card = kernel.task("radio-operator", code)
    type_in(card, "4")
    seen = steps_of(card)
    assert [each[11] for each in seen] == list("131234")
    assert seen[3:] == ["After line 2twice():n4", "After line 3a8", "After line 4a8"]
    assert said(card) == "4\n8\n" and card.pad.code.line == 4
    card.player.press("back")
    assert said(card) == "4\n" and card.pad.code.line == 3
    card.player.press("lines")
    assert not card.player.variables.html and "has ended" in said(card)


def test_a_flight_a_bot_and_a_long_loop_can_be_gone_through(kernel):
    begin(kernel, "04-loops")
    card = kernel.task("first-typed-flight", "for step in range(2):\n    forward()")
    assert steps_of(card)[1:4] == ["After line 2step0", "After line 1step1", "After line 2step1"]
    card = kernel.task("first-typed-flight", "for n in range(900):\n    m = n")
    card.player.press("lines")
    card.player.press("finish")
    assert "first 1000 steps" in card.player.variables.html
    begin(kernel, "10-search")
    card = kernel.task("first-bot", "def my_bot(view):\n    c = view.untried[0]\n    return c")
    card.player.playback.go_to(2)
    card.player.press("lines")
    card.player.press("step")
    assert "A3" in card.player.variables.html or "C1" in card.player.variables.html


def taken_home(card):
    return unquote(
        re.search(r'download="torpedo.py" href="data:[^,]*,([^"]*)"', card.tools.html)[1]
    )


def test_a_project_goes_on_from_the_latest_and_furthest_program_that_passed(kernel):
    lesson = begin(kernel, "23-own-torpedo", "Anna")
    for id in ("the-game", "off-the-chart"):
        assert kernel.task(id, lesson.task(id).solution).verdict.passed
    lesson = begin(kernel, "24-own-twist", "Anna")
    start = kernel.task("ten-torpedoes").starter
    assert "oops" in start
    short = start.partition("fleet = [")[0] + lesson.task("ten-torpedoes").solution
    longer = f"{short}\nprint('bye')"
    assert kernel.task("ten-torpedoes", short).verdict.passed
    assert kernel.task("ten-torpedoes", longer).verdict.passed
    assert kernel.task("my-own-twist").starter == longer

    twist = lesson.task("my-own-twist")
    kernel.task(twist.id, f"{longer}\nprint('<shark>')")
    progress = desk.the_desk().progress
    overview = Overview.of([row := Row(1, progress)], [lesson])
    marked = re.findall("<mark>(.*)</mark>", markup.answer(overview, row, twist.key))
    assert marked == [escape("print('<shark>')")]


def test_a_game_is_built_carried_on_another_day_and_played_at_home_without_the_kit(kernel):
    lesson = begin(kernel, "23-own-torpedo", "Anna")
    assert kernel.task("show-the-sea", MY_SHOW).verdict.passed
    with_cell = "def mark(sea, cell, sign):\n    c = Cell.parse(cell)\n"
    with_cell += "    sea[c.row - 1][c.column - 1] = sign"
    assert "at home" in kernel.task("mark-a-cell", with_cell).verdict.message
    card = kernel.task("off-the-chart")
    card.act("again")
    assert "23.7" in card.status.text and "download" not in card.tools.html
    game = lesson.task("the-game").solution.replace('"B2", "C2", "E4"', '"A1", "E5"')
    assert kernel.task("the-game", game.replace('"win"', '"Győztél!"')).verdict.passed

    kernel.restart()
    lesson = begin(kernel, "24-own-twist", "Anna")
    start = kernel.task("ten-torpedoes").starter
    assert "# My own frame" in start and '"A1", "E5"' in start and "show([[" not in start
    assert kernel.task("my-own-twist", start).verdict.code == "to_tick"
    twist = "# Sonar!\nmines = hide(1)\nprint('ping', sonar('A1', 'E5'))\nprint()\n"
    card = kernel.task("my-own-twist", f"{start}\n{twist}print('bye')")
    assert card.verdict.passed

    (kernel.folder / "torpedo.py").write_text(taken_home(card), encoding="utf-8")
    command = [sys.executable, "-I", "-S", "-X", "utf8", "torpedo.py"]
    played = subprocess.run(command, input="a1\nb1\ne5\n", capture_output=True, encoding="utf-8")
    assert not played.stderr and "1 X o . . . \n" in played.stdout
    assert played.stdout.endswith("hit\nGyőztél!\nping 8\n\nbye\n")

    desk.the_desk().choose("Bence")
    assert "My own frame" not in kernel.task("ten-torpedoes").starter


def test_a_whole_program_has_only_what_it_uses():
    task = find_lesson("23-own-torpedo").task("the-game")
    program = whole_program(task, "print(fire(new_sea(2), [], 'A1'))", {})
    assert re.findall(r"def (\w+)", program) == ["new_sea", "mark", "fire"]
