import threading
import time

from tests.classroom.screens.test_lobby import part
from torpedo_edu.classroom import join, reporting
from torpedo_edu.classroom.screens.pupil.screen import PupilScreen
from torpedo_edu.course import find_lesson
from torpedo_edu.course.chosen import choose_course, chosen_course, find_course
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.handin import read_handin, write_handin
from torpedo_edu.course.logbook import students
from torpedo_edu.widgets.base.controls import family
from torpedo_edu.widgets.lesson import finish


def solve(key):
    the_desk().logbook.attempt(key, "F F", None)
    the_desk().changed()


def tasks_of(room, name):
    (pupil,) = (each for each in room.server.teacher.state().pupils if each.name == name)
    return set(pupil.progress.tasks if pupil.progress else ())


def test_a_student_with_no_seat_causes_no_call_and_no_thread(room, network):
    join(room.server.url, room.server.code, "Somebody else")
    before = set(threading.enumerate())
    the_desk().choose("Seatless")
    solve("one/a")
    assert set(threading.enumerate()) <= before and "sync" not in network.actions


def test_each_saved_change_arrives_even_after_a_gap(room, network, monkeypatch):
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.01)
    join(room.server.url, room.server.code, "Émile")
    the_desk().choose("emile")
    network.down = True
    solve("one/a")
    solve("one/b")
    room.until(lambda: "sync" in network.actions)
    network.down = False
    room.until(lambda: tasks_of(room, "Émile") == {"one/a", "one/b"})


def test_progress_arrives_while_a_long_cell_keeps_the_event_loop_busy(room):
    join(room.server.url, room.server.code, "Busy")
    the_desk().choose("Busy")
    solve("one/a")
    solve("one/b")
    deadline = time.monotonic() + 60
    while tasks_of(room, "Busy") != {"one/a", "one/b"}:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_work_done_before_joining_arrives_on_joining(room):
    the_desk().choose("Hanna")
    solve("one/a")
    room.pupil("Hanna")
    room.until(lambda: tasks_of(room, "Hanna") == {"one/a"})


def test_the_last_students_work_is_not_sent_as_the_next_ones(room):
    the_desk().choose("Before")
    solve("one/a")
    the_desk().leave()
    room.pupil("After")
    solve("one/b")
    room.until(lambda: tasks_of(room, "After"))
    assert tasks_of(room, "After") == {"one/b"}


def test_a_second_anna_keeps_her_lessons_under_a_longer_name(room):
    room.server.pupil("Anna")
    the_desk().choose("Anna")
    solve("one/a")
    screen = room.joining("Anna")
    screen.form.join()
    room.until(lambda: "already has this name" in screen.status.text)
    screen.form.name.value = "Anna K"
    screen.form.join()
    room.until(lambda: screen.visit and tasks_of(room, "Anna K"))
    assert the_desk().student == "Anna" and not tasks_of(room, "Anna")


def test_progress_is_not_dropped_when_the_seats_file_is_locked_for_a_moment(room, monkeypatch):
    def locked_once(student):
        if refusals:
            raise refusals.pop()
        return seat_of(student)

    refusals, seat_of = [PermissionError()] * 3, reporting.seat_of
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.01)
    monkeypatch.setattr(reporting, "seat_of", locked_once)
    join(room.server.url, room.server.code, "Lola")
    the_desk().choose("Lola")
    solve("one/a")
    room.until(lambda: not refusals and tasks_of(room, "Lola") == {"one/a"})


def test_a_nickname_keeps_the_lessons_and_the_hand_in_whole(room):
    the_desk().choose("Petra")
    solve("one/a")
    room.pupil("Rocket")
    room.until(lambda: tasks_of(room, "Rocket") == {"one/a"})
    handed = read_handin(write_handin(the_desk().progress).read_bytes())
    assert (handed.student, list(handed.tasks), students()) == ("Petra", ["one/a"], ["Petra"])


def test_after_rename_remove_and_readmit_only_the_label_has_changed(room):
    desk, teacher = the_desk(), room.server.teacher
    desk.choose("Dodo")
    solve("one/a")
    key, screen = desk.key, room.pupil("Dodo")
    teacher.rename("Dodo", "Dorottya")
    room.until(lambda: desk.student == "Dorottya")
    teacher.remove("Dorottya")
    room.until(lambda: "taken you out" in screen.status.text)
    solve("one/b")
    teacher.readmit("Dorottya")
    room.until(lambda: screen.visit and tasks_of(room, "Dorottya") == {"one/a", "one/b"})
    assert "taken you out" not in screen.status.text
    assert (desk.key, students()) == (key, ["Dorottya"])

    screen.close()
    the_desk.cache_clear()
    room.pupil("dorottya")
    solve("one/c")
    room.until(lambda: len(tasks_of(room, "Dorottya")) == 3)
    assert the_desk().key == key


def test_a_rename_reaches_a_pupil_in_a_lesson_and_never_joins_two_records(room, monkeypatch):
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.05)
    the_desk().choose("Vera")
    solve("one/a")
    the_desk().choose("Vivi")
    room.pupil("Vivi").close()
    room.server.teacher.rename("Vivi", "Vera")
    room.until(lambda: the_desk().student == "Vera 2")
    assert not the_desk().progress.tasks and students() == ["Vera", "Vera 2"]


def test_the_lobby_never_offers_another_childs_seat(room):
    the_desk().choose("Ida")
    screen = room.pupil("Idus")
    the_desk().add("Ida")
    assert not screen.visit and screen.form.name.value == "Ida 2"
    assert not any("class-seat" in getattr(w, "_dom_classes", ()) for w in family(screen))
    for name, refusal in (("Ida", "somebody else"), ("Idus", "already has this name")):
        screen = room.joining(name)
        part(screen, "class-join").click()
        room.until(lambda: refusal in screen.status.text)  # noqa: B023
    the_desk().leave()
    screen = room.add(PupilScreen())
    part(screen, "class-who").click()
    assert (the_desk().student, screen.visit.pupil.name) == ("Ida", "Idus")


def test_the_classs_course_reaches_its_pupils_and_so_does_its_end(room, monkeypatch):
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.01)
    join(room.server.url, room.server.code, "Cadet")
    the_desk().choose("Cadet")
    for course in (find_course("captains"), None):
        choose_course(course, room.server.data)
        solve(f"one/{bool(course)}")
        room.until(lambda: the_desk().progress.kept("course") == (course.text() if course else ""))  # noqa: B023
        assert bool(chosen_course(the_desk().progress)) == bool(course)


def test_a_browser_hands_in_a_file_only_if_its_class_cannot_have_the_work(
    room, network, monkeypatch
):
    files = []
    monkeypatch.setattr(finish, "IN_BROWSER", True)
    monkeypatch.setattr(finish, "download", lambda name, _content: files.append(name) or name)
    the_desk().choose("Tablet")
    card = room.add(finish.FinishCard(find_lesson("02-sequence")))
    card.hand_in()
    assert len(files) == 1
    join(room.server.url, room.server.code, "Tablet")
    the_desk().logbook.attempt("one/a", "F F", None)
    card.hand_in()
    assert len(files) == 1 and tasks_of(room, "Tablet") == {"one/a"}
    assert "Your teacher has your work" in card.status.text
    network.down = True
    card.hand_in()
    assert len(files) == 2
