import pytest

from torpedo_edu.classroom import Seat, reporting, seats


@pytest.fixture
def posted(kernel, monkeypatch):
    reports = []
    take_a_seat()
    monkeypatch.setattr(reporting, "report", reports.append)
    return reports


def take_a_seat():
    seats.keep(Seat("http://127.0.0.1:8765", "ACEFHJ", "Zoé", "ab" * 24, joined=1), None)


def test_reporting_begins_when_a_seat_is_taken_in_another_notebook(kernel, monkeypatch):
    reports = []
    monkeypatch.setattr(reporting, "report", reports.append)
    kernel.open()
    kernel.task("dice", "F")
    assert not reports
    take_a_seat()
    kernel.task("dice", "F F")
    assert reports[-1].of("07-every-kind/dice").passed


def test_an_opened_lesson_reports_progress(kernel, posted):
    kernel.open()
    kernel.task("dice", "F F")
    assert posted[-1].of("07-every-kind/dice").passed


def test_choosing_a_name_on_the_map_reports_earlier_work(kernel, posted):
    kernel.run("from torpedo_edu import progress_map\nprogress_map()").desk.choose("Zoé")
    assert posted[-1].student == "Zoé"
