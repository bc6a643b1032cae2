"""Is all that a step needs in sight, for every task, in each language, at the three sizes?

    python benchmarks/steps_in_sight.py [LANGUAGE ...]

Each task is measured as it opens, and again with a wrong answer's message, its longest hint and
its solution all showing. It exits with 1 if anything is out of sight as a task opens.
"""

import sys
from pathlib import Path

from torpedo_edu.course import lessons
from torpedo_edu.language import languages

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser import steps
from tests.browser.lab import JupyterLab


def main(chosen):
    fresh, struggling, count = [], [], 0
    with JupyterLab() as lab:
        for lang in chosen:
            page = lab.home(f"Pupil {lang}", reduced_motion="reduce")
            page.locator(f'.kit-language[data-id="{lang}"]').click()
            page.locator(f'.kit-front[lang="{lang}"] .kit-open').first.wait_for()
            for lesson in lessons():
                page.enter(lesson.id)
                steps.wake_all(page)
                fresh += report(f"{lang} {lesson.id} fresh", steps.out_of_sight(page))
                page.value("None", after=steps.STRUGGLE)
                page.wait_for_timeout(500)
                struggling += report(f"{lang} {lesson.id} struggling", steps.out_of_sight(page))
                count += len(lesson.steps)
                print(lang, lesson.id, "measured", flush=True)
                page.locator(".kit-home").click()
            lab.close_notebooks()
    print(f"{count} tasks at 3 sizes: {len(fresh)} faults fresh, {len(struggling)} struggling")
    return 1 if fresh else 0


def report(title, faults):
    for fault in faults:
        print(title, fault, flush=True)
    return faults


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or languages()))
