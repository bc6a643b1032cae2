"""The bot of the lessons follows its pupil to the arena, to Torpedo and to the tournament."""

import pytest

from tests.widgets.torpedo.hands import click, find, shoot
from torpedo_edu import play_torpedo
from torpedo_edu.arena.referee import take_shot
from torpedo_edu.course import lessons, own_bot
from torpedo_edu.course.catalogue import load
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.notebooks import Writer
from torpedo_edu.course.sheets import Sheet, plain
from torpedo_edu.folders import bundled
from torpedo_edu.submarines import Fleet, Ocean, benchmark

TASKS = {task.id: task for lesson in lessons() for task in lesson.steps}
BOT_TASKS = [task for task in TASKS.values() if getattr(task.judge, "bot", None)]
OPENING = 'from torpedo_edu import open_page; open_page("en")'
LAST, SECOND = (f"def my_bot(view):\n    return view.untried[{at}]" for at in (-1, 1))


@pytest.fixture
def anna(kernel):
    the_desk.cache_clear()
    the_desk().choose("Anna")
    return the_desk().logbook


def solve(logbook, task, answer=None):
    logbook.attempt(TASKS[task].key, answer or TASKS[task].solution, None)


def sheet(page, logbook, lang="en"):
    source = load(bundled("lessons") / "pages" / page)
    built = Writer(source, lang, lang, lang, {"arena": "arena.ipynb"}).notebook()
    return Sheet(source, built["cells"], [], logbook)


def bot_cell(page):
    return next(cell for cell in page.cells() if "def my_bot" in cell["source"])


def type_into(page, code):
    before, id = plain(page.cells()), bot_cell(page)["id"]
    page.keep([{**c, "source": code} if c["id"] == id else c for c in before], before)


def errors_of(bot):
    return [game.message for game in benchmark(bot, games=2, seed=1, progress=False).failures]


def first_shot(bot):
    return take_shot(bot, Ocean(Fleet.random(1)).view)


@pytest.mark.parametrize("task", BOT_TASKS, ids=lambda task: task.id)
def test_each_bot_of_the_lessons_works_when_it_is_pasted_into_a_page(kernel, task):
    kernel.run(OPENING)
    kernel.run(task.solution)
    assert errors_of(kernel.shell.user_ns["my_bot"]) == []


@pytest.mark.parametrize(("page", "lang"), [("arena", "hu"), ("class", "es"), ("torpedo", "en")])
def test_a_page_shows_the_furthest_bot_with_just_the_helpers_that_it_uses(anna, page, lang):
    solve(anna, "skip-the-ring")
    solve(anna, "first-bot")
    code, names = bot_cell(sheet(page, anna, lang))["source"], {"Mark": own_bot.KIT_NAMES["Mark"]}
    exec(code, names)
    assert code.endswith(TASKS["skip-the-ring"].solution) and "wasted_shots" not in code
    assert errors_of(names["my_bot"]) == []
    the_desk().choose("Ben")
    assert bot_cell(sheet(page, the_desk().logbook, lang))["source"] in own_bot.examples()


def test_a_helper_from_an_earlier_answer_comes_along(anna):
    solve(anna, "hunt-or-target", mode := 'HUNT = "hunt"\n\ndef mode(view):\n    return HUNT')
    bot = "def my_bot(view):\n    return view.untried[len(mode(view))]"
    solve(anna, "hunt-and-target", bot)
    assert own_bot.bot_code(anna) == f"{mode}\n\n{bot}"


def test_an_edit_on_one_page_shows_on_the_others_and_outlives_a_later_lesson(anna):
    solve(anna, "first-bot")
    type_into(sheet("arena", anna), LAST)
    assert bot_cell(sheet("class", anna))["source"] == LAST
    solve(anna, "hunt-and-target")
    code = bot_cell(sheet("arena", anna))["source"]
    assert TASKS["hunt-and-target"].solution in code
    assert code.endswith("#     return view.untried[-1]")


def test_a_bot_from_an_older_notebook_answers_to_todays_name(anna):
    page = sheet("arena", anna, "hu")
    anna.keep(f"draft/arena/{bot_cell(page)['id']}", LAST.replace("my_bot", "botom"))
    assert any(cell["source"].endswith("my_bot = botom") for cell in page.cells())


def test_without_the_view_running_the_example_brings_the_pupils_bot(kernel, anna):
    solve(anna, "first-bot", LAST)
    kernel.run(OPENING)
    kernel.shell.run_cell(min(own_bot.examples()), cell_id="cell-3")
    assert kernel.shell.rl_next_input == LAST
    assert first_shot(kernel.shell.user_ns["my_bot"]) == "J10"
    kernel.shell.run_cell(SECOND, cell_id="cell-3")
    assert own_bot.bot_code(anna) == SECOND


@pytest.mark.parametrize(
    ("code", "told"), [(LAST, "my_bot: J10"), ("def my_bot(view)\n    pass", "my_bot, line 1: ")]
)
def test_the_start_screen_offers_the_bot_and_explains_a_broken_one(anna, code, told):
    assert "my_bot" not in find(play_torpedo(), "torpedo-opponents").html
    own_bot.keep_bot(anna, code)
    game = play_torpedo(seed=1)
    game.part.choose(game.part.opponents[-1])
    for button in ("start", "random", "ready"):
        click(game, f"torpedo-{button}")
    click(later := play_torpedo(), "kit-carry-on")
    shoot(later, "B7")
    assert told in later.status.text


def test_the_last_edit_counts_even_if_its_cell_was_not_run(kernel, anna):
    kernel.run(OPENING)
    kernel.shell.run_cell(LAST, cell_id="cell-3")
    bot = kernel.shell.user_ns["my_bot"]
    home = own_bot.home_of(bot)
    assert own_bot.after_last_edit(bot, home, anna) is bot
    type_into(sheet("class", anna), SECOND)
    assert first_shot(own_bot.after_last_edit(bot, home, anna)) == "B1"
    kernel.run(LAST)
    assert first_shot(own_bot.after_last_edit(bot, home, anna)) == "J10"
