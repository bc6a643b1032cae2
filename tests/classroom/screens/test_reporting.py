import threading
import time

from torpedo_edu.classroom import join, reporting
from torpedo_edu.course.desk import the_desk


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
    assert set(threading.enumerate()) <= before and "send_progress" not in network.actions


def test_each_saved_change_arrives_even_after_a_gap(room, network, monkeypatch):
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.01)
    join(room.server.url, room.server.code, "Émile")
    the_desk().choose("emile")
    network.down = True
    solve("one/a")
    solve("one/b")
    room.until(lambda: "send_progress" in network.actions)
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
    def locked_once(student, folder):
        if threading.current_thread() is not threading.main_thread() and refusals:
            raise refusals.pop()
        return seat_of(student, folder)

    refusals, seat_of = [PermissionError()], reporting.seat_of
    monkeypatch.setattr(reporting, "FIRST_REST_SECONDS", 0.01)
    monkeypatch.setattr(reporting, "seat_of", locked_once)
    join(room.server.url, room.server.code, "Lola")
    the_desk().choose("Lola")
    solve("one/a")
    room.until(lambda: not refusals and tasks_of(room, "Lola") == {"one/a"})
