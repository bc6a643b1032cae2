"""The course that comes with the kit."""

import pytest

from torpedo_edu.authoring.attack import attack, must_withstand
from torpedo_edu.authoring.building import built_files, stale_files
from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course import lessons
from torpedo_edu.course.catalogue import kits_own, load, source_folders
from torpedo_edu.course.judges import JUDGES
from torpedo_edu.folders import bundled

FOLDERS = source_folders(bundled("lessons"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_lesson_and_page_is_free_of_faults(folder):
    assert faults(folder, kits_own()) == []


@pytest.mark.parametrize("lesson", lessons()[:12], ids=lambda each: each.id)
def test_no_solution_passes_with_a_beginners_mistake_in_it(lesson):
    assert must_withstand(lesson)
    results = [attack(task) for task in lesson.steps]
    assert [fault for each in results for fault in each.survivors + each.bad_marks] == []


def test_the_25_lessons_are_complete_in_three_languages():
    course = lessons()
    assert [lesson.number for lesson in course] == list(range(1, 26))
    for lesson in course:
        assert {"en", "es", "hu"} <= set(lesson.languages)
        assert all(lesson.document(name, "en") for name in ("guide", "slides", "worksheet"))
        assert lesson.standards or lesson.number == 1  # no standard is about coordinates alone


def test_there_are_72_tasks_in_text_and_every_kind_is_used():
    tasks = [task for lesson in lessons()[:12] for task in lesson.steps]
    assert sum(len(lesson.tasks) for lesson in lessons()) >= 72
    assert {task.kind for task in tasks} >= set(JUDGES) - {"choice", "mission"}
    assert len({task.id for task in tasks}) == len(tasks)
    assert [task.id for task in tasks if not task.wrong] == []


def test_the_first_three_lessons_need_no_typing():
    assert all(task.kind != "python" for lesson in lessons()[:3] for task in lesson.steps)


def test_the_committed_notebooks_are_not_stale():
    files = built_files([load(folder) for folder in FOLDERS])
    assert stale_files(files, bundled("notebooks"), whole=True) == [], (
        "run: torpedo-edu lesson build"
    )
