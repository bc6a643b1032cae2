"""How long each task of the course takes to judge: python benchmarks/task_checks.py

Each task is timed cold, as a pupil meets it: first a wrong answer, which also runs the known wrong
answers, then the solution. The ratio is to the goal: 0.3 s, or 3 s for a bot.
Then `lesson check` runs on each lesson, in a process of its own; its goal is 20 s.
"""

import subprocess
import sys
import time

from torpedo_edu.course import lessons

GOALS = {"spaceship and other": 0.3, "bot": 3.0, "lesson check": 20.0}


def seconds(task, answer):
    start = time.perf_counter()
    task.check(answer)
    return time.perf_counter() - start


def lesson_check_seconds(lesson):
    start = time.perf_counter()
    command = [sys.executable, "-m", "torpedo_edu", "lesson", "check", lesson.folder]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    times = {group: [] for group in GOALS}
    for lesson in lessons():
        for task in lesson.steps:
            slowest = max(seconds(task, task.starter), seconds(task, task.solution))
            group = "bot" if getattr(task.judge, "bot", None) else "spaceship and other"
            times[group].append((slowest, task.key))
        times["lesson check"].append((lesson_check_seconds(lesson), lesson.id))
    for group, timed in times.items():
        print(f"{group}: {len(timed)} timed, median {sorted(timed)[len(timed) // 2][0]:.3f} s")
        for took, key in sorted(timed, reverse=True)[:3]:
            print(f"  {key}: {took:.3f} s, {took / GOALS[group]:.2f} of the goal")
    return any(took > GOALS[group] for group, timed in times.items() for took, _key in timed)


if __name__ == "__main__":
    sys.exit(main())
