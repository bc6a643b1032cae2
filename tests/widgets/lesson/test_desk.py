import shutil
import time
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from torpedo_edu.course import desk
from torpedo_edu.course.handin import read_handin
from torpedo_edu.course.logbook import students
from torpedo_edu.folders import START_VARIABLE
from torpedo_edu.spaceship import World
from torpedo_edu.storage import dump_record
from torpedo_edu.widgets.lesson.notebook import saved_world


def test_nameless_work_is_taken_only_when_asked_and_the_next_child_starts_afresh(kernel):
    bar, card = kernel.open(), kernel.task("dice", "F F")
    bar.name.choose("Zoé")
    assert not kernel.record("dice").passed and "Is it yours?" in bar.name._known.html
    bar.name.act(f"mine {bar.desk.unclaimed()[0].key}")
    assert kernel.record("dice").passed and "Zoé" in card.head.html
    bar.name.choose("<i>Iván")
    assert not kernel.record("dice").passed and card.pad.answer == "F R"
    assert "&lt;i&gt;Iván" in bar.name.plate.html and "Clean copy" in bar.status.text
    bar.name.choose(" zoe ")
    assert card.pad.answer == "F F" and students() == ["<i>Iván", "Zoé"]


def test_a_new_notebook_follows_an_open_one_but_no_earlier_start_or_break(kernel, monkeypatch):
    def next_notebook():
        other = desk.Desk()
        other.follow()
        return other.student

    kernel.open().name.choose("Zoé")
    assert next_notebook() == "Zoé"
    with monkeypatch.context() as patch:
        patch.setenv(START_VARIABLE, "tuesday")
        assert next_notebook() == ""
    with monkeypatch.context() as patch:
        later = time.time() + desk.REMEMBER_SECONDS + 1
        patch.setattr(time, "time", lambda: later)
        assert next_notebook() == ""
    kernel.restart()
    assert kernel.open().desk.student == ""


def test_a_name_chosen_in_another_notebook_is_followed(kernel):
    kernel.open().name.choose("Zoé")
    card = kernel.task("dice")
    desk.Desk().choose("Iván")
    card.act("hint")
    assert desk.current_logbook().student == "Iván" and kernel.record("dice").hints == 1


def test_listeners_hear_of_every_change_even_after_one_fails(kernel, monkeypatch):
    heard = []
    monkeypatch.setattr(desk, "listeners", [lambda _: 1 / 0, lambda log: heard.append(log.student)])
    bar = kernel.open()
    kernel.task("dice", "F")
    bar.name.choose("Zoé")
    assert heard == ["", "Zoé"]


def test_a_damaged_progress_file_is_reported_on_the_card(kernel):
    kernel.open().name.choose("Zoé")
    desk.current_logbook().path.write_bytes(b"{")
    assert "damaged" in kernel.task("dice", "F F").head.html
    assert kernel.record("dice").passed


def test_a_hand_in_needs_a_name_and_holds_what_passed_live(kernel):
    kernel.open()
    answer = "def lépő():\n    forward()\nwhile cargo() == 0:\n    lépő()  # ñ ű"
    kernel.task("worlds", answer)
    kernel.restart()
    kernel.open()
    finish = kernel.run("finish_lesson()")
    finish.hand_in()
    assert "your name" in finish.status.text
    finish.name.choose("Győző Núñez")
    finish.desk.claim(finish.desk.unclaimed()[0].key)
    finish.hand_in()
    handed = read_handin(Path(finish.status.text.splitlines()[1]).read_bytes())
    assert handed.student == "Győző Núñez"
    assert handed.of("07-every-kind/worlds").passed_answer == answer
    kernel.task("dice", "F")
    assert "Hand in again" in finish.status.text


def test_a_clean_copy_overwrites_nothing_and_the_map_links_to_lessons(kernel):
    bar = kernel.run('from torpedo_edu import open_lesson\nopen_lesson("02-sequence", "en")')
    for name in ("02-sequence.ipynb", "02-sequence-2.ipynb"):
        Path(name).write_text("mine", encoding="utf-8")
    for _press in range(3):
        bar.act("copy")
    assert 'href="./02-sequence-3.ipynb"' in str(bar._links.outputs)
    assert [p.stat().st_size == 4 for p in sorted(Path().glob("*.ipynb"))] == [True, False, True]
    Path(".lessons/13-broken").mkdir(parents=True)
    Path(".lessons/13-broken/lesson.toml").touch()
    bar.act("map")
    assert 'href="./02-sequence.ipynb"' in str(bar._links.outputs)


def test_a_task_asks_for_the_first_cell_after_a_restart(kernel, capsys):
    kernel.task("dice")
    assert "first cell" in capsys.readouterr().out


def test_the_first_version_of_the_desk_file_opens(kernel, monkeypatch):
    (kernel.folder / "progress").mkdir()
    shutil.copy(Path(__file__).parents[2] / "samples/desk-v1.json", "progress/desk.state")
    monkeypatch.setattr(time, "time", lambda: 1798168900)
    assert desk.current_logbook().student == ""
    assert saved_world() == World(["A1 east"], "C1", "B3")


VALUES = st.none() | st.integers() | st.floats() | st.text(max_size=50) | st.lists(st.integers())


@settings(suppress_health_check=list(HealthCheck))
@given(st.dictionaries(st.sampled_from(["student", "at", "world"]), VALUES))
def test_no_desk_file_can_stop_a_lesson(kernel, fields):
    (kernel.folder / "progress").mkdir(exist_ok=True)
    record = dump_record("desk", 1, {"at": time.time()} | fields)
    Path("progress/desk.state").write_text(record, encoding="utf-8")
    assert isinstance(desk.current_logbook().student, str) and saved_world().ships


def test_without_the_view_nobody_is_credited_with_anothers_code(kernel, monkeypatch):
    def sit_down(name):
        kernel.restart()
        bar = kernel.open()
        monkeypatch.setattr(kernel.shell, "set_next_input", lambda text, replace: put.append(text))
        if name:
            bar.name.choose(name)
        return bar.lesson.task("worlds")

    put = []
    task = sit_down("Anna")
    kernel.task("worlds", task.solution)
    sit_down("")
    assert "Whose code" in kernel.task("worlds", task.solution).status.text and not put
    sit_down("Bence")
    assert "Somebody else's" in kernel.task("worlds", f"{task.solution}\n# mine").status.text
    assert not kernel.record("worlds").attempts and put == [f"%%task worlds\n{task.starter}"]
    kernel.task("worlds", "turn_left()")
    sit_down("Anna")
    kernel.task("worlds", "turn_left()")
    assert kernel.record("worlds").attempts == 1 and put[-1].endswith(task.solution)
    sit_down("Bence")
    kernel.task("worlds", task.solution)
    assert not kernel.record("worlds").passed and put[-1].endswith("\nturn_left()")
    kernel.task("worlds", task.solution)  # this time he has typed it himself
    assert kernel.record("worlds").passed


def test_a_longer_program_does_not_replace_the_best_even_from_version_1(kernel):
    bar = kernel.open()
    bar.name.choose("Anna")
    for name, padding in (("worlds", "\nturn_left()\nturn_right()"), ("dice", " L")):
        task = bar.lesson.task(name)
        bar.desk.logbook.attempt(task.key, task.solution, None)
        assert kernel.task(name, task.solution + padding).verdict.passed
        assert kernel.record(name).passed_answer == task.solution
